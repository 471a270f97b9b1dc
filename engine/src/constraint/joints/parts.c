#include "constraint/joint_type.h"

static vec2 between_anchors(const joint_draft *draft) {
    return sub(to_world(draft->pose_b, draft->def.anchor_b), to_world(draft->pose_a, draft->def.anchor_a));
}

tp_status tpi_complete_axis(joint_draft *draft) {
    TP_REQUIRE(!is_zero(draft->def.axis), "axis must not be of zero length, got (0, 0)");
    draft->direction = unit_or(draft->def.axis, draft->def.axis);
    draft->rest = dot(rotate(draft->pose_a.rotation, draft->direction), between_anchors(draft));
    return TP_OK;
}

tp_status tpi_complete_length(joint_draft *draft) {
    if (draft->def.length < 0) {
        draft->def.length = length(between_anchors(draft));
    }
    return TP_OK;
}

void tpi_describe_rail(const joint_settings *settings, joint_plan *plan) {
    plan->frame = FRAME_OF_A;
    plan->axis = settings->direction;
    plan->rest = settings->rest;
    plan->locked[AXIS_ACROSS] = true;
    plan->travel = AXIS_ALONG;
    plan->limits = settings->limits;
    plan->spring = settings->spring;
}

void tpi_describe_rod(const joint_settings *settings, joint_plan *plan) {
    plan->frame = FRAME_BETWEEN_ANCHORS;
    plan->rest = settings->length;
    plan->spring = settings->spring;
    plan->spring.target = 0;
    if (settings->takes_drives) {
        const tp_limits *limits = &settings->limits;
        plan->motor = settings->motor;
        plan->limits = (tp_limits){limits->lower > 0 ? limits->lower - plan->rest : -FAR, limits->upper - plan->rest,
                                   .enabled = limits->enabled};
    }
}

/* A rope that slips pays out all of its stretch, or on a spring the share that its winch cannot hold. */
static float wound_length(const joint_settings *settings, const joint_loads *loads, float apart, float dt) {
    const tp_motor *motor = &settings->motor;
    float wound = settings->length + motor->speed * dt;
    float tension = -(settings->spring.enabled ? loads->spring : loads->motor);
    if (tension < 0.999f * motor->max_force) {
        return wound;
    }
    bool stretches = settings->spring.enabled && tension > 0;
    return maxf(wound, stretches ? apart - (apart - settings->length) * (motor->max_force / tension) : apart);
}

void tpi_wind_rod(joint_settings *settings, const joint_loads *loads, bool is_rope, float apart, float dt) {
    const tp_limits *limits = &settings->limits;
    float found = is_rope ? wound_length(settings, loads, apart, dt) : apart;
    settings->length = clampf(limits->enabled ? clampf(found, limits->lower, limits->upper) : found, 0, FAR);
}

tp_spring tpi_angular_spring(const tp_spring *spring) {
    tp_spring own = {spring->angular_hertz, spring->angular_damping_ratio, .enabled = true};
    return spring->angular_hertz > 0 ? own : *spring;
}
