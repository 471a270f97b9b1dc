// The command line, `run`, `list` and `validate`, as scripts use them.
#include "support/program.h"
#include "support/scene.h"

#include <unistd.h>

#define INPUT "\"$SOURCE\"/cli/tests/input"

static const char drop[] = "params: {height: 3}\n"
                           "tags: [drop]\n"
                           "steps: 90\n"
                           "bodies:\n"
                           "  - {name: floor, type: static, box: [20, 1]}\n"
                           "  - {name: 'a \"ball\", round', position: [0.1, height], circle: 0.5, restitution: 0.5}\n"
                           "  - {name: late, position: [0, 6], box: [1, 1], from: 50}\n"
                           "script: [{at: 20, set: {dt: 1/50}}, {at: 60.., body: late, torque: t}]\n"
                           "expect: [{at: 0, bodies: 2}, {bodies: 3}]\n";

static const char *hash_of(const char *arguments) {
    return json_string_value(result_field(shell_expecting(0, "topple run --json %s", arguments).out, 0, "hash"));
}

static void bad_usage_says_what_was_wanted(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "Usage: topple COMMAND"},
        {"rnu", "did you mean 'run'?"},
        {"drop.yaml", "write 'topple run drop.yaml'"},
        {"run", "run needs PATH"},
        {"schema extra", "one argument too many"},
        {"run drop.yaml --step 5", "did you mean --steps?"},
        {"run drop.yaml --csv --json", "--csv needs a value"},
        {"run drop.yaml --json=yes", "takes no value"},
        {"run drop.yaml --steps -1", "a whole number"},
        {"run drop.yaml --threads 65", "1 to 64"},
        {"run drop.yaml --simd mmx", "scalar"},
        {"run drop.yaml --engine nope", "topple"},
        {"run drop.yaml --max-memory lots", "512M"},
        {"run drop.yaml --shard 3/2", "K/N"},
        {"run drop.yaml --set height", "'='"},
        {"run drop.yaml --set hieght=1", "did you mean 'height'?"},
        {"run drop.yaml --set height=1,5", "comma"},
        {"run drop.yaml --set world.substep=1", "did you mean 'substeps'?"},
        {"run drop.yaml --json --csv -", "standard output"},
        {"run drop.yaml --sweep height=1,2 --trace out.trace", "for one run"},
        {"run drop.yaml --tag nope", "no scenario has the tag 'nope'"},
        {"run missing.yaml", "cannot read missing.yaml"},
        {"run empty", "there is no scenario in empty"},
        {"list", "there is no scenarios folder"},
    };
    write_file("drop.yaml", drop);
    write_file("empty/_skipped.yaml", drop);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_result said = shell_expecting(2, "topple %s", cases[i][0]);
        assert_contains(said.err, cases[i][1]);
        assert_string_equal(said.out, "");
    }
}

static void every_way_of_saving_a_file_gives_the_same_bits(void **state) {
    (void)state;
    json_t *results =
        json_object_get(parse_json(shell_expecting(0, "topple run --json " INPUT "/same").out), "results");
    const char *clean = hash_of(INPUT "/same/clean.yaml");
    assert_int_equal(json_array_size(results), 9);
    for (size_t i = 0; i < json_array_size(results); i++)
        assert_string_equal(json_string_value(json_object_get(json_array_get(results, i), "hash")), clean);
    assert_string_equal(hash_of("- < " INPUT "/same/utf16.yaml"), clean);
    assert_string_not_equal(hash_of(INPUT "/same/clean.yaml --steps=10"), clean);
}

static void false_expectations_fail(void **state) {
    (void)state;
    assert_contains(shell_expecting(1, "topple run " INPUT "/must_fail").out, "\n0 passed, 7 failed\n");
    const char *out = shell_expecting(1, "topple run --json " INPUT "/must_fail/wrong_value.yaml").out;
    assert_true(json_is_false(result_field(out, 0, "passed")));
    assert_int_equal(json_integer_value(json_object_get(json_array_get(result_field(out, 0, "failures"), 0), "step")),
                     60);
    assert_contains(shell_expecting(0, "topple run " INPUT "/must_fail/wrong_value.yaml --steps 59").out,
                    "1 not reached");
}

