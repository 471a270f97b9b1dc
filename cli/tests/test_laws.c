// Each law against a fault that is planted in an engine, and against scenes in which no engine may be accused.
#include "backend/calls.h"
#include "law/law.h"
#include "law/proxy.h"
#include "support/scene.h"

#define FLOOR "  - {name: floor, type: static, position: [0, -0.5], box: [40, 1]}\n"
#define IN_SPACE "steps: 120\nworld: {gravity: [0, 0]}\nbodies:\n"

// Every fault acts on the first body.
static const char CRATE[] = "steps: 90\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n" FLOOR;
static const char DRIFTER[] = IN_SPACE "  - {name: rock, velocity: [3, 0], spin: 4, box: [1, 1]}\n";
static const char WHEEL[] = IN_SPACE "  - {name: wheel, spin: 10, circle: 1}\njoints:\n  - {type: hinge, b: wheel}\n";
static const char PENDULUM[] = "steps: 120\nbodies:\n  - {name: bob, position: [1, -2], circle: 0.2}\n"
                               "joints:\n  - {name: pivot, type: hinge, b: bob, anchor: [0, 0]}\n";
static const char PLUMB[] = "steps: 60\nbodies:\n  - {name: bob, position: [0, -2], circle: 0.2}\n"
                            "joints:\n  - {name: pivot, type: hinge, b: bob, anchor: [0, 0]}\n";
static const char SHOT[] = IN_SPACE "  - {name: shot, velocity: [50, 0], circle: 0.1}\n"
                                    "  - {name: wall, type: static, position: [4.6, 0], box: [0.1, 4]}\n";
static const char ROOM[] = "steps: 90\nbodies:\n  - {name: ball, position: [0, -0.8], circle: 0.1}\n"
                           "  - {name: room, type: static, loop: true, chain: [[-1, -1], [1, -1], [1, 1], [-1, 1]]}\n";
static const char LEDGE[] = "steps: 90\nbodies:\n  - {name: crate, position: [0, 1], box: [0.5, 0.5]}\n"
                            "  - {name: ledge, type: static, box: [4, 0.1], one_way: true}\n";
static const char GLUED[] = IN_SPACE "  - {name: plank, velocity: [5, 0], box: [1, 1]}\n"
                                     "joints:\n  - {type: weld, b: plank, break_force: 10}\n";

static const char WALKER[] =
    "steps: 60\nbodies:\n  - {name: hero, type: kinematic, position: [0, 0.9], capsule: [0.6, 1.8]}\n" FLOOR
    "  - {name: gate, type: static, position: [5.5, 0], box: [0.02, 14], sensor: true}\n"
    "  - {name: wall, type: static, position: [15, 0], box: [4, 14]}\nscript: [{at: 1.., body: hero, walk: 60}]\n";

// ---- Faults

typedef void fault(void *context, backend_world *world, float dt);

#define FAULT(name, change)                                                                                            \
    static void name(void *context, backend_world *world, float dt) {                                                  \
        (void)context, (void)dt;                                                                                       \
        tp_body_def body = backend_get_body(world, 0);                                                                 \
        change;                                                                                                        \
        assert_int_equal(backend_set_body(world, 0, &body, TP_EDIT_DEFAULT), TP_OK);                                   \
    }

FAULT(speeds_up, (body.velocity.x *= 1.01f, body.velocity.y *= 1.01f))
FAULT(drags, (body.velocity.x *= 0.99f, body.velocity.y *= 0.99f))
FAULT(veers,
      body.velocity = ((tp_vec2){body.velocity.x - 0.01f * body.velocity.y, body.velocity.y + 0.01f * body.velocity.x}))
FAULT(unwinds, body.spin = -fabsf(body.spin))
FAULT(stops_dead, body.velocity.x = 0)
FAULT(never_sleeps, body.can_sleep = false)
FAULT(dozes_off, body.asleep = backend_get_settings(world).sleep)
FAULT(shrinks, body.scale = ((tp_vec2){0.9f, 0.9f}))
FAULT(slips, body.position.x = 0.05f)
FAULT(sags, body.position.y -= body.position.x > 3 ? 0.01f : 0)
FAULT(leaps, body.position.y -= 1)
FAULT(fears_company, body.velocity.y += backend_body_limit(world) > 2 ? 0.3f : 0)
FAULT(fears_edits, body.velocity.x += backend_get_joint(world, 0).anchor_a.x != 0 ? 0.1f : 0)
FAULT(feels_wind, body.velocity.x += 2 * dt)
FAULT(counts_bodies, body.velocity.x += 1e-6f * (float)backend_body_limit(world))
FAULT(counts_steps, body.velocity.y += 0.03f)
FAULT(needs_long_steps, body.velocity.x *= dt < 0.001f && dt > 0.0008f ? 0.99f : 1)

