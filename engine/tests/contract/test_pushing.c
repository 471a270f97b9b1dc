// What passes between a character and other bodies through the step: pushes, weight, blows, shoves, riders and sensors.
#include "hero.h"

static float dt;

// The longest step is cut into slices.
static const float RATES[] = {60, 30, 144, 15};
#define FOR_EACH_RATE for (size_t rate = 0; rate < COUNT_OF(RATES) && (dt = 1 / RATES[rate], true); rate++)
#define FOR_RATES_AND_SHAPES FOR_EACH_RATE FOR_BOTH_SHAPES

static tp_move_result frame(float speed) {
    tp_move_result result = move(speed * dt, -dt);
    OK(tp_world_step(world, dt));
    return result;
}

static tp_move_result play(float seconds, float speed) {
    tp_move_result last = {0};
    for (long i = lroundf(seconds / dt); i > 0; i--) last = frame(speed);
    return last;
}

static void add_pusher(float x, float force) {
    add_hero(x, SKIN / 2);
    EDIT_BODY(hero, character.pushes = true);
    EDIT_BODY(hero, character.push_force = force);
    EDIT_SHAPE(shape_of(hero), material.friction = 0);
}

static tp_body add_slab(float left, float mass) {
    tp_body slab = add_block(TP_DYNAMIC, left, 0, left + 2, 1);
    weigh(slab, mass);
    return slab;
}

TEST(what_is_pushed_has_the_pushers_velocity_and_keeps_its_load) {
    const float masses[] = {0.1f, 10, 5000};
    for (size_t i = 0; i < COUNT_OF(masses); i++) FOR_RATES_AND_SHAPES {
            add_ground();
            tp_body slab = add_slab(1, masses[i]), load = add_block(TP_DYNAMIC, 2, 1, 2.8f, 1.2f);
            weigh(load, masses[i] / 4);
            add_pusher(0, 0);
            tp_move_result result = play(2, 2);
            assert_near(position(hero).x, 4, 0.02);
            assert_near(result.moved.x, 2 * dt, 1e-3);
            assert_near(state(hero).step_velocity.x, 2, 0.02);
            assert_near(state(slab).velocity.x, 2, 0.02);
            assert_near(position(load).x - position(slab).x, 0.4 - 2 * 2 / (2 * 0.6 * G),
                        0.02 + dt); // it slips by v^2 / 2 mu g
        }
}

TEST(push_force_accelerates_by_newtons_law_from_the_first_contact) {
    FOR_RATES_AND_SHAPES {
        add_ground();
        tp_body slab = add_slab(HALF_WIDTH, 50);
        add_pusher(0, 400);
        play(1, 6);
        assert_near(state(slab).velocity.x, 400 / 50.0 - 0.6 * G, 0.05);
        assert_near(position(slab).x - position(hero).x, 1 + HALF_WIDTH, SKIN);
    }
}

TEST(a_push_that_is_a_little_too_weak_moves_nothing_however_often_it_is_tried) {
    FOR_RATES_AND_SHAPES {
        add_ground();
        tp_body slab = add_slab(1, 50);
        add_pusher(0, 0.9f * 0.6f * 50 * G);
        for (int i = 0; i < 5; i++) play(0.4f, 20), play(0.2f, 0), play(0.2f, -1);
        assert_near(position(slab).x, 2, 0.002);
    }
}

TEST(two_bodies_share_one_push_force) {
    FOR_EACH_RATE {
        renew_world(NULL);
        no_gravity();
        tp_body low = add_crate(0.8f, 0.3f), high = add_crate(0.8f, 1.5f);
        EDIT_BODY(low, fixed_rotation = true);
        EDIT_BODY(high, fixed_rotation = true);
        round_feet = false;
        add_pusher(0, 4);
        EDIT_BODY(hero, character.floating = true);
        for (long i = lroundf(1 / dt); i > 0; i--) move(5 * dt, 0), OK(tp_world_step(world, dt));
        assert_near(state(low).velocity.x + state(high).velocity.x, 4, 0.05);
    }
}

TEST(a_crate_against_a_wall_stops_any_pusher_and_stays_put) {
    const float speeds[] = {0.1f, 3, 60};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) FOR_RATES_AND_SHAPES {
            add_ground();
            add_block(TP_STATIC, 1.4f, 0, 1.5f, 3);
            tp_body crate = add_crate(0.85f, 0.5f);
            add_pusher(0, 0);
            play(2, speeds[i]);
            assert_vector(position(crate), 0.9, 0.5, 0.005);
            assert_near(position(hero).x, 0.1, 0.005);
            assert_between(magnitude(state(crate).velocity), 0, 0.02);
        }
}

