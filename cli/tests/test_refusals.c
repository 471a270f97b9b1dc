// What invalid files are told.
#include "file/path.h"
#include "support/program.h"
#include "support/scene.h"

#define BALL "bodies: [{name: ball, circle: 1}]\n"
#define HINGE BALL "joints: [{name: j, type: hinge, b: ball}]\n"

// Each has one problem, which is reported once.
static const struct {
    const char *yaml, *message;
} cases[] = {
    {"", "1:1: a scenario is a mapping"},
    {"- a", "1:1: a scenario is a mapping"},
    {"bodys: []", "1:1: unknown key 'bodys'; did you mean 'bodies'?"},
    {"steps: 1.5", "1:8: steps: 1.5 is not a whole number"},
    {"steps: 1\nSTEPS: 2", "2:1: the key 'steps' is repeated"},
    {"params: {a: 1, a: 2}", "1:16: params: the key 'a' is repeated"},
    {"params: {a: b, b: a}\nsteps: a", "1:13: a is defined in terms of itself"},
    {"params: {rows: 1}\nsteps: row", "did you mean 'rows'?"},
    {"params: {my-size: 1}", "1:10: params: 'my-size' cannot name a param"},
    {"params:\n  a:\n", "2:5: a: expected a number"},
    {"world: {dt: -1}", "1:13: dt: -1 is negative"},
    {"world: {gravity: [0, -9,81]}", "write decimals with a point"},
    {"layers: [a, a]", "1:13: layers: 'a' is repeated"},
    {"materials: {m: {box: [1, 1]}}", "1:17: materials: unknown key 'box'"},
    {"bodies: {circle: 1}", "1:9: bodies: expected a list"},
    {"bodies: [{circle:1}]", "a space after the colon"},
    {"bodies: [{circle: 0,5}]", "1:21: write decimals with a point"},
    {"bodies: [{circle: max(1, 2)}]", "quote it"},
    {"bodies: [{circle: 1e39}]", "too large"},
    {"bodies: [{circle: 1, box: [1, 1]}]", "1:27: box: there is a geometry key here already"},
    {"bodies: [{circle: 1, shapes: [{circle: 1}]}]", "not both"},
    {"bodies: [{shapes: [{density: 1}]}]", "1:20: a shape needs a geometry key"},
    {"bodies: [{radius: 1}]", "for a circle write 'circle'"},
    {"bodies: [{box: [1, 1], loop: true}]", "'loop' is only for a chain"},
    {"bodies: [{ngon: [65, 1]}]", "limits of 3 to 64"},
    {"bodies: [{for: {k: 3}, polygon: [{for: {i: 5}, point: [i, nope]}]}]", "'nope' is no param"},
    {"bodies: [{type: statik, chain: [[0, 0], [1, 0]]}]", "did you mean 'static'?"},
    {"bodies: [{circle: 1, material: ise}]\nmaterials: {ice: {}}", "did you mean 'ice'?"},
    {"bodies: [{circle: 1, mask: !player}]", "quote it"},
    {"bodies: [{circle: 1, mask: 0x10000000000000000}]", "does not fit in 64 bits"},
    {"bodies: [{type: static, tiles: {rows: ['##', '#']}}]", "1:46: rows: row 2 has 1 cells"},
    {"bodies:\n  - type: static\n    tiles:\n      rows:\n        - #..#\n", "5:10: rows: expected a row of"},
    {"bodies: [{name: a.b}]", "a name cannot hold"},
    {"bodies: [{for: {i: 2.5}}]", "2.5 is not a whole number"},
    {"bodies: [{for: {i: 1..}}]", "a range with both ends"},
    {"bodies: [{from: 5, until: 5}]", "'until' (5) must come after"},
    {"bodies: [{for: {i: 1000}, spin: t}]", "'t' is known only in"},
    {BALL "joints: [{b: ball}]", "2:10: a joint needs 'type'"},
    {BALL "joints: [{type: hinge, a: ball, b: ball}]", "cannot join 'ball' to itself"},
    {BALL "joints: [{type: weld, b: ball, limits: [0, 1]}]", "a weld joint takes no 'limits'"},
    {BALL "joints: [{type: hinge, b: ball, limits: [1, 0]}]", "the lower limit is above"},
    {BALL "joints: [{type: spring, b: ball}]", "a spring joint needs 'spring'"},
    {BALL "joints: [{type: weld, b: ball, spring: {hertz: 1, damping: 1}}]", "'hertz' with 'damping_ratio'"},
    {BALL "joints: [{type: slider, b: ball, axis: [0, 0]}]", "cannot be zero"},
    {BALL "joints: [{type: weld, b: ball, anchor: [0, 0], anchor_b: [0, 0]}]", "not both"},
    {BALL "script: [{body: ball, do: wake}]", "needs 'at'"},
    {BALL "script: [{at: 0, body: ball, do: wake}]", "the earliest step here is 1"},
    {BALL "script: [{at: 1, body: ball}]", "does nothing"},
    {BALL "script: [{at: 1, force: [1, 0]}]", "an entry with no 'body' takes no 'force'"},
    {BALL "script: [{at: 1, body: ball, set: {name: b}}]", "unknown key 'name'"},
    {BALL "script: [{at: 1, body: *, do: wake}]", "quote it"},
    {BALL "script: [{at: 1, body: [], do: wake}]", "an empty list"},
    {HINGE "script: [{at: 1, joint: j, do: sleep}]", "all that can be done to a joint"},
    {HINGE "script: [{at: 1, joint: j, set: {length: 1}}]", "a hinge joint takes no 'length'"},
    {"bodies: [{name: a}]\nscript: [{at: 1, body: a, set: {circle: 1}}]", "'a' has 0"},
    {"bodies: [{name: a, for: {i: 2}}]\nexpect: [{body: a, x: 0..}]", "add '.*'"},
    {BALL "expect: [{body: ball}]", "tests nothing"},
    {BALL "expect: [{body: ball, error: ..1}]", "a body takes no 'error'"},
    {BALL "expect: [{body: ball, distance: ..1}]", "needs 'relative_to'"},
    {BALL "expect: [{body: ball, x: 2..1}]", "ends before it starts"},
    {BALL "expect: [{awake: 0.5}]", "not a whole number"},
    {BALL "expect: [{event: sensor_end, impulse: 0..}]",
     "only contact_begin, contact_hit and shape_break have an impulse"},
    {BALL "expect: [{event: contact_end, over: max, count: 0}]", "'over'"},
    {BALL "expect: [{ray: {from: [0, 0]}, hit: none}]", "needs 'to'"},
    {BALL "expect: [{overlap: {chain: [[0, 0], [1, 0]]}, count: 0}]", "a convex geometry"},
    {BALL "golden: {images: [601]}", "limits of 0 to 600"},
    {"```yaml\nsteps: 1\n```", "Markdown fence"},
    {"tags:\xc2\xa0xyz\nsteps: 1", "no-break space"},
    {"{\n\t// Short\n\t\"steps\": 1\n}", "a comment starts with '#'"},
    {"description: caf\xe9", "save the file as UTF-8"},
};

