// Loading and running a scenario in which a ball is created at each step and lives for five.
#include "workload.h"

#include "run/run.h"

enum { HUGE_SIZE = 50000 };

static void play(const fixture *scene, const char *entries) {
    char *yaml =
        string_printf("params: {n: %u}\nsteps: n + 5\nbodies:\n"
                      "  - {name: floor, type: static, position: [0, -0.5], box: [100, 1]}\n"
                      "  - {name: b, for: {i: n}, from: i + 1, until: i + 6, position: [i %% 9, 0.4], circle: 0.4}\n%s",
                      scene->size, entries);
    scenario *loaded = NULL;
    run *played = NULL;
    run_options options = run_options_default();
    insist(scenario_parse("growth.yaml", yaml, strlen(yaml), NULL, &loaded) == EXIT_OK &&
               run_open(loaded, &options, &played) == EXIT_OK && run_to_end(played) == EXIT_OK,
           "the scenario runs");
    run_outcome outcome = run_get_outcome(played);
    insist(outcome.passed > 0 && outcome.failed == 0, "its expectations are met");
    run_close(played);
    scenario_free(loaded);
    free(yaml);
}

static void expect_an_event_of_each_body(fixture *scene) {
    play(scene, "expect: [{for: {i: n}, event: contact_begin, a: floor, b: b.i, count: 1}]");
}

static void give_each_body_a_condition(fixture *scene) {
    play(
        scene,
        "script: [{for: {i: n}, when: {body: b.i, y: ..1}, body: b.i, do: destroy}]\nexpect: [{at: 1.., bodies: ..2}]");
}

static void name_all_bodies_at_each_step(fixture *scene) {
    play(scene, "script: [{at: 1.., body: b.*, force: [0, -1]}]\nexpect: [{at: 1.., body: b.*, y: 0..}, {at: 1.., "
                "penetration: ..0.1}]");
}

const workload scenario_workloads[] = {
    {"an event expectation for each body", NULL, expect_an_event_of_each_body, HUGE_SIZE},
    {"a condition for each body", NULL, give_each_body_a_condition, HUGE_SIZE},
    {"a pattern of short-lived bodies", NULL, name_all_bodies_at_each_step, HUGE_SIZE},
    {0}};
