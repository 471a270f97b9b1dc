#include "support/scene.h"

static scenario *loaded;
static run *opened;
static text_buffer said;

static exit_status parse(const char *yaml) {
    run_close(opened);
    opened = NULL;
    scenario_free(loaded);
    text_truncate(&said, 0);
    return scenario_parse("test.yaml", yaml, strlen(yaml), &(load_options){.messages = &said}, &loaded);
}

const scenario *load_scene(const char *yaml) {
    if (parse(yaml) != EXIT_OK) fail_msg("%s", said.chars);
    return loaded;
}

run *open_scene(const char *yaml, int32_t steps) {
    run_options options = run_options_default();
    options.steps = steps;
    assert_int_equal(run_open(load_scene(yaml), &options, &opened), EXIT_OK);
    return opened;
}

const scenario_body *body_named(const scenario *scene, const char *full_name) {
    body_index body = scenario_find_body(scene, full_name);
    if (body == NO_BODY) fail_msg("no body is named %s", full_name);
    return &scene->bodies.items[body];
}

const char *problems_of(const char *yaml) {
    if (parse(yaml) != EXIT_INVALID) fail_msg("this was not refused:\n%.300s", yaml);
    return said.chars;
}

const char *failures_of(const char *yaml) {
    assert_int_equal(run_to_end(open_scene(yaml, SCENARIO_STEPS)), EXIT_OK);
    run_outcome outcome = run_get_outcome(opened);
    assert_int_equal(outcome.not_reached, 0);
    assert_true(outcome.passed + outcome.failed > 0);
    run_describe_failures(&outcome, SIZE_MAX, "", &said);
    return text_string(&said);
}