static void turns_ghost(void *context, backend_world *world, float dt) {
    (void)context, (void)dt;
    tp_shape_def shape = backend_get_shape(world, 0, 0);
    shape.filter.mask = 0;
    assert_int_equal(backend_set_shape(world, 0, 0, &shape, TP_EDIT_DEFAULT), TP_OK);
}

static const backend_calls *honest_calls;

static void strains(const backend_world *world, joint_index joint, tp_joint_state *out) {
    honest_calls->joint_state(world, joint, out);
    out->force.x += 1e4f;
}

static tp_status snags(backend_world *world, body_index body, const body_action *action) {
    body_action short_of_it = *action;
    if (honest_calls->get_body(world, body).position.x > 2.5f) short_of_it.vector.x = 0;
    return honest_calls->act(world, body, &short_of_it);
}

static void sees_nothing(backend_world *world) {
    (void)world;
}

// ---- Judging

static law_verdict verdicts[LAW_COUNT];

static void judge_on(const backend *engine, const char *yaml, law_set laws) {
    run_options options = run_options_default();
    options.engine = engine;
    assert_int_equal(judge_laws(load_scene(yaml), &options, laws, verdicts), EXIT_OK);
}

static void assert_innocent(const char *yaml) {
    judge_on(backend_at(0), yaml, EVERY_LAW);
    for (law_id law = 0; law < LAW_COUNT; law++)
        if (verdicts[law].clause && law != LAW_ISOLATION)
            fail_msg("%s: %s\n%s", law_name(law), verdicts[law].message, yaml);
}

static void assert_caught(law_id law, const char *clause, fault *planted, const char *yaml) {
    judge_on(backend_at(0), yaml, LAW_BIT(law));
    if (verdicts[law].clause) fail_msg("with no fault, %s\n%s", verdicts[law].message, yaml);
    proxy faulty = proxy_for(backend_at(0), (variation){.hooks.after_step = planted});
    judge_on(&faulty.engine, yaml, LAW_BIT(law));
    if (!verdicts[law].clause) fail_msg("%s (%s) saw nothing in\n%s", law_name(law), clause, yaml);
    assert_string_equal(verdicts[law].clause, clause);
}

// ---- Tests

static void energy_sees_gains_losses_and_changes_of_momentum(void **state) {
    (void)state;
    assert_caught(LAW_ENERGY, "gain", speeds_up, PENDULUM);
    assert_caught(LAW_ENERGY, "loss", drags, PENDULUM);
    assert_caught(LAW_ENERGY, "momentum", veers, DRIFTER);
    assert_caught(LAW_ENERGY, "spin", unwinds, DRIFTER);
    proxy faulty = proxy_for(backend_at(0), (variation){.hooks.after_step = stops_dead});
    judge_on(&faulty.engine, GLUED, LAW_BIT(LAW_ENERGY));
    assert_string_equal(verdicts[LAW_ENERGY].clause, "break");
}

static void rest_sees_insomnia_early_sleep_and_overlap(void **state) {
    (void)state;
    assert_caught(LAW_REST, "awake", never_sleeps, CRATE);
    assert_caught(LAW_REST, "balance", dozes_off, PENDULUM);
    assert_caught(LAW_REST, "overlap", shrinks, CRATE);
}

static void solid_sees_each_way_through(void **state) {
    (void)state;
    assert_caught(LAW_SOLID, "sunk", shrinks, CRATE);
    assert_caught(LAW_SOLID, "inside", turns_ghost, CRATE);
    assert_caught(LAW_SOLID, "through", turns_ghost, SHOT);
    assert_caught(LAW_SOLID, "escape", turns_ghost, ROOM);
    assert_caught(LAW_SOLID, "platform", turns_ghost, LEDGE);
}

static void solid_sees_a_character_that_is_buried_stuck_or_unseen(void **state) {
    (void)state;
    assert_caught(LAW_SOLID, "buried", sags, WALKER);
    for (int stuck = 0; stuck < 2; stuck++) {
        proxy faulty = proxy_for(backend_at(0), (variation){0});
        backend_calls calls = *(honest_calls = faulty.engine.calls);
        if (stuck) calls.act = snags;
        if (!stuck) calls.list_events = sees_nothing;
        faulty.engine.calls = &calls;
        judge_on(&faulty.engine, WALKER, LAW_BIT(LAW_SOLID));
        assert_non_null(verdicts[LAW_SOLID].clause);
        assert_string_equal(verdicts[LAW_SOLID].clause, stuck ? "stuck" : "unseen");
    }
}

