// The character move: rule 8.4, and rules 2.4, 7.3 and 7.4 as they apply to it. Most run for a box and for a capsule.
#include "hero.h"

#include <stdlib.h>

TEST(a_move_reports_its_ground_wall_and_ceiling) {
    FOR_BOTH_SHAPES {
        tp_body floor = add_ground(), wall = add_block(TP_STATIC, 2, 0, 3, 9), roof = add_block(TP_STATIC, -9, 4, 2, 5);
        add_hero(0, 1);
        tp_move_result result = move(5, -5);
        assert_same(result.ground.target.body, floor);
        assert_same(result.wall.target.body, wall);
        assert_true(!result.ceiling.hit && result.contact_count == 2);
        assert_vector(result.moved, 1.7 - SKIN / 2, -1 + SKIN / 2, SKIN / 2);
        assert_vector(result.wall.normal, -1, 0, 1e-6);
        assert_near(result.ground.point.y, 0, 1e-4);
        result = move(-3, 9);
        assert_same(result.ceiling.target.body, roof);
        assert_true(!result.ground.hit && !result.wall.hit && !state(hero).grounded);
        assert_near(result.moved.x, -3, 1e-5);
    }
}

TEST(a_character_stays_an_ordinary_body) {
    tp_body trigger = add_block(TP_STATIC, 4, 0, 6, 2);
    EDIT_SHAPE(shape_of(trigger), sensor = TP_SENSOR_ON);
    add_hero(0, 0);
    assert_int_equal(move(5, 0).contact_count, 0);
    tp_hit hit;
    OK(tp_world_cast_ray(world, &(tp_ray){{0, 1}, {1, 0}, 9}, NULL, &hit));
    assert_same(hit.target.body, hero);
    assert_int_equal(run(1).sensor_begins, 1);
}

TEST(a_filter_lets_it_through) {
    tp_query_filter filter = tp_query_filter_default();
    filter.ignore = add_block(TP_STATIC, 2, 0, 3, 9);
    filter.mask = 1;
    add_block(TP_STATIC, 7, 0, 8, 9);
    tp_shape glass = shape_of(add_block(TP_STATIC, 4, 0, 5, 9));
    EDIT_SHAPE(glass, filter.layer = 2);
    OK(tp_body_move(world, add_hero(0, 0), V(20, 0), &filter, NULL));
    assert_near(position(hero).x, 6.7, SKIN);
}

static void add_seamed_floor(int kind, float x) {
    enum { CELLS = 40 };
    tp_vec2 points[2 * CELLS];
    uint8_t cells[CELLS];
    for (int i = 0; i < CELLS; i++) {
        cells[i] = i % 2 ? TP_CELL_SOLID : TP_CELL_ONE_WAY;
        points[2 * i] = V((float)i / 2 - 2, 0);
        points[2 * i + 1] = V((float)i / 2 - (kind == 1 ? 1.5f : 1.75f), 0);
        if (kind == 0) add(TP_STATIC, tp_box(0.5f, 0.5f), x + (float)i / 2 - 1.95f, -0.25f);
    }
    tp_geometry_def line = (kind == 1 ? tp_edges : tp_chain)(points, 2 * CELLS);
    line.one_sided = kind == 3;
    if (kind == 4) add(TP_STATIC, tp_tiles(cells, CELLS, 1, 0.5f), x - 2, -0.5f);
    if (kind > 0 && kind < 4) add(TP_STATIC, line, x, 0);
}

TEST(no_seam_slows_or_lifts_it) {
    for (int trial = 0; trial < 20; trial++) FOR_BOTH_SHAPES {
            float start = trial / 5 % 2 ? 2000 : 0;
            add_seamed_floor(trial % 5, start);
            add_hero(start, trial < 10 ? 0 : 0.125f);
            move(0.125f, -0.125f);
            float height = feet();
            for (int i = 0; i < 100; i++) {
                tp_move_result result = move(0.125f, -0.125f);
                assert_near(result.moved.x, 0.125, 3e-4);
                assert_near(feet(), height, 1e-5);
                assert_true(result.ground.hit && !result.wall.hit);
            }
        }
}

