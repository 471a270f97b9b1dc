// Reads and queries: one for every body, shape or joint of a scene, or one of the whole scene.
#include "workload.h"

#include <math.h>

enum { HUGE_SIZE = 200000 };

static void list_contacts_of_each_body(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        tp_contact contact;
        uint32_t count;
        insist_ok(tp_body_list_contacts(scene->world, scene->bodies[i], &contact, 1, &count));
        insist(count == 1 && contact.b.body.bits == scene->hub.bits, "each box touches the floor alone");
    }
}

static void list_contacts_of_the_hub(fixture *scene) {
    tp_contact *contacts = memory_zeroed(scene->size, sizeof *contacts);
    uint32_t count;
    insist_ok(tp_body_list_contacts(scene->world, scene->hub, contacts, scene->size, &count));
    insist(count == scene->size, "the floor touches each box once");
    free(contacts);
}

static void list_visitors_of_each_sensor(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        tp_party visitor;
        uint32_t count;
        insist_ok(tp_sensor_list_visitors(scene->world, scene->shapes[i], &visitor, 1, &count));
        insist(count == 1 && visitor.body.bits == scene->bodies[i].bits, "each sensor holds its own box");
    }
}

static void read_each_object(fixture *scene) {
    for (uint32_t i = 0; i < scene->size; i++) {
        uint32_t count;
        insist_ok(tp_body_get_state(scene->world, scene->bodies[i], &(tp_body_state){0}));
        insist_ok(tp_body_get_def(scene->world, scene->bodies[i], &(tp_body_def){0}));
        insist_ok(tp_shape_get_def(scene->world, scene->shapes[i], &(tp_shape_def){0}));
        insist_ok(tp_joint_get_state(scene->world, scene->joints[i], &(tp_joint_state){0}));
        insist_ok(tp_joint_get_def(scene->world, scene->joints[i], &(tp_joint_def){0}));
        insist_ok(tp_body_list_shapes(scene->world, scene->bodies[i], NULL, 0, &count));
        insist_ok(tp_body_list_joints(scene->world, scene->bodies[i], NULL, 0, &count));
        insist_ok(tp_world_get_info(scene->world, &(tp_world_info){0}));
    }
}

static void take_the_oldest_until_none_is_left(fixture *scene) {
    for (uint32_t i = 0, count; i < scene->size; i++) {
        tp_joint joint;
        tp_body body;
        insist_ok(tp_world_list_joints(scene->world, &joint, 1, &count));
        insist_ok(tp_joint_destroy(scene->world, joint));
        insist_ok(tp_world_list_bodies(scene->world, &body, 1, &count));
        insist_ok(tp_body_destroy(scene->world, body));
    }
}

static void query_at_each_body(fixture *scene) {
    tp_geometry_def circle = tp_circle(0.2f);
    tp_sweep_def sweep = tp_sweep_def_default();
    sweep.motion = (tp_vec2){0, -1};
    for (uint32_t i = 0, count; i < scene->size; i++) {
        tp_hit hit;
        tp_pose above = {{grid_place(i).x, grid_place(i).y + 1}, {1, 0}};
        insist_ok(tp_world_cast_ray(scene->world, &(tp_ray){above.position, sweep.motion, INFINITY}, NULL, &hit));
        insist(hit.target.body.bits == scene->bodies[i].bits, "a ray hits the box below it");
        insist_ok(tp_world_cast_shape(scene->world, &circle, above, sweep.motion, NULL, &hit));
        insist_ok(tp_world_overlap_shape(scene->world, &circle, above, NULL, NULL, 0, &count));
        insist_ok(tp_body_sweep(scene->world, scene->bodies[i], &sweep, NULL, &hit));
    }
}

static void query_after_each_creation(fixture *scene) {
    for (uint32_t i = 0, count; i < scene->size; i++) {
        fixture_add_box(scene, fixture_add_body(scene, TP_STATIC, grid_place(i)), 0, tp_shape_def_default());
        insist_ok(tp_world_overlap_point(scene->world, grid_place(i), NULL, NULL, 0, &count));
        insist(count == 1, "a query sees the new box");
    }
}

