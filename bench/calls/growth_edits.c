// Edits, each made once for every body, shape or joint of its scene. Where the engine could put work off, a read or a
// step follows, so that it is paid for.
#include "workload.h"

#include <math.h>

enum { HUGE_SIZE = 100000 };

static void insist_mass(const fixture *scene, tp_body body, double expected) {
    tp_body_state state;
    insist_ok(tp_body_get_state(scene->world, body, &state));
    insist(fabs(state.mass - expected) <= 1e-3 * expected, "the body has the mass of its shapes");
}

static void destroy_a_tenth_of_the_shapes(fixture *scene) {
    uint32_t left = scene->size;
    for (uint32_t i = 0; i < scene->size; i += 10, left--) insist_ok(tp_shape_destroy(scene->world, scene->shapes[i]));
    insist_mass(scene, scene->hub, left);
}

static void destroy_each_shape(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_shape_destroy(scene->world, scene->shapes[i]));
    fixture_step(scene);
}

static void add_shapes_to_a_given_mass(fixture *scene) {
    tp_shape_def def = tp_shape_def_default();
    def.density = 0;
    scene->hub = fixture_add_body(scene, TP_DYNAMIC, (tp_vec2){0, 0});
    insist_ok(tp_body_set_mass(scene->world, scene->hub, 5, TP_EDIT_DEFAULT));
    for (uint32_t i = 0; i < scene->size; i++) fixture_add_box(scene, scene->hub, i, def);
    for (uint32_t i = 0; i < scene->size; i++) insist_mass(scene, scene->hub, 5);
}

static void set_each_density(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        tp_shape_def def;
        insist_ok(tp_shape_get_def(scene->world, scene->shapes[i], &def));
        def.density = 2;
        insist_ok(tp_shape_replace(scene->world, scene->shapes[i], &def, TP_EDIT_DEFAULT));
    }
    insist_mass(scene, scene->hub, 2.0 * scene->size);
}

static void split_in_two(fixture *scene) {
    tp_body half = fixture_add_body(scene, TP_DYNAMIC, (tp_vec2){0, 0});
    uint32_t moved = scene->size / 2;
    for (uint32_t i = 0; i < moved; i++) {
        insist_ok(tp_shape_destroy(scene->world, scene->shapes[i]));
        fixture_add_box(scene, half, i, tp_shape_def_default());
    }
    fixture_step(scene);
    insist_mass(scene, half, moved);
    insist_mass(scene, scene->hub, scene->size - moved);
}

static void shatter(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        insist_ok(tp_shape_destroy(scene->world, scene->shapes[i]));
        tp_body shard = fixture_add_body(scene, TP_DYNAMIC, grid_place(i));
        fixture_add_box(scene, shard, 0, tp_shape_def_default());
        insist_ok(tp_body_apply_impulse(scene->world, shard, (tp_vec2){1, 0}));
    }
    fixture_step(scene);
}

static void replace_each_shape_by_tag(fixture *scene) {
    tp_shape_def def = tp_shape_def_default();
    def.density = 2;
    for (uint32_t i = 0; i < scene->size; i++) {
        def.offset = grid_place(i);
        tp_command command = {TP_COMMAND_REPLACE_SHAPE, .body = scene->hub, .tag = 1 + (uint64_t)i, .shape_def = &def};
        def.tag = command.tag;
        insist_ok(tp_batch_queue(scene->world, &command, 1));
    }
    fixture_step(scene);
    insist_mass(scene, scene->hub, 2.0 * scene->size);
}

static void join_and_part_a_compound(fixture *scene) {
    tp_joint_def def = tp_joint_def_default(TP_JOINT_HINGE);
    def.b = scene->hub;
    for (uint32_t i = 0; i < scene->size; i++) {
        def.a = fixture_add_body(scene, TP_DYNAMIC, grid_place(i));
        insist_ok(tp_joint_create(scene->world, &def, &scene->joints[i]));
    }
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_joint_destroy(scene->world, scene->joints[i]));
}

