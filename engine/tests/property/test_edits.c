// Random edits and steps. After each step the events so far must add up to what brute force finds.
#include "oracle.h"

enum { SLOTS = 36, FLOOR = 0 };
static const double SURE = 0.03; // contacts are reused while their bodies move 2 cm

// The test's own record of a body and its one shape. The shape's tag is its slot.
typedef struct thing {
    tp_body body;
    tp_shape shape;
    outline local, before, now;
    tp_body_state state;
    tp_shape_def def;
    bool was_awake;
    float travel; // about the most that a point of it moved in the last step
} thing;

static thing things[SLOTS];
static int touching[SLOTS][SLOTS], sensing[SLOTS][SLOTS];
static bool may_leave_asleep;

static int pick(int count) {
    return (int)oracle_between(0, (float)count) % count;
}

static void reshape(thing *it, tp_edit_flags flags) {
    sample made;
    oracle_sample(&made, oracle_between(0.6f, 1.6f));
    tp_shape_def def = it->shape.bits ? shape_def(it->shape) : tp_shape_def_default();
    def.inline_geometry = &made.geometry;
    def.tag = (uint64_t)(it - things);
    it->local = made.outline;
    OK(it->shape.bits ? tp_shape_replace(world, it->shape, &def, flags)
                      : tp_shape_create(world, it->body, &def, &it->shape));
}

static void create(thing *it) {
    *it = (thing){add_bare(TP_DYNAMIC, oracle_between(-7, 7), oracle_between(0.5f, 4))};
    reshape(it, 0);
    weigh(it->body, 1);
}

static void destroy(thing *it) {
    OK(tp_body_destroy(world, it->body));
    FAILS(tp_body_wake(world, it->body), TP_ERROR_STALE, "body");
    FAILS(tp_shape_set_filter(world, it->shape, &(tp_filter){1, 1}, 0), TP_ERROR_STALE, "shape");
    *it = (thing){0};
}

static void edit(thing *it) {
    tp_edit_flags flags = may_leave_asleep && oracle_chance(0.4f) ? TP_EDIT_NO_WAKE : 0;
    tp_filter filter = {1 + (uint64_t)pick(2), oracle_chance(0.8f) ? 3 : 1, (uint32_t)pick(5) / 4};
    tp_vec2 spot = V(oracle_between(-7, 7), oracle_between(0.5f, 3));
    switch (pick(12)) {
    case 0: destroy(it); break;
    case 1: OK(tp_body_set_enabled(world, it->body, oracle_chance(0.7f))); break;
    case 2: OK(tp_body_set_pose(world, it->body, spot, oracle_between(-3, 3), flags)); break;
    case 3: OK(tp_shape_set_filter(world, it->shape, &filter, flags)); break;
    case 4: reshape(it, flags); break;
    case 5: EDIT_SHAPE(it->shape, sensor = oracle_chance(0.6f) ? TP_SENSOR_OFF : 1 + pick(2)); break;
    case 6: EDIT_SHAPE(it->shape, sensor_events = oracle_chance(0.8f)); break;
    case 7: OK(tp_body_apply_impulse(world, it->body, oracle_direction())); break;
    case 8: OK(may_leave_asleep ? tp_body_sleep(world, it->body) : tp_body_wake(world, it->body)); break;
    case 9: REFUSED(tp_body_set_pose(world, it->body, spot, NAN, flags), "angle"); break;
    default:
        OK(tp_body_set_type(world, it->body, oracle_chance(0.6f) ? TP_DYNAMIC : pick(2), flags));
        if (state(it->body).type == TP_DYNAMIC) break;
        launch(it->body, 0, 0);
        OK(tp_body_set_spin(world, it->body, 0));
    }
}

static void look(void) {
    for (thing *it = things; it < things + SLOTS; it++) {
        if (!it->body.bits) continue;
        it->was_awake = it->state.type == TP_DYNAMIC && !it->state.asleep;
        it->before = it->now;
        it->travel = distance(position(it->body), it->state.pose.position) +
                     fabsf(remainderf(state(it->body).angle - it->state.angle, 2 * PI));
        it->state = state(it->body);
        it->def = shape_def(it->shape);
        it->now = outline_placed(it->local, it->state.pose);
    }
}

static void count_contact(tp_party a, tp_party b, int change) {
    touching[b.shape_tag][a.shape_tag] = touching[a.shape_tag][b.shape_tag] += change;
}

