// Random trees of passive joints, released at rest, stay finite and whole and never gain energy.
#include "oracle.h"

enum { MOST_LINKS = 24 };

static tp_body links[MOST_LINKS];

static void join(tp_body parent, tp_vec2 from, tp_body child, tp_vec2 to) {
    static const tp_joint_type types[] = {TP_JOINT_HINGE,    TP_JOINT_HINGE,  TP_JOINT_HINGE,
                                          TP_JOINT_DISTANCE, TP_JOINT_ROPE,   TP_JOINT_WELD,
                                          TP_JOINT_SLIDER,   TP_JOINT_GROOVE, TP_JOINT_WHEEL};
    tp_joint_type type = types[(size_t)oracle_between(0, 900) % COUNT_OF(types)];
    tp_joint_def def = joint_at(type, parent, child, (from.x + to.x) / 2, (from.y + to.y) / 2);
    def.use_anchor = type != TP_JOINT_DISTANCE && type != TP_JOINT_ROPE;
    if (!def.use_anchor) def.anchor = V(0, 0);
    tp_vec2 axis = oracle_direction();
    bool slides = type == TP_JOINT_SLIDER || type == TP_JOINT_WHEEL;
    if (slides) def.axis = axis;
    def.limits = (tp_limits){-0.4f, 0.4f, .enabled = slides || (type == TP_JOINT_HINGE && oracle_chance(0.3f))};
    if (type == TP_JOINT_GROOVE) def.groove[1] = V(to.x - from.x, to.y - from.y);
    add_joint(def);
}

// Returns the energy that it would lose if each link hung as low as its path from the root allows.
static double build_rig(int count) {
    float depths[MOST_LINKS];
    double drop = 0;
    OK(tp_world_clear(world));
    for (int i = 0; i < count; i++) {
        int parent = i > 0 && oracle_chance(0.25f) ? (int)oracle_between(0, (float)i) % i : i - 1;
        tp_vec2 from = parent < 0 ? V(0, 0) : position(links[parent]), way = oracle_direction();
        tp_vec2 to = V(from.x + way.x, from.y + way.y);
        links[i] = add(TP_DYNAMIC, tp_box(0.8f, oracle_between(0.2f, 0.8f)), to.x, to.y);
        weigh(links[i], powf(10, oracle_between(-1, 1)));
        EDIT_SHAPE(shape_of(links[i]), filter.mask = 0);
        join(parent < 0 ? (tp_body){0} : links[parent], from, links[i], to);
        depths[i] = 1 + (parent < 0 ? 0 : depths[parent]);
        drop += state(links[i]).mass * G * (to.y + depths[i] + 0.4);
    }
    return drop;
}

static double rig_energy(int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += energy(links[i]);
    return sum;
}

TEST(no_rig_gains_energy_or_goes_non_finite) {
    for (int round = 0; round < oracle_rounds(60); round++) {
        oracle_seed((uint64_t)round);
        int count = (int)oracle_between(1, MOST_LINKS);
        double drop = build_rig(count), start = rig_energy(count);
        for (int step = 0; step < 400; step++) {
            assert_int_equal(run(1).quarantines, 0);
            double gain = (rig_energy(count) - start) / drop;
            if (!(gain < 0.005))
                fail_msg("round %d, step %d: %d links gained %g of the drop", round, step, count, gain);
        }
    }
}
