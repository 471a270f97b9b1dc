// This folder owns running a scenario on an engine: lifetimes, the script, expectations and measures.
//
// A run is at step 0 when it opens. Any number of runs may be open at once, and may share one scenario, which must
// outlive them. A call that returns an exit status has already told the user why it failed; after a failed step the run
// can still be read, restored or closed.
#ifndef TOPPLE_RUN_RUN_H
#define TOPPLE_RUN_RUN_H

#include "run/hand.h"
#include "run/laws.h"
#include "scenario/scenario.h"
#include "text/json.h"

#define SCENARIO_STEPS (-1)

typedef struct run_options {
    const backend *engine;
    uint32_t threads;
    tp_simd simd;
    int32_t steps;              // or SCENARIO_STEPS
    uint64_t max_bytes;         // for the engine; 0: no limit
    double timeout;             // seconds from opening; 0: no limit
    capability_set extra_needs; // on top of the scenario's, such as CAN(CAP_CONTACT_EVENTS) for a trace
    bool detailed_profile;
    bool skip_expectations; // and measures
    bool nameless;          // the engine is given no names, so that a race counts the same memory for all
    bool nudged;            // every dynamic body starts one unit in the last place away, to show how fast chaos grows
    const char *resume;     // the path of a save of this scenario to continue from, or NULL
    law_judge *judge_laws;  // or NULL, which leaves the laws of `expect` not reached
    const hand_input *hand; // or NULL
} run_options;

// The first engine, one thread, the scenario's own steps, and no limits.
run_options run_options_default(void);

// What the scenario needs and the engine does not declare. run_open refuses unless this is empty.
capability_set run_lacks(const scenario *scene, const run_options *options);

typedef struct run run;

exit_status run_open(const scenario *scene, const run_options *options, run **out);
void run_close(run *self); // does nothing to NULL

// Applies `until`, `from` and the script, steps the engine, and tests what is due. It may go on past the last step.
exit_status run_step(run *self);
exit_status run_to_end(run *self);

const scenario *run_scenario(const run *self);
run_options run_get_options(const run *self); // as it was opened
int32_t run_step_number(const run *self);     // of the step last taken
int32_t run_last_step(const run *self);
bool run_is_finished(const run *self);
double run_time(const run *self); // simulated seconds

// For states, shapes, events, hashes, the engine's own time (backend_seconds) and its profile.
backend_world *run_world(const run *self);

// The bodies that exist, and the joints that exist or have broken. They last until the run next changes.
index_list run_bodies(const run *self);
index_list run_joints(const run *self);

// Counts the script's edits to a body's shapes or scale, so that whoever draws it knows when to read them again.
uint32_t run_shape_revision(const run *self, body_index body);
uint32_t run_body_color(const run *self, body_index body); // as scenario_body.color, after any `set`

// "file:line:column" of the first script entry that ran just before the last step, or NULL. It lasts until the next
// call.
const char *run_script_place(run *self);

// ---- Measures, numbered as in the scenario

double run_measure(const run *self, size_t measure);     // over the steps so far; NaN if it has no value
double run_measure_now(const run *self, size_t measure); // at the present step alone; NaN if it has none there
json_t *run_measures_json(const run *self);              // by name; null for no value

// ---- Outcome

typedef struct run_failure {
    const char *place; // "file:line:column" of the entry
    int32_t step;
    const char *message; // "ball.0: y is -4.9, expected -4.1..-3.9"
    const char *note;    // or NULL
    uint64_t repeats;    // further failures of the same entry
} run_failure;

// Entries of `expect`, each copy of a `for` counted. One that the run has yet to finish is not reached, unless it
// failed. Bodies that blew up are one more failure, which comes first.
typedef struct run_outcome {
    size_t passed, failed, not_reached;
    bool blew_up;
    const run_failure *failures; // `failed` of them, in file order; they last until the run next changes
} run_outcome;

run_outcome run_get_outcome(run *self);

// Appends a line for each of the first `most` failures, with its note, each after `indent`.
void run_describe_failures(const run_outcome *outcome, size_t most, const char *indent, text_buffer *out);
json_t *run_failures_json(const run_outcome *outcome);

// ---- Going back. Snapshots need CAP_SNAPSHOTS, and saves CAP_SAVES.

// The engine's state and the run's own. Zero `*snapshot` before the first take; it belongs to the run that took it.
typedef struct run_snapshot run_snapshot;
exit_status run_take_snapshot(run *self, run_snapshot **snapshot);
exit_status run_restore_snapshot(run *self, const run_snapshot *snapshot);
uint64_t run_snapshot_bytes(const run_snapshot *snapshot);
void run_free_snapshot(run_snapshot *snapshot);

// Writes the library's own save, which run_options.resume continues.
exit_status run_save(run *self, const char *path);

// Saves the world, loads it into a new one, and goes on with that. It must change nothing. Snapshots become invalid.
exit_status run_reload_world(run *self);

#endif
