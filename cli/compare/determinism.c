#include "compare/determinism.h"

#include <string.h>

enum { STEPS_UNDONE = 7, INTERRUPTIONS = 4 };

typedef struct repeat {
    char *manner; // "on 2 threads"
    run_options running;
    exit_status (*interrupt)(run *self); // must leave no trace; or NULL
} repeat;

typedef ARRAY(repeat) repeat_list;

// To the bit, and in the same order.
static bool same_events(const run *original, const run *again) {
    size_t expected_count, count;
    const void *expected = backend_events(run_world(original), &expected_count);
    const void *actual = backend_events(run_world(again), &count);
    return count == expected_count && (!count || memcmp(expected, actual, count * sizeof(backend_event)) == 0);
}

static bool has_just_collided(const run *self) {
    size_t count;
    const backend_event *events = backend_events(run_world(self), &count);
    return count && events->kind == EVENT_CONTACT_BEGIN;
}

static exit_status run_ahead_and_roll_back(run *self) {
    run_snapshot *snapshot = NULL;
    exit_status status = run_take_snapshot(self, &snapshot);
    for (int i = 0; i < STEPS_UNDONE && status == EXIT_OK; i++) status = run_step(self);
    if (status == EXIT_OK) status = run_restore_snapshot(self, snapshot);
    run_free_snapshot(snapshot);
    return status;
}

static repeat *add_repeat(repeat_list *repeats, const run_options *running, char *manner) {
    ARRAY_PUSH(repeats, (repeat){manner, *running, NULL});
    return &ARRAY_LAST(repeats);
}

static repeat_list plan_repeats(const run_options *running) {
    static const uint32_t thread_counts[] = {1, 2, 5};
    capability_set offered = running->engine->capabilities;
    repeat_list repeats = {0};
    add_repeat(&repeats, running, string_copy("when run again"));
    for (size_t i = 0; i < COUNT_OF(thread_counts) && (offered & CAN(CAP_THREADS)); i++)
        if (thread_counts[i] != running->threads)
            add_repeat(&repeats, running, string_printf("with --threads %u", thread_counts[i]))->running.threads =
                thread_counts[i];
    for (tp_simd simd = TP_SIMD_SCALAR; simd < TP_SIMD_COUNT && (offered & CAN(CAP_SIMD)); simd++)
        if (tp_simd_is_available(simd) && simd != running->simd)
            add_repeat(&repeats, running, string_printf("with --simd %s", tp_simd_name(simd)))->running.simd = simd;
    if (offered & CAN(CAP_SNAPSHOTS))
        add_repeat(&repeats, running, string_copy("after a rollback"))->interrupt = run_ahead_and_roll_back;
    if (offered & CAN(CAP_SAVES))
        add_repeat(&repeats, running, string_copy("after a save and a load"))->interrupt = run_reload_world;
    return repeats;
}

// Each stretch of the run is interrupted at its start, and in the middle of its first collision.
static bool is_time_to_interrupt(const run *self, int32_t *last_collision) {
    bool collided = has_just_collided(self);
    int32_t step = run_step_number(self), stretch = run_last_step(self) / INTERRUPTIONS + 1;
    bool first_collision = collided && (*last_collision == NO_STEP || *last_collision / stretch != step / stretch);
    if (collided) *last_collision = step;
    return first_collision || step % stretch == 0;
}

static void record_parting(const repeat *how, int32_t step, bool in_state, verdict *result) {
    const char *what = in_state ? "the hash differs" : "the events differ";
    verdict_find(result, VERDICT_NOT_DETERMINISTIC, "step %d, %s %s", step, what, how->manner);
    text_printf(&result->explanation, "determinism   step %d, %s %s\n", step, what, how->manner);
}

static exit_status step_together(run *original, run *again, const repeat *how, verdict *result) {
    int32_t last_collision = NO_STEP;
    exit_status status = EXIT_OK;
    while (status == EXIT_OK) {
        bool in_state = backend_hash(run_world(original)) != backend_hash(run_world(again));
        bool parted = in_state || !same_events(original, again);
        if (parted) record_parting(how, run_step_number(original), in_state, result);
        if (parted || run_is_finished(original)) break;
        if (how->interrupt && is_time_to_interrupt(again, &last_collision)) status = how->interrupt(again);
        if (status == EXIT_OK) status = run_step(original);
        if (status == EXIT_OK) status = run_step(again);
    }
    return status;
}

static void check_repeat(const scenario *setup, const run_options *running, const repeat *how, verdict *result) {
    run *original = NULL, *again = NULL;
    exit_status status = run_open(setup, running, &original);
    if (status == EXIT_OK) status = run_open(setup, &how->running, &again);
    if (status == EXIT_OK) status = step_together(original, again, how, result);
    run_close(again);
    run_close(original);
    if (status == EXIT_OK) return;
    char *problem = string_printf("the run stopped %s", how->manner);
    verdict_error(result, status, problem);
    free(problem);
}

void check_determinism(const scenario *setup, const run_options *running, verdict *result) {
    run_options plain = *running;
    plain.skip_expectations = true;
    plain.extra_needs |= CAN(CAP_CONTACT_EVENTS) & running->engine->capabilities;
    repeat_list repeats = plan_repeats(&plain);
    for (size_t i = 0; i < repeats.count; i++) {
        check_repeat(setup, &plain, &repeats.items[i], result);
        free(repeats.items[i].manner);
    }
    ARRAY_FREE(&repeats);
}
