#include "constraint/tuning.h"

tuning tpi_tuning_for(const tp_settings *settings, float dt) {
    const float most_turn = 3;        /* radians a step */
    const float visible_sink = 2e-3f; /* metres */
    float meter = settings->units_per_meter;
    float h = dt / (float)settings->substeps;
    float per_h = 1 / h;
    /* Large piles sway and shiver above a seventh of the substep rate. What cannot move, and joints, take more. */
    float hertz = minf(settings->contact_hertz, per_h / 7);
    return (tuning){
        .h = h,
        .per_h = per_h,
        .substeps = settings->substeps,
        .iterations = settings->iterations,
        .relax_iterations = settings->relax_iterations,
        .contact = soften(hertz, settings->contact_damping, h),
        .ground = soften(1.5f * hertz, settings->contact_damping, h),
        .joint = soften(per_h / 4, 2, h),
        .direct_contact = {0.1f * per_h, 1e-4f},
        .direct_joint = {0.2f * per_h, 1e-5f},
        .least_pull = 1 * meter,
        .direct_depth = 5e-5f * meter,
        .heavy_load = visible_sink * meter * h * square(TAU * hertz),
        .push_speed = settings->push_speed,
        .restitution_threshold = settings->restitution_threshold,
        .max_speed = settings->max_speed,
        .max_spin = minf(settings->max_spin, most_turn / dt),
        .tiny_speed = 1e-3f * meter,
    };
}