TEST(a_push_passes_through_a_character_to_the_crate_beyond_with_the_pushers_force) {
    for (int heavy = 0; heavy < 2; heavy++) FOR_RATES_AND_SHAPES {
            add_ground();
            tp_body slab = add_slab(1.5f, heavy ? 100 : 1), other = add_hero(1, SKIN / 2);
            move(0, -1);
            add_pusher(0, 400);
            play(2, 2);
            assert_near(position(slab).x, heavy ? 2.5 : 5.9, heavy ? 0.002 : 0.03);
            assert_near(position(slab).x - position(other).x, 1 + HALF_WIDTH, SKIN);
            assert_near(position(other).x - position(hero).x, 2 * HALF_WIDTH, SKIN);
        }
}

TEST(of_two_that_push_each_other_the_stronger_wins) {
    for (int lead = -1; lead <= 1; lead++) FOR_RATES_AND_SHAPES {
            add_ground();
            add_pusher(0.7f, 400);
            tp_body other = hero;
            add_pusher(0, 400 + 100 * (float)lead);
            move(0, -1); // which makes it a character
            for (long left = lroundf(1 / dt); left > 0; left--) {
                OK(tp_body_move(world, other, V(-2 * dt, -dt), NULL, NULL));
                frame(2);
            }
            assert_near(position(hero).x, 2 * lead, 0.15);
            assert_near(position(other).x - position(hero).x, 2 * HALF_WIDTH, SKIN);
        }
}

TEST(a_door_at_its_stop_and_a_taut_chain_hold_a_pusher_with_no_bound) {
    for (int links = 1; links < 9; links += 7) FOR_RATES_AND_SHAPES {
            add_ground();
            tp_body last = {0};
            tp_joint joints[9];
            float size = 1.6f / (float)links;
            for (int i = 0; i < links; i++) {
                tp_body link = add_block(TP_DYNAMIC, 1, 1.8f - size * (float)(i + 1), 1.1f, 1.8f - size * (float)i);
                joints[i] = add_joint(joint_at(TP_JOINT_HINGE, last, link, 1.05f, 1.8f - size * (float)i));
                last = link;
            }
            if (links == 1) add_block(TP_STATIC, 1.12f, 0, 2, 0.5f);
            if (links > 1) add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, last, 1.05f, 0.2f));
            add_pusher(0, 0);
            for (long left = lroundf(2 / dt); left > 0; left--) {
                frame(3);
                for (int i = 0; i < links; i++)
                    assert_between(distance(joint_state(joints[i]).anchor_a, joint_state(joints[i]).anchor_b), 0, 0.01);
            }
            assert_between(position(hero).x, 0.69, 0.85);
        }
}

TEST(a_pusher_with_no_bound_presses_a_stiff_spring_home) {
    FOR_RATES_AND_SHAPES {
        add_ground();
        tp_body plate = add_block(TP_DYNAMIC, 1, 0.4f, 1.2f, 1.4f);
        tp_joint_def slider = joint_at(TP_JOINT_SLIDER, (tp_body){0}, plate, 1.1f, 0.9f);
        slider.spring = (tp_spring){.stiffness = 2000, .damping = 10, .enabled = true};
        slider.limits = (tp_limits){0, 0.5f, true};
        add_joint(slider);
        add_pusher(0, 0);
        play(2, 2);
        assert_near(position(plate).x, 1.6, 0.01);
    }
}

TEST(a_weld_breaks_for_a_pusher_with_no_bound_and_holds_a_weak_one) {
    for (int weak = 0; weak < 2; weak++) FOR_RATES_AND_SHAPES {
            add_ground();
            tp_joint_def weld = joint_at(TP_JOINT_WELD, (tp_body){0}, add_block(TP_DYNAMIC, 1, 0.1f, 1.2f, 2), 1.1f, 1);
            weld.break_force = 3000;
            tp_joint joint = add_joint(weld);
            add_pusher(0, weak ? 1000 : 0);
            play(1, 2);
            assert_int_equal(tp_joint_is_alive(world, joint), weak);
        }
}

