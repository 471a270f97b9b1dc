// Hit events, shapes that break, contacts by surface, and overrides of one contact.
#include "scene.h"

typedef struct hits {
    uint32_t count;
    tp_contact last;
} hits;

static hits run_for_hits(int steps) {
    hits seen = {0};
    for (int i = 0; i < steps; i++) {
        run(1);
        seen.count += events().contact_hit_count;
        if (events().contact_hit_count) seen.last = events().contact_hits[events().contact_hit_count - 1];
    }
    return seen;
}

static tp_body add_corner(void) {
    static const uint8_t cells[] = {0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1};
    tp_body level = add(TP_STATIC, tp_tiles(cells, 4, 3, 1), -3, -1);
    EDIT_SHAPE(shape_of(level), material.friction = 0);
    return level;
}

// A light pin gives the island the Newton solve.
static void check_one_hit(float speed, float gap, bool is_pinned) {
    renew_world(NULL);
    add_corner();
    tp_body crate = add_crate(-0.5f - gap, 0.5f);
    EDIT_SHAPE(shape_of(crate), hit_events = true);
    if (is_pinned) {
        tp_body pin = add_bare(TP_DYNAMIC, -0.5f - gap, 0.5f);
        weigh(pin, 0.01f);
        add_joint(joint_at(TP_JOINT_HINGE, crate, pin, -0.5f - gap, 0.5f));
        launch(pin, speed, 0);
    }
    launch(crate, speed, 0);
    hits seen = run_for_hits(80);
    assert_int_equal(seen.count, 1);
    assert_near(seen.last.approach_speed, speed, 0.02 * speed);
    assert_near(seen.last.impulse, speed, 0.05 * speed);
    assert_vector(seen.last.normal, -1, 0, 1e-3);
    assert_near(seen.last.point.x, 0, 0.05);
}

TEST(a_blow_is_reported_once_whenever_in_the_step_it_lands) {
    for (int i = 0; i < 120; i++) {
        check_one_hit(2 * powf(1.6f, (float)(i % 10)), 0.5f + 0.0137f * (float)i, false);
        check_one_hit(2 * powf(1.4f, (float)(i % 10)), 0.5f + 0.0137f * (float)i, true);
    }
}

TEST(hits_are_opt_in_and_need_no_new_contact) {
    add_ground();
    tp_body crate = add_crate(0, 2);
    assert_int_equal(run_for_hits(90).count, 0);
    EDIT_SHAPE(shape_of(crate), hit_events = true);
    launch(crate, 0, -0.9f);
    assert_int_equal(run_for_hits(10).count, 0);
    launch(crate, 0, -3);
    assert_int_equal(run_for_hits(1).count, 1);
    assert_int_equal(events().contact_begin_count, 0);
    EDIT_SETTINGS(hit_speed = 4);
    launch(crate, 0, -3);
    assert_int_equal(run_for_hits(10).count, 0);
}

typedef enum striker { PLAIN_BALL, PINNED_BALL, TWO_BALLS } striker;

// Of 10 kg in all.
static tp_body add_striker(striker kind, float speed) {
    tp_body body = add_bare(TP_DYNAMIC, 0, 0);
    add_shape_at(body, tp_circle(0.5f), 0, kind == TWO_BALLS ? 1 : 0);
    if (kind == TWO_BALLS) add_shape_at(body, tp_circle(0.5f), 0, -1);
    weigh(body, 10);
    launch(body, speed, 0);
    if (kind != PINNED_BALL) return body;
    tp_body pin = add_bare(TP_DYNAMIC, 0, 0);
    weigh(pin, 0.01f);
    launch(pin, speed, 0);
    add_joint(joint_at(TP_JOINT_HINGE, body, pin, 0, 0));
    return body;
}

static void check_pane(striker kind, float speed, float x) {
    renew_world(NULL);
    no_gravity();
    tp_shape glass = shape_of(add(TP_STATIC, tp_box(0.05f, 4), x, 0));
    EDIT_SHAPE(glass, material.break_impulse = 20);
    tp_body ball = add_striker(kind, speed);
    for (int step = 0; step < 90 && events().shape_break_count == 0; step++) run(1);
    assert_int_equal(tp_shape_is_alive(world, glass), speed < 2);
    if (speed < 2) return;
    assert_int_equal(events().shape_break_count, 1);
    tp_shape_break broken = events().shape_breaks[0];
    assert_same(broken.broken.shape, glass);
    assert_same(broken.by.body, ball);
    assert_vector(broken.normal, 1, 0, 1e-4);
    assert_near(broken.impulse, 20, 0.1);
    run(30);
    assert_near(state(ball).velocity.x, speed - 2, 0.05);
}

TEST(a_pane_passes_only_its_break_impulse_however_and_whenever_the_blow_comes) {
    for (striker kind = PLAIN_BALL; kind <= TWO_BALLS; kind++) {
        for (int i = 0; i < 40; i++) {
            float x = 1 + 0.0037f * (float)i;
            check_pane(kind, 1.85f, x);
            check_pane(kind, 2.15f, x);
            check_pane(kind, 2.2f * powf(1.12f, (float)i), x);
        }
    }
}

