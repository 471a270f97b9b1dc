// Scripts that react: `when`, `once`, `ever`, spawning, characters, seconds and lists.
#include "support/program.h"
#include "support/scene.h"

#define SPACE "steps: 16\nworld: {gravity: [0, 0], dt: 0.125, sleep: false}\n"
#define PUCKS SPACE "bodies: [{name: p, for: {k: 3}, position: [0, 4*k], velocity: [k, 0], circle: 1, mass: 1}]\n"
// Each ball meets its wall once, ball.0 first.
#define WALLS                                                                                                          \
    SPACE "bodies: [{name: wall, for: {k: 2}, type: static, position: [2 + 2*k, 4*k], box: [1, 2]},\n"                 \
          "  {name: ball, for: {k: 2}, position: [0, 4*k], velocity: [2 + k, 0], circle: 0.5, mass: 1, restitution: "  \
          "1}]\n"
#define HERO                                                                                                           \
    "steps: 2s\nworld: {gravity: [0, -10]}\nbodies: [{name: floor, type: static, position: [0, -0.5], box: [99, "      \
    "1]},\n"                                                                                                           \
    "  {name: roof, type: static, position: [20, 2.5], box: [4, 1]},\n"                                                \
    "  {name: hero, for: {k: 2}, type: kinematic, position: [20*k, 0.5], box: [1, 1]}]\n"

static void a_condition_is_read_after_the_step_before(void **state) {
    (void)state;
    assert_passes(PUCKS "script: [{when: {body: p.1, x: 0.99..}, body: p.0, impulse: [1, 0]}]\n"
                        "expect: [{at: 8, body: p.0, vx: 0 +- 1e-6}, {at: 9.., body: p.0, vx: step - 8 +- 1e-5}]");
    assert_passes(PUCKS "script: [{when: {body: p.1, x: 0..}, once: true, body: p.0, impulse: [1, 0]}]\n"
                        "expect: [{at: 1.., body: p.0, vx: 1 +- 1e-6}]");
}

static void every_condition_and_subject_must_hold(void **state) {
    (void)state;
    assert_passes(
        PUCKS "script: [{at: ..12, when: [{body: [p.1, p.2], x: 0.99..}, {awake: 3}], body: p.0, impulse: [1, 0]},\n"
              "  {when: [{awake: 3}, {body: p.*, x: ..-1}], body: p.1, do: destroy}]\n"
              "expect: [{body: p.0, vx: 4 +- 1e-5}, {bodies: 3}]");
}

static void entries_apply_from_the_first_step_of_a_life_to_the_last(void **state) {
    (void)state;
    assert_passes(
        SPACE
        "bodies: [{name: brief, from: 4, until: 9, circle: 1, mass: 1}, {name: c, position: [0, 9], circle: 1, mass: "
        "1}]\n"
        "script: [{at: 2.., every: 3, body: brief, impulse: [step, 0]}, {when: {body: brief, x: 0..}, body: c, "
        "impulse: [step, 0]}]\n"
        "expect: [{at: 0.., over: max, body: brief, vx: 5 + 8 +- 1e-5}, {body: c, vx: 5 + 6 + 7 + 8 + 9 +- 1e-5}]");
}

static void event_sides_follow_the_condition(void **state) {
    (void)state;
    static const char *const entries[] = {
        "{when: {event: contact_begin, a: ball.*}, body: event.b, do: destroy}",
        "{when: {event: contact_begin, a: wall.*}, body: event.a, do: destroy}",
        "{when: {event: contact_begin, b: ball.*}, body: event.a, do: destroy}",
        "{when: {event: contact_begin, a: ball.*, b: wall.*}, body: event.b, do: destroy}",
        "{for: {k: 2}, when: {event: contact_begin, a: wall.*, b: ball.k}, body: event.a, do: destroy}"};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        char *yaml = string_printf(WALLS "script: [%s]\nexpect: [{body: wall.*, exists: no}, {body: ball.*, vx: ..-1}]",
                                   entries[i]);
        assert_passes(yaml);
        free(yaml);
    }
}

