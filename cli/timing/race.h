// This folder owns timing: races between engines and builds, regression gates, and profiles.
//
// In each repeat of a race, every contestant opens the scenario and they take turns over the same short slices of it,
// so that whatever else the machine is doing slows them alike.
#ifndef TOPPLE_TIMING_RACE_H
#define TOPPLE_TIMING_RACE_H

#include "timing/progress.h"
#include "timing/trial.h"

typedef struct contestant {
    run_options options;
    const char *program; // the `topple` that runs it, or NULL for this process
    ARRAY(trial_record) trials;
    trial *running;
} contestant;

typedef struct race {
    const scenario *scene;
    const char *label;
    const string_list *overrides; // those that `scene` was loaded with
    ARRAY(contestant) contestants;
    ARRAY(double) yardstick; // its seconds during each repeat
    progress_bar *progress;
    size_t planned_repeats; // for the progress bar
} race;

// Adds a trial to each contestant's.
exit_status race_repeat(race *self);
void race_free(race *self);

// ---- result.c

// Each trial's milliseconds per step, over every step, with the machine's interruptions left out. To be freed.
double *contestant_steady_ms(const contestant *one);

// An entry of `bench --json`: with its figures null, and with them but no comparisons.
json_t *variant_json(const race *self, const run_options *options);
json_t *contestant_json(const race *self, const contestant *one);

// The time that `one` takes over the time that `reference` takes, and which that is.
json_t *contestant_ratio_json(const contestant *one, const contestant *reference);

#endif