TEST(it_fits_a_shaft_of_exactly_its_own_width) {
    FOR_BOTH_SHAPES {
        for (int i = 0; i < 20; i++) add(TP_STATIC, tp_box(1, 1), i % 2 ? 0.8f : -0.8f, -0.5f - (float)(i >> 1));
        add_hero(0, 0.5f);
        walk(50, 0, -0.1f);
        walk(50, 0.05f, -0.1f);
        assert_vector(position(hero), 0, -9.5 + HALF_HEIGHT, 1e-4);
    }
}

TEST(it_enters_an_opening_of_its_own_size_after_resting_against_one_side_of_it) {
    for (int way = -1; way <= 1; way += 2) FOR_BOTH_SHAPES {
            float side = (float)way;
            add(TP_STATIC, tp_box(10, 1), -2.6f * side, -0.5f);
            add(TP_STATIC, tp_box(2, 1), 0, 2 * HALF_HEIGHT + 0.5f);
            add(TP_STATIC, tp_box(1, 20), 3.5f * side, 0);
            add_hero(-3 * side, 0.5f);
            walk(150, 0.05f * side, -0.05f); // through the corridor, to the wall, and down the shaft at its foot
            walk(20, 0.05f * side, -0.05f);
            assert_near(position(hero).x, 2.7 * side, SKIN);
            assert_between(feet(), -9, -2);
        }
}

TEST(an_opening_that_is_a_millimetre_too_low_stops_it) {
    FOR_BOTH_SHAPES {
        add_ground();
        add_block(TP_STATIC, 2, 2 * HALF_HEIGHT - 0.001f, 4, 3);
        add_hero(0, 0.5f);
        walk(100, 0.05f, -0.05f);
        assert_between(position(hero).x, 1.69, 2);
    }
}

TEST(it_keeps_its_pace_over_rolling_ground_of_short_edges) {
    enum { POINTS = 402 };
    const float edges[] = {0.1f, 0.25f, 1};
    for (size_t trial = 0; trial < 8 * COUNT_OF(edges); trial++) FOR_BOTH_SHAPES {
            tp_vec2 points[POINTS];
            float edge = edges[trial / 8], height = trial & 1 ? 0.5f : 0.02f;
            for (int i = 0; i < POINTS - 2; i++) points[i] = V(edge * (float)i - 2, height * sinf(edge * (float)i));
            points[POINTS - 2] = V(points[POINTS - 3].x, -5);
            points[POINTS - 1] = V(-2, -5);
            add(TP_STATIC, (trial & 2 ? tp_outline : tp_chain)(points, POINTS), 0, 0);
            add_hero(0, 0.6f);
            EDIT_BODY(hero, character.snap = trial & 4 ? 0.2f : 0);
            move(0, -2);
            walk(600, 0.05f, -0.05f);
            assert_near(position(hero).x, 30, 0.01);
        }
}

TEST(a_floating_character_has_only_walls_and_slides_alike_on_all_sides) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        renew_world(NULL);
        tp_rotation facing = tp_rotation_from_angle((float)degrees * PI / 180);
        teleport(add(TP_STATIC, tp_box(1, 20), 0, 0), 1.001f * facing.cos, 1.001f * facing.sin,
                 (float)degrees * PI / 180);
        hero = add(TP_KINEMATIC, tp_circle(0.5f), 0, 0);
        EDIT_BODY(hero, character.floating = true);
        EDIT_BODY(hero, character.step_height = 0.3f);
        tp_move_result result = move(4 * facing.cos - 3 * facing.sin, 4 * facing.sin + 3 * facing.cos);
        assert_true(result.wall.hit && !result.ground.hit && !result.ceiling.hit);
        assert_vector(result.moved, -3 * facing.sin, 3 * facing.cos, 1e-4);
    }
}

