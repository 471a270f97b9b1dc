// `when: {key: ...}`, `keys` and `pull`.
#include "support/program.h"
#include "support/scene.h"

#define PUCK                                                                                                           \
    "steps: 60\nworld: {gravity: [0, 0]}\nbodies: [{name: puck, circle: 1, mass: 1}]\n"                                \
    "script: [{when: {key: [Left, a]}, body: puck, impulse: [-1, 0]}]\n"

static void with_no_window_no_key_is_down(void **state) {
    (void)state;
    assert_passes(PUCK "expect: [{at: 0.., body: puck, speed: ..0}]\n");
}

static void a_key_acts_in_just_the_steps_that_keys_gives(void **state) {
    (void)state;
    assert_passes(PUCK "keys: {left: [1, 10..12], a: [12..13, 59..], right: 1..}\n"
                       "expect:\n"
                       "  - {at: 1..9, body: puck, vx: -1 +- 0.001}\n"
                       "  - {at: 13..58, body: puck, vx: -5 +- 0.001}\n"
                       "  - {body: puck, vx: -7 +- 0.001}\n"
                       "  - {when: {key: a}, once: true, body: puck, vx: -4 +- 0.001}\n");
}

static void a_later_file_replaces_the_presses_of_a_key(void **state) {
    (void)state;
    write_file("base.yaml", PUCK "keys: {left: 1..10, a: 20..21}\n");
    write_file("top.yaml", "include: base.yaml\nkeys: {left: []}\nexpect: [{body: puck, vx: -2 +- 0.001}]\n");
    shell_expecting(0, "topple run top.yaml --steps 15 --save half.save && topple run top.yaml --resume half.save");
}

static void shrinking_keeps_the_presses(void **state) {
    (void)state;
    write_file("a.yaml", PUCK "keys: {left: 3..5}\nexpect: [{at: 1.., body: puck, speed: ..1}]\n");
    shell_expecting(0, "topple shrink a.yaml -o b.yaml");
    shell_expecting(1, "topple run b.yaml");
}

static void a_pull_brings_the_grip_to_the_point(void **state) {
    (void)state;
    assert_passes("steps: 3s\ngroups: [{name: g, bodies: [{box: [2, 2]}]}]\n"
                  "script: [{at: 1.., body: '#0', pull: {grip: [0, 1], to: [0, 5]}}]\n"
                  "expect: [{body: '#0', x: 0 +- 0.01, y: 4 +- 0.02}]\n");
}

static void mistakes_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"script: [{when: {key: ctrl}, body: b, do: wake}]", "a letter or a digit"},
        {"script: [{when: {key: []}, body: b, do: wake}]", "holds no key"},
        {"script: [{when: {key: }, body: b, do: wake}]", "a value"},
        {"script: [{when: {key: up, body: b, x: 1..}, body: b, do: wake}]", "give 'when' a list"},
        {"script: [{at: 1, body: b, pull: {grip: [0, 0]}}]", "'to'"},
        {"script: [{at: 1, body: b, pull: [1, 2]}]", "a mapping"},
        {"script: [{at: 1, body: '#0', do: wake}]", "no body"},
        {"expect: [{key: up}]", "unknown key 'key'"},
        {"keys: {lfet: 1}", "a letter or a digit"},
        {"keys: {up: 0..3}", "earliest step"},
        {"keys: {up: [1..3, 2]}", "twice"},
        {"keys: [up]", "a mapping"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.yaml", cases[i][0]);
        assert_contains(
            shell_expecting(2, "printf '\\nbodies: [{name: b, circle: 1}]' >>a.yaml; topple run a.yaml").err,
            cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(with_no_window_no_key_is_down),
        test_in_folder(a_key_acts_in_just_the_steps_that_keys_gives),
        test_in_folder(a_later_file_replaces_the_presses_of_a_key),
        test_in_folder(shrinking_keeps_the_presses),
        test_in_folder(a_pull_brings_the_grip_to_the_point),
        test_in_folder(mistakes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
