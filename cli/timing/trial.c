#include "timing/trial.h"

#include "run/measure.h"
#include "timing/fields.h"
#include "timing/tally.h"

#include <inttypes.h>

typedef struct local_trial {
    trial base;
    run *running;
    step_tally tally;
} local_trial;

void trial_record_split(trial_record *record) {
    if (record->seconds.count == 0) return;
    double loading = 1e-3 * number_at(record->facts, "load_ms") + record->seconds.items[0];
    json_object_set_new(record->facts, "load_ms", json_real(1e3 * loading));
    for (size_t i = 1; i < record->seconds.count; i++) ARRAY_PUSH(&record->raced, record->seconds.items[i]);
    if (record->seconds.count == 1) ARRAY_PUSH(&record->raced, loading);
}

void trial_record_free(trial_record *record) {
    ARRAY_FREE(&record->seconds);
    ARRAY_FREE(&record->raced);
    json_decref(record->facts);
    record->facts = NULL;
}

static exit_status advance(trial *base, int32_t step, double *seconds) {
    local_trial *self = (local_trial *)base;
    double before = self->tally.clock;
    while (run_step_number(self->running) < step) {
        if (run_step_number(self->running) == 1) tally_restart_phases(&self->tally); // the first step is loading
        exit_status status = run_step(self->running);
        if (status != EXIT_OK) return status;
        tally_step(&self->tally, run_world(self->running));
    }
    *seconds = self->tally.clock - before;
    return EXIT_OK;
}

static exit_status finish(trial *base, trial_record *out) {
    local_trial *self = (local_trial *)base;
    backend_world *world = run_world(self->running);
    run_outcome outcome = run_get_outcome(self->running);
    json_int_t bytes = (json_int_t)backend_peak_bytes(world);
    *out = (trial_record){0};
    for (size_t i = 0; i < self->tally.seconds.count; i++) ARRAY_PUSH(&out->seconds, self->tally.seconds.items[i]);
    // clang-format off
    out->facts = json_pack("{s:b, s:o, s:I, s:i, s:I, s:o, s:o, s:f, s:o, s:o}",
        "passed", outcome.failed == 0,
        "failures", run_failures_json(&outcome),
        "not_reached", (json_int_t)outcome.not_reached,
        "steps", run_step_number(self->running),
        "bodies", (json_int_t)measure_totals(self->running).bodies,
        "hash", json_sprintf("%016" PRIx64, backend_hash(world)),
        "engine_bytes", bytes ? json_integer(bytes) : json_null(),
        "load_ms", 1e3 * self->tally.load_seconds,
        "phases", tally_phases_json(&self->tally),
        "counters", tally_counters_json(&self->tally));
    // clang-format on
    return EXIT_OK;
}

static void close_trial(trial *base) {
    local_trial *self = (local_trial *)base;
    run_close(self->running);
    tally_free(&self->tally);
    free(self);
}

exit_status trial_open(const scenario *scene, const run_options *options, trial **out) {
    run *running = NULL;
    run_options raced = *options;
    raced.nameless = true;
    exit_status status = run_open(scene, &raced, &running);
    if (status != EXIT_OK) return status;
    local_trial *self = memory_zeroed(1, sizeof *self);
    *self = (local_trial){{advance, finish, close_trial}, running, tally_start(run_world(running))};
    *out = &self->base;
    return EXIT_OK;
}
