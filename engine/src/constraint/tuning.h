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
    float dt, per_dt; /* the step, or one slice of a long one */
    float h, per_h;   /* the substep */
    /* Stiffness follows the usual step, so that a short one changes no equilibrium. */
    float usual_h;
    float step_share; /* h / usual_h, which is at most 1 */
    int32_t substeps, iterations, relax_iterations;
    softness contact, ground, joint; /* `ground` is for contacts with what cannot move */
    float sink_per_pressure;         /* a soft contact's depth, over its force times its inverse effective mass */
    float meter, slop;
    float push_speed, restitution_threshold;
    float max_speed, max_spin;
    float max_tumble; /* the cap on the spin of a jointed body that is not round, whose arms a substep must follow */
    float tiny_speed;
} tuning;

tuning tpi_tuning_for(const tp_settings *settings, float dt, float usual_dt, int32_t substeps);

#endif
