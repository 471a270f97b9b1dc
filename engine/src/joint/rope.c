#include "joint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    distance_joint.describe(settings, plan);
    plan->locked[AXIS_ALONG] = false;
    plan->limits = (tp_limits){.lower = -FAR, .upper = 0, .enabled = !settings->spring.enabled};
    plan->only_pulls = true;
}

const joint_type rope_joint = {.complete = complete_length, .describe = describe};