static void an_event_may_be_narrowed(void **state) {
    (void)state;
    static const char *const conditions[] = {
        "{event: contact_begin, a: ball.*, impulse: 5..}",
        "[{event: contact_begin, a: ball.*}, {body: event.a, relative_to: event.b, vx: ..-2.5}]"};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        char *yaml = string_printf(WALLS "script: [{when: %s, body: [event.a, event.b], do: destroy}]\nexpect: [{body: "
                                         "ball.1, exists: no}, {bodies: 2}]",
                                   conditions[i]);
        assert_passes(yaml);
        free(yaml);
    }
}

static void an_entry_runs_for_each_event_of_a_step(void **state) {
    (void)state;
#define TWO_AT_ONCE                                                                                                    \
    SPACE "bodies: [{name: zone, type: static, position: [2, 0], box: [1, 9], sensor: true},\n"                        \
          "  {name: ball, for: {k: 2}, position: [0, 2*k], velocity: [2, 0], circle: 0.5}]\n"
    assert_passes(TWO_AT_ONCE
                  "script: [{when: {event: sensor_begin}, body: event.b, do: destroy}]\nexpect: [{bodies: 1}]");
    assert_passes(
        TWO_AT_ONCE
        "script: [{when: {event: sensor_begin}, once: yes, body: event.b, do: destroy}]\nexpect: [{bodies: 2}]");
}

static void a_count_of_events_is_a_lasting_condition(void **state) {
    (void)state;
    assert_passes(WALLS "script: [{when: {event: contact_begin, count: 2}, body: wall.0, do: destroy}]\n"
                        "expect: [{when: {event: contact_begin, count: ..1}, bodies: 4}, {bodies: 3}]");
}

static void a_break_names_the_bodies_of_its_joint(void **state) {
    (void)state;
    assert_passes(
        "steps: 5\nbodies: [{name: b, position: [0, -1], circle: 1}]\njoints: [{type: rope, b: b, break_force: 1}]\n"
        "script: [{when: {event: joint_break}, body: [event.a, event.b], do: destroy}]\nexpect: [{bodies: 0}]");
}

static void an_expectation_takes_a_condition(void **state) {
    (void)state;
    assert_passes(
        WALLS
        "expect: [{when: {event: contact_begin, a: ball.*}, body: event.a, relative_to: event.b, distance: 1..1.4}]");
    assert_contains(failures_of(PUCKS "expect: [{when: {body: p.1, x: 0.99..}, body: p.2, x: ..2.1}]"), "step 9: p.2");
    assert_passes(PUCKS "expect: [{when: {body: p.1, x: 0.99..}, once: true, body: p.2, x: ..2.1}]");
    assert_contains(failures_of(PUCKS "expect: [{when: {awake: 0}, bodies: 3}]"), "its 'when' never holds");
    assert_contains(failures_of(PUCKS "expect: [{when: {awake: 0}, event: contact_end, count: 0}]"),
                    "its 'when' never holds");
}

static void ever_needs_one_step_at_which_all_holds(void **state) {
    (void)state;
    assert_passes(PUCKS "expect: [{ever: true, body: p.1, x: 1 +- 0.01}]");
    assert_contains(failures_of(PUCKS "expect: [{ever: true, body: p.1, x: 3..}]"),
                    "step 16: it never holds; at its nearest, p.1: x is 2, expected 3..");
    assert_contains(failures_of(PUCKS "expect: [{ever: true, body: [p.1, p.2], x: 1 +- 0.01}]"), "it never holds");
    assert_passes(WALLS
                  "expect: [{ever: true, event: contact_begin}, {ever: true, event: contact_begin, impulse: 5..}]");
    assert_contains(failures_of(WALLS "expect: [{ever: true, event: sensor_end}]"), "no such event");
}

