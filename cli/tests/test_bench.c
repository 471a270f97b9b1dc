// `topple bench`, --profile and --perfetto. No test depends on how fast the machine is: where a gate must decide, the
// other side's times are made up, and absurd.
#include "support/program.h"

#include "backend/backend.h"
#include "timing/fields.h"

static const char stack[] = "params: {boxes: 3}\n"
                            "steps: 4\n"
                            "bodies:\n"
                            "  - {name: floor, type: static, position: [0, -0.5], box: [20, 1]}\n"
                            "  - {name: crate, for: {k: boxes}, position: [0, k + 0.5], box: [1, 1]}\n"
                            "expect: [{body: crate.0, y: 0.5 +- 0.1}]\n";

static size_t count_results(const char *printed) {
    return json_array_size(json_object_get(parse_json(printed), "results"));
}

static void a_result_is_given_for_each_scenario_engine_and_thread_count(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    size_t engines = 0;
    while (backend_at(engines)) engines++;
    const char *out = shell_expecting(0, "topple bench a.yaml --engine all --threads 1,2 --sweep boxes=2,5 --json").out;
    assert_int_equal(count_results(out), 4 * engines);
    for (size_t i = 0; i < 4 * engines; i++) {
        assert_string_equal(json_string_value(result_field(out, i, "scenario")), "a.yaml");
        assert_string_equal(json_string_value(result_field(out, i, "engine")), backend_at(i % engines)->name);
        assert_int_equal(json_integer_value(result_field(out, i, "threads")), 1 + i / engines % 2);
        assert_int_equal(json_integer_value(result_field(out, i, "bodies")), i < 2 * engines ? 3 : 6);
        assert_int_equal(json_array_size(result_field(out, i, "repeats_ms")), 3);
        assert_true(json_is_true(result_field(out, i, "passed")));
        assert_true(json_real_value(result_field(out, i, "ms_per_step")) > 0);
        assert_true(json_real_value(result_field(out, i, "p99_ms")) > 0);
    }
    assert_true(json_integer_value(result_field(out, 0, "engine_bytes")) > 0);
    assert_string_equal(text_at(result_field(out, 1, "ratio"), "engine"), "topple");
    assert_int_equal(
        count_results(shell_expecting(0, "topple bench a.yaml --sweep boxes=2,3,4 --shard 2/2 --json").out), 1);
}

static void slices_do_not_change_the_run(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    assert_true(json_equal(result_field(shell_expecting(0, "topple bench a.yaml --steps 101 --json").out, 0, "hash"),
                           result_field(shell_expecting(0, "topple run a.yaml --steps 101 --json").out, 0, "hash")));
}

static void a_missed_expectation_is_shown_and_fails(void **state) {
    (void)state;
    write_file("a.yaml", "{steps: 4, bodies: [{name: ball, circle: 1}], expect: [{body: ball, y: 5..6}]}");
    const char *out = shell_expecting(1, "topple bench a.yaml").out;
    assert_contains(out, "MISSED");
    assert_contains(out, "ball: y is");
    assert_contains(shell_expecting(1, "topple bench a.yaml --quiet").err, "MISSED");
    assert_contains(shell_expecting(0, "topple bench a.yaml --steps 2 --markdown").out, "| cut off |");
}

static void an_engine_that_lacks_something_is_skipped_by_name(void **state) {
    (void)state;
    if (!backend_find("chipmunk")) skip();
    write_file("a.yaml", "{steps: 4, bodies: [{circle: 1, bullet: true}]}");
    assert_contains(shell_expecting(0, "topple bench a.yaml --engine chipmunk,topple").out, "skipped  needs bullets");
    const char *out = shell_expecting(0, "topple bench a.yaml --engine chipmunk --json").out;
    assert_true(json_is_null(result_field(out, 0, "ms_per_step")));
}