TEST(it_keeps_its_pace_up_a_slope_to_the_limit_and_stops_at_a_steeper_one) {
    for (int degrees = 15; degrees < 90; degrees += 15) FOR_BOTH_SHAPES {
            add_ground();
            add_hill(2, (float)degrees, 2);
            add_hero(0, 0);
            assert_int_equal(walk(240, 0.05f, -0.003f), 240);
            assert_stands_at(degrees <= 45 ? 2 : 0);
            assert_between(position(hero).x, degrees <= 45 ? 11.99 : 1.69, degrees <= 45 ? 12.001 : 2);
        }
}

TEST(it_stands_still_on_a_walkable_slope_and_slides_down_a_steep_one) {
    FOR_BOTH_SHAPES {
        add_ground();
        add_hill(0, 40, 9);
        add_hero(4, 6);
        move(0, -9);
        tp_vec2 landed = position(hero);
        assert_int_equal(walk(100, 0, -0.3f), 100);
        assert_vector(position(hero), 4, landed.y, 0);
        EDIT_BODY(hero, character.max_slope = 0.5f);
        assert_int_equal(walk(5, 0.05f, -0.3f), 0);
        walk(60, 0.05f, -0.3f);
        assert_stands_at(0);
    }
}

TEST(snap_follows_the_ground_down_but_not_off_a_cliff_or_in_a_jump) {
    FOR_BOTH_SHAPES {
        for (int i = 0; i < 8; i++) add_block(TP_STATIC, -2, -9, (float)i, -0.2f * (float)i);
        add_hero(-1, 0);
        EDIT_BODY(hero, character.snap = 0.25f);
        assert_int_equal(walk(150, 0.05f, -0.001f), 150);
        assert_stands_at(-1.4);
        assert_int_equal(walk(1, 0, 0.01f) + walk(3, 0, -0.001f), 0);
        assert_int_equal(walk(1, 0, -0.1f), 1);
        walk(30, 0.05f, -0.001f);
        assert_false(state(hero).grounded);
        assert_between(feet(), -1.7, -1.4);
    }
}

TEST(it_climbs_stairs_at_any_pace) {
    const float paces[] = {0.005f, 0.05f, 0.4f, 6};
    for (size_t pace = 0; pace < 2 * COUNT_OF(paces); pace++) FOR_BOTH_SHAPES {
            add_ground();
            for (int i = 0; i < 6; i++) {
                tp_body stair =
                    add_block(TP_STATIC, 1 + 0.4f * (float)i, -1, 20, 0.25f * (float)(i + 1) - (pace % 2 ? 0.05f : 0));
                if (pace % 2) { // with a rounded nose
                    tp_geometry_def box;
                    OK(tp_shape_get_geometry(world, shape_of(stair), &box));
                    OK(tp_shape_set_geometry(world, shape_of(stair), add_geometry(rounded(box, 0.05f)), 0));
                }
            }
            add_hero(0, 0);
            EDIT_BODY(hero, character.step_height = 0.3f);
            int steps = (int)lroundf(6 / paces[pace / 2]);
            assert_int_equal(walk(steps, paces[pace / 2], -0.02f), steps);
            assert_stands_at(1.5);
            assert_between(position(hero).x, 5.8, 6.01);
        }
}

TEST(a_fast_ball_climbs_stairs_whose_treads_are_narrower_than_it) {
    add_ground();
    for (int i = 0; i < 6; i++) add_block(TP_STATIC, 2 + 0.35f * (float)i, -1, 40, 0.28f * (float)(i + 1));
    hero = add(TP_KINEMATIC, tp_circle(0.5f), 0, 0.5f);
    EDIT_BODY(hero, character.step_height = 0.3f);
    walk(30, 25 * DT, -0.02f);
    assert_near(position(hero).x, 12.5, 0.01);
    assert_near(position(hero).y, 6 * 0.28 + 0.5, 2 * SKIN);
}

