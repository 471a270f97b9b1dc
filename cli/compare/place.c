#include "compare/place.h"

#include "file/path.h"

#include <string.h>

// With no "." or ".." in it, and no slash at its end, so the root is "". Links are kept, since goldens belong beside a
// linked `scenarios` folder's name rather than beside its target.
static char *absolute_path(const char *path, const char *here) {
    char *whole = path_join(here, path), *rest = NULL;
    text_buffer clean = {0};
    for (char *part = strtok_r(whole, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0 && clean.length)
            text_truncate(&clean, (size_t)(strrchr(clean.chars, '/') - clean.chars));
        if (strcmp(part, "..") != 0 && strcmp(part, ".") != 0) text_printf(&clean, "/%s", part);
    }
    free(whole);
    return text_release(&clean);
}

static bool is_within(const char *path, const char *folder) {
    return string_starts_with(path, folder) && (path[strlen(folder)] == '/' || !path[strlen(folder)]);
}

static char *as_seen_from(const char *here, const char *path) {
    if (strcmp(path, here) == 0) return string_copy(".");
    return string_copy(is_within(path, here) ? path + strlen(here) + 1 : *path ? path : "/");
}

static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) *slash = '\0';
    return slash != NULL;
}

static bool is_top_of_repository(const char *folder) {
    char *marker = string_printf("%s/.git", folder);
    bool found = path_exists(marker);
    free(marker);
    return found;
}

// The nearest folder above `file` that is called "scenarios", within its own repository; or NULL.
static char *scenarios_folder_above(const char *file) {
    char *folder = string_copy(file);
    while (go_up(folder) && !is_top_of_repository(folder))
        if (strcmp(path_name(folder), "scenarios") == 0) return folder;
    free(folder);
    return NULL;
}

// The nearest folder above `file` that also holds `other`, if that is given.
static char *folder_shared_with(const char *file, const char *other) {
    char *folder = string_copy(file);
    while (go_up(folder) && other && !is_within(other, folder)) continue;
    return folder;
}

golden_place golden_place_of(const char *scenario_path, const char *goldens) {
    char *start = realpath(".", NULL), *here = absolute_path(start ? start : "/", "/");
    char *file = absolute_path(scenario_path, here), *stored = goldens ? absolute_path(goldens, here) : NULL;
    char *root = scenarios_folder_above(file);
    if (!stored && root) stored = absolute_path("../golden", root);
    if (!root) root = folder_shared_with(file, stored);
    if (!stored) stored = absolute_path("golden", root);
    const char *name = *file ? file + strlen(root) + 1 : file;
    golden_place place = {as_seen_from(here, root), as_seen_from(here, stored),
                          string_printf("%.*s", (int)(path_extension(name) - name), name)};
    free(root);
    free(stored);
    free(file);
    free(here);
    free(start);
    return place;
}

void golden_place_free(golden_place *place) {
    free(place->scenarios);
    free(place->goldens);
    free(place->name);
    *place = (golden_place){0};
}

char *golden_trace_path(const golden_place *place) {
    char *packed = string_printf("%s/%s.trace.gz", place->goldens, place->name);
    char *plain = string_printf("%s/%s.trace", place->goldens, place->name);
    bool is_packed = !path_exists(plain) && path_exists(packed);
    free(is_packed ? plain : packed);
    return is_packed ? packed : plain;
}

char *golden_image_path(const golden_place *place, int32_t step) {
    return string_printf("%s/%s.%d.png", place->goldens, place->name, step);
}

char *golden_stem_of(const char *path) {
    const char *suffix = string_ends_with(path, ".gz") ? ".trace.gz" : ".trace";
    return string_ends_with(path, suffix) ? string_printf("%.*s", (int)(strlen(path) - strlen(suffix)), path) : NULL;
}
