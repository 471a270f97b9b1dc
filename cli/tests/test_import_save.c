// Saves. The world that was saved says how its scenario should go on.
#include "support/imported.h"

#include "file/output.h"
#include "playground.h"
#include "scenario/scenario.h"

#include <topple/topple.h>

static tp_body add_body(tp_world *world, tp_body_def def, tp_geometry_def geometry, tp_shape_def shape) {
    tp_body body;
    shape.inline_geometry = &geometry;
    assert_int_equal(tp_body_create(world, &def, &body), TP_OK);
    assert_int_equal(tp_shape_create(world, body, &shape, NULL), TP_OK);
    return body;
}

static void save(tp_world *world) {
    size_t size;
    tp_world_save(world, NULL, 0, &size);
    void *bytes = memory_zeroed(size, 1);
    assert_int_equal(tp_world_save(world, bytes, size, &size), TP_OK);
    assert_int_equal(output_write_whole("game.save", bytes, size), EXIT_OK);
    free(bytes);
}

static void a_save_runs_with_its_last_dt(void **state) {
    (void)state;
    tp_world *world;
    tp_world_create(NULL, &world);
    tp_body_def def = tp_body_def_default();
    def.gravity_scale = 0;
    def.velocity.x = 1;
    add_body(world, def, tp_circle(1), tp_shape_def_default());
    tp_world_step(world, 0.05f);
    tp_world_step(world, 1.0f / 200);
    tp_world_step(world, 0);
    save(world);
    tp_world_destroy(world);
    const char *run =
        shell_expecting(0, "topple run game.save --steps 100 --json --measure 'name: x, body: \"#0\", of: x'").out;
    assert_near(json_number_value(json_object_get(result_field(run, 0, "measures"), "x")), 0.555, 1e-4);
    imported("game.save");
    assert_contains(read_file("_level.yaml"), "world: {dt: 1/200}\n");
    assert_level_passes("steps: 100\nexpect: [{body: body0, x: 0.555 +- 1e-4}]\n");
}

static void a_games_own_filters_and_kinds_are_carried(void **state) {
    (void)state;
    tp_world *world;
    tp_world_create(NULL, &world);
    uint64_t rows[64];
    tp_world_get_layer_matrix(world, rows);
    rows[0] &= ~(uint64_t)4, rows[2] &= ~(uint64_t)1;
    tp_world_set_layer_matrix(world, rows, TP_EDIT_DEFAULT);
    tp_body_def def = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def floor = tp_tiles((uint8_t[]){TP_CELL_KIND, TP_CELL_KIND + 1, TP_CELL_SOLID}, 3, 1, 2);
    floor.kinds = (tp_cell_kind[]){{.one_way = true}, {.material.friction = 2, .overrides = TP_MATERIAL_FRICTION}};
    floor.kind_count = 2;
    def.type = TP_STATIC;
    shape.filter.group = 0xfffffff0;
    add_body(world, def, floor, shape);
    def.type = TP_DYNAMIC;
    for (int i = 0; i < 3; i++) {
        def.position = (tp_vec2){1 + 2 * (float)i, 2.5f};
        def.tag = i == 1 ? 77 : 0;
        shape.filter = (tp_filter){i == 2 ? 4 : 1, UINT64_MAX, i == 1 ? 0xfffffff0 : 5};
        tp_body_apply_force(world, add_body(world, def, tp_circle(0.5f), shape), (tp_vec2){0, 1});
    }
    save(world);
    tp_world_destroy(world);
    const char *report = imported("game.save");
    assert_contains(report, "only the game can read: body2\n");
    assert_contains(report, "next step: forces and torques\n");
    assert_contains(read_file("_level.yaml"), "\"2\": {friction: 2}\n      rows: |\n        12#\n");
    assert_level_passes("steps: 60\nexpect: [{body: body1, y: 2.5 +- 0.01}, {body: [body2, body3], y: ..-2}]\n");
}

static void limits_stay_where_they_were(void **state) {
    (void)state;
    write_file("rig.yaml", "world: {gravity: [0, 0]}\nbodies: [{name: arm, box: [1, 1]}, {name: ram, position: [9, 0], "
                           "box: [1, 1]}]\njoints:\n"
                           "  - {type: hinge, b: arm, limits: [-1, 8], motor: {speed: 7, max_force: 100}}\n"
                           "  - {type: slider, b: ram, limits: [0, 3], motor: {speed: 2, max_force: 100}}\n");
    shell_expecting(0, "topple run rig.yaml --steps 60 --save rig.save");
    imported("rig.save");
    assert_level_passes("expect: [{body: arm, angle: 8 - 2*pi +- 0.01}, {body: ram, x: 12 +- 0.01}]\n");
}

static void names_keep_their_dots(void **state) {
    (void)state;
    write_file("rig.yaml", "bodies: [{name: post, type: static}, {circle: 1, position: [0, 9]}]\ngroups:\n"
                           "  - name: cart\n    for: {i: 2}\n    position: [5*i, 0]\n    bodies: [{name: wheel, for: "
                           "{k: 2}, position: [k, 0], circle: 0.2}]\n"
                           "    joints: [{name: rod, type: distance, a: wheel.0, b: wheel.1}]\n"
                           "  - {bodies: [{name: \"yes\", circle: 1, position: [0, 20]}], joints: [{name: tie, type: "
                           "rope, a: post, b: \"yes\"}]}\n");
    shell_expecting(0, "topple run rig.yaml --steps 1 --save rig.save");
    imported("rig.save");
    assert_level_passes(
        "steps: 1\nexpect:\n  - {body: cart.1.wheel.1, x: 6 +- 1e-4}\n  - {joint: cart.*.rod, length: 1 +- 1e-3}\n"
        "  - {joint: tie, length: 20 +- 0.1}\n  - {body: body1, y: 9 +- 0.1}\n");
}

