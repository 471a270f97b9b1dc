/* C = |d| - length <= 0, and C' = dot(d', d) / |d|. It only pulls, with or without a spring. */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rod(settings, plan);
    plan->locked[AXIS_ALONG] = false;
    plan->limits = (tp_limits){.lower = -FAR, .upper = 0, .enabled = !settings->spring.enabled};
    plan->only_pulls = true;
}

const joint_type tpi_rope_joint = {.complete = tpi_complete_length, .describe = describe};
