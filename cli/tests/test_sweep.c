// Measures on the command line: ranges, tables, CSV, plots and warnings.
#include "command/sweep.h"
#include "picture/image.h"
#include "run/csv.h"
#include "support/program.h"

// With no gravity, the puck is at speed * t.
static const char glide[] = "params: {speed: 2, lane: 0}\n"
                            "world: {gravity: [0, 0]}\n"
                            "steps: 60\n"
                            "bodies:\n"
                            "  - {name: puck, position: [0, lane], circle: 0.1, velocity: [speed, 0]}\n"
                            "  - {name: post, for: {i: 2}, position: [i, 50], circle: 0.1}\n"
                            "measure:\n"
                            "  - {name: reach, body: puck, of: x, over: max}\n"
                            "  - {name: hit, event: contact_begin, a: puck, of: step}\n"
                            "expect: [{body: puck, x: ..3.5}]\n";

static void ranges_give_the_values_that_people_mean(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a=40..42", "40 41 42"},          {"a=0..1:0.25", "0 0.25 0.5 0.75 1"},
        {"a=0.1..0.3:0.1", "0.1 0.2 0.3"}, {"a=-0.3..0.1:0.1", "-0.3 -0.2 -0.1 0 0.1"},
        {"a=10..1:-4", "10 6 2"},          {"a=0..90deg:45deg", "0deg 45deg 90deg"},
        {"a=-1deg..0", "-1deg 0deg"},      {"a=1..2,[3,4],5..5", "1 2 [3,4] 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        string_list settings = {0};
        text_buffer values = {0};
        assert_int_equal(sweep_expand(cases[i][0], &settings), EXIT_OK);
        for (size_t k = 0; k < settings.count; k++) text_printf(&values, "%s%s", k ? " " : "", settings.items[k] + 2);
        assert_string_equal(values.chars, cases[i][1]);
        text_free(&values);
        string_list_free(&settings);
    }
}