TEST(a_floor_and_a_wall_of_one_grid_are_two_contacts_with_their_points) {
    add_corner();
    EDIT_SETTINGS(gravity = V(6, -12));
    tp_body crate = add_crate(-0.5f, 0.5f);
    run(20);
    tp_contact contacts[4];
    tp_contact_point points[8];
    uint32_t count, point_count;
    OK(tp_body_list_contacts(world, crate, contacts, 4, &count));
    OK(tp_body_list_contact_points(world, crate, points, 8, &point_count));
    assert_int_equal(count, 2);
    assert_true(point_count >= 4);
    for (uint32_t i = 0; i < count; i++) {
        bool is_wall = contacts[i].normal.x > 0.5f;
        float sum = 0;
        for (uint32_t k = 0; k < point_count; k++) {
            if (points[k].contact != i) continue;
            sum += points[k].impulse;
            assert_near(is_wall ? points[k].point.x : points[k].point.y, 0, 0.005);
            assert_near(points[k].gap, 0, 0.005);
        }
        assert_near(contacts[i].impulse, (is_wall ? 6 : 12) * DT, 0.005);
        assert_near(sum, contacts[i].impulse, 1e-5);
    }
}

TEST(a_disabled_contact_lets_one_body_through_once) {
    tp_body shelf = add(TP_STATIC, tp_box(20, 0.2f), 0, -0.1f), crate = add_crate(0, 0.5f), other = add_crate(3, 0.5f);
    settle();
    OK(tp_contact_disable(world, shape_of(crate), shape_of(shelf)));
    assert_int_equal(run(1).ends, 1);
    run(20);
    assert_true(tp_contact_is_overridden(world, shape_of(shelf), shape_of(crate)));
    run(40);
    assert_true(position(crate).y < -3 && state(other).asleep);
    assert_false(tp_contact_is_overridden(world, shape_of(shelf), shape_of(crate)));
    launch(crate, 0, 20);
    run(20);
    assert_true(position(crate).y < -0.69f);
}

TEST(an_override_waits_for_the_first_meeting_at_any_speed) {
    for (int i = 0; i < 16; i++) {
        float speed = 3 * powf(1.5f, (float)i);
        renew_world(NULL);
        no_gravity();
        tp_body level = add_corner(), ball = add_ball(-2, 1);
        OK(tp_contact_disable(world, shape_of(level), shape_of(ball)));
        launch(ball, speed, 0);
        assert_int_equal(run(90).begins, 0);
        assert_false(tp_contact_is_overridden(world, shape_of(level), shape_of(ball)));
        teleport(ball, -2, 1, 0);
        OK(tp_contact_set_material(world, shape_of(level), shape_of(ball), &(tp_material){.restitution = 0.5f},
                                   TP_MATERIAL_RESTITUTION));
        run(60);
        assert_near(state(ball).velocity.x, -speed / 2, 0.01 * speed);
        assert_false(tp_contact_is_overridden(world, shape_of(level), shape_of(ball)));
    }
}

TEST(a_contact_takes_the_material_that_it_is_given_until_it_is_reset) {
    tp_shape floor = shape_of(add_ground());
    tp_body crate = add_crate(0, 0.5f);
    tp_shape_def ice = tp_shape_def_default();
    ice.material.friction = 0.1f;
    tp_command command = {TP_COMMAND_SET_CONTACT_MATERIAL, .shape = floor, .option = TP_MATERIAL_FRICTION,
                          .shape_def = &ice, .other = shape_of(crate)};
    OK(tp_batch_queue(world, &command, 1));
    launch(crate, 8, 0);
    run(60);
    assert_near(state(crate).velocity.x, 8 - 0.1 * G, 0.02);
    OK(tp_contact_reset(world, floor, shape_of(crate)));
    run(30);
    assert_near(state(crate).velocity.x, 8 - 0.1 * G - 0.3 * G, 0.05);
    OK(tp_contact_set_material(world, floor, shape_of(crate), &(tp_material){.surface_speed = 2},
                               TP_MATERIAL_SURFACE_SPEED));
    run(60);
    assert_near(state(crate).velocity.x, 2, 0.02);
    REFUSED(tp_contact_disable(world, floor, floor), "different bodies");
    REFUSED(tp_contact_set_material(world, floor, shape_of(crate), &ice.material, TP_MATERIAL_FRICTION_COMBINE),
            "fields");
}

TEST(a_character_walks_through_a_disabled_contact) {
    tp_body door = add(TP_STATIC, tp_box(0.2f, 4), 2, 0), hero = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
    OK(tp_contact_disable(world, shape_of(hero), shape_of(door)));
    OK(tp_body_move(world, hero, V(4, 0), NULL, NULL));
    assert_near(position(hero).x, 4, 1e-5);
}
