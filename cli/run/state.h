// What a run is made of, and the parts of a step. For this folder alone.
#ifndef TOPPLE_RUN_STATE_H
#define TOPPLE_RUN_STATE_H

#include "run/agenda.h"
#include "run/run.h"
#include "scenario/expect.h"

typedef struct body_looks {
    uint32_t color, shape_revision;
} body_looks;

// Beside the quantities, a finding can be about a query's hits.
enum { UNWANTED_HIT = QUANTITY_COUNT, MISSING_HIT };

// A value that was read, and what it was to be.
typedef struct finding {
    double value;
    range wanted; // absent until something is found
    int32_t step;
    uint32_t subject; // a body or a joint, or NO_BODY
    int about;
} finding;

// How an expectation has fared so far.
typedef struct tally {
    uint64_t tests, failures;
    finding first_failure;
    finding total;        // of the events counted
    size_t first_extreme; // with `over`, it has one in run_progress.extremes for each of its quantities
} tally;

// All of a run that changes, apart from the world, so it is what a snapshot copies.
typedef struct run_progress {
    int32_t step;
    double dt;
    int32_t dt_since; // the step after which dt took its value
    double time_then;
    const node *script_place;
    ARRAY(body_looks) looks;
    ARRAY(tally) tallies;
    ARRAY(finding) extremes;
} run_progress;

struct run {
    const scenario *scene;
    run_options options;
    backend_world *world;
    int32_t first_step, last_step; // the first is 0 unless it resumed
    double deadline;
    run_progress progress;
    agenda body_changes, joint_changes, script, expect;
    evaluation now;
    ARRAY(run_failure) failures;
    string_list failure_texts;
    text_buffer place;
};

// An empty world, as the run's options ask.
exit_status open_world(const run *self, backend_world **out);

// Reports a call that the engine refused while doing what the format describes. EXIT_OK for TP_OK.
exit_status check_engine(const run *self, tp_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Reports why an entry could not be read at this step.
exit_status report_evaluation(run *self);

void plan_lifetimes(run *self);
exit_status apply_lifetimes(run *self, int32_t step);

void plan_script(run *self);
exit_status apply_script(run *self, int32_t step);

// Gives a resumed run what the script had changed outside the world.
exit_status recall_script(run *self);

void plan_expectations(run *self);
exit_status test_expectations(run *self);

exit_status resume_from(run *self, const char *path);
void progress_free(run_progress *progress);

static inline bool is_within(double value, range wanted) {
    return value >= wanted.low && value <= wanted.high;
}

#endif
