// A heavy body is thrown at light ones in a narrow room. They may be crushed, but nothing may be thrown by it.
#include "oracle.h"

enum { MOST_BODIES = 6 };

static tp_body bodies[MOST_BODIES];
static int count;

static void build_room(float width) {
    float tile = oracle_between(0.15f, 1);
    for (int i = -1; (float)i * tile < width + 1; i++) add(TP_STATIC, tp_box(tile, 0.2f), (float)i * tile, -0.1f);
    add(TP_STATIC, tp_box(0.2f, 40), -0.1f, 20);
    add(TP_STATIC, tp_box(0.2f, 40), width + 0.1f, 20);
}

// The heavy one, which is the last, falls on the column or rams its foot.
static void begin_round(int round) {
    oracle_seed((uint64_t)round);
    renew_world(NULL);
    float width = oracle_between(1.5f, 5);
    bool rams = width > 2.6f && round % 2 == 0;
    float x = rams ? 0.7f : oracle_between(0.7f, width - 0.7f);
    build_room(width);
    count = (int)oracle_between(2, MOST_BODIES);
    for (int i = 0; i < count; i++) {
        tp_geometry_def geometry = oracle_chance(0.6f) ? tp_box(1, 1) : tp_circle(0.5f);
        bodies[i] = add(TP_DYNAMIC, geometry, x + oracle_between(-0.2f, 0.2f), 0.5f + (float)i);
        EDIT_SHAPE(shape_of(bodies[i]), material.friction = oracle_between(0, 1));
    }
    tp_body heavy = bodies[count - 1];
    weigh(heavy, powf(10, oracle_between(1, 3)));
    if (rams) teleport(heavy, width - 0.5f, 0.5f, 0);
    launch(heavy, rams ? oracle_between(-15, -1) : oracle_between(-2, 2), rams ? 0 : oracle_between(-8, 0));
}

static double all_energy(void) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += energy(bodies[i]);
    return sum;
}

// Pushing overlaps out does work, for which `allowed` leaves room.
static void assert_no_gain(double allowed, int round) {
    double start = all_energy();
    for (int step = 0; step < 120; step++, run(1)) {
        double share = all_energy() / start;
        if (share > 1 + allowed) fail_msg("round %d, step %d: the energy is %g times what it was", round, step, share);
    }
}

TEST(loose_bodies_gain_no_energy) {
    for (int round = 0; round < oracle_rounds(400); round++) {
        begin_round(round);
        assert_no_gain(0.1, round);
    }
}

// The two joints all but repeat each other. Returns the heavy body.
static tp_body join_twice(void) {
    tp_body light = bodies[count - 2], heavy = bodies[count - 1];
    tp_joint_def rod = joint_at(TP_JOINT_DISTANCE, light, heavy, 0, 0);
    rod.use_anchor = false;
    add_joint(joint_at(TP_JOINT_HINGE, light, heavy, position(light).x, position(light).y + 0.5f));
    add_joint(rod);
    return heavy;
}

TEST(twice_joined_bodies_do_not_explode) {
    for (int round = 0; round < oracle_rounds(400); round++) {
        begin_round(round);
        join_twice();
        assert_no_gain(1, round);
    }
}

TEST(nor_do_they_when_a_tether_makes_a_rig_of_them) {
    for (int round = 0; round < oracle_rounds(400); round++) {
        begin_round(round);
        tp_joint_def tether = joint_at(TP_JOINT_ROPE, (tp_body){0}, join_twice(), 0, 0);
        tether.use_anchor = false;
        tether.anchor_a = V(1, 20);
        add_joint(tether);
        assert_no_gain(1, round);
    }
}

TEST(a_press_is_held_by_boxes_a_thousandth_of_its_force) {
    add_ground();
    add_crate(0, 0.5f);
    add_crate(0, 1.5f);
    tp_body ram = add_crate(0, 2.6f);
    tp_joint_def slider = joint_at(TP_JOINT_SLIDER, (tp_body){0}, ram, 0, 2.6f);
    slider.axis = V(0, 1);
    slider.motor = (tp_motor){-0.5f, 1000 * G, .enabled = true};
    add_joint(slider);
    run(300);
    assert_near(position(ram).y, 2.5, 0.05);
}