static void bad_requests_are_refused_with_their_cause(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    write_file("bare.yaml", "steps: 1\n");
    static const char *const cases[][2] = {
        {"run a.yaml --sweep speed=5..1", "--sweep speed: the range '5..1' steps away"},
        {"run a.yaml --sweep speed=0..1:0", "a step of 0"},
        {"run a.yaml --sweep speed=0.1..0.9", "needs a step"},
        {"run a.yaml --sweep speed=1...3", "is not FIRST..LAST"},
        {"run a.yaml --sweep speed=1..", "is not FIRST..LAST"},
        {"run a.yaml --sweep speed=30..60deg", "one unit"},
        {"run a.yaml --sweep speed=0..1e30", "limit"},
        {"run a.yaml --sweep speed=1 --sweep speed=2", "twice"},
        {"run a.yaml --measure 'body: pack, of: x'", "--measure:1:"},
        {"run a.yaml --csv o.csv --body post", "add '.*'"},
        {"run a.yaml --body puck", "--body thins"},
        {"plot a.yaml", "needs -o"},
        {"plot a.yaml -o o.svg", "does not end in .png"},
        {"plot a.yaml -o o.png --only raech", "did you mean 'reach'?"},
        {"plot bare.yaml -o o.png", "has no measure"},
        {"plot a.yaml -o o.png --time --sweep speed=1..30", "limit of 21 lines"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_expecting(2, "topple %s", cases[i][0]).err, cases[i][1]);
    assert_string_equal(shell("ls").out, "a.yaml\nbare.yaml\n");
}

static void a_run_reports_its_measures(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    assert_contains(shell_expecting(0, "topple run a.yaml").out, "\n  reach = 2 m\n  hit = none\n");
    json_t *measures = result_field(
        shell_expecting(0, "topple run a.yaml --json --measure 'name: v, body: puck, of: vx'").out, 0, "measures");
    assert_near(json_number_value(json_object_get(measures, "reach")), 2, 1e-4);
    assert_near(json_number_value(json_object_get(measures, "v")), 2, 1e-6);
    assert_true(json_is_null(json_object_get(measures, "hit")));
}

static void a_sweep_makes_the_same_table_with_any_number_of_jobs(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    const char *sweep = "--sweep speed=0..4:4 --sweep lane=1,2 --measure 'name: lane, body: puck, of: y'";
    const char *printed = shell_expecting(1, "topple run a.yaml %s -j1 --csv one.csv", sweep).out;
    assert_contains(printed, "  speed  lane  reach (m)   hit  lane (m)\n      0     1          0  none         1\n");
    assert_contains(printed, "  none         2  FAIL\n");
    assert_contains(read_file("one.csv"), "scenario,speed,lane,reach,hit,measure.lane,passed\na.yaml,0,1,0,,1,1\n");
    shell_expecting(1, "topple run a.yaml %s -j4 --csv four.csv", sweep);
    assert_string_equal(read_file("one.csv"), read_file("four.csv"));
    assert_contains(shell_expecting(0, "topple run - --sweep speed=0..3 -j4 < a.yaml").out, "4 passed");
}

static void patterns_match_as_in_a_scenario(void **state) {
    (void)state;
    assert_true(name_matches("*", "a.1") && name_matches("a.*", "a.1.2") && name_matches("*.1.head", "doll.1.head"));
    assert_false(name_matches("a.*", "a") || name_matches("a", "a.1") || name_matches("a", "ab") ||
                 name_matches("*.head", "doll.1.head"));
}

static void a_trace_exports_what_its_run_did(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    shell_expecting(0, "topple run a.yaml --csv run.csv --trace t.gz && topple run t.gz --csv trace.csv");
    assert_string_equal(read_file("trace.csv"), read_file("run.csv"));
    static const char *const sources[] = {"a.yaml", "t.gz"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_string_equal(shell("topple run %s --csv - --body 'post.*' --every 60 | cut -d, -f1-3", sources[i]).out,
                            "step,time,body\n0,0,post.0\n0,0,post.1\n60,1,post.0\n60,1,post.1\n");
    shell_expecting(2, "topple run t.gz --csv trace.csv --body nobody");
    shell_expecting(2, "gunzip < t.gz | head -n 30 > cut.trace; topple run cut.trace --csv trace.csv");
    assert_string_equal(read_file("trace.csv"), read_file("run.csv"));
}

static double last_of(const char *json, size_t line, const char *axis) {
    json_t *values = result_field(json, line, axis);
    return json_number_value(json_array_get(values, json_array_size(values) - 1));
}

static void a_plot_holds_the_measures(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    const char *json = shell_expecting(0, "topple plot a.yaml --json --steps 6000").out;
    assert_true(json_array_size(result_field(json, 0, "x")) < 4200);
    assert_near(last_of(json, 0, "x"), 100, 1e-6);
    assert_near(last_of(json, 0, "y"), 200, 0.1);
    json = shell_expecting(0, "topple plot a.yaml --json --sweep speed=5,1 --sweep lane=1,2").out;
    assert_string_equal(json_string_value(result_field(json, 1, "line")), "lane=2");
    assert_near(last_of(json, 1, "y"), 5, 1e-4);
}

// The mean row of the pixels of a colour within some columns, below the legend.
static double mean_row(const image *picture, rgba color, int from, int to) {
    double sum = 0, count = 0;
    for (int y = 80; y < picture->height; y++)
        for (int x = from; x < to; x++)
            if (*image_at(picture, x, y) == color) sum += y, count++;
    return sum / count;
}

static void lines_are_drawn_where_their_values_are(void **state) {
    (void)state;
    write_file("a.yaml", glide);
    shell_expecting(0, "topple plot a.yaml --only reach --time --sweep speed=1,-1 --size 960x500 -o a.png");
    image picture;
    char *problem = NULL;
    assert_int_equal(image_load("a.png", &picture, &problem), EXIT_OK);
    const rgba blue = 0x56b4e9ff, orange = 0xe69f00ff;
    assert_true(mean_row(&picture, blue, 800, 900) < mean_row(&picture, blue, 200, 300) - 80);
    assert_true(mean_row(&picture, orange, 800, 900) > mean_row(&picture, orange, 200, 300) + 80);
    image_free(&picture);
    shell_expecting(0, "for size in 16x16 2000x16 16x2000; do topple plot a.yaml --size $size -o a.png || exit; done");
}

static void warnings_are_printed_once_and_fail_only_when_strict(void **state) {
    (void)state;
    write_file("a.yaml", "params: {n: 1}\nsteps: 1\nbodies: [{for: {i: 10..1}, circle: 1}]\n");
    assert_string_equal(shell_expecting(0, "topple run a.yaml --sweep n=1..3 2>&1 | grep -c 'a.yaml:3:'").out, "1\n");
    static const char *const commands[] = {"run", "validate"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(shell_expecting(0, "topple %s a.yaml", commands[i]).err, "warning");
        assert_contains(shell_expecting(2, "topple %s a.yaml --strict", commands[i]).err, "--strict");
        assert_int_equal(
            json_array_size(result_field(shell("topple %s a.yaml --json", commands[i]).out, 0, "warnings")), 1);
    }
}

static void the_manuals_examples_work(void **state) {
    (void)state;
    shell_expecting(
        0,
        "page=\"$SOURCE\"/docs/measures.md; block() { sed -n \"/^...$1\\$/,/^...\\$/p\" \"$page\" | grep -v '^`'; }\n"
        "block yaml > throw.yaml && block sh | sh -e && test -s reach.png && cmp stone.csv again.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_give_the_values_that_people_mean),
        test_in_folder(bad_requests_are_refused_with_their_cause),
        test_in_folder(a_run_reports_its_measures),
        test_in_folder(a_sweep_makes_the_same_table_with_any_number_of_jobs),
        cmocka_unit_test(patterns_match_as_in_a_scenario),
        test_in_folder(a_trace_exports_what_its_run_did),
        test_in_folder(a_plot_holds_the_measures),
        test_in_folder(lines_are_drawn_where_their_values_are),
        test_in_folder(warnings_are_printed_once_and_fail_only_when_strict),
        test_in_folder(the_manuals_examples_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
