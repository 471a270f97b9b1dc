// Names, prefabs, and shifts of the origin.
#include "forgery.h"
#include "scene.h"

#include <stdlib.h>

static tp_prefab *prefab_of_world(void) {
    tp_prefab *prefab;
    saved save = save_of(world);
    OK(tp_prefab_create(world, save.bytes, save.size, &prefab));
    free(save.bytes);
    return prefab;
}

static tp_body named(const char *name) {
    tp_body found;
    OK(tp_world_find_named_body(world, name, &found));
    return found;
}

TEST(names_are_kept_by_snapshots_and_saves_and_change_no_hash) {
    char long_name[3000] = {0};
    memset(long_name, 'x', sizeof long_name - 1);
    tp_body crate = add_crate(0, 0), ball = add_ball(3, 0);
    tp_joint hinge = add_joint(joint_at(TP_JOINT_HINGE, crate, ball, 1, 0));
    uint64_t hash = world_hash();
    OK(tp_body_set_name(world, crate, long_name));
    OK(tp_joint_set_name(world, hinge, tp_body_name(world, crate)));
    OK(tp_body_set_name(world, crate, "caisse à outils"));
    assert_int_equal(world_hash(), hash);
    tp_snapshot *snapshot;
    OK(tp_snapshot_create(world, &snapshot));
    OK(tp_snapshot_take(snapshot, world));
    OK(tp_body_destroy(world, crate));
    assert_string_equal(tp_body_name(world, crate), "");
    OK(tp_body_set_name(world, ball, "ball"));
    OK(tp_snapshot_restore(snapshot, world));
    tp_snapshot_destroy(snapshot);
    saved save = save_of(world);
    renew_world(NULL);
    OK(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
    assert_same(named("caisse à outils"), crate);
    assert_string_equal(tp_joint_name(world, hinge), long_name);
    assert_int_equal(named("ball").bits + named("").bits, 0);
}

TEST(a_batch_names_what_it_creates) {
    tp_body_def body = tp_body_def_default();
    tp_joint_def hinge = tp_joint_def_default(TP_JOINT_HINGE);
    tp_command commands[] = {{TP_COMMAND_CREATE_BODY, .body_def = &body},
                             {TP_COMMAND_CREATE_JOINT, .place = 1, .joint_def = &hinge},
                             {TP_COMMAND_SET_NAME, .place = 1, .name = "door"},
                             {TP_COMMAND_SET_NAME, .place = 2, .name = "hinge"},
                             {TP_COMMAND_SET_NAME, .place = 1}};
    OK(tp_batch_queue(world, commands, COUNT_OF(commands)));
    run(1);
    tp_batch_results made;
    OK(tp_batch_get_results(world, &made));
    assert_int_equal(made.failure_count, 1);
    assert_string_equal(tp_body_name(world, made.results[0].body), "door");
    assert_string_equal(tp_joint_name(world, made.results[1].joint), "hinge");
}

static tp_body add_machine_part(int number, float x, float y) {
    tp_body crate = add_crate(x, y);
    EDIT_BODY(crate, linear_damping = 2);
    OK(tp_body_set_name(world, crate, (char[]){(char)('a' + number), 0}));
    return crate;
}

static tp_joint hold_to_world(tp_joint_type type, tp_body body, float x) {
    tp_joint_def def = joint_at(type, (tp_body){0}, body, x, 5);
    if (type == TP_JOINT_HINGE || type == TP_JOINT_SLIDER) def.limits = (tp_limits){-1, 0.5f, true};
    if (type == TP_JOINT_SLIDER) def.axis = V(1, 1);
    if (type == TP_JOINT_GROOVE) def.groove[0] = V(x - 1, 6), def.groove[1] = V(x + 2, 3);
    if (type == TP_JOINT_TARGET) def.target = V(x, 6);
    if (type == TP_JOINT_ROPE) def.length = 1;
    if (type == TP_JOINT_MOTOR) def.velocity = V(1, 0.5f);
    return add_joint(def);
}

// Each kind of joint that has something in the world's frame holds a body, which is named by its number.
static int build_machine(void) {
    const tp_joint_type types[] = {TP_JOINT_HINGE, TP_JOINT_SLIDER, TP_JOINT_GROOVE, TP_JOINT_TARGET, TP_JOINT_WELD,
                                   TP_JOINT_WHEEL, TP_JOINT_ROPE,   TP_JOINT_MOTOR,  TP_JOINT_HINGE,  TP_JOINT_SLIDER};
    tp_joint_def gear = tp_joint_def_default(TP_JOINT_GEAR), pulley = tp_joint_def_default(TP_JOINT_PULLEY);
    int count = 0;
    for (; count < (int)COUNT_OF(types); count++) {
        float x = 10 * (float)count;
        gear.couples[count % 2] = hold_to_world(types[count], add_machine_part(count, x + 1, 5), x);
    }
    gear.ratio = -0.3f;
    add_joint(gear);
    pulley.a = add_machine_part(count++, -10, 5);
    pulley.b = add_machine_part(count++, -20, 5);
    pulley.groove[0] = V(-11, 9), pulley.groove[1] = V(-20, 9);
    add_joint(pulley);
    return count;
}

static tp_body machine_part(int i) {
    return named((char[]){(char)('a' + i), 0});
}

TEST(a_copy_at_any_pose_moves_as_the_original_does) {
    int count = build_machine();
    run(10);
    tp_prefab *prefab = prefab_of_world();
    tp_pose expected[16], frame = tp_pose_at(V(-30, 12), 2);
    run(60);
    for (int i = 0; i < count; i++) expected[i] = tp_pose_to_world(frame, state(machine_part(i)).pose);
    renew_world(NULL);
    EDIT_SETTINGS(gravity = tp_rotate(frame.rotation, V(0, -G)));
    uint32_t parts;
    OK(tp_world_add_prefab(world, prefab, &(tp_prefab_def){.position = frame.position, .angle = 2}, NULL, 0, &parts));
    assert_int_equal(parts, tp_prefab_part_count(prefab));
    tp_prefab_destroy(prefab);
    run(60);
    for (int i = 0; i < count; i++) {
        tp_pose apart = tp_pose_to_local(expected[i], state(machine_part(i)).pose);
        assert_vector(apart.position, 0, 0, 0.01);
        assert_near(tp_rotation_angle(apart.rotation), 0, 0.02);
    }
}

TEST(copies_come_back_by_name_awake_and_collide_with_each_other) {
    tp_body crate = add_crate(0, 0.5f);
    EDIT_SHAPE(shape_of(crate), filter.group = 7);
    OK(tp_body_set_name(world, crate, "crate"));
    OK(tp_body_sleep(world, crate));
    tp_prefab *prefab = prefab_of_world();
    renew_world(NULL);
    add_ground();
    tp_prefab_part low, high;
    uint32_t count;
    OK(tp_world_add_prefab(world, prefab, &(tp_prefab_def){.keep_asleep = true}, &low, 1, &count));
    OK(tp_world_add_prefab(world, prefab, &(tp_prefab_def){.tag = 9, .position = {0, 3}}, &high, 1, &count));
    assert_true(state(low.body).asleep);
    assert_same(tp_prefab_find_body(&high, 1, "crate"), high.body);
    assert_int_equal(tp_prefab_find_joint(&high, 1, "crate").bits, 0);
    settle();
    assert_near(position(high.body).y, 1.5, 0.01);
    assert_int_equal(state(high.body).tag, 9);
    REFUSED(tp_world_add_prefab(world, prefab, &(tp_prefab_def){.angle = NAN}, NULL, 0, &count), "angle");
    tp_prefab_destroy(prefab);
    assert_status(tp_prefab_create(world, "no save", 7, &prefab), TP_ERROR_CORRUPT);
}

TEST(a_copy_that_fails_leaves_nothing) {
    add_crate(0, 0);
    add_crate(9e11f, 0);
    tp_prefab *prefab = prefab_of_world();
    uint32_t count;
    assert_status(tp_world_add_prefab(world, prefab, &(tp_prefab_def){.position = {9e11f, 0}}, NULL, 0, &count),
                  TP_ERROR_INVALID);
    assert_int_equal(info().bodies, 2);
    tp_prefab_destroy(prefab);
}

static void *allocate_some(void *left, size_t bytes, size_t alignment) {
    return (*(int *)left)-- != 0 ? aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment) : NULL;
}