static int count_problems(const char *messages) {
    int count = 0;
    for (const char *line = messages; *line; line = strchr(line, '\n') + 1) count += *line != ' ';
    return count;
}

static void each_mistake_gets_one_clear_message(void **state) {
    (void)state;
    int unclear = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *messages = problems_of(cases[i].yaml);
        if (strstr(messages, cases[i].message) && count_problems(messages) == 1) continue;
        print_error("wanted only \"%s\", got:\n%s", cases[i].message, messages);
        unclear++;
    }
    assert_int_equal(unclear, 0);
}

static void all_problems_come_in_order_with_their_lines(void **state) {
    (void)state;
    assert_string_equal(problems_of("expect: [{awake: no}]\nbodies: [{name: \xc3\xa9, spin: [1]}]\nsteps: -1\n"),
                        "test.yaml:1:18: awake: expected a number, and 'no' is no param or loop variable\n"
                        "    expect: [{awake: no}]\n"
                        "                     ^\n"
                        "test.yaml:2:26: spin: expected a number, got a list of 1\n"
                        "    bodies: [{name: \xc3\xa9, spin: [1]}]\n"
                        "                             ^\n"
                        "test.yaml:3:8: steps: -1 is outside the limits of 0 to 100000000\n"
                        "    steps: -1\n"
                        "           ^\n");
}

static void a_syntax_error_comes_alone(void **state) {
    (void)state;
    assert_int_equal(count_problems(problems_of("bodys: 1\nmask: !a b\nsteps: [1\n")), 1);
}

