// The command batch.
#include "scene.h"

#define QUEUE(...)                                                                                                     \
    OK(tp_batch_queue(world, (tp_command[]){__VA_ARGS__}, sizeof(tp_command[]){__VA_ARGS__} / sizeof(tp_command)))

static tp_batch_results results(void) {
    tp_batch_results out;
    OK(tp_batch_get_results(world, &out));
    return out;
}

static tp_batch_results apply(void) {
    OK(tp_world_step(world, 0));
    return results();
}

static tp_shape_def shaped(const tp_geometry_def *outline, uint64_t tag) {
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = outline;
    def.tag = tag;
    return def;
}

TEST(a_batch_builds_a_rig_from_its_own_bodies_whatever_the_order_of_queueing) {
    tp_body_def body = tp_body_def_default();
    tp_geometry_def box = tp_box(1, 2);
    tp_shape_def shape = shaped(&box, 7);
    tp_joint_def joint = tp_joint_def_default(TP_JOINT_HINGE);
    QUEUE({TP_COMMAND_IMPULSE, .place = 4, .vector = {6, 0}},
          {TP_COMMAND_CREATE_JOINT, .joint_def = &joint, .place_a = 4, .place = 5},
          {TP_COMMAND_CREATE_SHAPE, .place = 5, .shape_def = &shape});
    QUEUE({TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape},
          {TP_COMMAND_CREATE_BODY, .body_def = &body});
    assert_int_equal(info().bodies, 0);
    tp_batch_results made = apply();
    assert_int_equal(made.count, 5);
    assert_string_equal(made.first_error, "");
    assert_same(joint_def(made.results[1].joint).a, made.results[3].body);
    assert_same(joint_def(made.results[1].joint).b, made.results[4].body);
    assert_same(shape_of(made.results[3].body), made.results[3].shape);
    assert_same(shape_of(made.results[4].body), made.results[2].shape);
    assert_vector(state(made.results[3].body).velocity, 3, 0, 1e-6);
    assert_int_equal(apply().count, 0);
}

TEST(all_that_a_command_points_to_is_copied) {
    tp_vec2 points[] = {{0, 0}, {2, 0}, {0, 2}};
    uint8_t cells[] = {1, 2};
    tp_body_def body = tp_body_def_default();
    tp_geometry_def outlines[] = {tp_polygon(points, 3), tp_tiles(cells, 2, 1, 1)}, kept;
    tp_shape_def shapes[] = {shaped(outlines, 0), shaped(outlines + 1, 0)};
    body.type = TP_STATIC;
    QUEUE({TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = shapes},
          {TP_COMMAND_CREATE_SHAPE, .place = 1, .shape_def = shapes + 1});
    memset(points, 0xff, sizeof points), memset(cells, 0xff, sizeof cells), memset(&body, 0xff, sizeof body);
    memset(outlines, 0xff, sizeof outlines), memset(shapes, 0xff, sizeof shapes);
    tp_batch_results made = apply();
    OK(tp_shape_get_geometry(world, made.results[0].shape, &kept));
    assert_vector(kept.points[2], 0, 2, 0);
    OK(tp_shape_get_geometry(world, made.results[1].shape, &kept));
    assert_int_equal(kept.cells[1], TP_CELL_ONE_WAY);
}

TEST(structure_comes_first_and_actions_keep_their_order) {
    tp_body crate = add_crate(0, 0), doomed = add_crate(5, 0);
    tp_body_def heavy = body_def(crate);
    heavy.mass = 4;
    QUEUE({TP_COMMAND_IMPULSE, .body = crate, .vector = {100, 0}},
          {TP_COMMAND_SET_VELOCITY, .body = crate, .vector = {1, 0}},
          {TP_COMMAND_IMPULSE, .body = crate, .vector = {8, 0}}, {TP_COMMAND_SET_SPIN, .body = doomed, .scalar = 1},
          {TP_COMMAND_REDECLARE_BODY, .body = crate, .body_def = &heavy}, {TP_COMMAND_DESTROY_BODY, .body = doomed});
    assert_vector(state(crate).velocity, 0, 0, 0);
    tp_batch_results done = apply();
    assert_vector(state(crate).velocity, 3, 0, 1e-6);
    assert_int_equal(done.results[3].status, TP_ERROR_STALE);
    assert_int_equal(done.failure_count, 1);
}

