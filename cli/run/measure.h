// Measures of quality, computed from poses and geometry alike for every engine, so that no solver grades itself.
#ifndef TOPPLE_RUN_MEASURE_H
#define TOPPLE_RUN_MEASURE_H

#include "run/run.h"

typedef struct world_totals {
    double kinetic_energy, energy; // of dynamic bodies; `energy` adds gravity's potential, measured from the origin
    double momentum_x, momentum_y;
    uint32_t awake;  // dynamic bodies
    uint32_t bodies; // all
} world_totals;

world_totals measure_totals(const run *self);

// The deepest overlap between two solid shapes that ought to collide, one of them dynamic.
double measure_penetration(const run *self);

// How far a joint's anchors are from where it allows them. The joint must exist.
double measure_joint_error(const run *self, joint_index joint);
double measure_worst_joint_error(const run *self);

#endif