// The first line of each is "# LINE WORD": where the message points, or "-", and a word that it holds.
static void the_refused_files_are_refused_clearly(void **state) {
    (void)state;
    string_list files = {0};
    assert_int_equal(path_list_files(TOPPLE_SOURCE_DIR "/cli/tests/input/refused", "", &files), 0);
    assert_true(files.count > 20);
    for (size_t i = 0; i < files.count; i++) {
        char line[8], word[32], place[16];
        assert_int_equal(sscanf(read_file(files.items[i]), "# %7s %31s", line, word), 2);
        const char *said = shell_expecting(2, "topple run '%s'", files.items[i]).err + strlen(files.items[i]);
        snprintf(place, sizeof place, ":%s:", line);
        if (*line != '-') assert_true(string_starts_with(said, place));
        char *message = string_printf("%.*s", (int)strcspn(said, "\n"), said);
        assert_contains(message, word);
        free(message);
    }
    string_list_free(&files);
}

static void loops_past_the_limit_are_refused_before_anything_is_built(void **state) {
    (void)state;
    static const char *const loops[] = {
        "bodies: [{for: {i: 5000001}}]",
        "bodies: [{for: {i: 3000, j: 3000}}]",
        "bodies: [{for: {i: 1e15, j: 0}}]",
        "groups: [{for: {i: 2000}, groups: [{for: {j: 2000}, bodies: [{}, {}]}]}]",
        "bodies: [{for: {i: 2e6}, polygon: [[0, 0], [1, 0], [0, 1]]}]",
        "bodies: [{type: static, chain: [{for: {i: 6e6}, point: [i, 0]}]}]",
        "expect: [{for: {i: 1e9}, awake: 0}]",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) assert_contains(problems_of(loops[i]), "limit of 5000000");
}

static void loops_at_the_limit_are_counted_exactly(void **state) {
    (void)state;
    static const struct {
        const char *yaml;
        int iterations;
    } loops[] = {{"bodies: [{for: {i: 6, j: 5}}]", 30},
                 {"bodies: [{for: {i: 1..6, j: i}}]", 21},
                 {"bodies: [{for: {i: 2, j: 3, k: i + 1}}]", 9},
                 {"groups: [{for: {i: 4}, bodies: [{}, {for: {j: 5}}]}]", 4 + 4 + 20}};
    for (size_t i = 0; i < 2 * COUNT_OF(loops); i++) {
        text_buffer messages = {0};
        load_options options = {.most_expansions = loops[i / 2].iterations - (int)(i % 2), .messages = &messages};
        scenario *scene;
        exit_status status = scenario_parse("a", loops[i / 2].yaml, strlen(loops[i / 2].yaml), &options, &scene);
        assert_int_equal(status, i % 2 ? EXIT_INVALID : EXIT_OK);
        scenario_free(scene);
        text_free(&messages);
    }
}

static void aliases_cannot_multiply_without_end(void **state) {
    (void)state;
    text_buffer yaml = {0};
    text_append(&yaml, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) text_printf(&yaml, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_contains(problems_of(yaml.chars), "limit of 5000000");
    text_free(&yaml);
}

static void the_other_limits_are_named(void **state) {
    (void)state;
    assert_contains(problems_of("steps: 100000001"), "100000000");
    assert_contains(problems_of("view: {size: [8193, 1]}"), "8192");
    shell("for i in $(seq 0 16); do echo \"include: $((i + 1)).yaml\" > $i.yaml; done; echo 'steps: 1' > 17.yaml");
    assert_contains(shell_expecting(2, "topple validate 0.yaml").err, "limit of 16");
    shell_expecting(0, "topple validate 1.yaml");
    shell("(echo 'chain: ['; yes '[],' | head -n 5000002) > points.yaml");
    assert_contains(shell_expecting(2, "topple validate points.yaml").err, "limit of 5000000 points");
    shell("dd if=/dev/zero of=large.yaml bs=1 count=1 seek=67108864");
    assert_contains(shell_expecting(2, "topple validate large.yaml").err, "limit of 64 MiB");
}

static void a_range_of_steps_is_never_expanded(void **state) {
    (void)state;
    const scenario *scene =
        load_scene("steps: 1e8\n" BALL "script: [{for: {i: 1000}, at: 1..1e8, body: ball, torque: t}]");
    assert_int_equal(scene->script.count, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_gets_one_clear_message),
        cmocka_unit_test(all_problems_come_in_order_with_their_lines),
        cmocka_unit_test(a_syntax_error_comes_alone),
        test_in_folder(the_refused_files_are_refused_clearly),
        cmocka_unit_test(loops_past_the_limit_are_refused_before_anything_is_built),
        cmocka_unit_test(loops_at_the_limit_are_counted_exactly),
        cmocka_unit_test(aliases_cannot_multiply_without_end),
        test_in_folder(the_other_limits_are_named),
        cmocka_unit_test(a_range_of_steps_is_never_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
