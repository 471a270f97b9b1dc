// Random characters make random moves in cluttered rooms whose walls have no thickness.
#include "oracle.h"

enum { CLUTTER = 24, ROOM_POINTS = 9, MOVES = 60, PRESSES = 150 };
static const float ROOM = 8;
static const double GIVE = 5e-4;

static outline obstacles[CLUTTER + ROOM_POINTS], room, own;
static tp_body hero;

static double least_gap(void) {
    outline placed = outline_placed(own, state(hero).pose);
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) least = fmin(least, outline_gap(&placed, &obstacles[i]));
    return least;
}

static void build_room(tp_vec2 center) {
    tp_vec2 points[ROOM_POINTS];
    for (int i = 0; i < ROOM_POINTS; i++) {
        tp_rotation at = tp_rotation_from_angle(2 * PI * ((float)i + oracle_between(0, 0.8f)) / ROOM_POINTS);
        points[i] = V(ROOM * at.cos, ROOM * at.sin);
    }
    tp_geometry_def walls = tp_chain(points, ROOM_POINTS);
    walls.loop = true;
    walls.one_sided = oracle_chance(0.5f);
    tp_pose pose = state(add(TP_STATIC, walls, center.x, center.y)).pose;
    room = outline_placed(outline_of_points(points, ROOM_POINTS, 0), pose);
    for (int i = 0; i < ROOM_POINTS; i++)
        obstacles[CLUTTER + i] =
            outline_placed(outline_of_points((tp_vec2[]){points[i], points[(i + 1) % ROOM_POINTS]}, 2, 0), pose);
    for (int i = 0; i < CLUTTER; i++) {
        sample drawn;
        oracle_sample(&drawn, 2.5f);
        tp_vec2 way = oracle_direction();
        float out = oracle_between(3, ROOM);
        tp_body body = add(TP_STATIC, drawn.geometry, 0, 0);
        teleport(body, center.x + way.x * out, center.y + way.y * out,
                 oracle_chance(0.4f) ? 0 : oracle_between(-PI, PI));
        obstacles[i] = outline_placed(drawn.outline, state(body).pose);
    }
}

static void begin_round(uint64_t seed) {
    oracle_seed(seed);
    renew_world(NULL);
    tp_vec2 center = oracle_chance(0.3f) ? V(200, -100) : V(0, 0);
    build_room(center);
    sample drawn;
    oracle_sample(&drawn, 1.5f);
    own = drawn.outline;
    hero = add(TP_KINEMATIC, drawn.geometry, center.x, center.y);
    EDIT_BODY(hero, character.max_slope = oracle_between(0, PI / 2));
    EDIT_BODY(hero, character.step_height = oracle_chance(0.5f) ? oracle_between(0, 0.5f) : 0);
    EDIT_BODY(hero, character.snap = oracle_chance(0.5f) ? oracle_between(0, 0.5f) : 0);
}

static tp_move_result move_and_check(tp_vec2 motion) {
    tp_vec2 before = position(hero);
    tp_move_result result;
    OK(tp_body_move(world, hero, motion, NULL, &result));
    tp_vec2 after = position(hero);
    assert_vector(result.moved, after.x - before.x, after.y - before.y, 1e-6);
    assert_between(outline_gap_to_point(&room, after), -INFINITY, 0.75);
    assert_int_equal(result.ground.hit, state(hero).grounded);
    assert_between(least_gap(), -GIVE, result.ground.hit ? settings().skin + GIVE : INFINITY);
    return result;
}

static tp_vec2 any_motion(float least, float most) {
    tp_vec2 way = oracle_direction();
    float size = least * powf(most / least, oracle_between(0, 1));
    return V(way.x * size, way.y * size);
}

TEST(no_move_ends_in_a_shape_or_outside_the_room) {
    uint32_t contacts = 0;
    for (int round = 0; round < oracle_rounds(60); round++) {
        begin_round((uint64_t)round);
        for (int i = 0; i < MOVES; i++) {
            tp_vec2 motion = any_motion(1e-4f, 100);
            for (int again = 0; again < 3; again++) contacts += move_and_check(motion).contact_count;
        }
    }
    assert_true(contacts > 1000);
}

// A shake is travel that gets nowhere.
TEST(a_steady_press_never_shakes) {
    int stopped = 0;
    for (int round = 0; round < oracle_rounds(100); round++) {
        begin_round((uint64_t)round + 1000000);
        tp_vec2 motion = any_motion(0.02f, 0.5f);
        for (int i = 0; i < 5; i++) move_and_check(V(motion.x * 100, motion.y * 100));
        for (int i = 0; i < PRESSES; i++) move_and_check(motion);
        tp_vec2 start = position(hero);
        float travelled = 0;
        for (int i = 0; i < 20; i++) travelled += magnitude(move_and_check(motion).moved);
        if (travelled > 3 * distance(start, position(hero)) + 1e-4f)
            fail_msg("round %d: it travels %g to get %g", round, travelled, distance(start, position(hero)));
        stopped += travelled == 0;
    }
    assert_true(stopped > 50);
}
