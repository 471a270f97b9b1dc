// The states of a run's bodies, as comma-separated values.
#ifndef TOPPLE_RUN_CSV_H
#define TOPPLE_RUN_CSV_H

#include "run/run.h"

#include <stdio.h>

void csv_write_header(FILE *out);

// A row for each body that is not static, at the present step.
void csv_write_rows(FILE *out, const run *self);

#endif
