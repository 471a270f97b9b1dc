#include "constraint/tuning.h"

tuning tpi_tuning_for(const tp_settings *settings, float dt, float usual_dt, int32_t substeps) {
    const float most_turn = 3; /* radians a substep */
    float meter = settings->units_per_meter;
    float h = dt / (float)substeps;
    float usual_h = maxf(usual_dt, dt) / (float)substeps;
    /* Large piles sway and shiver above a seventh of the substep rate. What cannot move, and joints, take more. */
    float hertz = minf(settings->contact_hertz, 1 / usual_h / 7);
    return (tuning){
        .dt = dt,
        .per_dt = 1 / dt,
        .h = h,
        .per_h = 1 / h,
        .usual_h = usual_h,
        .step_share = h / usual_h,
        .substeps = substeps,
        .iterations = settings->iterations,
        .relax_iterations = settings->relax_iterations,
        .contact = soften(hertz, settings->contact_damping, h),
        .ground = soften(1.5f * hertz, settings->contact_damping, h),
        .joint = soften(1 / usual_h / 4, 2, h),
        .sink_per_pressure = 1 / square(TAU * hertz),
        .meter = meter,
        .slop = settings->slop,
        .push_speed = settings->push_speed,
        .restitution_threshold = settings->restitution_threshold,
        .max_speed = settings->max_speed,
        .max_spin = settings->max_spin,
        .max_tumble = minf(settings->max_spin, most_turn / h),
        .tiny_speed = 1e-3f * meter,
    };
}
