// R.U.B.E.'s JSON. The expected values follow from the equations of Box2D's joints.
#include "support/imported.h"

// Body 0 is static, at the origin. `a` and `b` have 1 kg and 1 kg m^2, and are at [0, 0] and [4, 0]. `b` is turned
// by 1.
static void assert_joints_pass(int gravity, const char *joints, const char *checks) {
    char *text =
        string_printf("{\"gravity\": {\"y\": %d}, \"body\": [{}, "
                      "{\"name\": \"a\", \"type\": 2, \"awake\": true, \"massData-mass\": 1, \"massData-I\": 1},"
                      "{\"name\": \"b\", \"type\": 2, \"awake\": true, \"massData-mass\": 1, \"massData-I\": 1, "
                      "\"position\": {\"x\": 4}, \"angle\": 1}], \"joint\": [%s]}",
                      gravity, joints);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    write_file("rig.json", text);
    free(text);
    imported("rig.json");
    assert_level_passes(checks);
}

static void bodies_keep_their_mass_data_and_filters(void **state) {
    (void)state;
    const char *report = imported(LEVELS "rig.json");
    assert_contains(report, "images: sky.png\n");
    assert_contains(report, "custom properties: score\n");
    assert_contains(report, "fixtures: skin\n");
    assert_contains(read_file("_level.yaml"), "layers: [bitplane1, ghosts]\n");
    assert_level_passes("steps: 60\nexpect:\n"
                        "  - {at: 0, body: ball, x: 1.5 +- 0, mass: 2 +- 1e-6, inertia: 3.5 - 2*0.5*0.5 +- 1e-6}\n"
                        "  - {body: [ball, ball_2], vx: 0 +- 0, vy: -5 +- 1e-3}\n"
                        "  - {body: ball_2, mass: 8 +- 1e-5}\n"
                        "  - {body: arm, angle: 1 +- 0.01}\n"
                        "  - {ray: {from: [-30, 5], to: [-30, -5]}, hit: ground, y: 0 +- 1e-4}\n"
                        "  - {ray: {from: [40, 5], to: [60, 5]}, hit: ground, x: 50 +- 1e-4}\n");
    assert_level_passes("steps: 1\nscript: [{at: 1, body: ball, impulse: [0, 3], point: [1.5, 6]}]\n"
                        "expect: [{body: ball, spin: -0.5*3/3 +- 1e-4}]\n");
}

static void limits_and_springs_count_from_box2ds_zero(void **state) {
    (void)state;
    assert_joints_pass(
        0,
        "{'type': 'revolute', 'bodyB': 2, 'anchorA': {'x': 4}, 'refAngle': 0.5, 'enableLimit': true, 'upperLimit': 2,"
        "'enableMotor': true, 'motorSpeed': 1, 'maxMotorTorque': 50}",
        "expect: [{body: b, angle: 2.5 +- 0.01}]\n");
    assert_joints_pass(
        0,
        "{'type': 'prismatic', 'bodyB': 2, 'localAxisA': {'x': 1}, 'refAngle': 1, 'enableLimit': true, 'upperLimit': 6,"
        "'enableMotor': true, 'motorSpeed': 1, 'maxMotorForce': 50}",
        "expect: [{body: b, x: 6 +- 0.01, angle: 1 +- 0.01}]\n");
    assert_joints_pass(
        -10,
        "{'type': 'wheel', 'bodyB': 2, 'anchorA': {'x': 4, 'y': 2}, 'localAxisA': {'y': 1}, 'springFrequency': 1,"
        "'springDampingRatio': 1, 'enableMotor': true, 'motorSpeed': -3, 'maxMotorTorque': 9}",
        "expect: [{body: b, y: 2 - 10/(4*pi*pi) +- 0.01, spin: -3 +- 0.01}]\n");
    assert_joints_pass(
        -10, "{'type': 'weld', 'bodyB': 2, 'anchorA': {'x': 4}, 'refAngle': 0.25, 'frequency': 1, 'dampingRatio': 1}",
        "expect: [{body: b, angle: 0.25 +- 0.01, y: 0 +- 0.005}, {at: 2, body: b, angle: 0.9..1}]\n");
}

