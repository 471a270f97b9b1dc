#include "command/selection.h"

#include "base/map.h"
#include "command/sweep.h"
#include "file/path.h"
#include "scenario/recorded_game.h"
#include "text/spelling.h"

#include <string.h>

typedef struct selector {
    const command_line *line;
    const string_list *sweeps; // the settings of each
    selection *out;
    const char *path;
    const scenario *header; // of that file, or NULL if it takes every override
    string_map applied;     // the --set and --sweep arguments that some file took
    string_list overrides;
    text_buffer label;
    size_t seen; // in every shard
} selector;

static bool is_scenario_name(const char *path) {
    const char *extension = path_extension(path);
    return words_match(extension, ".yaml") || words_match(extension, ".yml") ||
           words_match(extension, RECORDING_EXTENSION) ||
           (words_match(extension, ".json") && !string_ends_with(path, "schema.json"));
}

static exit_status find_files(const char *path, string_list *files) {
    if (!path_is_folder(path)) {
        ARRAY_PUSH(files, string_copy(path));
        return EXIT_OK;
    }
    string_list found = {0};
    int cause = path_list_files(path, "_.", &found);
    size_t before = files->count;
    for (size_t i = 0; i < found.count; i++)
        if (is_scenario_name(found.items[i])) ARRAY_PUSH(files, string_copy(found.items[i]));
    string_list_free(&found);
    if (cause) return complain(path_failure_status(cause), "cannot search %s: %s", path, strerror(cause));
    return files->count > before ? EXIT_OK : complain(EXIT_INVALID, "there is no scenario in %s", path);
}

static bool takes(selector *pick, const char *setting) {
    size_t length = strcspn(setting, "=");
    bool taken = !pick->header || string_starts_with(setting, "world.") || string_starts_with(setting, "seed=");
    for (size_t i = 0; !taken && i < pick->header->params.count; i++) {
        const char *param_name = pick->header->params.items[i].name;
        taken = strlen(param_name) == length && strncmp(param_name, setting, length) == 0;
    }
    if (taken) map_put(&pick->applied, setting, pick);
    return taken;
}

static void add_selected(selector *pick, size_t swept_count) {
    shard share = pick->line->share;
    if (pick->seen++ % (share.count ? share.count : 1) + 1 != (share.count ? share.number : 1)) return;
    selected one = {string_copy(pick->path), string_copy(pick->label.chars), .swept_count = swept_count,
                    .measures = &pick->line->measures};
    for (size_t i = 0; i < pick->overrides.count; i++)
        ARRAY_PUSH(&one.overrides, string_copy(pick->overrides.items[i]));
    ARRAY_PUSH(pick->out, one);
}

static void add_sweeps(selector *pick, size_t depth, size_t swept_count) {
    const argument_list *sweeps = &pick->line->sweeps;
    while (depth < sweeps->count && !takes(pick, sweeps->items[depth])) depth++;
    if (depth == sweeps->count) {
        add_selected(pick, swept_count);
        return;
    }
    const string_list *settings = &pick->sweeps[depth];
    size_t label_length = pick->label.length;
    for (size_t i = 0; i < settings->count && pick->seen <= MOST_RUNS; i++) {
        ARRAY_PUSH(&pick->overrides, settings->items[i]);
        text_printf(&pick->label, " %s", settings->items[i]);
        add_sweeps(pick, depth + 1, swept_count + 1);
        pick->overrides.count--;
        text_truncate(&pick->label, label_length);
    }
}

static bool has_wanted_tag(const scenario *header, const argument_list *tags) {
    for (size_t i = 0; i < tags->count; i++)
        if (scenario_has_tag(header, tags->items[i])) return true;
    return !tags->count;
}