static void count_events(void) {
    tp_events seen = events();
    for (uint32_t i = 0; i < seen.contact_begin_count; i++)
        count_contact(seen.contact_begins[i].a, seen.contact_begins[i].b, 1);
    for (uint32_t i = 0; i < seen.contact_end_count; i++)
        count_contact(seen.contact_ends[i].a, seen.contact_ends[i].b, -1);
    for (uint32_t i = 0; i < seen.sensor_begin_count; i++)
        sensing[seen.sensor_begins[i].sensor.shape_tag][seen.sensor_begins[i].visitor.shape_tag]++;
    for (uint32_t i = 0; i < seen.sensor_end_count; i++)
        sensing[seen.sensor_ends[i].sensor.shape_tag][seen.sensor_ends[i].visitor.shape_tag]--;
}

static bool filters_agree(tp_filter a, tp_filter b) {
    return (a.mask & b.layer) && (b.mask & a.layer) && (a.group == 0 || a.group != b.group);
}

static bool may_collide(const thing *a, const thing *b) {
    return a != b && a->state.enabled && b->state.enabled && !a->def.sensor && !b->def.sensor &&
           (a->state.type == TP_DYNAMIC || b->state.type == TP_DYNAMIC) && filters_agree(a->def.filter, b->def.filter);
}

static bool may_sense(const thing *a, const thing *b) {
    if (a == b || !a->state.enabled || !b->state.enabled || !a->def.sensor || !b->def.sensor_events) return false;
    if (a->def.sensor == TP_SENSOR_ALL) return a->def.filter.mask & b->def.filter.layer;
    return !b->def.sensor && b->state.type != TP_STATIC && filters_agree(a->def.filter, b->def.filter);
}

// Tells whether b could be holding a up.
static bool check_pair(const thing *a, const thing *b) {
    bool collides = may_collide(a, b), senses = may_sense(a, b);
    double gap = collides || senses ? outline_gap(&a->now, &b->now) : INFINITY;
    double gap_before = collides ? outline_gap(&a->before, &b->before) : INFINITY;
    bool may_be_a_seam = a->state.type != TP_DYNAMIC || b->state.type != TP_DYNAMIC;
    bool was_sunk =
        fmax(gap, gap_before) < -SURE - a->travel - b->travel && (a->was_awake || b->was_awake) && !may_be_a_seam;
    assert_between(sensing[a - things][b - things], senses && gap < -1e-3, senses && gap < 1e-3);
    assert_between(touching[a - things][b - things], was_sunk, collides && gap < SURE + a->travel + b->travel);
    return collides && gap < SURE;
}

static uint32_t check_all(void) {
    uint32_t sleepers = 0;
    for (const thing *a = things; a < things + SLOTS; a++) {
        bool held = false;
        for (const thing *b = things; b < things + SLOTS; b++) held |= check_pair(a, b);
        if (!a->state.asleep || !a->state.enabled) continue;
        assert_true(held || may_leave_asleep);
        sleepers++;
    }
    return sleepers;
}

static void play(uint64_t seed, int steps) {
    oracle_seed(seed);
    OK(tp_world_clear(world));
    memset(things, 0, sizeof things);
    memset(touching, 0, sizeof touching);
    memset(sensing, 0, sizeof sensing);
    things[FLOOR] = (thing){add_ground(), .local = outline_of_box(V(-100, -0.5f), V(100, 0.5f))};
    things[FLOOR].shape = shape_of(things[FLOOR].body);
    uint32_t sleepers = 0;
    for (int step = 0; step < steps; step++) {
        for (int edits = step % 200 < 100 ? pick(4) : pick(20) == 0; edits > 0; edits--) {
            thing *it = &things[1 + pick(SLOTS - 1)];
            (it->body.bits ? edit : create)(it);
        }
        if (oracle_chance(0.1f)) OK(tp_world_prepare(world));
        look();
        OK(tp_world_step(world, oracle_chance(0.02f) ? 0 : DT));
        look();
        count_events();
        sleepers += check_all();
    }
    assert_true(sleepers > 0);
}

TEST(events_match_brute_force_and_no_sleeper_hangs_in_the_air) {
    may_leave_asleep = false;
    for (int seed = 0; seed < oracle_rounds(3); seed++) play((uint64_t)seed, 1000);
}

TEST(events_match_brute_force_after_edits_that_do_not_wake) {
    may_leave_asleep = true;
    for (int seed = 0; seed < oracle_rounds(3); seed++) play(1000 + (uint64_t)seed, 1000);
}
