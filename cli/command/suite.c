#include "command/suite.h"

#include "file/path.h"

#include <string.h>

static bool share_a_golden(const suite *tests, size_t first, size_t second) {
    const golden_place *a = &tests->places.items[first], *b = &tests->places.items[second];
    if (strcmp(a->name, b->name) != 0 || strcmp(a->goldens, b->goldens) != 0) return false;
    return strcmp(a->scenarios, b->scenarios) != 0 || strcmp(path_extension(tests->chosen.items[first].path),
                                                             path_extension(tests->chosen.items[second].path)) != 0;
}

static exit_status check_place(const suite *tests, size_t index) {
    const char *path = tests->chosen.items[index].path;
    if (strcmp(path, "-") == 0)
        return complain(EXIT_INVALID, "standard input has no name, and so no golden; give a file");
    for (size_t earlier = 0; earlier < index; earlier++)
        if (share_a_golden(tests, earlier, index))
            return complain(EXIT_INVALID, "%s and %s would share one golden; rename one of them",
                            tests->chosen.items[earlier].path, path);
    return EXIT_OK;
}

exit_status suite_open(suite *tests, const command_line *line, const char *goldens) {
    *tests = (suite){0};
    if (goldens && !*goldens) return complain(EXIT_INVALID, "--golden needs the name of a folder");
    exit_status status = select_scenarios(line, "scenarios", &tests->chosen);
    for (size_t i = 0; i < tests->chosen.count && status == EXIT_OK; i++) {
        const selected *one = &tests->chosen.items[i];
        ARRAY_PUSH(&tests->places, golden_place_of(one->path, goldens));
        ARRAY_PUSH(&tests->results, verdict_begin(one->label, line->run.engine->name));
        status = check_place(tests, i);
    }
    return status;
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

json_t *suite_result_json(const suite *tests, size_t index) {
    const selected *one = &tests->chosen.items[index];
    return json_from_verdict(&tests->results.items[index], one->path, &one->overrides);
}