// As release 1.0 wrote it, less the keys that a gate does not read.
static void write_baseline(const char *ms) {
    char *text =
        string_printf("{\"format\": 1, \"results\": [{\"label\": \"a.yaml\", \"engine\": \"topple\", \"threads\": 1,"
                      " \"steps\": 4, \"steady_ms\": [%s, %s, %s], \"yardstick_ms\": [1, 1, 1],"
                      " \"phases\": {\"gone\": 1}, \"counters\": {\"moving_bodies\": 6}}]}",
                      ms, ms, ms);
    write_file("base.json", text);
    free(text);
}

static void a_baseline_gates(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    write_baseline("1e-60");
    const char *out = shell_expecting(1, "topple bench ./a.yaml --baseline base.json").out;
    assert_contains(out, "slower: ");
    assert_contains(out, ", most in ");
    assert_contains(out, "moving_bodies: 12, was 6 (+100.0%)");
    write_baseline("1e60");
    assert_contains(shell_expecting(0, "topple bench a.yaml --baseline base.json").out, "faster: ");
    assert_contains(shell_expecting(2, "topple bench a.yaml --steps 3 --baseline base.json").err, "holds none");
    shell_expecting(0, "topple bench a.yaml --save base.json");
    assert_contains(shell_expecting(0, "topple bench a.yaml --baseline base.json --max-slowdown 1e60%%").out, "same: ");
}

static void a_bad_baseline_is_refused_and_a_good_one_is_not_lost(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    assert_contains(shell_expecting(2, "topple bench a.yaml --baseline a.yaml").err, "a.yaml:1:");
    assert_contains(shell_expecting(2, "topple bench a.yaml --baseline none.json").err, "none.json");
    write_baseline("0");
    assert_contains(shell_expecting(2, "topple bench a.yaml --baseline base.json").err, "result 1");
    write_file("base.json", "{\"format\": 2, \"results\": []}");
    assert_contains(shell_expecting(2, "topple bench a.yaml --baseline base.json").err, "later release");
    write_file("b.yaml", "bodies: 7");
    shell_expecting(2, "topple bench a.yaml b.yaml --save base.json");
    assert_contains(read_file("base.json"), "\"format\": 2");
}

// It speaks as release 1.0 does.
static const char instant_rival[] =
    "#!/bin/sh\n"
    "while read -r request; do case $request in\n"
    "*finish*) echo '{\"status\": 0, \"seconds\": [1e-60, 1e-60, 1e-60, 1e-60], \"facts\": {\"steps\": 4}}' ;;\n"
    "*) echo \"$request\" >>asked; echo '{\"status\": 0, \"seconds\": 1e-60}' ;;\n"
    "esac; done\n";

static void another_build_is_raced_slice_by_slice(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    write_file("rival", instant_rival);
    assert_contains(shell_expecting(1, "chmod +x rival; topple bench a.yaml --set boxes=2 --against ./rival").out,
                    "slower: ");
    assert_contains(read_file("asked"), "boxes=2");
    assert_contains(read_file("asked"), "{\"advance\":1}\n{\"advance\":2}\n");
    const char *out = shell_expecting(0, "topple bench a.yaml --against topple --max-slowdown 1e60%% --json").out;
    assert_string_equal(text_at(result_field(out, 0, "gate"), "verdict"), "same");
    assert_int_equal(json_object_size(json_object_get(result_field(out, 0, "gate"), "counters")), 0);
}

