// init, accept and check, as a user runs them.
#include "support/program.h"

#define FINGERPRINT "find golden -type f ! -name '.*' | sort | xargs cksum"

static void start_project(void) {
    shell_expecting(0, "topple init && topple accept");
}

static void edit(const char *name, const char *from, const char *to) {
    shell_expecting(0, "f=scenarios/%s.yaml; sed 's/%s/%s/' $f >edited && ! cmp -s edited $f && mv edited $f", name,
                    from, to);
}

static const char *verdict_of(const char *arguments) {
    return json_string_value(result_field(shell("topple check --json %s", arguments).out, 0, "verdict"));
}

static void a_new_user_inits_accepts_and_checks(void **state) {
    (void)state;
    shell_expecting(2, "topple check");
    shell_expecting(0, "topple init");
    const char *missing = shell_expecting(1, "topple check").out;
    assert_contains(missing, "there is no golden/bounce.trace");
    assert_contains(missing, "topple accept");
    shell_expecting(0, "topple accept --dry-run && test ! -e golden");
    assert_contains(shell_expecting(0, "topple accept").out, "3 new, 0 changed");
    shell_expecting(0, "test -f golden/bounce.trace -a -f golden/bounce.80.png -a -f golden/pyramid.180.png");
    assert_contains(shell_expecting(0, "topple check --exact --determinism").out, "3 passed");
    assert_contains(shell_expecting(0, "topple accept --exact").out, "0 new, 0 changed, 3 unchanged");
    assert_string_equal(shell_expecting(0, "topple check --quiet").out, "");
    assert_string_equal(shell("ls").out, "golden\nscenarios\n");
    write_file("scenarios/bounce.yaml", "mine");
    shell_expecting(0, "topple init");
    assert_string_equal(read_file("scenarios/bounce.yaml"), "mine");
}

static void a_changed_restitution_names_the_body_and_the_step_with_a_picture(void **state) {
    (void)state;
    start_project();
    const char *before = shell(FINGERPRINT).out;
    edit("bounce", "restitution: 0.5", "restitution: 0.52");
    const char *said = shell_expecting(1, "topple check").out;
    assert_contains(said, "1 diverged by a change");
    assert_contains(said, "step 60, ball vy is"); // the first sample after it lands, at 0.903 s
    assert_contains(said, "it jumped");
    assert_contains(said, "the file has changed since");
    assert_contains(said, "topple view scenarios/bounce.yaml --against golden/bounce.trace --at 60");
    assert_contains(said, "topple-failures/bounce.80.difference.png");
    shell_expecting(0, "topple diff golden/bounce.80.png topple-failures/bounce.80.expected.png --exact");
    shell_expecting(1, "topple diff topple-failures/bounce.80.expected.png topple-failures/bounce.80.actual.png");
    shell_expecting(0, "test -s topple-failures/bounce.furthest.difference.png");
    assert_string_equal(shell(FINGERPRINT).out, before);
    assert_contains(shell_expecting(0, "topple accept").out, "step 60, ball vy is");
    assert_string_equal(shell_expecting(0, "topple check --quiet && ls topple-failures").out, "");
}

static void a_killed_accept_leaves_every_golden_whole(void **state) {
    (void)state;
    start_project();
    const char *before = shell(FINGERPRINT).out;
    edit("chain", "steps: 180", "steps: 30000");
    static const char *const signals[] = {"TERM", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        shell_result killed =
            shell("topple accept scenarios/chain.yaml & writer=$!; "
                  "until [ -s golden/.topple-*.tmp ] || ! kill -0 $writer; do :; done; kill -%s $writer; wait $writer",
                  signals[i]);
        assert_true(killed.status > 128);
        assert_string_equal(shell(FINGERPRINT).out, before);
        if (i == 0) shell_expecting(1, "ls -A golden | grep tmp");
    }
}

static void a_full_disk_leaves_every_golden_whole(void **state) {
    (void)state;
    start_project();
    const char *before = shell(FINGERPRINT).out;
    edit("chain", "steps: 180", "steps: 3000");
    assert_contains(shell_expecting(3, "ulimit -f 100; topple accept").err, "cannot write");
    assert_string_equal(shell(FINGERPRINT).out, before);
}

static void accept_refuses_failed_expectations_and_overrides(void **state) {
    (void)state;
    shell_expecting(0, "topple init");
    assert_contains(shell_expecting(2, "topple accept --set world.substeps=8").err, "refuses --set");
    shell_expecting(2, "topple accept --steps 5");
    shell_expecting(2, "topple accept --sweep rows=1,2");
    edit("bounce", "restitution: 0.5", "restitution: 0.9");
    assert_contains(shell_expecting(1, "topple accept").out, "refused  scenarios/bounce.yaml");
    shell_expecting(0, "test ! -e golden/bounce.trace -a -e golden/chain.trace");
    assert_string_equal(verdict_of("scenarios/bounce.yaml"), "broke_expect");
}

static void a_change_within_tolerance_fails_only_when_exact(void **state) {
    (void)state;
    start_project();
    const char *before = shell(FINGERPRINT).out;
    edit("bounce", "-2, 4.5", "-2.0001, 4.5");
    shell_expecting(0, "topple check && topple accept");
    assert_string_equal(shell(FINGERPRINT).out, before);
    assert_string_equal(verdict_of("--exact"), "hash_differs");
    shell_expecting(0, "topple accept --exact && topple check --exact");
}

