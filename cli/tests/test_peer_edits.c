// The other engines are asked for no more than a game would ask of them, and give the same answers for it.
#include "support/program.h"

#include "backend/backend.h"

static void run_on_every_engine(const char *yaml) {
    write_file("a.yaml", yaml);
    for (size_t i = 0; backend_at(i); i++) shell_expecting(0, "topple run a.yaml --engine %s", backend_at(i)->name);
}

static void an_edit_of_a_motor_disturbs_nothing_else_in_box2d(void **state) {
    (void)state;
    if (!backend_find("box2d")) skip();
    write_file("a.yaml", "params: {edit: 1}\nsteps: 99\nworld: {sleep: false}\n"
                         "bodies: [{name: hull, box: [2, 1], spin: 1}, {name: tyre, position: [1, -1], circle: 0.5}]\n"
                         "joints:\n"
                         "  - {type: hinge, b: hull}\n"
                         "  - {name: strut, type: wheel, a: hull, b: tyre, limits: [-0.01, 0.01],\n"
                         "     spring: {hertz: 1, damping_ratio: 0.5}, motor: {speed: 1, max_force: 5}}\n"
                         "script: [{at: 60*(1 - edit) + 30, joint: strut, set: {motor: {speed: 1, max_force: 5}}}]\n");
    const char *out = shell_expecting(0, "topple run a.yaml --steps 60 --engine box2d --sweep edit=0,1 --json").out;
    assert_true(json_equal(result_field(out, 0, "hash"), result_field(out, 1, "hash")));
}

static void a_new_density_reaches_the_mass_of_every_shape(void **state) {
    (void)state;
    run_on_every_engine("steps: 2\n"
                        "bodies: [{name: bar, shapes: [{for: {k: 4}, box: [1, 1], offset: [k, 0]}]}]\n"
                        "script: [{at: 2, body: bar, set: {density: 3}}]\n"
                        "expect: [{at: 1, body: bar, mass: 4 +- 1e-4}, {body: bar, mass: 12 +- 1e-4}]\n");
}

static void a_body_that_is_enabled_again_gets_back_the_joints_that_remain(void **state) {
    (void)state;
    run_on_every_engine(
        "steps: 60\n"
        "bodies: [{name: bob, circle: 0.5}]\n"
        "joints:\n"
        "  - {type: hinge, b: bob}\n"
        "  - {for: {k: 3}, type: hinge, b: bob, until: 2, break_force: 1e6}\n"
        "script: [{at: 3, body: bob, set: {enabled: false}}, {at: 4, body: bob, set: {enabled: true}}]\n"
        "expect: [{body: bob, moved: ..0.05}]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_edit_of_a_motor_disturbs_nothing_else_in_box2d),
        test_in_folder(a_new_density_reaches_the_mass_of_every_shape),
        test_in_folder(a_body_that_is_enabled_again_gets_back_the_joints_that_remain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