static void bad_usage_is_refused(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    const char *const cases[][2] = {
        {"--against ./nothing", "cannot start"},
        {"--against true", "did not answer"},
        {"--threads 1,x", "--threads"},
        {"--max-slowdown much", "percentage"},
        {"--json --markdown", "standard output"},
        {"--against topple --baseline b", "not both"},
        {"--against topple --repeats 1", "2 repeats"},
        {"--steps 0", "no steps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_expecting(2, "topple bench a.yaml %s", cases[i][0]).err, cases[i][1]);
}

// With two steps and one repeat, the second step is the mean, the slowest and the whole of each ratio.
static void the_first_step_counts_as_loading_for_every_engine(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    const char *out = shell_expecting(0, "topple bench a.yaml --engine all --steps 2 --repeats 1 --json").out;
    for (size_t i = 0; backend_at(i); i++) {
        double second = json_real_value(result_field(out, i, "ms_per_step"));
        double first = 2 * json_real_value(json_array_get(result_field(out, i, "steady_ms"), 0)) - second;
        assert_near(json_real_value(result_field(out, i, "max_ms")), second, 1e-12);
        assert_true(first > 0 && json_real_value(result_field(out, i, "load_ms")) > first);
        if (i > 0)
            assert_near(number_at(result_field(out, i, "ratio"), "value"),
                        second / json_real_value(result_field(out, 0, "ms_per_step")), 1e-6);
    }
    out = shell_expecting(0, "topple bench a.yaml --steps 1 --repeats 1 --json").out;
    assert_near(json_real_value(result_field(out, 0, "ms_per_step")), json_real_value(result_field(out, 0, "load_ms")),
                1e-12);
}

static void the_level_can_be_raced_without_its_coins(void **state) {
    (void)state;
    const char *out = shell_expecting(0, "topple bench \"$SOURCE/bench/game/level.yaml\" --set width=10 --set depth=1 "
                                         "--set movers=1 --steps 2 --sweep coin_rows=0,10 --json")
                          .out;
    assert_int_equal(json_integer_value(result_field(out, 0, "bodies")), 11);
    assert_int_equal(json_integer_value(result_field(out, 1, "bodies")), 111);
}

static void junit_has_a_case_for_each_result(void **state) {
    (void)state;
    write_file("a.yaml", stack);
    write_file("new.yaml", stack);
    write_file("missed.yaml", "{steps: 4, bodies: [{name: a<b, circle: 1}], expect: [{body: a<b, y: 5..6}]}");
    write_file("invalid.yaml", "bodies: 7");
    write_baseline("1e-60");
    shell_expecting(2, "topple bench a.yaml new.yaml missed.yaml invalid.yaml --baseline base.json --junit out.xml");
    const char *const parts[] = {"name=\"topple bench\" tests=\"4\" failures=\"2\" errors=\"1\" skipped=\"1\"",
                                 "name=\"a.yaml on topple, 1 thread\"",
                                 "type=\"slower\" message=\"slower: ",
                                 "moving_bodies: 12, was 6",
                                 "not in the baseline",
                                 "message=\"a&#60;b: y is",
                                 "invalid.yaml:1:"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) assert_contains(read_file("out.xml"), parts[i]);
    assert_contains(shell_expecting(0, "topple bench a.yaml --junit -").out, "tests=\"1\" failures=\"0\"");
    shell_expecting(2, "topple bench --junit a.yaml new.yaml");
    assert_string_equal(read_file("a.yaml"), stack);
}

static void users_text_stays_text(void **state) {
    (void)state;
    write_file("in/a|<b>\n::error::\033[2J.yaml",
               "{steps: 4, bodies: [{name: \"##[error]\", circle: 1}], expect: [{body: '*', y: 5..6}]}");
    const char *const options[] = {"--profile", "--markdown"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *out = shell_expecting(1, "topple bench in %s", options[i]).out;
        assert_null(strchr(out, '\033'));
        assert_null(strstr(out, "\n::error"));
        assert_null(strstr(out, "##[error]"));
        assert_contains(out, i ? "| in/a\\|\\<b\\> ::error" : "in/a|<b> ::error");
    }
}

static void check_shares(const json_t *nodes, double whole) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        sum += number_at(node, "share");
        check_shares(json_object_get(node, "children"), number_at(node, "share"));
    }
    if (json_array_size(nodes)) assert_near(sum, whole, 1e-9);
}

static const json_t *first_of(const json_t *profile, const char *key) {
    return json_array_get(json_object_get(profile, key), 0);
}