TEST(a_step_up_takes_no_tall_ledge_no_steep_slope_and_no_low_doorway) {
    for (int obstacle = 0; obstacle < 3; obstacle++) FOR_BOTH_SHAPES {
            add_ground();
            if (obstacle == 0) add_block(TP_STATIC, 2, 0, 9, 0.32f);
            if (obstacle == 1) add_hill(2, 55, 3);
            if (obstacle == 2) add_block(TP_STATIC, 2, 0, 9, 0.29f), add_block(TP_STATIC, 0, 1.801f, 9, 3);
            add_hero(0, 0);
            EDIT_BODY(hero, character.step_height = 0.3f);
            for (int i = 0; i < 60; i++) {
                move(i < 50 ? 0.05f : 1, -0.02f);
                assert_stands_at(0);
            }
            assert_between(position(hero).x, 1.69, 2);
        }
}

TEST(it_is_still_in_a_wedge_and_can_leave_it) {
    const tp_vec2 wedges[][3] = {
        {{-1, 9}, {0, -4}, {1.5f, 9}}, {{-9, 0}, {9, 0}, {-9, 5}}, {{-9, -1}, {9, 1}, {-9, 4}}};
    for (size_t i = 0; i < COUNT_OF(wedges); i++) FOR_BOTH_SHAPES {
            add(TP_STATIC, tp_chain(wedges[i], 3), 0, 0);
            add_hero(i == 0 ? 0 : -6, i == 0 ? 7 : 0.5f);
            walk(300, 0.05f, -0.1f);
            tp_vec2 wedged = position(hero);
            for (int again = 0; again < 20; again++) assert_vector(move(0.05f, -0.1f).moved, 0, 0, 0);
            move(i == 0 ? 0 : -1, i == 0 ? 1 : 0);
            assert_between(distance(position(hero), wedged), 0.99, 1.1);
        }
}

TEST(a_shape_that_it_starts_in_does_not_trap_it) {
    static const uint8_t rock[] = {0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0};
    for (int way = 0; way < 8; way++) FOR_BOTH_SHAPES {
            if (way < 4) add_block(TP_STATIC, -2, -2, 2, 3);
            if (way >= 4) add(TP_STATIC, tp_tiles(rock, 5, 5, 1), -2.5f, -2);
            add_hero(0, -0.4f);
            tp_rotation heading = tp_rotation_from_angle((float)way * PI / 2);
            walk(60, heading.cos / 10, heading.sin / 10);
            assert_vector(position(hero), 6 * heading.cos, 0.5 + 6 * heading.sin, 0.01);
        }
}

TEST(spawned_in_the_floor_it_comes_up_and_does_not_fall_through) {
    FOR_BOTH_SHAPES {
        add_seamed_floor(0, 0);
        add_hero(0.02f, -0.1f);
        walk(10, 0.05f, -0.1f);
        assert_stands_at(0);
        assert_near(position(hero).x, 0.52, 0.01);
    }
}

TEST(a_moving_wall_pushes_it_but_not_through_another) {
    FOR_BOTH_SHAPES {
        add_ground();
        add(TP_STATIC, tp_segment((tp_vec2[]){{0, 0}, {0, 5}}), 2, 0);
        launch(add_block(TP_KINEMATIC, -2, 0, -0.5f, 3), 2, 0);
        add_hero(0, 0);
        walk(30, 0, -0.02f);
        assert_near(position(hero).x, 0.8, 2 * SKIN);
        walk(120, 0, -0.02f);
        assert_between(position(hero).x, -0.5, 1.7);
    }
}

TEST(it_rides_a_platform_without_lag) {
    for (int one_way = 0; one_way < 2; one_way++) FOR_BOTH_SHAPES {
            tp_body raft = one_way ? add_ledge(TP_KINEMATIC, -2, 2, 0) : add_block(TP_KINEMATIC, -2, -0.05f, 2, 0);
            add_hero(1, 0);
            for (int i = 1; i < 120; i++) {
                if (i % 3) assert_near(magnitude(move(0, -0.02f).moved), 0, SKIN);
                if (i < 60) OK(tp_body_move_to(world, raft, V(2 * sinf((float)i / 9), 3 * sinf((float)i / 7)), 0));
                if (i == 60) launch(raft, -4, 6);
                run(1);
                assert_near(position(hero).x - position(raft).x, 1, 1e-4);
                assert_stands_at(position(raft).y + 0.025);
            }
            assert_vector(state(hero).velocity, 0, 0, 0);
        }
}