static void lengths_hold(void **state) {
    (void)state;
    assert_joints_pass(
        -10,
        "{'type': 'rope', 'bodyB': 1, 'maxLength': 3}, {'type': 'distance', 'bodyB': 2, 'anchorA': {'x': 4, 'y': 1},"
        "'length': 2, 'frequency': 1, 'dampingRatio': 1}",
        "expect: [{body: a, y: -3 +- 0.01}, {body: b, y: -1 - 10/(4*pi*pi) +- 0.01}]\n");
    // a + 2 b is fixed, so a falls at 2 g / 5, and b rises at half of that.
    assert_joints_pass(
        -10,
        "{'type': 'pulley', 'bodyA': 1, 'bodyB': 2, 'groundAnchorA': {'y': 5}, 'groundAnchorB': {'x': 4, 'y': 5},"
        "'lengthA': 5, 'lengthB': 5, 'ratio': 2}",
        "steps: 60\nexpect: [{body: a, vy: -4 +- 0.05}, {body: b, vy: 2 +- 0.05}]\n");
}

static void drives_reach_their_goals(void **state) {
    (void)state;
    assert_joints_pass(0,
                       "{'type': 'gear', 'joint1': 1, 'joint2': 2, 'ratio': 2},"
                       "{'type': 'revolute', 'bodyB': 1, 'enableMotor': true, 'motorSpeed': 3, 'maxMotorTorque': 99},"
                       "{'type': 'revolute', 'bodyB': 2, 'anchorA': {'x': 4}}",
                       "expect: [{body: b, spin: -1.5 +- 0.01}]\n");
    assert_joints_pass(
        0,
        "{'type': 'motor', 'bodyB': 2, 'linearOffset': {'x': 3, 'y': 1}, 'refAngle': -0.5, 'maxForce': '7F7FFFFF',"
        "'maxTorque': 900, 'correctionFactor': 0.3},"
        "{'type': 'mouse', 'bodyB': 1, 'target': {'x': -2}, 'anchorB': 0, 'maxForce': 99, 'frequency': 5, "
        "'dampingRatio': 1}",
        "expect: [{body: b, x: 3 +- 0.01, y: 1 +- 0.01, angle: -0.5 +- 0.01}, {body: a, x: -2 +- 0.01}]\n");
    assert_joints_pass(-10, "{'type': 'friction', 'bodyB': 1, 'maxForce': 4, 'maxTorque': 1}",
                       "steps: 60\nexpect: [{body: a, vy: -6 +- 0.05}]\n");
}

static void faults_are_refused_or_named(void **state) {
    (void)state;
    write_file("a.json",
               "{\"gravity\": 0, \"body\": [{}], \"joint\": [{\"type\": \"rope\", \"name\": \"tie\", \"bodyB\": 7}]}");
    assert_import_refused("a.json", "joint 'tie': 'bodyB' is 7, and there are 1 bodies");
    write_file("a.json", "{\"gravity\": 0, \"body\": [{\"angle\": \"7FC00000\"}]}");
    assert_import_refused("a.json", "body 'body0': 'angle' is not a number");
    write_file("a.json", "{\"gravity\": 0, \"body\": [{\"fixture\": [{\"circle\": {}}]}], \"joint\": [{\"type\": "
                         "\"spline\"}, {\"type\": \"weld\"}]}");
    const char *report = imported("a.json");
    assert_contains(report, "no known shape: 0 of body0\n");
    assert_contains(report, "unknown type: joint0 (spline)\n");
    assert_contains(report, "to itself: joint1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(bodies_keep_their_mass_data_and_filters),
        test_in_folder(limits_and_springs_count_from_box2ds_zero),
        test_in_folder(lengths_hold),
        test_in_folder(drives_reach_their_goals),
        test_in_folder(faults_are_refused_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