static void joints_see_gaps_and_strain(void **state) {
    (void)state;
    assert_caught(LAW_JOINTS, "open", slips, WHEEL);
    assert_caught(LAW_JOINTS, "torn", leaps, PENDULUM);
    proxy faulty = proxy_for(backend_at(0), (variation){0});
    backend_calls calls = *(honest_calls = faulty.engine.calls);
    calls.joint_state = strains;
    faulty.engine.calls = &calls;
    judge_on(&faulty.engine, PENDULUM, LAW_BIT(LAW_JOINTS));
    assert_string_equal(verdicts[LAW_JOINTS].clause, "force");
}

static void continuity_sees_cliffs(void **state) {
    (void)state;
    assert_caught(LAW_CONTINUITY, "feather", fears_company, CRATE);
    assert_caught(LAW_CONTINUITY, "anchor", fears_edits, PLUMB);
}

static void twins_see_what_depends_on_the_frame_the_company_or_the_step(void **state) {
    (void)state;
    assert_caught(LAW_SYMMETRY, "mirror", feels_wind, DRIFTER);
    assert_caught(LAW_ISOLATION, "bits", counts_bodies, DRIFTER);
    assert_caught(LAW_CONVERGENCE, "uneven", counts_steps, DRIFTER);
    assert_caught(LAW_CONVERGENCE, "fine", needs_long_steps, DRIFTER);
}

static void every_law_is_tested_by_a_plumb_line_over_a_crate(void **state) {
    (void)state;
    assert_innocent(
        "steps: 60\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n" FLOOR
        "  - {name: bob, position: [0, 2], circle: 0.2}\njoints:\n  - {type: hinge, b: bob, anchor: [0, 4]}\n");
    for (law_id law = 0; law < LAW_COUNT; law++) assert_true(verdicts[law].tested);
}

static void what_scripts_motors_and_belts_put_in_is_no_gain(void **state) {
    (void)state;
    assert_innocent(
        "steps: 120\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n" FLOOR "script:\n"
        "  - {at: 5, body: crate, impulse: [0, 4]}\n  - {at: 10..30, body: crate, force: [3, 20], torque: 0.1}\n"
        "  - {at: 50, body: crate, set: {position: [0, 9], mass: 5}}\n  - {at: 70, set: {gravity: [2, -20]}}\n");
    assert_innocent(
        IN_SPACE
        "  - {name: wheel, circle: 1}\njoints:\n  - {type: hinge, b: wheel, motor: {speed: 3, max_force: 5}}\n");
    assert_innocent("steps: 90\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n"
                    "  - {name: belt, type: static, position: [0, -0.5], box: [40, 1], surface_speed: 3}\n");
    assert_innocent("steps: 90\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n"
                    "  - {name: lift, type: kinematic, position: [0, -0.5], box: [4, 1]}\n"
                    "script:\n  - {at: 1.., body: lift, move_to: {position: [0, t*t - 0.5]}}\n");
}

static void chaos_and_unstable_balance_are_no_fault(void **state) {
    (void)state;
    assert_innocent("steps: 120\nbodies:\n  - {name: ball, position: [0, 0.8], circle: 0.1, restitution: 0.9}\n"
                    "  - {name: peg, type: static, circle: 0.05}\n");
    assert_innocent("steps: 60\nbodies:\n  - {name: ball, position: [0, 0.2], circle: 0.1}\n"
                    "  - {name: peg, type: static, circle: 0.1}\n");
}

static void impossible_scenes_are_no_fault(void **state) {
    (void)state;
    assert_innocent("steps: 120\nbodies:\n  - {name: crate, position: [0, 0.4], box: [1, 1]}\n" FLOOR
                    "  - {name: lid, type: static, position: [0, 1.3], box: [40, 1]}\n");
    assert_innocent("steps: 120\nbodies:\n  - {name: crate, position: [0, 0.5], box: [1, 1]}\n" FLOOR
                    "  - {name: press, type: kinematic, position: [0, 1.6], box: [4, 1], velocity: [0, -0.2]}\n");
    assert_innocent("steps: 120\nbodies:\n  - {name: bar, box: [2, 0.2]}\njoints:\n"
                    "  - {type: hinge, b: bar, anchor: [-1, 0]}\n"
                    "  - {type: hinge, b: bar, anchor_a: [1.3, 0], anchor_b: [1, 0]}\n");
}

