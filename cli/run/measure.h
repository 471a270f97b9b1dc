// Measures of quality, computed from poses and geometry alike for every engine, so that no solver grades itself.
#ifndef TOPPLE_RUN_MEASURE_H
#define TOPPLE_RUN_MEASURE_H

#include "run/run.h"

typedef struct world_totals {
    double kinetic_energy, energy; // of dynamic bodies; `energy` adds gravity's potential, measured from the origin
    double momentum_x, momentum_y;
    double angular_momentum; // about the origin
    uint32_t awake;          // dynamic bodies
    uint32_t bodies;         // all
} world_totals;

world_totals measure_totals(const run *self);

// I w + m r x v, with r and v taken from `base`'s centre of mass. 0 unless the body is dynamic.
double angular_momentum_of(const tp_body_state *state, const tp_body_state *base);

// The deepest overlap between two solid shapes that ought to collide, one of them dynamic.
double measure_penetration(const run *self);

// How far a joint's anchors are from where it allows them. The joint must exist.
double measure_joint_error(const run *self, joint_index joint);
double measure_worst_joint_error(const run *self);

#endif