static void an_invalid_file_does_not_stop_the_rest(void **state) {
    (void)state;
    write_file("a.yaml", "steps: no");
    write_file("b.yaml", drop);
    shell_result said = shell_expecting(2, "topple run .");
    assert_contains(said.out, "ERROR a.yaml\nPASS b.yaml: 2 of 2 expectations met, 90 steps, 3 bodies");
    assert_contains(said.err, "a.yaml:1:8");
    assert_string_equal(shell_expecting(0, "topple run -q b.yaml").out, "");
    assert_int_equal(json_array_size(result_field(shell_expecting(2, "topple validate . --json").out, 0, "problems")),
                     1);
}

static void the_csv_holds_the_exact_bits(void **state) {
    (void)state;
    write_file("drop.yaml", drop);
    const char *csv = shell_expecting(0, "topple run drop.yaml --csv - --every 7 --steps 14").out;
    assert_true(string_starts_with(csv, "step,time,body,x,y,angle,vx,vy,spin,asleep\n"
                                        "0,0,\"a \"\"ball\"\", round\",0.1,3,0,0,0,0,0\n7,"));
    run *same = open_scene(drop, 14);
    assert_int_equal(run_to_end(same), EXIT_OK);
    const char *last_row = strstr(csv, "\n14,");
    char *end;
    assert_true(strtof(strstr(last_row, ",0.1,") + strlen(",0.1,"), &end) ==
                backend_get_body(run_world(same), 1).position.y);
    assert_string_equal(strchr(end, '\n'), "\n");
}

static void sweeps_make_a_grid_that_shards_divide(void **state) {
    (void)state;
    write_file("s/drop.yaml", drop);
    write_file("s/plain.yml", "steps: 1");
    write_file("s/notes.txt", "");
    const char *sweeps = "topple list s --sweep height=1,2 --sweep 'world.gravity=[0,-1],[0,-2]'";
    assert_string_equal(shell_expecting(0, "%s --shard 1/2", sweeps).out,
                        "s/drop.yaml height=1 world.gravity=[0,-1]\ns/drop.yaml height=2 world.gravity=[0,-1]\n"
                        "s/plain.yml world.gravity=[0,-1]\n");
    assert_string_equal(shell_expecting(0, "%s --shard 7/7", sweeps).out, "");
    assert_string_equal(shell_expecting(0, "topple list s s/drop.yaml --tag DROP -l").out, "s/drop.yaml [drop]\n");
    assert_contains(shell_expecting(2, "topple list s --set width=1").err, "none of the scenarios has a param 'width'");
    shell("sed 's/height: 3/height: 4/' s/drop.yaml > edited.yaml");
    assert_string_equal(hash_of("s/drop.yaml --set height=2*2"), hash_of("edited.yaml"));
}

static void a_resumed_run_ends_as_a_whole_one(void **state) {
    (void)state;
    write_file("drop.yaml", drop);
    shell_expecting(0, "topple run drop.yaml --steps 44 --save half.save");
    assert_string_equal(hash_of("drop.yaml --resume half.save"), hash_of("drop.yaml"));
    assert_string_equal(shell_expecting(0, "topple run drop.yaml --resume half.save --csv - | tail -n 3").out,
                        shell_expecting(0, "topple run drop.yaml --csv - | tail -n 3").out);
    assert_contains(shell_expecting(2, "topple run " INPUT "/same/clean.yaml --resume half.save").err, "not a save of");
    assert_contains(shell_expecting(2, "head -c 200 half.save > cut.save; topple run drop.yaml --resume cut.save").err,
                    "cut.save");
    assert_contains(shell_expecting(2, "topple run cut.save").err, "cut.save");
}

static void a_saved_world_is_a_path(void **state) {
    (void)state;
    shell_expecting(0, "topple run " INPUT "/same/clean.yaml --steps 30 --save world.save");
    assert_string_equal(hash_of("world.save --steps 60"), hash_of(INPUT "/same/clean.yaml"));
    assert_string_not_equal(hash_of("world.save --steps 60 --set world.substeps=2"), hash_of("world.save --steps 60"));
    assert_contains(shell_expecting(0, "topple run world.save --steps 0 --csv -").out, "\n0,0,crate,1.5,");
}