// The two points of the riser count as one, so the slope after it is up to 4 mm lower than they draw it.
static void a_character_may_follow_a_welded_chain(void **state) {
    (void)state;
    assert_innocent("steps: 40\nbodies:\n  - {name: hero, type: kinematic, position: [-1, 0.5], capsule: [0.6, 1]}\n"
                    "  - {name: ramp, type: static, chain: [[-9, 0], [0, 0], [0, 0.0049], [9, 2]]}\n"
                    "script: [{at: 1.., body: hero, walk: 3}]\n");
}

// If the twin's world were mapped wrongly, one of these would go another way in it.
static void every_kind_of_joint_shape_and_edit_is_mapped_to_a_twin(void **state) {
    (void)state;
    judge_on(
        backend_at(0),
        "steps: 60\nbodies:\n  - {name: b, for: {i: 8}, position: [5*i, 5], polygon: [[0, 0], [1, 0], [0, 0.5]], mass: "
        "2}\n"
        "  - {name: belt, type: static, position: [-9, 0], box: [6, 1], surface_speed: 2, one_way: true}\n"
        "  - {name: ramp, type: static, chain: [[-25, 1], [-15, 0]], one_sided: true}\n"
        "  - {name: rider, for: {i: 2}, position: [-9 - 11*i, 1.1], circle: 0.4}\n"
        "  - {name: hero, type: kinematic, position: [-23, 1.8], capsule: [0.5, 1.5]}\n"
        "joints:\n  - {type: hinge, b: b.0, limits: [-0.2, 2], motor: {speed: 1, max_force: 9}}\n"
        "  - {type: slider, b: b.1, axis: [1, 1], limits: [-0.5, 2], motor: {speed: 1, max_force: 10}}\n"
        "  - {type: wheel, b: b.2, spring: {stiffness: 60, damping: 2, target: 0.5}, motor: {speed: 2, max_force: 9}}\n"
        "  - {type: groove, b: b.3, groove: [[15, 5], [17, 4]]}\n"
        "  - {type: rope, b: b.4, anchor_a: [21, 6], anchor_b: [0.3, 0.2], length: 1.2}\n"
        "  - {type: target, b: b.5, target: [26, 6], max_force: 30}\n"
        "  - {type: hinge, b: b.6, spring: {stiffness: 9, damping: 1, target: 1}}\n"
        "script:\n  - {at: 9, body: b.7, impulse: [4, 9], point: [35.3, 5], set: {spin: 2}}\n"
        "  - {at: 20..30, body: b.7, torque: 1}\n  - {at: 1.., body: hero, walk: 1}\n",
        LAW_BIT(LAW_SYMMETRY));
    assert_true(verdicts[LAW_SYMMETRY].tested);
    assert_string_equal(verdicts[LAW_SYMMETRY].message, "");
}

static void an_entry_that_names_a_law_takes_nothing_else(void **state) {
    (void)state;
    assert_contains(problems_of("expect: [{law: enrgy}]"), "did you mean 'energy'?");
    assert_contains(problems_of("expect: [{law: rest, at: 5}]"), "1:22: a law is of the whole scene");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(energy_sees_gains_losses_and_changes_of_momentum),
        cmocka_unit_test(rest_sees_insomnia_early_sleep_and_overlap),
        cmocka_unit_test(solid_sees_each_way_through),
        cmocka_unit_test(solid_sees_a_character_that_is_buried_stuck_or_unseen),
        cmocka_unit_test(joints_see_gaps_and_strain),
        cmocka_unit_test(continuity_sees_cliffs),
        cmocka_unit_test(twins_see_what_depends_on_the_frame_the_company_or_the_step),
        cmocka_unit_test(every_law_is_tested_by_a_plumb_line_over_a_crate),
        cmocka_unit_test(what_scripts_motors_and_belts_put_in_is_no_gain),
        cmocka_unit_test(chaos_and_unstable_balance_are_no_fault),
        cmocka_unit_test(impossible_scenes_are_no_fault),
        cmocka_unit_test(a_character_may_follow_a_welded_chain),
        cmocka_unit_test(every_kind_of_joint_shape_and_edit_is_mapped_to_a_twin),
        cmocka_unit_test(an_entry_that_names_a_law_takes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