static void a_profile_adds_up_and_names_the_culprits(void **state) {
    (void)state;
    write_file("a.yaml", "steps: 90\n"
                         "bodies:\n"
                         "  - {name: floor, type: static, position: [0, -0.5], box: [20, 1]}\n"
                         "  - {name: plank, position: [0, 0.5], box: [12, 1]}\n"
                         "  - {name: crate, for: {k: 6}, position: [2*k - 5, 1.5], box: [1, 1]}\n"
                         "  - {name: owl, position: [5, 2.5], box: [1, 1], can_sleep: false}\n"
                         "  - {name: wall, type: static, position: [50, 50], box: [0.1, 9]}\n"
                         "  - {name: shot, position: [40, 50], velocity: [200, 0], circle: 0.1, bullet: true}\n");
    for (int i = 0; i < 2; i++) {
        const char *out = shell_expecting(0, "topple %s a.yaml --profile --json", i ? "bench" : "run").out;
        const json_t *profile = result_field(out, 0, "profile"), *island = first_of(profile, "islands");
        assert_true(json_array_size(json_object_get(profile, "phases")) > 2);
        check_shares(json_object_get(profile, "phases"), 1);
        assert_string_equal(text_at(first_of(profile, "most_pairs"), "body"), "plank");
        assert_string_equal(text_at(first_of(profile, "most_sweeps"), "body"), "shot");
        assert_near(number_at(island, "bodies"), 8, 0);
        assert_string_equal(text_at(json_object_get(island, "kept_awake_by"), "body"), "owl");
        assert_non_null(text_at(json_object_get(island, "solve"), "kind"));
    }
    assert_contains(shell_expecting(0, "topple run a.yaml --profile").out, "awake because owl may not sleep");
}

// Returns how many slices the thread has.
static size_t check_nesting(const json_t *events, double thread) {
    long long ends[16], last_begin = 0;
    size_t depth = 0, count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (strcmp(text_at(event, "ph"), "X") != 0 || number_at(event, "tid") != thread) continue;
        long long begin = llround(1e3 * number_at(event, "ts")), end = begin + llround(1e3 * number_at(event, "dur"));
        while (depth > 0 && ends[depth - 1] <= begin) depth--;
        assert_true(begin >= last_begin && depth < COUNT_OF(ends) && (depth == 0 || end <= ends[depth - 1]));
        ends[depth++] = end;
        last_begin = begin;
        count++;
    }
    return count;
}

static void a_timeline_s_slices_nest_exactly(void **state) {
    (void)state;
    shell_expecting(0,
                    "topple run \"$SOURCE/bench/heavy/many_pyramids.yaml\" --steps 20 --threads 2 --perfetto t.json");
    const json_t *events = json_object_get(parse_json(read_file("t.json")), "traceEvents");
    assert_true(check_nesting(events, 1) > 3 * 20);
    check_nesting(events, 2);
    write_file("a.yaml", stack);
    const char *out = shell_expecting(0, "topple bench a.yaml --sweep boxes=2,3 --perfetto -").out;
    parse_json(out);
    assert_contains(out, "a.yaml boxes=3 on topple");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_result_is_given_for_each_scenario_engine_and_thread_count),
        test_in_folder(slices_do_not_change_the_run),
        test_in_folder(a_missed_expectation_is_shown_and_fails),
        test_in_folder(an_engine_that_lacks_something_is_skipped_by_name),
        test_in_folder(a_baseline_gates),
        test_in_folder(a_bad_baseline_is_refused_and_a_good_one_is_not_lost),
        test_in_folder(another_build_is_raced_slice_by_slice),
        test_in_folder(bad_usage_is_refused),
        test_in_folder(the_first_step_counts_as_loading_for_every_engine),
        test_in_folder(the_level_can_be_raced_without_its_coins),
        test_in_folder(junit_has_a_case_for_each_result),
        test_in_folder(users_text_stays_text),
        test_in_folder(a_profile_adds_up_and_names_the_culprits),
        test_in_folder(a_timeline_s_slices_nest_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
