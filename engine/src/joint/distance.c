#include "joint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->frame = FRAME_BETWEEN_ANCHORS;
    plan->rest = settings->length;
    plan->locked[AXIS_ALONG] = !settings->spring.enabled;
    plan->spring = settings->spring;
    plan->spring.target = 0;
}

const joint_type distance_joint = {.complete = complete_length, .describe = describe};