static void create_and_destroy_one_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        tp_body body = fixture_add_body(scene, TP_DYNAMIC, (tp_vec2){0, 0});
        fixture_add_box(scene, body, 0, tp_shape_def_default());
        insist_ok(tp_body_destroy(scene->world, body));
    }
    fixture_step(scene);
}

static void refilter_each_shape(fixture *scene) {
    tp_filter filter = {.layer = 2, .mask = UINT64_MAX};
    tp_material material = {.friction = 0.1f};
    for (uint32_t i = 0; i < scene->size; i++) {
        insist_ok(tp_shape_set_filter(scene->world, scene->shapes[i], &filter, TP_EDIT_DEFAULT));
        insist_ok(tp_shape_set_material(scene->world, scene->shapes[i], &material));
    }
    fixture_step(scene);
}

static void give_each_shape_its_own_geometry(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        tp_geometry geometry;
        tp_geometry_def circle = tp_circle(0.1f + 0.4f * (float)i / (float)scene->size);
        insist_ok(tp_geometry_create(scene->world, &circle, &geometry));
        insist_ok(tp_shape_set_geometry(scene->world, scene->shapes[i], geometry, TP_EDIT_DEFAULT));
        insist_ok(tp_geometry_destroy(scene->world, geometry));
    }
    fixture_step(scene);
}

static void edit_the_whole_hub(fixture *scene) {
    insist_ok(tp_body_set_one_way(scene->world, scene->hub, true, (tp_vec2){0, 1}));
    insist_ok(tp_body_set_scale(scene->world, scene->hub, (tp_vec2){2, 2}, TP_EDIT_DEFAULT));
    insist_ok(tp_body_set_pose(scene->world, scene->hub, (tp_vec2){1, 1}, 0, TP_EDIT_DEFAULT));
    insist_ok(tp_body_set_type(scene->world, scene->hub, TP_KINEMATIC, TP_EDIT_DEFAULT));
    fixture_step(scene);
    insist_ok(tp_body_destroy(scene->world, scene->hub));
    fixture_step(scene);
}

static void redeclare_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        insist_ok(tp_body_set_mass(scene->world, scene->bodies[i], 2, TP_EDIT_DEFAULT));
        insist_ok(tp_body_set_scale(scene->world, scene->bodies[i], (tp_vec2){-1, 1}, TP_EDIT_DEFAULT));
        insist_ok(tp_body_set_type(scene->world, scene->bodies[i], TP_STATIC, TP_EDIT_DEFAULT));
        insist_ok(tp_body_set_enabled(scene->world, scene->bodies[i], i % 2 == 0));
    }
    fixture_step(scene);
}

static void teleport_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++)
        insist_ok(tp_body_set_pose(scene->world, scene->bodies[i], grid_place(i), 1, TP_EDIT_DEFAULT));
    fixture_step(scene);
}

static void push_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        insist_ok(tp_body_apply_impulse_at(scene->world, scene->bodies[i], (tp_vec2){1, 0}, grid_place(i)));
        insist_ok(tp_body_apply_force(scene->world, scene->bodies[i], (tp_vec2){1, 0}));
        insist_ok(tp_body_set_spin(scene->world, scene->bodies[i], 1));
        insist_ok(tp_body_drop_through(scene->world, scene->bodies[i]));
    }
    fixture_step(scene);
}

static void sleep_and_wake_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_body_sleep(scene->world, scene->bodies[i]));
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_body_wake(scene->world, scene->bodies[i]));
    fixture_step(scene);
}

static void destroy_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_body_destroy(scene->world, scene->bodies[i]));
    fixture_step(scene);
}

static void move_each_character(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++)
        insist_ok(tp_body_set_type(scene->world, scene->bodies[i], TP_KINEMATIC, TP_EDIT_DEFAULT));
    for (uint32_t i = 0; i < scene->size; i++) {
        insist_ok(tp_body_move(scene->world, scene->bodies[i], (tp_vec2){0.1f, -0.1f}, NULL, NULL));
        insist_ok(tp_body_move_and_collide(scene->world, scene->bodies[i], (tp_vec2){0.1f, 0}, NULL, NULL));
    }
    fixture_step(scene);
}

