// Contact, sensor and move events.
#include "scene.h"

static tp_shape add_sensor(tp_body_type type, tp_sensor_mode mode, float width) {
    tp_shape sensor = shape_of(add(type, tp_box(width, 4), 0, 0));
    EDIT_SHAPE(sensor, sensor = mode);
    return sensor;
}

static uint32_t visitors_of(tp_shape sensor) {
    uint32_t count;
    OK(tp_sensor_list_visitors(world, sensor, NULL, 0, &count));
    return count;
}

TEST(events_last_until_the_next_step_or_a_drain) {
    add_ground();
    add_crate(0, 0.5f);
    run(1);
    tp_events drained;
    assert_int_equal(events().contact_begin_count, 1);
    OK(tp_world_drain_events(world, &drained));
    assert_int_equal(drained.contact_begin_count, 1);
    assert_int_equal(events().contact_begin_count + events().move_count, 0);
}

TEST(a_begin_holds_the_real_impact) {
    no_gravity();
    tp_body ground = add_ground(), ball = add_ball(3, 1.03f);
    weigh(ball, 2);
    launch(ball, 0, -6);
    assert_int_equal(run(5).begins, 0);
    assert_int_equal(run(1).begins, 1);
    tp_contact begin = events().contact_begins[0];
    assert_vector(begin.normal, 0, begin.a.body.bits == ground.bits ? 1 : -1, 1e-6);
    assert_vector(begin.point, 3, 0, 0.02);
    assert_near(begin.approach_speed, 6, 1e-3);
    assert_near(begin.impulse, 12, 0.05);
}

TEST(being_near_is_not_touching_and_a_contact_ends_past_the_slop) {
    no_gravity();
    add_ground();
    tp_body crate = add_crate(0, 0.503f);
    assert_int_equal(run(3).begins, 0);
    teleport(crate, 0, 0.5f, 0);
    assert_int_equal(run(1).begins, 1);
    launch(crate, 0, 0.12f);
    assert_int_equal(run(2).ends, 0);
    assert_int_equal(run(1).ends, 1);
}

TEST(only_pairs_with_a_dynamic_body_report_contacts) {
    add_ground();
    launch(add(TP_KINEMATIC, tp_box(1, 1), 0, 1), 0, -3);
    assert_int_equal(run(30).begins, 0);
}

TEST(stay_events_are_opt_in_and_contacts_can_be_listed) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    assert_int_equal(run(10).stays, 0);
    EDIT_SHAPE(shape_of(crate), stay_events = true);
    assert_int_equal(run(10).stays, 10);
    tp_contact listed;
    OK(tp_body_list_contacts(world, crate, &listed, 1, &(uint32_t){0}));
    assert_same(listed.a.body, crate);
    assert_vector(listed.normal, 0, -1, 1e-5);
    assert_near(listed.impulse, G * DT, 0.002);
}

TEST(a_sensor_blocks_nothing_weighs_nothing_and_is_named_first) {
    tp_body ball = add_ball(0, 3);
    tp_shape sensor = add_sensor(TP_STATIC, TP_SENSOR_ON, 4);
    while (run(1).sensor_begins == 0) assert_true(position(ball).y >= 2.5f);
    assert_true(position(ball).y < 2.5f);
    assert_same(events().sensor_begins[0].sensor.shape, sensor);
    assert_int_equal(visitors_of(sensor), 1);
    while (run(1).sensor_ends == 0) assert_true(position(ball).y >= -2.5f);
    assert_near(state(ball).velocity.y, -G * DT * (float)info().steps, 1e-3);
    EDIT_SHAPE(add_shape(ball, tp_box(5, 5)), sensor = TP_SENSOR_ON);
    assert_near(state(ball).mass, PI / 4, 1e-5);
}

TEST(each_sensor_mode_sees_what_it_should) {
    no_gravity();
    tp_shape sensor = add_sensor(TP_STATIC, TP_SENSOR_ON, 20);
    add(TP_KINEMATIC, tp_circle(1), -6, 0);
    add(TP_STATIC, tp_circle(1), -3, 0);
    EDIT_SHAPE(shape_of(add_ball(0, 0)), sensor = TP_SENSOR_ON);
    tp_shape aloof = shape_of(add_ball(3, 0)), hidden = shape_of(add_ball(6, 0));
    EDIT_SHAPE(aloof, filter.mask = 0);
    EDIT_SHAPE(hidden, sensor_events = false);
    run(1);
    assert_int_equal(visitors_of(sensor), 1);
    EDIT_SHAPE(sensor, sensor = TP_SENSOR_ALL);
    run(1);
    assert_int_equal(visitors_of(sensor), 4);
}

