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
    plan->locked[AXIS_ALONG] = !settings->spring.enabled;
    plan->spring = settings->spring;
    plan->spring.target = 0;
}
