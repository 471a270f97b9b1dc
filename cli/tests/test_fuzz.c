// `topple fuzz`, and the scenes that it invents.
#include "base/map.h"
#include "invent/invent.h"
#include "lint/lint.h"
#include "run/measure.h"
#include "support/program.h"
#include "support/scene.h"

// This breaks Convergence on any engine. Damping that stops a body within a step leaves it the speed that one step
// gives it, so the sinker goes at 10 m/s, and at 1 m/s in fine steps.
static const char SYRUP[] = "steps: 20\nworld: {gravity: [0, -600]}\nbodies:\n"
                            "  - {name: sinker, circle: 0.1, linear_damping: 600}\n"
                            "  - {name: post, for: {i: 5}, type: static, position: [3*i + 3, 9], box: [1, 1]}\n"
                            "expect: [{body: sinker, y: ..1}]\n";

static void every_scene_starts_sound(void **state) {
    (void)state;
    for (scene_kind kind = 0; kind < KIND_COUNT; kind++)
        for (uint64_t seed = 0; seed < 150; seed++) {
            text_buffer yaml = {0};
            invent_scene(kind, seed, &yaml);
            run *opened = open_scene(yaml.chars, 0);
            warning_list warnings = lint_scenario(run_scenario(opened));
            if (warnings.count) fail_msg("%s\n%s", warnings.items->text, yaml.chars);
            if (measure_penetration(opened) > 0.005) fail_msg("bodies overlap in\n%s", yaml.chars);
            if (measure_worst_joint_error(opened) > 0.005) fail_msg("a joint is open in\n%s", yaml.chars);
            warnings_free(&warnings);
            text_free(&yaml);
        }
}

// A kind that is changed on purpose changes this number. A compiler or a machine must not.
static void a_seed_gives_the_same_scene_everywhere(void **state) {
    (void)state;
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 1100; seed++) {
        text_buffer yaml = {0};
        invent_scene((scene_kind)(seed % KIND_COUNT), seed, &yaml);
        hash = hash_string(hash, yaml.chars);
        text_free(&yaml);
    }
    assert_int_equal(hash, 0xdfd60d95eac8fc55);
}

static void a_kept_failure_fails_when_it_is_run_and_can_be_shrunk(void **state) {
    (void)state;
    write_file("syrup.yaml", SYRUP);
    shell_result found = shell_expecting(1, "topple fuzz syrup.yaml --count 1 --law convergence --keep kept");
    assert_contains(found.out, "FAIL syrup.yaml, seed 0, step ");
    assert_contains(read_file("kept/syrup_0_convergence.yaml"), "expect:\n  - {law: convergence}\n");
    assert_contains(shell_expecting(1, "topple run kept").out, "syrup_0_convergence.yaml:12:5: step ");
    assert_contains(shell_expecting(1, "topple check kept").out, "sinker is off by");
    assert_contains(shell_expecting(0, "topple run kept --set world.dt=0.0001").out, "1 of 1 expectation met");
    assert_contains(shell_expecting(0, "topple run kept --steps 2").out, "1 not reached");
    assert_contains(shell_expecting(0, "topple validate kept --expand").out, "{\"law\": \"convergence\"}");
    assert_contains(shell_expecting(0, "topple shrink kept -o small.yaml").out, "1 of 6 bodies");
    shell_expecting(1, "topple run small.yaml");
}

static void kept_failures_replace_only_their_own_kind(void **state) {
    (void)state;
    write_file("syrup.yaml", SYRUP);
    shell_expecting(1, "topple fuzz syrup.yaml --count 1 --law convergence --keep kept");
    shell_expecting(1, "topple fuzz syrup.yaml --count 1 --law convergence --keep kept");
    write_file("kept/syrup_0_convergence.yaml", "steps: 1\n");
    shell_expecting(2, "topple fuzz syrup.yaml --count 1 --law convergence --keep kept");
    assert_string_equal(read_file("kept/syrup_0_convergence.yaml"), "steps: 1\n");
}

static void variations_differ_and_are_reported_as_json(void **state) {
    (void)state;
    write_file("syrup.yaml", SYRUP);
    const char *text = shell_expecting(1, "topple fuzz syrup.yaml --count 12 --law convergence --json --keep kept").out;
    assert_int_equal(json_integer_value(json_object_get(parse_json(text), "scenes")), 12);
    assert_string_equal(json_string_value(result_field(text, 0, "law")), "convergence");
    assert_string_equal(json_string_value(result_field(text, 0, "kept")), "kept/syrup_0_convergence.yaml");
    shell_expecting(0,
                    "grep -l 'name: sinker' kept/* | xargs grep -h 'name: sinker' | sort -u | sed -n 2p | grep sinker");
}

static void jobs_and_shards_change_no_verdict(void **state) {
    (void)state;
    write_file("syrup.yaml", SYRUP);
    shell_expecting(0, "fuzz() { topple fuzz syrup.yaml --seed 5 --count 20 --quiet \"$@\"; }\n"
                       "fuzz -j1 > one; fuzz -j3 > three; test -s one && cmp one three || exit 1\n"
                       "for i in 1 2 3; do fuzz --shard $i/3; done | sort > shards; sort one | cmp - shards || exit 1\n"
                       "fuzz --law convergence > part; grep ': convergence' one | cmp - part");
}

static void bad_options_are_refused(void **state) {
    (void)state;
    write_file("syrup.yaml", SYRUP);
    assert_contains(shell_expecting(2, "topple fuzz --kind ropes,boats").err, "one or more of stacks, heaps");
    assert_contains(shell_expecting(2, "topple fuzz --law ''").err, "one or more of energy, rest");
    assert_contains(shell_expecting(2, "topple fuzz --seed -1").err, "a whole number from 0");
    assert_contains(shell_expecting(2, "topple fuzz --keep syrup.yaml").err, "--keep needs a folder");
    assert_contains(shell_expecting(2, "topple fuzz syrup.yaml --kind ropes").err, "not both");
    assert_contains(shell_expecting(2, "topple fuzz --set rows=2").err, "--set needs a scenario");
    shell_expecting(2, "topple fuzz missing.yaml");
}

static void other_engines_skip_what_they_lack(void **state) {
    (void)state;
    skip_unless("topple engines | grep -q box2d");
    assert_contains(shell_expecting(0, "topple fuzz --engine box2d --kind characters --count 3").out, "3 skipped");
    assert_string_equal(shell("topple fuzz --engine box2d --kind levels --count 10 --law joints").err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_starts_sound),
        cmocka_unit_test(a_seed_gives_the_same_scene_everywhere),
        test_in_folder(a_kept_failure_fails_when_it_is_run_and_can_be_shrunk),
        test_in_folder(kept_failures_replace_only_their_own_kind),
        test_in_folder(variations_differ_and_are_reported_as_json),
        test_in_folder(jobs_and_shards_change_no_verdict),
        test_in_folder(bad_options_are_refused),
        test_in_folder(other_engines_skip_what_they_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