static void a_name_that_a_group_would_hide_is_still_reached(void **state) {
    (void)state;
    tp_world *world;
    tp_world_create(NULL, &world);
    tp_body_def def = tp_body_def_default();
    tp_joint_def rope = tp_joint_def_default(TP_JOINT_ROPE);
    rope.a = add_body(world, def, tp_circle(1), tp_shape_def_default());
    def.position.x = 5;
    rope.b = add_body(world, def, tp_circle(1), tp_shape_def_default());
    tp_joint joint;
    tp_joint_create(world, &rope, &joint);
    tp_body_set_name(world, rope.a, "hook");
    tp_body_set_name(world, rope.b, "car.hook");
    tp_joint_set_name(world, joint, "car.tow");
    tp_shape shapes[2];
    tp_body_list_shapes(world, rope.a, &shapes[0], 1, &(uint32_t){0});
    tp_body_list_shapes(world, rope.b, &shapes[1], 1, &(uint32_t){0});
    assert_int_equal(tp_contact_disable(world, shapes[0], shapes[1]), TP_OK);
    save(world);
    tp_world_destroy(world);
    const char *report = imported("game.save");
    assert_contains(report, "car.tow as car_tow\n");
    assert_contains(report, "gave a material: 1 in all\n");
    assert_level_passes("steps: 1\nexpect: [{joint: car_tow, length: 5 +- 1e-4}, {body: car.hook, x: 5 +- 1e-4}]\n");
}

// Word by word, where -0 is 0.
static void assert_same_fields(const char *owner, const void *wanted, const void *found, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t a, b;
        memcpy(&a, (const char *)wanted + at, sizeof a);
        memcpy(&b, (const char *)found + at, sizeof b);
        if (a != b && (a | b) << 1) fail_msg("%s has %x for %x at byte %zu of a def of %zu", owner, b, a, at, size);
    }
}

// A pointer, a handle, a tag and what the import names as left out cannot be equal.
static tp_shape_def comparable_shape(tp_shape_def def) {
    def.geometry = (tp_geometry){0};
    def.inline_geometry = NULL;
    def.tag = def.stay_events = 0;
    def.filter.group = def.filter.group != 0;
    if (!def.one_way) def.one_way_normal = (tp_vec2){0};
    return def;
}

static void assert_same_body(const tp_world *world, tp_body body, const scenario_body *found) {
    tp_body_def def;
    tp_body_get_def(world, body, &def);
    def.tag = found->def.tag;
    assert_same_fields(found->name, &def, &found->def, sizeof def);
    tp_shape shapes[64];
    uint32_t count;
    tp_body_list_shapes(world, body, shapes, COUNT_OF(shapes), &count);
    assert_int_equal(count, found->shape_count);
    for (uint32_t i = 0; i < count && i < COUNT_OF(shapes); i++) {
        tp_shape_def shape, other = comparable_shape(found->shapes[i]);
        tp_shape_get_def(world, shapes[i], &shape);
        shape = comparable_shape(shape);
        assert_same_fields(found->name, &shape, &other, sizeof shape);
    }
}

// So a field that a def gains fails here until scenarios have a key for it.
static void every_field_of_a_meddled_world_is_carried(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        tp_world *world;
        tp_world_create(NULL, &world);
        build_yard(world);
        romp(world, seed, 10 * (int)seed);
        if (seed == 1) leave_work_waiting(world);
        save(world);
        const char *report = imported("game.save");
        if (seed == 1) assert_contains(report, "queued commands");
        scenario *scene;
        assert_int_equal(scenario_load("_level.yaml", NULL, &scene), EXIT_OK);
        tp_world_info info;
        tp_world_get_info(world, &info);
        assert_int_equal(scene->bodies.count, info.bodies);
        assert_int_equal(scene->joints.count, info.joints);
        tp_body *bodies = memory_zeroed(info.bodies, sizeof *bodies);
        tp_world_list_bodies(world, bodies, info.bodies, &info.bodies);
        for (uint32_t i = 0; i < info.bodies; i++) assert_same_body(world, bodies[i], &scene->bodies.items[i]);
        shell_expecting(0, "topple run _level.yaml --steps 2");
        free(bodies);
        scenario_free(scene);
        tp_world_destroy(world);
    }
}

static void what_is_no_save_or_takes_no_option_is_refused(void **state) {
    (void)state;
    write_file("a.yaml", "bodies: [{circle: 1}]\n");
    shell_expecting(0, "topple run a.yaml --save a.save && head -c 500 a.save > cut.save && : > empty");
    assert_import_refused("cut.save", "cut.save");
    assert_import_refused("a.save --scale 2", "are for Tiled and LDtk");
    assert_import_refused("a.yaml", "it is not a save");
    assert_import_refused("empty", "it is empty");
    shell_expecting(0, "topple import \"$SOURCE/engine/tests/saves/format-1.save\" | topple run - --steps 10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_save_runs_with_its_last_dt),
        test_in_folder(a_games_own_filters_and_kinds_are_carried),
        test_in_folder(limits_stay_where_they_were),
        test_in_folder(names_keep_their_dots),
        test_in_folder(every_field_of_a_meddled_world_is_carried),
        test_in_folder(a_name_that_a_group_would_hide_is_still_reached),
        test_in_folder(what_is_no_save_or_takes_no_option_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
