// What `topple run` writes as it goes.
#ifndef TOPPLE_COMMAND_RECORDING_H
#define TOPPLE_COMMAND_RECORDING_H

#include "run/run.h"

// Each path may be NULL.
typedef struct recording_options {
    const char *csv, *trace, *save;
    int32_t every;
} recording_options;

// Adds to `running` what the recordings need.
void prepare_recording(const recording_options *options, run_options *running);

// Steps the run to its end. The files appear only if it gets there.
exit_status record_run(const recording_options *options, run *watched);

#endif