static void work_counters_can_be_bounded(void **state) {
    (void)state;
    assert_passes(PUCKS "expect: [{counter: moving_bodies, count: 48}, {counter: moving_bodies, over: max, count: 3}, "
                        "{at: 3..4, counter: moving_bodies, count: 6}]");
    assert_contains(failures_of(PUCKS "expect: [{counter: moving_bodies, count: ..47}]"),
                    "moving_bodies: count is 48, expected ..47");
}

static void spawning_ends_with_the_bodies_that_are_declared(void **state) {
    (void)state;
#define GUN SPACE "bodies: [{name: shot, for: {i: 3}, circle: 0.1, mass: 1, mask: 0}]\n"
    assert_passes(
        GUN
        "script: [{at: [2, 5], body: shot.*, do: spawn, impulse: [step, 0]}]\n"
        "expect: [{at: ..1, bodies: 0}, {body: shot.0, vx: 2 +- 1e-6}, {body: shot.1, vx: 5 +- 1e-6}, {bodies: 2}]");
    write_file("a.yaml", GUN "script: [{when: {bodies: 0..}, body: shot.*, do: spawn}]");
    assert_contains(shell_expecting(2, "topple run a.yaml").err,
                    "4:10: cannot spawn at step 4: this passes the limit of 3");
}

static void a_character_walks_and_jumps_on_a_parabola(void **state) {
    (void)state;
    assert_passes(
        HERO
        "script: [{at: 0s..1s, body: hero.0, walk: 2}, {at: 31, body: hero.*, jump: 5}]\n"
        "expect: [{at: 31..89, body: hero.0, y: 0.5 + 5*(t - 0.5) - 5*(t - 0.5)*(t - 0.5) +- 0.01, grounded: false},\n"
        "  {at: 92.., body: hero.0, x: 2 +- 0.001, y: 0.5 +- 0.01, grounded: true},\n"
        "  {at: 2..30, body: hero.*, grounded: true}, {at: 1.., over: max, body: hero.1, y: 1.5 +- 0.01},\n"
        "  {at: 78.., body: hero.1, grounded: true, note: it falls from the roof at once}]");
}

static void a_character_follows_gravity_wherever_it_points(void **state) {
    (void)state;
    assert_passes(
        "steps: 1s\nworld: {gravity: [10, 0]}\nbodies: [{name: hero, type: kinematic, circle: 1, gravity_scale: 2}]\n"
        "script: [{at: 31.., body: hero, walk: 2}]\nexpect: [{body: hero, x: 10 +- 0.001, y: 1 +- 0.001}]");
}

static void a_script_that_reacts_can_be_rewound_and_resumed(void **state) {
    (void)state;
    write_file("a.yaml", HERO "script: [{when: {body: hero.0, grounded: true}, once: true, body: hero.0, jump: 5}]");
    shell_expecting(0, "topple run a.yaml --steps 20 --save a.save");
    assert_string_equal(
        json_string_value(result_field(shell_expecting(0, "topple run a.yaml --resume a.save --json").out, 0, "hash")),
        json_string_value(result_field(shell_expecting(0, "topple run a.yaml --json").out, 0, "hash")));
    run *played =
        open_scene(WALLS "script: [{when: {event: contact_begin, a: ball.*}, once: true, body: event.a, do: destroy}]",
                   SCENARIO_STEPS);
    while (!run_is_finished(played)) {
        run_snapshot *snapshot = NULL;
        assert_int_equal(run_take_snapshot(played, &snapshot), EXIT_OK);
        assert_int_equal(run_to_end(played), EXIT_OK);
        assert_true(run_bodies(played).count == 3 && !backend_has_body(run_world(played), 2));
        assert_int_equal(run_restore_snapshot(played, snapshot), EXIT_OK);
        assert_int_equal(run_step(played), EXIT_OK);
        run_free_snapshot(snapshot);
    }
}