// A file whose header is invalid is selected, so that the command reports it.
static void add_file(selector *pick, const char *path, bool is_alone) {
    const command_line *line = pick->line;
    scenario *header = NULL;
    text_buffer ignored = {0};
    bool is_input = strcmp(path, "-") == 0; // it is read and kept now, before several threads want it
    if (line->tags.count || is_input || (!is_alone && line->sets.count + line->sweeps.count))
        scenario_load(path, &(load_options){.header_only = true, .messages = &ignored}, &header);
    text_free(&ignored);
    if (!header || has_wanted_tag(header, &line->tags)) {
        pick->path = path;
        pick->header = is_alone ? NULL : header;
        text_append(&pick->label, path);
        for (size_t i = 0; i < line->sets.count; i++)
            if (takes(pick, line->sets.items[i])) ARRAY_PUSH(&pick->overrides, string_copy(line->sets.items[i]));
        add_sweeps(pick, 0, 0);
        text_free(&pick->label);
        string_list_free(&pick->overrides);
    }
    scenario_free(header);
}

static exit_status refuse_unused(const selector *pick, const argument_list *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        if (!map_find(&pick->applied, setting, strlen(setting)))
            return complain(EXIT_INVALID, "none of the scenarios has a param '%.*s'", (int)strcspn(setting, "="),
                            setting);
    }
    return EXIT_OK;
}

static exit_status add_files(const command_line *line, const string_list *sweeps, const string_list *files,
                             selection *out) {
    selector pick = {.line = line, .sweeps = sweeps, .out = out};
    string_map listed = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (!map_find(&listed, files->items[i], strlen(files->items[i])))
            add_file(&pick, files->items[i], files->count == 1);
        map_put(&listed, files->items[i], &listed);
    }
    exit_status status = EXIT_OK;
    if (!pick.seen) status = complain(EXIT_INVALID, "no scenario has the tag '%s'", line->tags.items[0]);
    if (pick.seen > MOST_RUNS) status = complain(EXIT_INVALID, "--sweep passes the limit of %d runs", MOST_RUNS);
    if (status == EXIT_OK)
        status = worse_status(refuse_unused(&pick, &line->sets), refuse_unused(&pick, &line->sweeps));
    map_free(&listed);
    map_free(&pick.applied);
    return status;
}

static exit_status expand_sweep(const argument_list *sweeps, size_t index, string_list *settings) {
    const char *sweep = sweeps->items[index];
    int length = (int)strcspn(sweep, "=");
    for (size_t i = 0; i < index; i++)
        if (strncmp(sweeps->items[i], sweep, (size_t)length + 1) == 0)
            return complain(EXIT_INVALID, "--sweep names %.*s twice; give all its values in one list", length, sweep);
    return sweep_expand(sweep, settings);
}

static exit_status sweep_files(const command_line *line, const string_list *files, selection *out) {
    string_list *sweeps = memory_zeroed(line->sweeps.count, sizeof *sweeps);
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < line->sweeps.count && status == EXIT_OK; i++)
        status = expand_sweep(&line->sweeps, i, &sweeps[i]);
    if (status == EXIT_OK) status = add_files(line, sweeps, files, out);
    for (size_t i = 0; i < line->sweeps.count; i++) string_list_free(&sweeps[i]);
    free(sweeps);
    return status;
}

exit_status select_scenarios(const command_line *line, const char *fallback, selection *out) {
    *out = (selection){0};
    if (!line->operands.count && !path_exists(fallback))
        return complain(EXIT_INVALID, "there is no %s folder here; name a scenario or a folder of them", fallback);
    string_list files = {0};
    exit_status status = line->operands.count ? EXIT_OK : find_files(fallback, &files);
    for (size_t i = 0; i < line->operands.count; i++)
        status = worse_status(status, find_files(line->operands.items[i], &files));
    if (status == EXIT_OK) status = sweep_files(line, &files, out);
    if (status != EXIT_OK) selection_free(out);
    string_list_free(&files);
    return status;
}

void selection_free(selection *chosen) {
    for (size_t i = 0; i < chosen->count; i++) {
        free(chosen->items[i].path);
        free(chosen->items[i].label);
        string_list_free(&chosen->items[i].overrides);
    }
    ARRAY_FREE(chosen);
}

load_options selected_options(const selected *one) {
    return (load_options){.overrides = (const char *const *)one->overrides.items,
                          .override_count = one->overrides.count,
                          .measures = one->measures ? one->measures->items : NULL,
                          .measure_count = one->measures ? one->measures->count : 0};
}

exit_status selected_load(const selected *one, scenario **out) {
    load_options options = selected_options(one);
    return scenario_load(one->path, &options, out);
}
