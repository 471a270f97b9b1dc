// Blows that are passed on within one step: through joints, from body to body, and by walls that move.
#include "scene.h"

static const float SPEEDS[] = {5, 40, 150, 600};

typedef struct totals {
    double x, y, angular, energy;
} totals;

static totals totals_of(const tp_body *bodies, size_t count) {
    totals sum = {0};
    for (size_t i = 0; i < count; i++) {
        tp_body_state now = state(bodies[i]);
        double x = (double)now.mass * now.velocity.x, y = (double)now.mass * now.velocity.y;
        sum.x += x, sum.y += y;
        sum.angular += now.center.x * y - now.center.y * x + (double)now.inertia * now.spin;
        sum.energy += energy(bodies[i]);
    }
    return sum;
}

static tp_body fire(float x, float y, float speed, float restitution) {
    tp_body shot = add(TP_DYNAMIC, tp_circle(0.1f), x, y);
    weigh(shot, 0.1f);
    EDIT_SHAPE(shape_of(shot), material.restitution = restitution);
    launch(shot, speed, 0);
    return shot;
}

static void strike_a_jointed_pair(tp_joint_type type, float speed, float restitution) {
    OK(tp_world_clear(world));
    tp_body bodies[] = {add_crate(0, 0), add_crate(1.5f, 0.4f), fire(-1.3f, 0.2f, speed, restitution)};
    weigh(bodies[1], 5);
    tp_joint joint = add_joint(joint_at(type, bodies[0], bodies[1], 0.75f, 0.2f));
    totals before = totals_of(bodies, 3);
    for (int i = 0; i < 15; i++) {
        run(1);
        totals now = totals_of(bodies, 3);
        assert_vector(now, before.x, 0, 1e-3 * before.x);
        assert_near(now.angular, before.angular, 0.01 * before.x);
        assert_between(now.energy, 0, 1.002 * before.energy);
        assert_near(distance(joint_state(joint).anchor_a, joint_state(joint).anchor_b), 0, 0.005);
    }
    assert_between(5 * state(bodies[1]).velocity.x, before.x / 2, 2 * before.x);
}

TEST(an_impact_through_a_joint_keeps_momentum_and_adds_no_energy) {
    no_gravity();
    for (size_t i = 0; i < 2 * COUNT_OF(SPEEDS); i++) {
        strike_a_jointed_pair(TP_JOINT_WELD, SPEEDS[i / 2], (float)(i % 2));
        strike_a_jointed_pair(TP_JOINT_HINGE, SPEEDS[i / 2], (float)(i % 2));
    }
}

TEST(a_struck_body_does_not_pass_through_the_next) {
    no_gravity();
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        OK(tp_world_clear(world));
        tp_body row[] = {fire(-0.5f, 0, SPEEDS[i], 1), fire(0, 0, 0, 1), add(TP_DYNAMIC, tp_box(0.02f, 1), 0.4f, 0),
                         add(TP_STATIC, tp_box(0.02f, 4), 0.9f, 0)};
        weigh(row[2], 0.1f);
        EDIT_SHAPE(shape_of(row[3]), material.restitution = 1);
        for (int step = 0; step < 30; step++) {
            run(1);
            for (size_t j = 1; j < COUNT_OF(row); j++) assert_true(position(row[j - 1]).x < position(row[j]).x);
        }
        assert_near(state(row[0]).velocity.x, -SPEEDS[i], 0.01 * SPEEDS[i]); // the blow has come back along the row
    }
}

TEST(a_turning_wall_carries_what_is_in_its_way) {
    const float spins[] = {3, 20, 60, 150}, reach = 2;
    no_gravity();
    for (size_t i = 0; i < COUNT_OF(spins); i++) {
        OK(tp_world_clear(world));
        tp_body bat = add(TP_KINEMATIC, tp_box(200, 0.04f), 0, 0),
                ball = add(TP_DYNAMIC, tp_circle(0.05f), reach, 0.3f);
        EDIT_SHAPE(shape_of(ball), material.friction = 0);
        OK(tp_body_set_spin(world, bat, spins[i]));
        for (int step = 0; spins[i] * DT * (float)step < 1; step++) {
            run(1);
            assert_between(tp_to_local(state(bat).pose, position(ball)).y, 0, INFINITY);
        }
        assert_between(magnitude(state(ball).velocity), spins[i] * reach, INFINITY);
    }
}