static void an_image_fails_by_itself_but_does_not_overrule_the_tolerance(void **state) {
    (void)state;
    start_project();
    edit("bounce", "^golden: {", "golden: {tolerance: {position: 0.3}, ");
    assert_contains(shell_expecting(0, "topple accept").out, "`golden` settings have changed");
    edit("bounce", "-2, 4.5", "-2.2, 4.5");
    shell_expecting(0, "topple check");
    edit("bounce", "circle: 0.5,", "circle: 0.5, color: red,");
    assert_string_equal(verdict_of(""), "image_differs");
    shell_expecting(0, "topple accept && rm golden/bounce.80.png");
    assert_string_equal(verdict_of(""), "image_differs");
    edit("bounce", "\\[80, 240\\]", "[90]");
    assert_string_equal(shell_expecting(0, "topple accept --quiet && ls golden/bounce.*png").out,
                        "golden/bounce.90.png\n");
}

static void goldens_pass_after_a_checkout_with_crlf_or_gzipped(void **state) {
    (void)state;
    start_project();
    shell_expecting(0, "for f in golden/bounce.trace scenarios/bounce.yaml; do awk '{printf \"%%s\\r\\n\", $0}' $f >t "
                       "&& mv t $f; done");
    shell_expecting(0, "gzip golden/chain.trace && topple check --exact");
    edit("chain", "steps: 180", "steps: 190");
    shell_expecting(0,
                    "topple accept && gzip -t golden/chain.trace.gz && test ! -e golden/chain.trace && topple check");
}

static void a_damaged_golden_is_an_error_that_accept_mends(void **state) {
    (void)state;
    start_project();
    shell_expecting(0,
                    "head -n 50 golden/bounce.trace >t && mv t golden/bounce.trace && echo no >golden/chain.180.png");
    shell_result checked = shell_expecting(2, "topple check");
    assert_contains(checked.err, "golden/bounce.trace:50: the trace is cut short");
    assert_contains(checked.err, "golden/chain.180.png: not a PNG");
    shell_expecting(0, "topple accept && topple check");
}

static void prune_removes_only_goldens_with_no_scenario(void **state) {
    (void)state;
    start_project();
    write_file("golden/notes.trace", "not a trace");
    write_file("scenarios/pyramid.yaml", "golden: false\nsteps: 1\n");
    shell_expecting(0, "rm scenarios/bounce.yaml && topple accept --prune --dry-run && test -e golden/bounce.trace");
    shell_expecting(0, "topple accept scenarios/pyramid.yaml --prune");
    assert_string_equal(shell("ls golden").out, "chain.180.png\nchain.trace\nnotes.trace\n");
}

static void a_scenario_has_one_golden_however_it_is_named(void **state) {
    (void)state;
    shell_expecting(
        0, "topple init game && mkdir game/scenarios/a && cd game/scenarios && mv bounce.yaml a && topple accept a");
    shell_expecting(0,
                    "test -f game/golden/a/bounce.trace && topple check \"$PWD/game/./scenarios/a/../a/bounce.yaml\"");
    shell_expecting(0, "topple accept game/scenarios --golden kept && test -f kept/a/bounce.trace");
    shell_expecting(
        0, "cp game/scenarios/chain.yaml game && topple accept game/chain.yaml && test -f game/golden/chain.trace");
    shell_expecting(0, "cp game/scenarios/chain.yaml game/scenarios/chain.yml");
    assert_contains(shell_expecting(2, "topple accept game/scenarios").err, "would share one golden");
}

static void shards_under_gnu_parallel_cover_each_run_once(void **state) {
    (void)state;
    skip_unless("parallel --version | grep GNU");
    start_project();
    const char *whole = shell_expecting(0, "topple check --jobs 3 | grep ^ok | sort").out;
    assert_contains(whole, "pyramid");
    assert_string_equal(
        shell("HOME=$PWD parallel topple check --jobs 1 --shard {}/4 ::: 1 2 3 4 | grep ^ok | sort").out, whole);
    const char *swept =
        shell("HOME=$PWD parallel topple run scenarios/pyramid.yaml --sweep rows=2,3,4 --shard {}/2 ::: 1 2 "
              "| grep -o 'rows=[0-9]' | sort")
            .out;
    assert_string_equal(swept, "rows=2\nrows=3\nrows=4\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_new_user_inits_accepts_and_checks),
        test_in_folder(a_changed_restitution_names_the_body_and_the_step_with_a_picture),
        test_in_folder(a_killed_accept_leaves_every_golden_whole),
        test_in_folder(a_full_disk_leaves_every_golden_whole),
        test_in_folder(accept_refuses_failed_expectations_and_overrides),
        test_in_folder(a_change_within_tolerance_fails_only_when_exact),
        test_in_folder(an_image_fails_by_itself_but_does_not_overrule_the_tolerance),
        test_in_folder(goldens_pass_after_a_checkout_with_crlf_or_gzipped),
        test_in_folder(a_damaged_golden_is_an_error_that_accept_mends),
        test_in_folder(prune_removes_only_goldens_with_no_scenario),
        test_in_folder(a_scenario_has_one_golden_however_it_is_named),
        test_in_folder(shards_under_gnu_parallel_cover_each_run_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
