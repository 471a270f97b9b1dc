// Random shapes at up to 1,000 m/s, spinning, never get out. TOPPLE_TEST_SCALE=50 fires over 100,000.
#include "oracle.h"

enum { MOST_WALLS = 24, VOLLEY = 10 };

static tp_vec2 corners[MOST_WALLS];
static int wall_count;

static void add_wall(int kind, tp_vec2 from, tp_vec2 to) {
    tp_vec2 ends[] = {from, to};
    tp_body wall = kind == 0 ? add(TP_STATIC, tp_segment(ends), 0, 0)
                             : add(TP_STATIC, tp_box(distance(from, to) + 0.01f, 0.01f), 0, 0);
    if (kind != 0) teleport(wall, (from.x + to.x) / 2, (from.y + to.y) / 2, atan2f(to.y - from.y, to.x - from.x));
}

// A regular polygon, no wall of which is nearer to the origin than 3.
static void build_room(int kind) {
    renew_world(NULL);
    wall_count = oracle_chance(0.6f) ? (int)oracle_between(3, 6) : (int)oracle_between(6, MOST_WALLS);
    float turn = oracle_between(0, 7), slice = 2 * PI / (float)wall_count;
    for (int i = 0; i < wall_count; i++)
        corners[i] = V(6 * cosf(turn + slice * (float)i), 6 * sinf(turn + slice * (float)i));
    tp_geometry_def chain = tp_chain(corners, (uint32_t)wall_count);
    chain.loop = true;
    chain.one_sided = kind == 3;
    if (kind >= 2) add(TP_STATIC, chain, 0, 0);
    for (int i = 0; kind < 2 && i < wall_count; i++) add_wall(kind, corners[i], corners[(i + 1) % wall_count]);
}

static bool is_in_room(tp_vec2 point) {
    for (int i = 0; i < wall_count; i++) {
        tp_vec2 from = corners[i], to = corners[(i + 1) % wall_count];
        if (!((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x) > -0.01f)) return false;
    }
    return true;
}

static tp_body fire(tp_vec2 from, tp_vec2 direction, bool bullet) {
    sample made;
    oracle_sample(&made, oracle_between(0.1f, 1));
    tp_body shot = add(TP_DYNAMIC, made.geometry, from.x, from.y);
    tp_material material = {oracle_between(0, 1), oracle_chance(0.5f) ? oracle_between(0, 1) : 0};
    float speed = powf(10, oracle_between(0.5f, 3));
    OK(tp_shape_set_material(world, shape_of(shot), &material));
    weigh(shot, state(shot).mass); // which a bare segment needs for its centre to be on it
    EDIT_BODY(shot, bullet = bullet);
    launch(shot, speed * direction.x, speed * direction.y);
    OK(tp_body_set_spin(world, shot, oracle_between(-170, 170)));
    return shot;
}

// One that others crush into a wall may have its centre behind it for a moment, but is held and comes back.
static void watch(const tp_body shots[VOLLEY], int round) {
    int steps_out[VOLLEY] = {0};
    for (int step = 0; step < 40; step++) {
        run(1);
        for (int i = 0; i < VOLLEY; i++) {
            steps_out[i] = is_in_room(state(shots[i]).center) ? 0 : steps_out[i] + 1;
            bool is_clear = steps_out[i] > 0 && contact_count(shots[i]) == 0;
            if (is_clear || steps_out[i] > 10) fail_msg("round %d, step %d: shot %d is out", round, step, i);
        }
    }
}

// In these a needle slides along a wall, end on, into a hollow corner.
static const int RARE_ROUNDS[] = {2533, 5901, 7452, 10631, 20042, 45201, 72140};

TEST(no_projectile_leaves_a_room_with_thin_walls) {
    for (int count = -(int)COUNT_OF(RARE_ROUNDS); count < oracle_rounds(200); count++) {
        int round = count < 0 ? RARE_ROUNDS[-count - 1] : count;
        oracle_seed((uint64_t)round);
        build_room(round % 4);
        tp_body shots[VOLLEY];
        for (int i = 0; i < VOLLEY; i++) {
            tp_vec2 from = V(2 * cosf((float)i * 2 * PI / VOLLEY), 2 * sinf((float)i * 2 * PI / VOLLEY));
            tp_vec2 corner = corners[i % wall_count];
            float far = distance(from, corner);
            tp_vec2 aim = i % 2 ? oracle_direction() : V((corner.x - from.x) / far, (corner.y - from.y) / far);
            shots[i] = fire(from, aim, oracle_chance(0.3f));
        }
        watch(shots, round);
    }
}

TEST(bullets_whose_centres_are_aimed_at_each_other_always_meet) {
    no_gravity();
    for (int round = 0; round < oracle_rounds(200); round++) {
        oracle_seed((uint64_t)round);
        OK(tp_world_clear(world));
        tp_body left = fire(V(-3, 0), V(1, 0), true), right = fire(V(3, 0), V(-1, 0), round % 2);
        tp_vec2 off_left = state(left).center, off_right = state(right).center;
        teleport(left, -3, -off_left.y, 0);
        teleport(right, 3, -off_right.y, 0);
        uint32_t begins = 0;
        for (int step = 0; step < 120 && begins == 0; step++) begins = run(1).begins;
        if (begins == 0) fail_msg("round %d: they passed each other", round);
    }
}