TEST(it_keeps_its_place_on_a_platform_that_tilts) {
    FOR_BOTH_SHAPES {
        tp_body seesaw = add_ledge(TP_KINEMATIC, -4, 4, 0.025f);
        add_hero(3, 0.025f);
        OK(tp_body_set_spin(world, seesaw, 0.5f));
        assert_int_equal(walk(60, 0, -0.02f), 60);
        OK(tp_body_set_spin(world, seesaw, -0.5f));
        assert_int_equal(walk(120, 0, -0.02f), 120);
        assert_near(position(hero).x, 3 * cos(0.5), 0.2);
        assert_near(state(hero).angle, 0, 0);
    }
}

TEST(a_ride_ends_at_a_wall_and_with_a_teleport) {
    FOR_BOTH_SHAPES {
        tp_body raft = add_block(TP_KINEMATIC, -20, -1, 2, 0);
        add_block(TP_STATIC, 1, 0.1f, 1.1f, 3);
        launch(raft, 30, 0);
        add_hero(0, 0);
        walk(10, 0, -0.02f);
        assert_between(position(hero).x, 0.7 - SKIN, 0.7);
        teleport(hero, -3, 5, 0);
        run(1);
        assert_vector(position(hero), -3, 5, 0);
    }
}

TEST(it_rides_a_belt_and_a_dynamic_body) {
    tp_shape belt = shape_of(add_ground());
    EDIT_SHAPE(belt, material.surface_speed = 3);
    add_hero(0, 0);
    walk(60, 0, -0.02f);
    assert_near(position(hero).x, 3, 1e-3);
    tp_body sledge = add_block(TP_DYNAMIC, 10, 0, 14, 0.5f);
    add_hero(12, 0.51f);
    walk(90, 0, -0.02f);
    assert_near(state(sledge).velocity.x, 3, 0.01);
    assert_near(position(hero).x, position(sledge).x, 0.01);
}

TEST(a_one_way_ledge_is_passed_from_below_from_the_side_and_from_inside) {
    FOR_BOTH_SHAPES {
        for (int i = 0; i < 8; i++) add_ledge(TP_STATIC, (float)i, (float)i + 1, 1);
        add_hero(-1, 0.97f);
        assert_int_equal(walk(1, 0.5f, 0), 0);
        teleport(hero, 0.5f, 0.97f + HALF_HEIGHT, 0);
        assert_int_equal(walk(60, 0.1f, -0.001f), 0);
        assert_vector(position(hero), 6.5, 0.91 + HALF_HEIGHT, 1e-4);
        assert_int_equal(move(0, -5).contact_count + move(0, 6).contact_count, 0);
        move(0, -5);
        assert_stands_at(1);
    }
}

TEST(a_rising_one_way_lift_catches_it) {
    FOR_BOTH_SHAPES {
        tp_body lift = add_ledge(TP_KINEMATIC, -2, 2, 0);
        launch(lift, 0, 9);
        add_hero(0, 1);
        walk(30, 0, -0.01f);
        assert_stands_at(position(lift).y + 0.025);
    }
}

TEST(drop_through_passes_what_it_stands_on_and_no_more) {
    FOR_BOTH_SHAPES {
        add_ground();
        add_ledge(TP_STATIC, -2, 0, 1);
        add_ledge(TP_STATIC, 0, 2, 1);
        add_ledge(TP_STATIC, -2, 2, 0.95f);
        add_hero(0, 2);
        OK(tp_body_drop_through(world, hero)); // in the air, so it does nothing
        const float landings[] = {1, 0.95f, 0, 0};
        for (size_t i = 0; i < COUNT_OF(landings); i++) {
            walk(30, 0, -0.1f);
            assert_stands_at(landings[i]);
            OK(tp_body_drop_through(world, hero));
        }
        move(0, 3);
        move(0, -3);
        assert_stands_at(1);
    }
}

