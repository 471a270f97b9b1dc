// The measures, on scenes at step 0 whose answers are plain geometry.
#include "base/map.h"
#include "geometry/plane.h"
#include "run/depth.h"
#include "run/measure.h"
#include "support/scene.h"

#define FLOOR "{name: a, type: static, box: [4, 2]"

static void penetration_is_of_pairs_that_ought_to_collide(void **state) {
    (void)state;
    static const struct {
        const char *yaml;
        double depth;
    } cases[] = {
        {"bodies: [" FLOOR "}, {position: [0, 1.25], box: [1, 1]}]", 0.25},
        {"bodies: [" FLOOR "}, {position: [0, 1.5], angle: 45deg, box: [1, 1]}]", M_SQRT1_2 - 0.5},
        {"bodies: [" FLOOR "}, {position: [2.3, 1.4], circle: 0.6}]", 0.1},
        {"bodies: [" FLOOR "}, {position: [2.3, 1.4], circle: 0.49}]", 0},
        {"bodies: [" FLOOR "}, {position: [0, 0.5], circle: 0.25}]", 0.75},
        {"bodies: [" FLOOR ", scale: [1, -2]}, {position: [0, 2], capsule: [3, 1]}]", 0.5},
        {"bodies: [{circle: 1}, {circle: 1}]", 2},
        {"bodies: [{type: static, tiles: {rows: ['###']}}, {position: [1, 1.25], circle: 0.5}]", 0.25},
        {"bodies: [{type: static, chain: [[-1, 0], [1, 0]], one_sided: yes}, {position: [0, 0.3], circle: 1}]", 0.7},
        {"bodies: [{type: static, chain: [[1, 0], [-1, 0]], one_sided: yes}, {position: [0, 0.3], circle: 1}]", 0},
        {"bodies: [" FLOOR "}, {type: kinematic, circle: 1}]", 0},
        {"bodies: [" FLOOR ", sensor: true}, {circle: 1}]", 0},
        {"bodies: [" FLOOR ", one_way: true}, {circle: 1}]", 0},
        {"bodies: [" FLOOR ", mask: 2}, {circle: 1}]", 0},
        {"bodies: [" FLOOR "}, {circle: 1, enabled: false}]", 0},
        {"bodies: [{shapes: [{circle: 1}, {circle: 2}]}]", 0},
        {"layers: [x, y]\ncollide: {x: y}\nbodies: [{circle: 1}, {circle: 1}]", 0},
        {"groups: [{collide: false, bodies: [{circle: 1}, {circle: 1}]}]", 0},
        {"bodies: [" FLOOR "}, {name: b, circle: 1}]\njoints: [{type: weld, a: a, b: b}]", 0},
        {"bodies: [" FLOOR "}, {name: b, circle: 1}]\njoints: [{type: weld, a: a, b: b, collide: true}]", 2},
        {"bodies: [{for: {i: 50}, position: [0, i - floor(i/40)/8], box: [1, 1]}]", 0.125},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_near(measure_penetration(open_scene(cases[i].yaml, 0)), cases[i].depth, 1e-5, cases[i].yaml, __FILE__,
                   __LINE__);
}

static float random_between(float low, float high) {
    static uint64_t draws;
    return low + (high - low) * (float)(hash_integer(0, draws++) >> 40) * 0x1p-24f;
}

static rounded_hull random_hull(tp_vec2 points[5]) {
    uint32_t count = (uint32_t)random_between(1, 6);
    tp_vec2 center = {random_between(-1, 1), random_between(-1, 1)};
    float turn = random_between(0, 7), size = random_between(0.2f, 1.5f);
    for (uint32_t i = 0; i < count; i++) {
        float angle = turn + 2 * (float)M_PI * (float)i / (float)count;
        points[i] = plane_along(center, (tp_vec2){cosf(angle), sinf(angle)}, size);
    }
    return (rounded_hull){points, count, fmaxf(0, random_between(-0.5f, 1))};
}

static float reach_along(rounded_hull hull, tp_vec2 direction) {
    float reach = -INFINITY;
    for (uint32_t i = 0; i < hull.count; i++) reach = fmaxf(reach, tp_dot(hull.points[i], direction));
    return reach + hull.radius;
}

static void depth_is_the_least_overlap_in_any_direction(void **state) {
    (void)state;
    enum { DIRECTIONS = 4000 };
    for (int trial = 0; trial < 500; trial++) {
        tp_vec2 points[2][5];
        rounded_hull a = random_hull(points[0]), b = random_hull(points[1]);
        float least = INFINITY;
        for (int i = 0; i < DIRECTIONS; i++) {
            tp_vec2 direction = {(float)cos(2 * M_PI * i / DIRECTIONS), (float)sin(2 * M_PI * i / DIRECTIONS)};
            least = fminf(least, reach_along(a, direction) + reach_along(b, tp_mul(direction, -1)));
        }
        assert_near(fmaxf(0, overlap_depth(a, b)), fmaxf(0, least), 0.004);
    }
}

static void joint_error_is_the_way_back_to_what_is_allowed(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double error;
    } cases[] = {
        {"type: hinge, anchor_b: [0, 0]", 5},
        {"type: weld, anchor_a: [3, 0], anchor_b: [-1, 0]", 3},
        {"type: slider, anchor_b: [0, 0], axis: [2, 0]", 4},
        {"type: wheel, anchor_b: [0, 0], limits: [4, 9]", 5},
        {"type: groove, groove: [[-9, 0], [9, 0]]", 4},
        {"type: groove, groove: [[-9, 0], [0, 0]]", 5},
        {"type: distance, length: 7", 2},
        {"type: rope, length: 7", 0},
        {"type: rope, length: 4", 1},
        {"type: spring, length: 1, spring: {hertz: 1}", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *yaml = string_printf("bodies: [{name: b, position: [3, 4], angle: 90deg, circle: 1}]\n"
                                   "joints: [{b: b, %s}]",
                                   cases[i].keys);
        check_near(measure_worst_joint_error(open_scene(yaml, 0)), cases[i].error, 1e-5, cases[i].keys, __FILE__,
                   __LINE__);
        free(yaml);
    }
}

static void totals_count_enabled_dynamic_bodies(void **state) {
    (void)state;
    world_totals totals = measure_totals(open_scene(
        "world: {gravity: [0, -10]}\n"
        "bodies: [{position: [0, 2], velocity: [3, -4], spin: 2, mass: 2, inertia: 5, circle: 1, offset: [0, 1]},\n"
        "  {position: [9, 1], mass: 4, gravity_scale: 0.5, fixed_rotation: true, asleep: true},\n"
        "  {type: kinematic, velocity: [1, 0]}, {position: [0, 9], enabled: false}]",
        0));
    assert_near(totals.kinetic_energy, 25 + 10, 1e-4);
    assert_near(totals.energy, 35 + 60 + 20, 1e-4);
    assert_true(totals.momentum_x == 6 && totals.momentum_y == -8 && totals.awake == 1 && totals.bodies == 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(penetration_is_of_pairs_that_ought_to_collide),
        cmocka_unit_test(depth_is_the_least_overlap_in_any_direction),
        cmocka_unit_test(joint_error_is_the_way_back_to_what_is_allowed),
        cmocka_unit_test(totals_count_enabled_dynamic_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
