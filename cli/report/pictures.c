#include "report/report.h"

#include "base/map.h"
#include "file/output.h"
#include "file/path.h"
#include "picture/origin.h"

#include <string.h>

static const char first[] = "first", furthest[] = "furthest";

static const output_kind picture_output = {"a picture from `topple check`", image_is_ours};

// Cuts the last dot and what follows off `path`, and returns what followed.
static const char *cut_extension(char *path) {
    char *dot = path + (path_extension(path) - path);
    if (!*dot) return dot;
    *dot = '\0';
    return dot + 1;
}

static bool is_role(const char *word) {
    for (int role = 0; role < PICTURE_ROLES; role++)
        if (strcmp(word, picture_role_words[role]) == 0) return true;
    return false;
}

static bool is_moment(const char *word) {
    return strcmp(word, first) == 0 || strcmp(word, furthest) == 0 || (*word && !word[strspn(word, "0123456789")]);
}

static bool is_picture_of_failure(const char *path, const string_map *stems) {
    char *stem = string_copy(path);
    bool named = strcmp(cut_extension(stem), "png") == 0 && is_role(cut_extension(stem)) &&
                 is_moment(cut_extension(stem)) && map_find(stems, stem, strlen(stem));
    free(stem);
    return named && image_is_ours(path);
}

// Each folder is listed once, however many stems it holds.
void report_remove_pictures(const string_list *stems) {
    string_map wanted = {0}, listed = {0};
    string_list kept = {0}, files = {0};
    for (size_t i = 0; i < stems->count; i++) {
        char *folder = path_folder(stems->items[i]), *stem = path_join(folder, path_name(stems->items[i]));
        ARRAY_PUSH(&kept, folder);
        ARRAY_PUSH(&kept, stem);
        if (!map_find(&listed, folder, strlen(folder))) path_list_folder(folder, "", &files);
        map_put(&listed, folder, folder);
        map_put(&wanted, stem, stem);
    }
    for (size_t i = 0; i < files.count; i++)
        if (is_picture_of_failure(files.items[i], &wanted)) remove(files.items[i]);
    map_free(&wanted);
    map_free(&listed);
    string_list_free(&kept);
    string_list_free(&files);
}

static exit_status save_set(const char *stem, picture_set *set) {
    for (int role = 0; role < PICTURE_ROLES; role++) {
        const char *word = picture_role_words[role];
        char *path = set->moment == MOMENT_GOLDEN_IMAGE
                         ? string_printf("%s.%d.%s.png", stem, set->step, word)
                         : string_printf("%s.%s.%s.png", stem, set->moment == MOMENT_FIRST ? first : furthest, word);
        exit_status status = output_claim(path, &picture_output);
        if (status == EXIT_OK) status = output_write_whole(path, set->png[role].chars, set->png[role].length);
        if (status != EXIT_OK) {
            free(path);
            return status;
        }
        set->paths[role] = path;
    }
    return EXIT_OK;
}

exit_status report_save_pictures(const char *stem, verdict *result) {
    for (size_t i = 0; i < result->pictures.count; i++) {
        picture_set *set = &result->pictures.items[i];
        exit_status status = save_set(stem, set);
        if (status != EXIT_OK) return status;
        text_printf(&result->explanation, "picture       step %d, %s\n", set->step, set->paths[PICTURE_DIFFERENCE]);
    }
    return EXIT_OK;
}
