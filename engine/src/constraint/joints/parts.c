#include "constraint/joint_type.h"

static vec2 between_anchors(const joint_draft *draft) {
    return sub(to_world(draft->pose_b, draft->anchor_b), to_world(draft->pose_a, draft->anchor_a));
}

tp_status tpi_complete_axis(joint_draft *draft) {
    joint_settings *settings = &draft->settings;
    TP_REQUIRE(!is_zero(settings->axis), "axis must not be of zero length, got (0, 0)");
    settings->direction = unit_or(settings->axis, settings->axis);
    settings->rest = dot(rotate(draft->pose_a.rotation, settings->direction), between_anchors(draft));
    return TP_OK;
}

tp_status tpi_complete_length(joint_draft *draft) {
    if (draft->settings.length < 0) {
        draft->settings.length = length(between_anchors(draft));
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
