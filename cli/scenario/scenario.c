#include "scenario/scenario.h"

#include "file/path.h"
#include "scenario/expect.h"
#include "scenario/measure.h"
#include "scenario/recorded_game.h"
#include "scenario/saved_world.h"
#include "scenario/script.h"
#include "scenario/sections.h"
#include "text/spelling.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static exit_status refuse_file(const load_options *options, exit_status status, const char *path, const char *cause) {
    if (!options->messages) return complain(status, "cannot read %s: %s", path, cause);
    text_printf(options->messages, "cannot read %s: %s\n", path, cause);
    return status;
}

static void note_sources(scenario *scene) {
    const document_set *documents = &scene->source->documents;
    scene->source_hash = documents->hash;
    for (size_t i = 1; i < documents->files.count; i++) ARRAY_PUSH(&scene->files, documents->files.items[i]->name);
}

static quota quota_of(int limit, const char *unit) {
    return (quota){limit, limit, unit};
}

static exit_status read_documents(scenario *scene, const void *bytes, size_t size, const load_options *options) {
    problem_list problems = {0};
    arena scratch = {0};
    int most = options->most_expansions ? options->most_expansions : MOST_EXPANSIONS;
    budget limits = {quota_of(most, "loop iterations"), quota_of(most, "points"),
                     quota_of(MOST_MATCHES, "names matched"), .warnings = &scene->source->warnings,
                     .may_include = !options->refuse_includes};
    integer_map claims = {0};
    reader in = {.scene = scene,
                 .params = &scene->source->params,
                 .problems = &problems,
                 .scratch = &scratch,
                 .budget = &limits,
                 .claims = &claims};
    root_list roots = {0};
    exit_status status = EXIT_OK;
    if (!scene->save.length) {
        status = gather_files(&in, scene->path, bytes, size, &roots);
        note_sources(scene);
    }
    for (size_t i = 0; i < options->override_count && status == EXIT_OK && !problems.fatal; i++)
        gather_override(&in, options->overrides[i], &roots);
    for (size_t i = 0; i < options->measure_count && status == EXIT_OK && !problems.fatal; i++)
        gather_measure(&in, options->measures[i], &roots);
    if (status == EXIT_OK && !problems.fatal) read_header(&in, scene, &roots);
    if (status == EXIT_OK && !problems.fatal && !options->header_only) read_scene(&in, scene, &roots);
    ARRAY_FREE(&roots);
    arena_free(&scratch);
    integer_map_free(&claims);
    return worse_status(status, problems_report(&problems, options->messages));
}

exit_status scenario_parse(const char *path, const void *bytes, size_t size, const load_options *options,
                           scenario **out) {
    load_options chosen = options ? *options : (load_options){0};
    scenario *scene = memory_zeroed(1, sizeof *scene);
    scene->source = memory_zeroed(1, sizeof *scene->source);
    scene->path = arena_string(&scene->source->pool, path, strlen(path));
    ARRAY_PUSH(&scene->files, scene->path);
    const char *cause = backend_error();
    tp_status opened = is_saved_world(bytes, size) ? read_saved_world(scene, bytes, size)
                       : is_recording(path, bytes, size)
                           ? read_recorded_game(scene, bytes, size, chosen.header_only, &cause)
                           : TP_OK;
    exit_status status = opened == TP_OK ? read_documents(scene, bytes, size, &chosen)
                                         : refuse_file(&chosen, exit_status_of(opened), path, cause);
    if (status != EXIT_OK) scenario_free(scene);
    *out = status == EXIT_OK ? scene : NULL;
    return status;
}

static bool starts_as_saved_world(const char *path) {
    char start[sizeof TP_SAVE_MAGIC];
    FILE *file = fopen(path, "rb");
    bool is_save = file && is_saved_world(start, fread(start, 1, sizeof start, file));
    if (file) fclose(file);
    return is_save;
}

// Standard input can be read only once, and a sweep loads it many times.
static int read_standard_input(text_buffer *out) {
    static text_buffer kept;
    int cause = kept.length ? 0 : path_read("-", LARGEST_FILE, &kept);
    if (cause) text_free(&kept);
    text_append_bytes(out, kept.chars, kept.length);
    return cause;
}

// The limit on size is for text alone.
static int read_file(const char *path, text_buffer *out) {
    if (strcmp(path, "-") == 0) return read_standard_input(out);
    int cause = path_read(path, LARGEST_FILE, out);
    bool is_binary = cause == EFBIG && !out->length && (starts_as_saved_world(path) || is_recording_file(path));
    return is_binary ? path_read(path, SIZE_MAX, out) : cause;
}

exit_status scenario_load(const char *path, const load_options *options, scenario **out) {
    load_options chosen = options ? *options : (load_options){0};
    text_buffer bytes = {0};
    *out = NULL;
    int cause = read_file(path, &bytes);
    const char *why = cause == EFBIG ? "it is larger than the limit of 64 MiB" : strerror(cause);
    exit_status status = cause ? refuse_file(&chosen, path_failure_status(cause), path, why)
                               : scenario_parse(path, bytes.chars, bytes.length, &chosen, out);
    text_free(&bytes);
    return status;
}

static void source_free(scenario_source *source) {
    document_set_free(&source->documents);
    arena_free(&source->pool);
    map_free(&source->params.by_name);
    map_free(&source->materials);
    map_free(&source->measure_names);
    problems_free(&source->warnings);
    ARRAY_FREE(&source->params.in_order);
    ARRAY_FREE(&source->material_order);
    ARRAY_FREE(&source->worlds);
    name_tree_free(&source->names);
    free(source);
}

void scenario_free(scenario *scene) {
    if (!scene) return;
    ARRAY_FREE(&scene->files);
    ARRAY_FREE(&scene->tags);
    ARRAY_FREE(&scene->params);
    ARRAY_FREE(&scene->layers);
    ARRAY_FREE(&scene->bodies);
    ARRAY_FREE(&scene->joints);
    ARRAY_FREE(&scene->script);
    ARRAY_FREE(&scene->expect);
    ARRAY_FREE(&scene->laws);
    ARRAY_FREE(&scene->measures);
    ARRAY_FREE(&scene->probes);
    ARRAY_FREE(&scene->key_presses);
    tp_recording_destroy(scene->recording);
    text_free(&scene->save);
    source_free(scene->source);
    free(scene);
}

bool scenario_reacts(const scenario *scene) {
    for (size_t i = 0; i < scene->script.count; i++)
        if (scene->script.items[i].drives || scene->script.items[i].spawns) return true;
    return scene->probes.count > scene->expect.count + scene->measures.count;
}

bool scenario_has_tag(const scenario *scene, const char *tag) {
    for (size_t i = 0; i < scene->tags.count; i++)
        if (words_match(scene->tags.items[i], tag)) return true;
    return false;
}