static void seconds_round_to_the_nearest_step(void **state) {
    (void)state;
    const scenario *scene = load_scene("params: {wait: 0.26}\nsteps: 1.5s\nworld: {dt: 0.1s, sleep_time: 2s}\nbodies: "
                                       "[{from: (wait)s, until: 1s + 2}]\ngolden: {every: 0.5s}");
    assert_true(scene->steps == 15 && scene->golden.every == 5 && scene->world.settings.sleep_time == 2);
    assert_true(scene->bodies.items->life.from == 3 && scene->bodies.items->life.until == 12);
}

static void loops_and_steps_take_lists(void **state) {
    (void)state;
    const scenario *scene =
        load_scene("bodies: [{name: a, for: {i: [7, -2]}, spin: i}, {name: b, for: {x: [0.5, 3]}, spin: x}]\n"
                   "joints: [{for: {x: [0.5, 3]}, type: weld, a: a.7, b: b.x}]");
    assert_true(body_named(scene, "a.-2")->def.spin == -2 && body_named(scene, "b.1")->def.spin == 3);
    assert_int_equal(scene->joints.items[1].b, 3);
    assert_passes(PUCKS "script: [{at: [1s, 2, 10..14], every: 2, body: p.0, impulse: [step, 0]}]\n"
                        "expect: [{body: p.0, vx: 8 + 2 + 10 + 12 + 14 +- 1e-4}]");
}

static void bad_conditions_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *entry, *message;
    } cases[] = {
        {"{when: soon, body: p.0, do: wake}", "4:17: when: expected a condition"},
        {"{when: [], body: p.0, do: wake}", "an empty list holds no condition"},
        {"{when: {body: p.0}, body: p.0, do: wake}", "this condition tests nothing"},
        {"{when: {body: q, x: 0..}, body: p.0, do: wake}", "no body matches 'q'"},
        {"{when: {at: 3, awake: 1}, body: p.0, do: wake}", "unknown key 'at'"},
        {"{when: {event: contact}, body: p.0, do: wake}", "expected contact_begin"},
        {"{when: {counter: pair, count: 0}, body: p.0, do: wake}", "did you mean 'pairs'?"},
        {"{when: {awake: 1}, body: event.a, do: wake}", "after a 'when' with an event"},
        {"{at: 1, once: true, body: p.0, do: wake}", "'once' goes with 'when'"},
        {"{at: [3, 1..5], body: p.0, do: wake}", "step 3 is in the list twice"},
        {"{at: [], body: p.0, do: wake}", "an empty list holds no step"},
        {"{when: {event: contact_end}, body: event.a, do: spawn}", "needs bodies that this file declares"},
        {"{at: 1, body: p.0, do: spawn}]\njoints: [{type: weld, b: p.0}", "which the script spawns"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *yaml = string_printf(PUCKS "script: [%s]", cases[i].entry);
        assert_contains(problems_of(yaml), cases[i].message);
        free(yaml);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_is_read_after_the_step_before),
        cmocka_unit_test(every_condition_and_subject_must_hold),
        cmocka_unit_test(entries_apply_from_the_first_step_of_a_life_to_the_last),
        cmocka_unit_test(event_sides_follow_the_condition),
        cmocka_unit_test(an_event_may_be_narrowed),
        cmocka_unit_test(an_entry_runs_for_each_event_of_a_step),
        cmocka_unit_test(a_count_of_events_is_a_lasting_condition),
        cmocka_unit_test(a_break_names_the_bodies_of_its_joint),
        cmocka_unit_test(an_expectation_takes_a_condition),
        cmocka_unit_test(ever_needs_one_step_at_which_all_holds),
        cmocka_unit_test(work_counters_can_be_bounded),
        test_in_folder(spawning_ends_with_the_bodies_that_are_declared),
        cmocka_unit_test(a_character_walks_and_jumps_on_a_parabola),
        cmocka_unit_test(a_character_follows_gravity_wherever_it_points),
        test_in_folder(a_script_that_reacts_can_be_rewound_and_resumed),
        cmocka_unit_test(seconds_round_to_the_nearest_step),
        cmocka_unit_test(loops_and_steps_take_lists),
        cmocka_unit_test(bad_conditions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
