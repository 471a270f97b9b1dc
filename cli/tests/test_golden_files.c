// What `accept` may replace and remove, and the goldens of the first release, which release_1/ holds as it wrote them.
#include "support/program.h"

#define FINGERPRINT "find golden -type f | sort | xargs cksum"
#define SMALL_SCENE "steps: 4\nbodies: [{name: ball, circle: 1}]\nview: {size: [32, 20]}\n"

static void copy_release(void) {
    shell_expecting(0, "cp -R \"$SOURCE\"/cli/tests/release_1/. . && chmod -R u+w .");
}

static void the_releases_goldens_and_traces_open_and_check(void **state) {
    (void)state;
    copy_release();
    assert_contains(shell_expecting(0, "topple check").out, "2 passed");
    assert_contains(shell_expecting(0, "topple accept").out, "2 unchanged");
    shell_expecting(0, "topple diff golden/slide.trace golden/slide_run.trace");
    shell_expecting(0, "topple render golden/slide.trace -o s.png && topple diff s.png golden/slide.20.png --exact");
    shell_expecting(0, "cp golden/slide.trace old.trace && topple accept --exact && topple check --exact");
    shell_expecting(0, "grep '^topple-trace 2' golden/slide.trace && topple diff old.trace golden/slide.trace");
}

static void the_releases_goldens_catch_static_geometry_and_tell_their_version(void **state) {
    (void)state;
    copy_release();
    shell_expecting(0, "sed 's/box: .1, 1./box: [30, 30]/' scenarios/slide.yaml >t && mv t scenarios/slide.yaml");
    assert_contains(shell_expecting(1, "topple check").out, "wall has the shape \"box size 30 30\"");
    json_t *golden = result_field(shell("topple check scenarios/slide.yaml --json").out, 0, "golden");
    assert_int_equal(json_integer_value(json_object_get(golden, "simulation")), 1);
}

static void prune_removes_the_releases_goldens_and_not_its_traces(void **state) {
    (void)state;
    copy_release();
    write_file("scenarios/a.yaml", "golden: false\nsteps: 1\n");
    shell_expecting(0, "rm scenarios/slide.yaml scenarios/exact.yaml && topple accept --prune");
    assert_string_equal(shell("ls golden").out, "exact_run.trace\nslide_run.trace\n");
}

static void prune_leaves_all_that_accept_did_not_write(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    write_file("scenarios/off.yaml", SMALL_SCENE "golden: false\n");
    write_file("golden/later.trace", "topple-trace 99\n");
    shell_expecting(0,
                    "for t in mine.trace off.trace packed.trace.gz; do topple run scenarios/a.yaml --trace golden/$t; "
                    "done && topple render scenarios/a.yaml -o golden/gone.2024.png && cp golden/gone.2024.png "
                    "golden/mine.4.png && topple accept");
    const char *before = shell(FINGERPRINT).out;
    shell_expecting(0, "cp scenarios/a.yaml scenarios/gone.yaml && topple accept && rm scenarios/gone.yaml");
    assert_contains(shell_expecting(0, "topple accept --prune").out, "1 removed");
    assert_string_equal(shell(FINGERPRINT).out, before);
}

static void prune_knows_both_folders_that_a_golden_folder_serves(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    write_file("loose.yaml", SMALL_SCENE);
    shell_expecting(0, "topple accept && topple accept loose.yaml --prune && topple accept --prune");
    shell_expecting(0, "topple check && topple check loose.yaml");
    shell_expecting(0, "topple render scenarios/a.yaml && rm scenarios/a.yaml && topple accept loose.yaml --prune");
    assert_string_equal(shell("ls golden").out, "loose.4.png\nloose.trace\n");
}

static void a_golden_with_no_scenario_is_pointed_out(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    write_file("scenarios/sub/b.yaml", SMALL_SCENE);
    assert_string_equal(shell_expecting(0, "topple accept && topple check").err, "");
    shell_expecting(0, "rm -r scenarios/sub");
    assert_contains(shell_expecting(0, "topple check").err, "golden/sub/b.trace has no scenario");
    assert_contains(shell_expecting(0, "topple accept").err, "golden/sub/b.trace has no scenario");
    assert_string_equal(shell_expecting(0, "topple check scenarios/a.yaml").err, "");
}

static void accept_removes_only_the_images_that_its_golden_listed(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    write_file("golden/a.2024.png", "a photograph");
    shell_expecting(0, "topple accept && echo 'golden: {images: [2]}' >>scenarios/a.yaml && topple accept");
    assert_string_equal(shell("ls golden").out, "a.2.png\na.2024.png\na.trace\n");
}

static void assert_accept_refuses(const char *cause) {
    const char *before = shell(FINGERPRINT).out;
    assert_contains(shell_expecting(2, "topple accept --dry-run").err, cause);
    assert_contains(shell_expecting(2, "topple accept --prune").err, cause);
    assert_string_equal(shell(FINGERPRINT).out, before);
    shell_expecting(0, "rm -r golden");
}

static void accept_replaces_nothing_that_it_did_not_write(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    write_file("golden/a.trace", "topple-trace 99\nwho knows\n");
    assert_accept_refuses("later format");
    write_file("golden/a.trace", "my notes\n");
    assert_accept_refuses("will not replace golden/a.trace");
    write_file("golden/a.4.png", "a photograph");
    assert_accept_refuses("will not replace golden/a.4.png");
    shell_expecting(0, "topple run scenarios/a.yaml --steps 2 --trace golden/a.trace");
    assert_accept_refuses("will not replace golden/a.trace");
}

static void accept_mends_a_merge_conflict_and_a_deleted_trace(void **state) {
    (void)state;
    write_file("scenarios/a.yaml", SMALL_SCENE);
    shell_expecting(0, "topple accept && rm golden/a.trace && topple accept");
    shell_expecting(0, "sed 's/^scenario/<<<<<<< HEAD\\n&/' golden/a.trace >t && mv t golden/a.trace");
    shell_expecting(2, "topple check");
    shell_expecting(0, "topple accept && topple check");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_releases_goldens_and_traces_open_and_check),
        test_in_folder(the_releases_goldens_catch_static_geometry_and_tell_their_version),
        test_in_folder(prune_removes_the_releases_goldens_and_not_its_traces),
        test_in_folder(prune_leaves_all_that_accept_did_not_write),
        test_in_folder(prune_knows_both_folders_that_a_golden_folder_serves),
        test_in_folder(a_golden_with_no_scenario_is_pointed_out),
        test_in_folder(accept_removes_only_the_images_that_its_golden_listed),
        test_in_folder(accept_replaces_nothing_that_it_did_not_write),
        test_in_folder(accept_mends_a_merge_conflict_and_a_deleted_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
