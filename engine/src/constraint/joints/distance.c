#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->frame = FRAME_BETWEEN_ANCHORS;
    plan->rest = settings->length;
    plan->locked[AXIS_ALONG] = !settings->spring.enabled;
    plan->spring = settings->spring;
    plan->spring.target = 0;
}

const joint_type tpi_distance_joint = {.complete = tpi_complete_length, .describe = describe};