TEST(drop_through_works_on_a_lift_going_either_way) {
    for (int speed = -2; speed <= 2; speed += 4) FOR_BOTH_SHAPES {
            tp_body lift = add_ledge(TP_KINEMATIC, -2, 2, 0);
            launch(lift, 0, (float)speed);
            add_hero(0, 0);
            assert_int_equal(walk(5, 0, -0.02f), 5);
            OK(tp_body_drop_through(world, hero));
            for (int i = 1; i < 60; i++) assert_int_equal(walk(1, 0, -G * DT * DT * (float)i), 0);
        }
}

TEST(a_pusher_shoves_a_row_of_crates_until_a_wall_stops_them) {
    FOR_BOTH_SHAPES {
        add_seamed_floor(0, 0);
        add_block(TP_STATIC, 10, 0, 11, 3);
        tp_body first = add_crate(2, 0.5f), ball = add_ball(4, 0.5f), last = add_crate(6, 0.5f);
        settle();
        add_hero(0, 0);
        EDIT_BODY(hero, character.pushes = true);
        walk(30, 0.2f, -0.02f);
        assert_near(position(hero).x, 6, 0.02);
        assert_vector(position(first), position(hero).x + 0.8, 0.5, 0.01);
        assert_vector(position(ball), position(hero).x + 1.8, 0.5, 0.02);
        walk(30, 0.2f, -0.02f);
        assert_near(position(last).x, 9.5, 0.01);
        assert_near(position(hero).x, 6.7, 0.02);
    }
}

TEST(a_pusher_stands_on_crates_shoves_characters_and_is_stopped_by_doors) {
    add_ground();
    add_crate(0, 0.5f);
    add_block(TP_KINEMATIC, 6, 0, 7, 3);
    tp_body other = add_hero(3, 0);
    move(0, -1);
    add_hero(0, 2);
    EDIT_BODY(hero, character.pushes = true);
    walk(30, 0, -0.1f);
    assert_near(feet(), 1, 0.01);
    walk(100, 0.1f, -0.1f);
    assert_near(position(other).x, 5.7, 2 * SKIN);
    assert_near(position(hero).x, 5.1, 3 * SKIN);
}

TEST(up_and_the_scale_of_the_world_are_respected) {
    tp_world_def def = tp_world_def_default();
    def.settings = tp_settings_default(100);
    def.settings.gravity = V(0, 981);
    renew_world(&def);
    add_block(TP_STATIC, -500, 0, 900, 100);
    add_block(TP_STATIC, 200, -25, 900, 0);
    hero = add(TP_KINEMATIC, tp_capsule(60, 180), 0, -100);
    EDIT_BODY(hero, character.step_height = 30);
    assert_int_equal(walk(100, 5, 20), 100);
    assert_vector(position(hero), 500, -115.1, 0.11);
}

TEST(a_ride_goes_on_after_a_save_is_loaded) {
    launch(add_block(TP_KINEMATIC, -2, -1, 2, 0), 3, 1);
    add_hero(0, 0);
    move(0, -0.02f);
    size_t size = 0;
    OK(tp_world_save(world, NULL, 0, &size));
    void *bytes = malloc(size);
    OK(tp_world_save(world, bytes, size, &size));
    run(10);
    uint64_t expected = world_hash();
    renew_world(NULL);
    OK(tp_world_load(world, bytes, size));
    free(bytes);
    run(10);
    assert_int_equal(world_hash(), expected);
    assert_near(position(hero).x, 0.5, 1e-4);
}

TEST(a_bad_move_is_refused_and_changes_nothing) {
    tp_body crate = add_crate(5, 0);
    add_hero(0, 0);
    uint64_t before = world_hash();
    assert_status(tp_body_move(world, crate, V(1, 0), NULL, NULL), TP_ERROR_INVALID);
    assert_contains(tp_last_error(), "kinematic");
    assert_status(tp_body_move(world, hero, V(NAN, 0), NULL, NULL), TP_ERROR_INVALID);
    assert_contains(tp_last_error(), "motion");
    assert_status(tp_body_move_and_collide(world, (tp_body){0}, V(1, 0), NULL, NULL), TP_ERROR_STALE);
    assert_int_equal(world_hash(), before);
}
