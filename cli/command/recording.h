// What `topple run` writes as it goes.
#ifndef TOPPLE_COMMAND_RECORDING_H
#define TOPPLE_COMMAND_RECORDING_H

#include "command/option.h"
#include "run/run.h"

// Each path may be NULL.
typedef struct recording_options {
    const char *csv, *trace, *save, *perfetto;
    argument_list bodies; // patterns of those that the CSV keeps
    int32_t every;
    bool profile;
} recording_options;

// Adds to `running` what the recordings need.
void prepare_recording(const recording_options *options, run_options *running);

// Steps the run to its end. The files appear only if it gets there, and so does `*profile`, if asked for.
// `step_seconds` is the engine's mean. It leaves out the first step, which indexes a new scene, unless that is all.
exit_status record_run(const recording_options *options, run *watched, json_t **profile, double *step_seconds);

#endif
