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

// ---- The same of a scenario as it is declared, with no engine

tp_pose starting_pose(const scenario *scene, body_index body); // the world's for NO_BODY

// `def` has its anchors in their bodies' frames, and its length. Travel past a slider's limits is left out.
double joint_error_at(const tp_joint_def *def, tp_pose a, tp_pose b);

typedef struct body_overlap {
    body_index a, b;
    float depth;
    float width; // of the narrower of the two pieces that is dynamic
} body_overlap;
typedef void overlap_visitor(const body_overlap *found, void *context);

// Visits pairs of pieces at step 0. To stay linear it gives up on a scene in which hundreds share each place.
void visit_starting_overlaps(const scenario *scene, float least_depth, overlap_visitor *visit, void *context);

#endif