static void query_everything_at_once(fixture *scene) {
    uint32_t count;
    insist_ok(tp_world_cast_ray_all(scene->world, &(tp_ray){{0, 0.5f}, {1, 0}, INFINITY}, NULL, NULL, 0, &count));
    insist(count == scene->size, "a ray along the floor hits every box");
    insist_ok(tp_world_overlap_box(scene->world, (tp_bounds){{-1, -1}, {1e7f, 1}}, NULL, NULL, 0, &count));
}

static void find_each_tag(fixture *scene) {
    uint64_t *tags = memory_zeroed(scene->size, sizeof *tags);
    for (uint32_t i = 0; i < scene->size; i++) tags[i] = scene->size - i;
    insist_ok(tp_world_find_shapes(scene->world, tags, scene->size, scene->shapes));
    insist(scene->shapes[0].bits != 0, "the newest shape is found");
    free(tags);
}

static void read_in_bulk(fixture *scene) {
    size_t size = scene->size;
    float *rows = memory_zeroed(4 * size, sizeof *rows);
    uint32_t *places = memory_zeroed(size, sizeof *places), count;
    insist_ok(tp_bulk_set_order(scene->world, scene->bodies, scene->size));
    insist_ok(tp_bulk_read_poses(scene->world, rows, 4 * size));
    insist_ok(tp_bulk_read_blended_poses(scene->world, 0.5f, rows, 4 * size));
    insist_ok(tp_bulk_read_velocities(scene->world, rows, 3 * size));
    insist_ok(tp_bulk_read_moved(scene->world, places, rows, scene->size, &count));
    free(rows);
    free(places);
}

static void draw(fixture *scene) {
    insist_ok(tp_world_get_debug_geometry(scene->world, TP_DEBUG_ALL, &(tp_debug_geometry){0}));
}

static void hash_and_roll_back(fixture *scene) {
    tp_snapshot *snapshot;
    insist_ok(tp_world_hash(scene->world, &(uint64_t){0}));
    insist_ok(tp_snapshot_create(scene->world, &snapshot));
    insist_ok(tp_snapshot_take(snapshot, scene->world));
    insist_ok(tp_snapshot_restore(snapshot, scene->world));
    tp_snapshot_destroy(snapshot);
}

static void save_and_load(fixture *scene) {
    size_t size;
    insist_ok(tp_world_save(scene->world, NULL, 0, &size));
    void *bytes = memory_zeroed(size, 1);
    insist_ok(tp_world_save(scene->world, bytes, size, &size));
    insist_ok(tp_world_load(scene->world, bytes, size));
    free(bytes);
}

static void build_sensors_over_sleepers(fixture *scene) {
    build_sensors(scene);
    put_all_to_sleep(scene);
}

static void build_chain_floor_with_sleepers(fixture *scene) {
    build_chain_floor(scene);
    put_all_to_sleep(scene);
}

const workload read_workloads[] = {
    {"list the contacts of each body", build_resting_boxes, list_contacts_of_each_body, HUGE_SIZE},
    {"list the contacts of each body on a chain", build_chain_floor, list_contacts_of_each_body},
    {"list a chain floor's contacts, once", build_chain_floor, list_contacts_of_the_hub, HUGE_SIZE / 2},
    {"the same, under sleepers", build_chain_floor_with_sleepers, list_contacts_of_the_hub},
    {"list the visitors of each sensor", build_sensors, list_visitors_of_each_sensor},
    {"the same, of sleepers", build_sensors_over_sleepers, list_visitors_of_each_sensor, HUGE_SIZE},
    {"read each body, shape and joint", build_pinned_boxes, read_each_object},
    {"list and destroy the oldest body and joint", build_pinned_boxes, take_the_oldest_until_none_is_left},
    {"cast, overlap and sweep at each body", build_loose_boxes, query_at_each_body},
    {"query after each creation", NULL, query_after_each_creation},
    {"one ray and one box that find every body", build_chain_floor, query_everything_at_once},
    {"find the shape of each tag", build_level, find_each_tag},
    {"set the bulk order, and read it", build_loose_boxes, read_in_bulk},
    {"get the debug geometry", build_chain_floor_with_sleepers, draw},
    {"hash, take a snapshot and restore it", build_chain_floor, hash_and_roll_back},
    {"save and load", build_chain_floor_with_sleepers, save_and_load},
    {0},
};