TEST(a_bad_command_fails_alone_and_the_first_is_explained) {
    tp_body crate = add_crate(0, 0);
    tp_body_def good = tp_body_def_default(), bad = good;
    tp_geometry_def tiles = tp_tiles((uint8_t[]){1}, 1, 1, 1);
    tp_shape_def level = shaped(&tiles, 0);
    bad.mass = -1;
    QUEUE({TP_COMMAND_SET_SPIN, .body = crate, .scalar = 2}, {TP_COMMAND_FORCE, .body = crate, .vector = {NAN, 0}},
          {TP_COMMAND_CREATE_BODY, .body_def = &bad}, {TP_COMMAND_CREATE_BODY, .body_def = &good, .shape_def = &level},
          {TP_COMMAND_SET_SPIN, .place = 4}, {TP_COMMAND_SET_SPIN, .place = 99}, {TP_COMMAND_CREATE_JOINT}, {77},
          {TP_COMMAND_SET_AWAKE, .body = crate, .option = 2}, {TP_COMMAND_TORQUE, .body = crate, .reserved = {1}},
          {TP_COMMAND_DESTROY_JOINT}, {TP_COMMAND_CREATE_BODY, .body_def = &good});
    tp_batch_results done = apply();
    for (uint32_t i = 0; i < 12; i++)
        assert_int_equal(done.results[i].status, i == 0 || i >= 10 ? TP_OK
                                                 : i == 4          ? TP_ERROR_STALE
                                                                   : TP_ERROR_INVALID);
    assert_int_equal(done.failure_count, 9);
    assert_contains(done.first_error, "command 1: force must be finite");
    assert_int_equal(done.results[3].body.bits, 0);
    assert_int_equal(info().bodies, 2);
    assert_near(state(crate).spin, 2, 0);
    QUEUE({TP_COMMAND_CREATE_BODY, .body_def = &bad});
    assert_contains(apply().first_error, "command 0: body_def: mass must be");
    assert_status(tp_batch_queue(world, NULL, 1), TP_ERROR_INVALID);
}

TEST(a_shape_is_replaced_by_its_handle_or_its_tag) {
    tp_body body = add_crate(0, 0);
    tp_shape first = shape_of(body), second = add_shape(body, tp_circle(1));
    EDIT_SHAPE(second, tag = 5);
    tp_shape_def a = shaped(NULL, 11), b = shaped(NULL, 12);
    QUEUE({TP_COMMAND_REPLACE_SHAPE, .shape = first, .shape_def = &a},
          {TP_COMMAND_REPLACE_SHAPE, .body = body, .tag = 5, .shape_def = &b},
          {TP_COMMAND_REPLACE_SHAPE, .body = body, .tag = 6, .shape_def = &a});
    assert_contains(apply().first_error, "command 2: the body has no shape whose tag is 6");
    assert_int_equal(shape_def(first).tag, 11);
    assert_int_equal(shape_def(second).tag, 12);
}

TEST(each_move_has_its_result) {
    tp_body ground = add_ground(), walker = add(TP_KINEMATIC, tp_box(1, 1), 0, 1);
    tp_query_filter ghost = tp_query_filter_default();
    ghost.ignore = ground;
    QUEUE({TP_COMMAND_SET_SPIN, .body = walker}, {TP_COMMAND_MOVE, .body = walker, .vector = {0, -2}},
          {TP_COMMAND_MOVE, .body = ground}, {TP_COMMAND_MOVE, .body = walker, .vector = {0, -2}, .filter = &ghost});
    tp_batch_results done = apply();
    const tp_move_result *landing = &done.moves[done.results[1].move], *fall = &done.moves[done.results[3].move];
    assert_vector(landing->moved, 0, -0.5, 0.003);
    assert_same(landing->ground.target.body, ground);
    assert_int_equal(done.results[2].status, TP_ERROR_INVALID);
    assert_vector(fall->moved, 0, -2, 1e-6);
    assert_false(fall->ground.hit);
}

TEST(a_clear_drops_the_queue) {
    tp_body_def body = tp_body_def_default();
    QUEUE({TP_COMMAND_CREATE_BODY, .body_def = &body});
    OK(tp_world_clear(world));
    assert_int_equal(apply().count, 0);
    assert_int_equal(info().bodies, 0);
}

typedef struct cast {
    tp_body crate, lift, wheel;
    tp_joint axle, leash;
} cast;

