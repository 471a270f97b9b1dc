#include "command/suite.h"

#include "base/map.h"
#include "compare/orphans.h"
#include "file/path.h"

#include <string.h>

static bool are_one_file(const suite *tests, size_t a, size_t b) {
    return strcmp(tests->places.items[a].scenarios, tests->places.items[b].scenarios) == 0 &&
           strcmp(path_extension(tests->chosen.items[a].path), path_extension(tests->chosen.items[b].path)) == 0;
}

static exit_status check_places(const suite *tests) {
    string_map users = {0}; // the first selected scenario of each golden
    string_list goldens = {0};
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < tests->places.count && status == EXIT_OK; i++) {
        selected *one = &tests->chosen.items[i];
        ARRAY_PUSH(&goldens, path_join(tests->places.items[i].goldens, tests->places.items[i].name));
        const selected *first = map_find(&users, goldens.items[i], strlen(goldens.items[i]));
        if (strcmp(one->path, "-") == 0)
            status = complain(EXIT_INVALID, "standard input has no name, and so no golden; give a file");
        else if (!first)
            map_put(&users, goldens.items[i], one);
        else if (!are_one_file(tests, (size_t)(first - tests->chosen.items), i))
            status =
                complain(EXIT_INVALID, "%s and %s would share one golden; rename one of them", first->path, one->path);
    }
    map_free(&users);
    string_list_free(&goldens);
    return status;
}

exit_status suite_open(suite *tests, const command_line *line, const char *goldens) {
    *tests = (suite){0};
    if (goldens && !*goldens) return complain(EXIT_INVALID, "--golden needs the name of a folder");
    exit_status status = select_scenarios(line, "scenarios", &tests->chosen);
    for (size_t i = 0; i < tests->chosen.count; i++) {
        const selected *one = &tests->chosen.items[i];
        ARRAY_PUSH(&tests->places, golden_place_of(one->path, goldens));
        ARRAY_PUSH(&tests->results, verdict_begin(one->label, line->run.engine->name));
    }
    return status == EXIT_OK ? check_places(tests) : status;
}

void suite_close(suite *tests) {
    for (size_t i = 0; i < tests->places.count; i++) {
        golden_place_free(&tests->places.items[i]);
        verdict_free(&tests->results.items[i]);
    }
    ARRAY_FREE(&tests->places);
    ARRAY_FREE(&tests->results);
    selection_free(&tests->chosen);
}

scenario *suite_load(suite *tests, size_t index) {
    const selected *one = &tests->chosen.items[index];
    text_buffer messages = {0};
    load_options options = selected_options(one);
    options.messages = &messages;
    scenario *setup;
    exit_status status = scenario_load(one->path, &options, &setup);
    if (status != EXIT_OK) verdict_error(&tests->results.items[index], status, text_string(&messages));
    text_free(&messages);
    return setup;
}

void suite_note_orphans(const suite *tests, const command_line *line) {
    bool names_a_folder = !line->operands.count;
    for (size_t i = 0; i < line->operands.count; i++) names_a_folder |= path_is_folder(line->operands.items[i]);
    if (!names_a_folder) return;
    string_list orphans = golden_list_orphans(tests->places.items, tests->places.count);
    for (size_t i = 0; i < orphans.count; i++)
        complain(EXIT_OK, "%s has no scenario; `topple accept --prune` removes it", orphans.items[i]);
    string_list_free(&orphans);
}

json_t *suite_result_json(const suite *tests, size_t index) {
    const selected *one = &tests->chosen.items[index];
    return json_from_verdict(&tests->results.items[index], one->path, &one->overrides);
}
