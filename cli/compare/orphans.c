#include "compare/orphans.h"

#include "base/arena.h"
#include "base/map.h"
#include "compare/owned.h"
#include "file/path.h"

#include <errno.h>

// Each folder of scenarios is listed once, when a golden first asks about it.
typedef struct scenario_index {
    string_map folders; // to whether it could be listed
    string_map stems;   // the paths of the files, without their extensions
    arena text;
} scenario_index;

// A scenario may have any extension, but for those of Topple's own outputs.
static void add_stem(scenario_index *index, const char *path) {
    static const char *const outputs[] = {".trace", ".png", ".gif", ".csv"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (path_has_extension(path, outputs[i])) return;
    map_put(&index->stems, arena_string(&index->text, path, (size_t)(path_extension(path) - path)), index);
}

static const bool *list_folder(scenario_index *index, const char *folder) {
    bool *is_known = arena_allocate(&index->text, 1, sizeof *is_known);
    string_list names = {0};
    int cause = path_list_folder(folder, "", &names);
    *is_known = !cause || cause == ENOENT || cause == ENOTDIR;
    for (size_t i = 0; i < names.count; i++) add_stem(index, names.items[i]);
    string_list_free(&names);
    map_put(&index->folders, arena_string(&index->text, folder, strlen(folder)), is_known);
    return is_known;
}

// A folder that cannot be read may hold anything.
static bool may_have_scenario(scenario_index *index, const char *root, const char *name) {
    char *stem = path_join(root, name), *folder = path_folder(stem);
    const bool *is_known = map_find(&index->folders, folder, strlen(folder));
    if (!is_known) is_known = list_folder(index, folder);
    bool found = !*is_known || map_find(&index->stems, stem, strlen(stem));
    free(folder);
    free(stem);
    return found;
}

// a/golden serves both a/scenarios and the files in a itself, whichever of them the command was given.
static bool is_orphan(scenario_index *index, const golden_place *place, const char *path) {
    char *prefix = path_join(place->goldens, ""), *name = golden_stem_of(path + strlen(prefix));
    char *parent = path_folder(place->goldens), *sibling = path_join(parent, "scenarios");
    bool orphan = name && !may_have_scenario(index, place->scenarios, name) &&
                  !may_have_scenario(index, parent, name) && !may_have_scenario(index, sibling, name) &&
                  trace_origin_of(path) == ORIGIN_ACCEPT;
    free(sibling);
    free(parent);
    free(name);
    free(prefix);
    return orphan;
}

static void add_orphans(const golden_place *place, string_list *orphans) {
    scenario_index index = {0};
    string_list files = {0};
    path_list_files(place->goldens, ".", &files);
    for (size_t i = 0; i < files.count; i++)
        if (is_orphan(&index, place, files.items[i])) ARRAY_PUSH(orphans, string_copy(files.items[i]));
    string_list_free(&files);
    map_free(&index.folders);
    map_free(&index.stems);
    arena_free(&index.text);
}

// A golden folder, and the folders of scenarios that it serves.
typedef struct golden_folder {
    const golden_place *first, *rival; // `rival` is NULL if there is only one
} golden_folder;

// The entry of each golden folder is at the index of its first place, and the others are zero.
static golden_folder *group_by_folder(const golden_place *places, size_t count) {
    golden_folder *folders = memory_zeroed(count, sizeof *folders);
    string_map known = {0};
    for (size_t i = 0; i < count; i++) {
        golden_folder *folder = map_find(&known, places[i].goldens, strlen(places[i].goldens));
        if (!folder) {
            folders[i].first = &places[i];
            map_put(&known, places[i].goldens, &folders[i]);
        } else if (strcmp(folder->first->scenarios, places[i].scenarios) != 0) {
            folder->rival = &places[i];
        }
    }
    map_free(&known);
    return folders;
}

string_list golden_list_orphans(const golden_place *places, size_t count) {
    string_list orphans = {0};
    golden_folder *folders = group_by_folder(places, count);
    for (size_t i = 0; i < count; i++)
        if (folders[i].first && !folders[i].rival) add_orphans(folders[i].first, &orphans);
    free(folders);
    return orphans;
}

exit_status golden_check_prunable(const golden_place *places, size_t count) {
    golden_folder *folders = group_by_folder(places, count);
    exit_status status = EXIT_OK;
    for (const golden_folder *one = folders; one < folders + count && status == EXIT_OK; one++)
        if (one->rival)
            status = complain(EXIT_INVALID, "cannot prune %s: it holds the goldens of both %s and %s",
                              one->first->goldens, one->first->scenarios, one->rival->scenarios);
    free(folders);
    return status;
}