// A plank of 4 m, which turns against a spring of 4,000 N m a radian.
TEST(weight_bends_a_sprung_plank_by_its_moment_and_lets_it_sleep) {
    FOR_RATES_AND_SHAPES {
        tp_body plank = add_block(TP_DYNAMIC, -2, -0.1f, 2, 0);
        weigh(plank, 20);
        tp_joint_def hinge = joint_at(TP_JOINT_HINGE, (tp_body){0}, plank, 0, -0.05f);
        hinge.spring = (tp_spring){.stiffness = 4000, .damping = 500, .enabled = true};
        add_joint(hinge);
        add_hero(1.5f, 0);
        tp_move_result result = play(2, 0);
        assert_true(state(plank).asleep);
        assert_near(state(plank).angle, 0, 1e-4);
        EDIT_BODY(hero, character.weight = 400);
        result = play(3, 0);
        assert_true(result.ground.hit && !result.crushed && state(plank).asleep);
        assert_near(state(plank).angle, -400 * result.ground.point.x / 4000, 0.005);
    }
}

TEST(a_blow_is_shared_as_between_two_masses) {
    const float masses[] = {0.5f, 80, 1000}, speeds[] = {2, 10, 30};
    for (size_t i = 0; i < 9; i++) FOR_RATES_AND_SHAPES {
            EDIT_SHAPE(shape_of(add_ground()), material.friction = 0);
            float mass = masses[i % 3], speed = speeds[i / 3], kept = 0;
            tp_body car = add_slab(-3, mass);
            launch(car, speed, 0);
            add_hero(0, SKIN / 2);
            EDIT_BODY(hero, character.mass = 80);
            for (long left = lroundf(1 / dt); left > 0; left--) kept += frame(kept).gained_velocity.x;
            double common = mass * speed / (mass + 80);
            assert_near(kept, common, 0.1 * common);
            assert_near(state(car).velocity.x, common, 0.1 * common + 0.1);
            assert_between(position(hero).x - position(car).x, 1 + HALF_WIDTH - 0.01, INFINITY);
        }
}

TEST(with_no_mass_or_with_its_back_to_a_wall_it_stops_a_car) {
    for (int backed = 0; backed < 2; backed++) FOR_RATES_AND_SHAPES {
            add_ground();
            if (backed) add_block(TP_STATIC, HALF_WIDTH, 0, 2, 3);
            tp_body car = add_slab(-3, 1000);
            launch(car, 6, 0);
            add_hero(0, SKIN / 2);
            EDIT_BODY(hero, character.mass = backed ? 80 : 0);
            play(1, 0);
            assert_near(position(hero).x, 0, SKIN);
            assert_between(position(car).x, -1.5, -1.29);
        }
}

TEST(no_wall_passes_through_it_however_fast_or_thin) {
    const float speeds[] = {0.05f, 3, 40, 300};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) FOR_RATES_AND_SHAPES {
            add_block(TP_STATIC, -9, -1, 900, 0);
            tp_body wall = add(TP_KINEMATIC, tp_segment((tp_vec2[]){{0, 0}, {0, 3}}), -0.32f, 0);
            launch(wall, speeds[i], 0);
            add_hero(0, SKIN / 2);
            tp_move_result result = play(1, 0);
            assert_near(position(hero).x - position(wall).x, HALF_WIDTH, SKIN);
            assert_near(result.shoved.x, speeds[i] * dt, 1e-3);
            assert_true(result.ground.hit && !result.crushed);
        }
}

TEST(a_wall_drives_a_row_of_characters_and_a_crate_before_it) {
    FOR_RATES_AND_SHAPES {
        add_ground();
        tp_body wall = add_block(TP_KINEMATIC, -2, 0, -1, 3), crate = add_crate(3, 0.5f), other = add_hero(1, SKIN / 2);
        launch(wall, 3, 0);
        move(0, -1);
        add_hero(0, SKIN / 2);
        assert_false(play(2, 0).crushed);
        assert_near(position(hero).x, 5.3, 0.01);
        assert_near(position(other).x, 5.9, 0.01);
        assert_between(position(crate).x, 6.69, 7.5);
    }
}

TEST(a_crush_is_reported_when_it_begins_and_not_before) {
    for (int kind = 0; kind < 3; kind++) FOR_RATES_AND_SHAPES { // a wall, a press, and a lift under a roof
            if (kind < 2) add_ground();
            tp_body mover = kind == 0   ? add_block(TP_KINEMATIC, -3, 0, -0.8f, 3)
                            : kind == 1 ? add_block(TP_KINEMATIC, -2, 2.8f, 2, 5)
                                        : add_block(TP_KINEMATIC, -2, -3, 2, 0);
            if (kind == 0) add_block(TP_STATIC, 0.8f, 0, 2, 3);
            if (kind == 2) add_block(TP_STATIC, -2, 2.8f, 2, 5);
            launch(mover, kind == 0 ? 1.0f : 0.0f, kind == 0 ? 0.0f : kind == 1 ? -1.0f : 1.0f);
            add_hero(0, SKIN / 2);
            for (long i = lroundf(0.95f / dt); i > 0; i--) assert_false(frame(0).crushed || state(hero).crushed);
            play(0.15f, 0);
            assert_true(state(hero).crushed);
            launch(mover, 0, 0);
            assert_true(play(0.2f, 0).crushed);
            OK(tp_body_destroy(world, mover));
            assert_false(play(0.2f, 0).crushed);
        }
}