TEST(a_fast_body_that_crosses_a_sensor_in_one_step_is_reported) {
    no_gravity();
    add_sensor(TP_STATIC, TP_SENSOR_ON, 0.1f);
    launch(add_ball(-4, 0), 600, 0);
    tally seen = run(2);
    assert_true(seen.sensor_begins == 1 && seen.sensor_ends == 1);
}

static tp_body crate;
static tp_shape lid;

static void rest_in_a_sensor(bool asleep) {
    OK(tp_world_clear(world));
    add_ground();
    add_sensor(TP_STATIC, TP_SENSOR_ON, 4);
    crate = add_crate(0, 0.5f);
    lid = shape_of(crate);
    EDIT_SHAPE(lid, tag = 77);
    tally seen = run(asleep ? 60 : 5);
    assert_true(seen.begins == 1 && seen.sensor_begins == 1 && state(crate).asleep == asleep);
}

static void assert_ends_once(uint32_t count) {
    tally seen = run(1);
    assert_true(seen.ends == count && seen.sensor_ends == count && seen.begins + seen.sensor_begins == 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_same(events().sensor_ends[i].visitor.shape, lid);
        assert_int_equal(events().contact_ends[i].a.shape_tag + events().contact_ends[i].b.shape_tag, 77);
    }
    seen = run(2);
    assert_int_equal(seen.ends + seen.sensor_ends, 0);
}

#define ENDS(edit, count)                                                                                              \
    for (int asleep = 0; asleep < 2; asleep++) {                                                                       \
        rest_in_a_sensor(asleep);                                                                                      \
        edit;                                                                                                          \
        assert_ends_once(count);                                                                                       \
    }

TEST(every_way_of_parting_gives_one_end_with_the_old_handles_and_tags) {
    ENDS(OK(tp_body_destroy(world, crate)), 1);
    ENDS(OK(tp_shape_destroy(world, lid)), 1);
    ENDS(OK(tp_body_set_enabled(world, crate, false)), 1);
    ENDS(teleport(crate, 50, 50, 0), 1);
    ENDS(EDIT_SHAPE(lid, filter.mask = 0), 1);
    ENDS(EDIT_SHAPE(lid, sensor = TP_SENSOR_ON), 1);
    ENDS(EDIT_SHAPE(lid, offset = V(0, 50)), 1);
    ENDS(OK(tp_body_set_type(world, crate, TP_STATIC, 0)), 1);
}

TEST(an_edit_that_changes_no_verdict_reports_nothing) {
    ENDS(OK(tp_shape_set_geometry(world, lid, add_geometry(tp_box(1, 1)), 0)), 0);
    ENDS(EDIT_SHAPE(lid, filter.layer = 3), 0);
    ENDS(teleport(crate, 0.3f, 0.5f, 0), 0);
}

TEST(moves_name_the_bodies_that_moved_with_their_poses) {
    add_ground();
    add(TP_KINEMATIC, tp_box(1, 1), 9, 9);
    tp_body ball = add_ball(0, 9);
    run(1);
    assert_int_equal(events().move_count, 1);
    assert_same(events().moves[0].body, ball);
    assert_near(events().moves[0].pose.position.y, position(ball).y, 0);
}

TEST(a_round_sensor_lets_go_of_what_leaves_it_in_any_direction) {
    no_gravity();
    for (int i = 0; i < 16; i++) {
        OK(tp_world_clear(world));
        EDIT_SHAPE(shape_of(add(TP_STATIC, tp_circle(2), 0, 0)), sensor = TP_SENSOR_ON);
        tp_body ball = add_ball(0, 0);
        launch(ball, 1.1f * cosf(PI / 8 * (float)i), 1.1f * sinf(PI / 8 * (float)i));
        for (int step = 0; step < 300 && run(1).sensor_ends == 0; step++) continue;
        assert_between(magnitude(position(ball)), 2.5, 2.5 + 1.1 * DT);
    }
}
