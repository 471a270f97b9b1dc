// What `check` tells a CI service, and how it shares the machine.
#include "support/program.h"

static const char falls[] =
    "params: {n: 1}\nsteps: 30\nbodies: [{name: ball, circle: 1}]\nexpect: [{body: ball, y: ..0}]\n";

static void a_check_that_tested_nothing_says_so(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", falls);
    const char *printed = shell_expecting(0, "topple check --no-golden --steps 5 --junit r.xml").out;
    assert_contains(printed, "skip  scenarios/a.yaml: 1 of 1 expectation not reached");
    assert_contains(printed, "0 passed, 1 skipped");
    assert_contains(read_file("r.xml"), "<skipped ");
    assert_contains(shell_expecting(0, "topple accept -q && topple check --steps 5").out,
                    "a.yaml: 1 of 1 expectation not");
    assert_contains(shell_expecting(0, "topple check").out, "ok    scenarios/a.yaml\n");
    write_file("bare.yaml", "steps: 1\ngolden: false\n");
    assert_contains(shell_expecting(0, "topple check bare.yaml").out, "no expectation or golden tested it");
}

static void junit_names_a_case_however_its_path_was_typed(void **state) {
    (void)state;
    write_file("scenarios/v1.2/a.yaml", falls);
    static const char *const paths[] = {"scenarios", "./scenarios/../scenarios/", "\"$(pwd -P)\"/scenarios",
                                        "--sweep n=1/2"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *xml = shell_expecting(0, "topple check --no-golden --junit - %s", paths[i]).out;
        assert_contains(xml, " classname=\"scenarios.v1_2\" ");
        assert_contains(xml, " file=\"scenarios/v1.2/a.yaml\" ");
    }
    assert_contains(shell_expecting(0, "cd scenarios/v1.2; topple check a.yaml --no-golden --junit -").out,
                    " classname=\"topple\" ");
}

static void a_short_option_takes_its_value_with_or_without_a_space(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", falls);
    shell_expecting(0,
                    "topple check --no-golden -j1 && topple check --no-golden -j 1 && topple check --no-golden -j=1");
    shell_expecting(0, "topple render scenarios/a.yaml -on=1.png && test -s n=1.png");
    assert_contains(shell_expecting(2, "topple render scenarios/a.yaml -output a.png").err, "did you mean --output");
}

// Both scenarios are pipes, so a second thread would be waiting on one when the writer of the first counts them.
static void jobs_default_to_the_processors_that_are_allowed(void **state) {
    (void)state;
    skip_unless("taskset -c 0 true");
    write_file("text", falls);
    const char *threads =
        shell_expecting(0, "mkfifo a.yaml b.yaml; taskset -c 0 topple check -q --no-golden a.yaml b.yaml &\n"
                           "{ ls /proc/$!/task | wc -l >&3; cat text; } 3>&1 > a.yaml; cat text > b.yaml; wait")
            .out;
    assert_string_equal(threads, "1\n");
    assert_string_equal(shell_expecting(0, "taskset -c 0 \"$SOURCE\"/tools/cores").out, "1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_check_that_tested_nothing_says_so),
        test_in_folder(junit_names_a_case_however_its_path_was_typed),
        test_in_folder(a_short_option_takes_its_value_with_or_without_a_space),
        test_in_folder(jobs_default_to_the_processors_that_are_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