static void drive_and_destroy_each_joint(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_joint_set_motor(scene->world, scene->joints[i], 1, 1));
    fixture_step(scene);
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_joint_destroy(scene->world, scene->joints[i]));
    fixture_step(scene);
}

static void create_by_batch(fixture *scene) {
    tp_geometry_def box = tp_box(1, 1);
    tp_body_def body = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    for (uint32_t i = 0; i < scene->size; i++) {
        body.position = grid_place(i);
        tp_command commands[] = {{TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape},
                                 {TP_COMMAND_SET_POSE, .place = 2 * i + 1, .point = body.position, .scalar = 1}};
        insist_ok(tp_batch_queue(scene->world, commands, 2));
    }
    fixture_step(scene);
}

static void create_tiles(fixture *scene) {
    enum { COLUMNS = 25 };
    uint8_t *cells = memory_zeroed(scene->size, 1);
    for (uint32_t i = 0; i < scene->size; i += 2) cells[i] = TP_CELL_SOLID;
    tp_geometry_def tiles = tp_tiles(cells, COLUMNS, scene->size / COLUMNS, 1);
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &tiles;
    insist_ok(tp_shape_create(scene->world, fixture_add_body(scene, TP_STATIC, (tp_vec2){0, 0}), &def, NULL));
    insist_ok(tp_world_prepare(scene->world));
    free(cells);
}

static void edit_the_whole_world(fixture *scene) {
    uint64_t no_layers_meet[64] = {0};
    insist_ok(tp_world_set_gravity(scene->world, (tp_vec2){1, -1}));
    insist_ok(tp_world_set_layer_matrix(scene->world, no_layers_meet, TP_EDIT_DEFAULT));
    fixture_step(scene);
    insist_ok(tp_world_clear(scene->world));
}

static void build_resting_sleepers(fixture *scene) {
    build_resting_boxes(scene);
    put_all_to_sleep(scene);
}

const workload edit_workloads[] = {
    {"destroy a tenth of one body's shapes", build_compound, destroy_a_tenth_of_the_shapes, 2 * HUGE_SIZE},
    {"add shapes to a body with a given mass", NULL, add_shapes_to_a_given_mass, HUGE_SIZE},
    {"set the density of each shape of one body", build_compound, set_each_density, HUGE_SIZE},
    {"split a body in two", build_compound, split_in_two, HUGE_SIZE},
    {"shatter a body", build_compound, shatter},
    {"replace each shape of one body by its tag", build_compound, replace_each_shape_by_tag, 3 * HUGE_SIZE},
    {"join as many bodies to a body as it has shapes", build_compound, join_and_part_a_compound, 2 * HUGE_SIZE},
    {"create and destroy one body, again and again", NULL, create_and_destroy_one_body},
    {"destroy each shape of a level, under sleepers", build_resting_sleepers, destroy_each_shape},
    {"set each filter and material of a level", build_resting_sleepers, refilter_each_shape},
    {"give each shape of one body a new geometry", build_compound, give_each_shape_its_own_geometry},
    {"scale, move and destroy one body", build_compound, edit_the_whole_hub},
    {"scale, move and destroy the hub of many joints", build_pinned_boxes, edit_the_whole_hub},
    {"redeclare each sleeper", build_sleepers, redeclare_each_body},
    {"teleport each sleeper", build_sleepers, teleport_each_body},
    {"push each sleeper", build_resting_sleepers, push_each_body},
    {"destroy each sleeper", build_resting_sleepers, destroy_each_body},
    {"put each body to sleep, and wake it", build_resting_boxes, sleep_and_wake_each_body},
    {"move each character", build_resting_boxes, move_each_character},
    {"drive and destroy each joint of one body", build_pinned_boxes, drive_and_destroy_each_joint},
    {"create and teleport bodies by a batch", NULL, create_by_batch},
    {"create a grid of tiles", NULL, create_tiles},
    {"create a chain floor, with boxes on it", NULL, build_chain_floor},
    {"set gravity and layers, and clear", build_resting_sleepers, edit_the_whole_world},
    {0},
};
