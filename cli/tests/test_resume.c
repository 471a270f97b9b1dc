// --resume continues a save of its own scenario, and no other.
#include "support/program.h"

#define RELEASE "\"$SOURCE\"/cli/tests/release"

static void assert_refused(const char *arguments, const char *cause) {
    const char *said = shell_expecting(2, "topple run %s --resume half.save", arguments).err;
    assert_contains(said, "half.save is not a save of");
    assert_contains(said, cause);
}

static void a_save_knows_its_scenario(void **state) {
    (void)state;
    shell_expecting(0, "cat " RELEASE "/drop.yaml > a.yaml && topple run a.yaml --steps 10 --save half.save &&"
                       "{ cat a.yaml; echo 'script: [{at: 5, body: ball, impulse: [1, 0]}]'; } > b.yaml");
    assert_refused("b.yaml", "it was saved from a.yaml");
    assert_refused("a.yaml --set x=2", "at the start");
    assert_refused("a.yaml --set radius=0.4", "the body ball has another shape");
    shell_expecting(0, "cp a.yaml renamed.yaml && topple run renamed.yaml --resume half.save");
    shell_expecting(0, "sed 's/steps: 20/steps: 30/' renamed.yaml > a.yaml && topple run a.yaml --resume half.save");
    shell_expecting(0, "topple run half.save --steps 1");
}

static void a_save_of_the_first_release_is_judged_by_its_world(void **state) {
    (void)state;
    shell_expecting(0, "cp " RELEASE "/drop.yaml " RELEASE "/half.save . && topple run drop.yaml --resume half.save");
    assert_refused("drop.yaml --set radius=0.4", "the body ball has another shape");
    assert_refused("drop.yaml --set 'world.gravity=[0, -1]'", "another gravity");
    shell_expecting(0, "sed 's/type: static/type: static, position: [0, -1]/' drop.yaml > low.yaml");
    assert_refused("low.yaml", "the body floor has another position");
}

static void a_setting_that_the_save_lacks_is_refused(void **state) {
    (void)state;
    write_file("a.yaml", "steps: 20\nworld: {up: [1, 2]}\nbodies: [{name: ball, circle: 1}]\n"
                         "script: [{at: 5, set: {max_spin: 9}}, {at: 15, set: {max_speed: 9}}]\n");
    shell_expecting(0, "topple run a.yaml --set world.sleep_time=2 --steps 10 --save half.save");
    assert_refused("a.yaml --set world.sleep=false", "another sleep;");
    assert_refused("a.yaml --set world.sleep_time=0.5", "another sleep_time");
    assert_refused("a.yaml --set world.max_speed=5", "another max_speed");
    assert_refused("a.yaml --set 'world.gravity=[0, -1]'", "another gravity");
    shell_expecting(0, "topple run a.yaml --resume half.save --set world.sleep_time=2 --set world.max_spin=3");
    shell_expecting(0, "topple run a.yaml --resume half.save");
    shell_expecting(0, "topple run a.yaml --set 'world.gravity=[0, -1]' --steps 10 --save half.save");
    assert_refused("a.yaml", "another gravity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_save_knows_its_scenario),
        test_in_folder(a_setting_that_the_save_lacks_is_refused),
        test_in_folder(a_save_of_the_first_release_is_judged_by_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