static cast set_stage(void) {
    renew_world(NULL);
    OK(tp_body_set_one_way(world, add_ground(), true, V(0, 1)));
    cast of = {.crate = add_crate(0, 0.5f)};
    of.lift = add(TP_KINEMATIC, tp_box(1, 1), 5, 5);
    of.wheel = add_ball(9, 5);
    of.axle = add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, of.wheel, 9, 5));
    of.leash = add_joint(joint_at(TP_JOINT_TARGET, (tp_body){0}, add_ball(12, 5), 12, 5));
    run(3);
    return of;
}

// Events and results are gone after two steps, so that all else can be compared by the hash.
static uint64_t outcome(void) {
    run(1);
    assert_string_equal(results().first_error, "");
    run(2);
    return world_hash();
}

#define SAME(call, ...)                                                                                                \
    of = set_stage();                                                                                                  \
    OK(call);                                                                                                          \
    direct = outcome();                                                                                                \
    assert_int_not_equal(direct, idle);                                                                                \
    of = set_stage();                                                                                                  \
    QUEUE({__VA_ARGS__});                                                                                              \
    assert_int_equal(outcome(), direct)

TEST(each_command_does_what_its_call_does) {
    cast of = set_stage();
    uint64_t direct, idle = outcome();
    tp_vec2 v = {3, 20}, p = {0.2f, 0.7f};
    SAME(tp_joint_destroy(world, of.axle), TP_COMMAND_DESTROY_JOINT, .joint = of.axle);
    SAME(tp_shape_destroy(world, shape_of(of.crate)), TP_COMMAND_DESTROY_SHAPE, .shape = shape_of(of.crate));
    SAME(tp_body_destroy(world, of.wheel), TP_COMMAND_DESTROY_BODY, .body = of.wheel);
    SAME(tp_body_apply_force(world, of.crate, v), TP_COMMAND_FORCE, .body = of.crate, .vector = v);
    SAME(tp_body_apply_force_at(world, of.crate, v, p), TP_COMMAND_FORCE_AT, .body = of.crate, .vector = v, .point = p);
    SAME(tp_body_apply_impulse(world, of.crate, v), TP_COMMAND_IMPULSE, .body = of.crate, .vector = v);
    SAME(tp_body_apply_impulse_at(world, of.crate, v, p), TP_COMMAND_IMPULSE_AT, .body = of.crate, .vector = v,
         .point = p);
    SAME(tp_body_apply_torque(world, of.wheel, 2), TP_COMMAND_TORQUE, .body = of.wheel, .scalar = 2);
    SAME(tp_body_apply_angular_impulse(world, of.wheel, 2), TP_COMMAND_ANGULAR_IMPULSE, .body = of.wheel, .scalar = 2);
    SAME(tp_body_set_velocity(world, of.lift, v), TP_COMMAND_SET_VELOCITY, .body = of.lift, .vector = v);
    SAME(tp_body_set_spin(world, of.lift, 2), TP_COMMAND_SET_SPIN, .body = of.lift, .scalar = 2);
    SAME(tp_body_set_pose(world, of.crate, p, 2, 0), TP_COMMAND_SET_POSE, .body = of.crate, .point = p, .scalar = 2);
    SAME(tp_body_set_type(world, of.lift, TP_DYNAMIC, TP_EDIT_NO_WAKE), TP_COMMAND_SET_TYPE, .body = of.lift,
         .option = TP_DYNAMIC, .flags = TP_EDIT_NO_WAKE);
    SAME(tp_body_sleep(world, of.crate), TP_COMMAND_SET_AWAKE, .body = of.crate);
    SAME(tp_body_set_enabled(world, of.crate, false), TP_COMMAND_SET_ENABLED, .body = of.crate);
    SAME(tp_body_move(world, of.lift, v, NULL, NULL), TP_COMMAND_MOVE, .body = of.lift, .vector = v);
    SAME(tp_body_move_to(world, of.lift, v, 2), TP_COMMAND_MOVE_TO, .body = of.lift, .point = v, .scalar = 2);
    SAME(tp_body_drop_through(world, of.crate), TP_COMMAND_DROP_THROUGH, .body = of.crate);
    SAME(tp_joint_set_motor(world, of.axle, v.x, v.y), TP_COMMAND_SET_MOTOR, .joint = of.axle, .vector = v);
    SAME(tp_joint_set_target(world, of.leash, p), TP_COMMAND_SET_JOINT_TARGET, .joint = of.leash, .point = p);
}
