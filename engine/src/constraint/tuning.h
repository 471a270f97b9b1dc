/* The world's settings, worked out for one length of step. */
#ifndef TOPPLE_CONSTRAINT_TUNING_H
#define TOPPLE_CONSTRAINT_TUNING_H

#include "base/base.h"

/* A soft row solves Jv + bias_rate * error + compliance * K * impulse = 0, where K is its inverse effective mass. */
typedef struct softness {
    float bias_rate, compliance;
} softness;

static inline softness soften(float hertz, float damping_ratio, float h) {
    float x = TAU * hertz * h;
    return (softness){x / (h * (2 * damping_ratio + x)), 1 / (x * (2 * damping_ratio + x))};
}

typedef struct tuning {
    float h, per_h; /* the substep */
    int32_t substeps, iterations, relax_iterations;
    softness contact, ground, joint; /* `ground` is for contacts with what cannot move */
    softness direct_contact, direct_joint;
    float least_pull;   /* an acceleration, by which even a weightless stack may lean on its contacts */
    float direct_depth; /* direct contacts rest this deep, so that rounding does not open them */
    float heavy_load;   /* impulse * K from which a contact is PAIR_HEAVY */
    float push_speed, restitution_threshold;
    float max_speed, max_spin;
    float tiny_speed;
} tuning;

tuning tpi_tuning_for(const tp_settings *settings, float dt);

#endif
