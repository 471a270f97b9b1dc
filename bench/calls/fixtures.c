// The scenes of the growth workloads.
#include "workload.h"

enum { GRID_COLUMNS = 100 };

fixture fixture_open(uint32_t size) {
    fixture scene = {.size = size,
                     .bodies = memory_zeroed(size, sizeof(tp_body)),
                     .shapes = memory_zeroed(size, sizeof(tp_shape)),
                     .joints = memory_zeroed(size, sizeof(tp_joint))};
    insist_ok(tp_world_create(NULL, &scene.world));
    return scene;
}

void fixture_close(fixture *scene) {
    tp_world_destroy(scene->world);
    free(scene->bodies);
    free(scene->shapes);
    free(scene->joints);
}

void fixture_step(fixture *scene) {
    insist_ok(tp_world_step(scene->world, 1.0f / 60));
}

tp_vec2 grid_place(uint32_t index) {
    uint32_t row = index / GRID_COLUMNS;
    return (tp_vec2){3 * (float)(index % GRID_COLUMNS), 3 * (float)row};
}

tp_body fixture_add_body(fixture *scene, tp_body_type type, tp_vec2 position) {
    tp_body body;
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = position;
    insist_ok(tp_body_create(scene->world, &def, &body));
    return body;
}

tp_shape fixture_add_box(fixture *scene, tp_body body, uint32_t index, tp_shape_def def) {
    tp_shape shape;
    tp_geometry_def box = tp_box(1, 1);
    def.inline_geometry = &box;
    def.offset = grid_place(index);
    def.tag = 1 + (uint64_t)index;
    insist_ok(tp_shape_create(scene->world, body, &def, &shape));
    return shape;
}

static void add_lone_box(fixture *scene, uint32_t index, tp_vec2 position) {
    scene->bodies[index] = fixture_add_body(scene, TP_DYNAMIC, position);
    scene->shapes[index] = fixture_add_box(scene, scene->bodies[index], 0, tp_shape_def_default());
}

static void add_lone_boxes(fixture *scene, float lift) {
    for (uint32_t i = 0; i < scene->size; i++)
        add_lone_box(scene, i, (tp_vec2){grid_place(i).x, grid_place(i).y + lift});
}

static void add_hub(fixture *scene, tp_body_type type, tp_sensor_mode sensor) {
    tp_shape_def def = tp_shape_def_default();
    def.sensor = sensor;
    scene->hub = fixture_add_body(scene, type, (tp_vec2){0, 0});
    for (uint32_t i = 0; i < scene->size; i++) scene->shapes[i] = fixture_add_box(scene, scene->hub, i, def);
    fixture_step(scene);
}

void put_all_to_sleep(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) insist_ok(tp_body_sleep(scene->world, scene->bodies[i]));
    fixture_step(scene);
}

void build_loose_boxes(fixture *scene) {
    add_lone_boxes(scene, 0);
    fixture_step(scene);
}

void build_sleepers(fixture *scene) {
    build_loose_boxes(scene);
    put_all_to_sleep(scene);
}

void build_compound(fixture *scene) {
    add_hub(scene, TP_DYNAMIC, TP_SENSOR_OFF);
}

void build_level(fixture *scene) {
    add_hub(scene, TP_STATIC, TP_SENSOR_OFF);
}

void build_resting_boxes(fixture *scene) {
    add_lone_boxes(scene, 1);
    add_hub(scene, TP_STATIC, TP_SENSOR_OFF);
}

void build_sensors(fixture *scene) {
    add_lone_boxes(scene, 0);
    add_hub(scene, TP_STATIC, TP_SENSOR_ON);
}

// Each box lies across a corner of the chain, and so meets two of its edges.
void build_chain_floor(fixture *scene) {
    tp_vec2 *points = memory_zeroed(scene->size + 2, sizeof *points);
    for (uint32_t i = 0; i < scene->size + 2; i++) points[i] = (tp_vec2){2 * (float)i, 0};
    for (uint32_t i = 0; i < scene->size; i++) add_lone_box(scene, i, (tp_vec2){points[i + 1].x, 0.5f});
    tp_geometry_def chain = tp_chain(points, scene->size + 2);
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &chain;
    scene->hub = fixture_add_body(scene, TP_STATIC, (tp_vec2){0, 0});
    insist_ok(tp_shape_create(scene->world, scene->hub, &def, NULL));
    free(points);
    fixture_step(scene);
}

void build_pinned_boxes(fixture *scene) {
    add_lone_boxes(scene, 0);
    scene->hub = fixture_add_body(scene, TP_STATIC, (tp_vec2){0, 0});
    tp_joint_def def = tp_joint_def_default(TP_JOINT_HINGE);
    def.a = scene->hub;
    for (uint32_t i = 0; i < scene->size; i++) {
        def.b = scene->bodies[i];
        def.anchor_a = grid_place(i);
        insist_ok(tp_joint_create(scene->world, &def, &scene->joints[i]));
    }
    fixture_step(scene);
}