static void release(void *left, void *memory, size_t bytes) {
    (void)left, (void)bytes;
    free(memory);
}

TEST(a_copy_that_runs_out_of_memory_leaves_nothing) {
    static int left;
    int count = build_machine(), failures = 0;
    tp_prefab *prefab = prefab_of_world();
    tp_world_def def = tp_world_def_default();
    def.allocator = (tp_allocator){allocate_some, release, &left};
    for (;; failures++) {
        left = -1;
        renew_world(&def);
        left = failures;
        tp_status status = tp_world_add_prefab(world, prefab, NULL, NULL, 0, &(uint32_t){0});
        left = -1;
        if (status == TP_OK) break;
        assert_int_equal(status, TP_ERROR_MEMORY);
        assert_int_equal(info().bodies + info().shapes + info().joints, 0);
        run(1);
    }
    assert_true(failures > 5);
    assert_int_equal(info().bodies, count);
    tp_prefab_destroy(prefab);
}

TEST(a_shift_moves_joints_to_the_world_and_changes_no_motion) {
    tp_vec2 expected[16], origin = {40, -16};
    int count = build_machine();
    run(70);
    for (int i = 0; i < count; i++) expected[i] = tp_sub(position(machine_part(i)), origin);
    renew_world(NULL);
    build_machine();
    run(10);
    OK(tp_world_shift_origin(world, origin));
    saved save = save_of(world);
    OK(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
    run(60);
    for (int i = 0; i < count; i++) assert_near(distance(position(machine_part(i)), expected[i]), 0, 0.002);
}

TEST(a_shift_wakes_nothing_and_ends_no_contact) {
    add_ground();
    tp_body sleeper = add_crate(0, 0.5f), top = add_crate(0, 1.5f), zone = add(TP_STATIC, tp_box(50, 4), 0, 0);
    EDIT_SHAPE(shape_of(zone), sensor = TP_SENSOR_ON);
    settle();
    tp_body slider = add_crate(5, 0.5f);
    launch(slider, 8, 0);
    run(5);
    OK(tp_bulk_set_order(world, &sleeper, 1));
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_SHIFT_ORIGIN, .point = {1000.3f, 70.1f}}, 1));
    REFUSED(tp_world_shift_origin(world, V(1, 1)), "queued");
    tally seen = run(1);
    uint32_t place, moved;
    float row[4];
    OK(tp_bulk_read_moved(world, &place, row, 1, &moved));
    assert_int_equal(moved, 1);
    assert_near(row[0], -1000.3, 1e-3);
    assert_int_equal(seen.begins + seen.ends + seen.sensor_begins + seen.sensor_ends, 0);
    seen = run(30);
    assert_int_equal(seen.begins + seen.ends + seen.sensor_begins + seen.sensor_ends + seen.sleeps, 0);
    assert_true(state(sleeper).asleep && state(top).asleep);
    assert_int_equal(contact_count(sleeper), 2);
    assert_near(state(slider).velocity.x, 8 - 0.6 * G * 36 * DT, 0.02);
}