static void expand_shows_what_was_understood(void **state) {
    (void)state;
    write_file("a.yaml", "groups: [{name: g, position: [1, 0], bodies: [{name: b, for: {i: 2}, circle: i + 1}]}]\n"
                         "expect: [{body: g.*, x: 0..}]");
    const char *out = shell_expecting(0, "topple validate --expand a.yaml").out;
    assert_contains(out, "  - {\"name\": \"g.b.1\", \"position\": [1, 0], \"circle\": 2}\n");
    assert_contains(out, "  - {\"body\": [\"g.b.0\", \"g.b.1\"], \"x\": \"0..\", \"at\": 600}\n");
}

static void limits_on_memory_and_time_give_status_3(void **state) {
    (void)state;
    write_file("large.yaml", "steps: 1e8\nbodies: [{for: {i: 5000}, position: [3*i, 0], circle: 1}]");
    assert_contains(shell_expecting(3, "topple run large.yaml --max-memory 256K").err, "--max-memory is 256 KiB");
    assert_contains(shell_expecting(3, "topple run large.yaml --timeout 50ms --csv out.csv").err, "--timeout");
    assert_string_equal(shell("ls -A").out, "large.yaml\n");
}

static void a_failed_write_leaves_the_old_file(void **state) {
    (void)state;
    write_file("drop.yaml", drop);
    write_file("out.csv", "old");
    assert_contains(shell_expecting(3, "ulimit -f 1; topple run drop.yaml --csv out.csv").err, "cannot write");
    assert_string_equal(read_file("out.csv"), "old");
    assert_string_equal(shell("ls -A").out, "drop.yaml\nout.csv\n");
    assert_contains(shell_expecting(3, "topple run drop.yaml --csv drop.yaml/out.csv").err, "cannot write");
}

static void a_full_disk_is_reported(void **state) {
    (void)state;
    skip_unless("test -c /dev/full");
    write_file("drop.yaml", drop);
    static const char *const lines[] = {"run drop.yaml", "run drop.yaml --json", "schema", "--help", "list ."};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(shell_expecting(3, "topple %s > /dev/full", lines[i]).err, "standard output: No space left");
}

static void a_closed_pipe_stops_the_run(void **state) {
    (void)state;
    write_file("drop.yaml", drop);
    shell_result said = shell("(topple run drop.yaml --steps 100000000 --csv -; echo status $? >&2) | head -n 1");
    assert_string_equal(said.err, "topple: cannot write standard output: Broken pipe\nstatus 3\n");
}

static void an_unreadable_file_is_reported(void **state) {
    (void)state;
    assert_contains(shell_expecting(3, "ln -s loop.yaml loop.yaml; topple run loop.yaml").err, "cannot read loop.yaml");
    write_file("secret.yaml", drop);
    if (geteuid() != 0) // who can read anything
        assert_contains(shell_expecting(3, "chmod 0 secret.yaml; topple run secret.yaml").err, "Permission denied");
}

static void an_interrupt_leaves_no_file(void **state) {
    (void)state;
    write_file("drop.yaml", drop);
    shell("topple run drop.yaml --steps 100000000 --csv out.csv &\n"
          "until ls -A | grep -q tmp || ! kill -0 $!; do sleep 0.01; done; kill $!; wait");
    assert_string_equal(shell("ls -A").out, "drop.yaml\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(bad_usage_says_what_was_wanted),
        test_in_folder(every_way_of_saving_a_file_gives_the_same_bits),
        test_in_folder(false_expectations_fail),
        test_in_folder(an_invalid_file_does_not_stop_the_rest),
        test_in_folder(the_csv_holds_the_exact_bits),
        test_in_folder(sweeps_make_a_grid_that_shards_divide),
        test_in_folder(a_resumed_run_ends_as_a_whole_one),
        test_in_folder(a_saved_world_is_a_path),
        test_in_folder(expand_shows_what_was_understood),
        test_in_folder(limits_on_memory_and_time_give_status_3),
        test_in_folder(a_failed_write_leaves_the_old_file),
        test_in_folder(a_full_disk_is_reported),
        test_in_folder(a_closed_pipe_stops_the_run),
        test_in_folder(an_unreadable_file_is_reported),
        test_in_folder(an_interrupt_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
