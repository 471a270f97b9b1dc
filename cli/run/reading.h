// Reads the quantities of a subject into an array of QUANTITY_COUNT values. Those that it lacks are left alone.
#ifndef TOPPLE_RUN_READING_H
#define TOPPLE_RUN_READING_H

#include "run/run.h"
#include "scenario/quantity.h"

// `other` is `relative_to`, or NO_BODY. Both bodies must exist.
void read_body_quantities(const run *self, body_index body, body_index other, double *values);
void read_joint_quantities(const run *self, joint_index joint, double *values);

// Only those that are `wanted`, since some are costly.
void read_world_quantities(const run *self, quantity_set wanted, double *values);

// NaN for a miss.
void read_hit_quantities(const query_hit *hit, double *values);

#endif