TEST(what_rides_on_it_is_carried_along_and_up_a_slope) {
    for (int dynamic = 0; dynamic < 2; dynamic++) FOR_EACH_RATE {
            renew_world(NULL);
            add_ground();
            add_hill(4, 10, 3);
            tp_body rider = add(dynamic ? TP_DYNAMIC : TP_KINEMATIC, tp_box(0.5f, 0.2f), 0, 1.102f);
            hero = add(TP_KINEMATIC, tp_box(2, 1), 0, 0.501f);
            for (long i = 0; i < lroundf(6 / dt); i++) {
                if (!dynamic) OK(tp_body_move(world, rider, V(0, -dt), NULL, NULL));
                frame(fminf((float)i * dt, 1.5f));
            }
            assert_near(position(hero).x, 7.875, 0.1);
            assert_vector(position(rider), position(hero).x, position(hero).y + 0.6, 0.05);
        }
}

TEST(a_move_is_motion_for_events_blends_and_the_steps_velocity) {
    FOR_EACH_RATE {
        renew_world(NULL);
        tp_body raft = add_block(TP_KINEMATIC, -9, -1, 9, 0);
        add_hero(0, SKIN / 2);
        OK(tp_bulk_set_order(world, &hero, 1));
        for (int i = 1; i <= 3; i++) {
            OK(tp_body_move_to(world, raft, V(0, 2 * dt * (float)i - 0.5f), 0));
            tp_move_result result = frame(3);
            if (i > 1) assert_vector(result.ground_velocity, 0, 2, 1e-3);
        }
        float half[4];
        OK(tp_bulk_read_blended_poses(world, 0.5f, half, 4));
        assert_near(half[0], 2.5 * 3 * dt, 1e-5);
        assert_vector(state(hero).step_velocity, 3, 2, 1e-3);
        assert_vector(state(raft).step_velocity, 0, 2, 1e-3);
        assert_vector(state(raft).velocity, 0, 0, 0);
        frame(3);
        assert_true(events().move_count == 1 && events().moves[0].body.bits == hero.bits);
        frame(0);
        assert_int_equal(events().move_count, 0);
    }
}

static void add_trigger(float x, float y) {
    EDIT_SHAPE(shape_of(add(TP_STATIC, tp_box(0.01f, 0.01f), x, y)), sensor = TP_SENSOR_ON);
}

TEST(sensors_see_the_path_that_it_took_and_not_the_straight_line) {
    FOR_BOTH_SHAPES {
        add_ground();
        add_trigger(10, 0.5f);
        add_trigger(10, 3.4f);
        add_trigger(-10, 0.5f);
        add_hero(0, 5);
        move(20, -100);
        tally seen = run(1);
        assert_true(seen.sensor_begins == 1 && seen.sensor_ends == 1);
        move(-30, 0); // it ends in one, and leaves that again before the step
        OK(tp_body_move_and_collide(world, hero, V(30, 0), NULL, NULL));
        seen = run(3);
        assert_true(seen.sensor_begins == 2 && seen.sensor_ends == 2);
    }
}

TEST(a_push_that_gets_nowhere_sets_off_no_sensor_beyond) {
    add_ground();
    add_slab(HALF_WIDTH, 1000);
    add_trigger(1, 1.5f);
    add_pusher(0, 100);
    move(2, 0);
    assert_int_equal(run(2).sensor_begins, 0);
}

TEST(a_push_goes_on_after_a_snapshot_or_a_save) {
    add_ground();
    add_slab(1, 10);
    add_trigger(0.33f, 1);
    add_pusher(-0.5f, 500);
    move(1.3f, -0.1f);
    size_t size = 0;
    static char bytes[1 << 16];
    OK(tp_world_save(world, bytes, sizeof bytes, &size));
    assert_int_equal(run(5).sensor_begins, 1);
    uint64_t expected = world_hash();
    renew_world(NULL);
    OK(tp_world_load(world, bytes, size));
    assert_int_equal(run(5).sensor_begins, 1);
    assert_int_equal(world_hash(), expected);
}
