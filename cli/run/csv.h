// The states of bodies, as comma-separated values.
#ifndef TOPPLE_RUN_CSV_H
#define TOPPLE_RUN_CSV_H

#include "run/run.h"

#include <stdio.h>

// Set the first three, and zero the rest.
typedef struct state_csv {
    FILE *stream;
    const char *const *patterns; // of the bodies to keep, as "crate.*"; with none it keeps all
    size_t pattern_count;
    text_buffer row;
    size_t step_length; // of the cells that all rows of this step begin with
} state_csv;

// A final "*" matches all the rest of a name, and an inner one a single part, as in a scenario.
bool name_matches(const char *pattern, const char *name);

void csv_write_header(state_csv *csv);
void csv_begin_step(state_csv *csv, int32_t step, double seconds);

// `motion` is x, y, angle, vx, vy and spin. A body that no pattern matches is left out.
void csv_write_body(state_csv *csv, const char *name, const float motion[6], bool asleep);

// Begins the run's present step, and writes each body that is not static.
void csv_write_run(state_csv *csv, run *watched);

void csv_free(state_csv *csv);

#endif
