/* C = |d| - length <= 0, and C' = dot(d', d) / |d|. It only pulls, with or without a spring.
 *
 * A winch makes that C' <= speed, once the slack is taken up, so its motor's row stands in for the rope's own. A winch
 * on an elastic rope has no row: it only moves the spring's rest. */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rod(settings, plan);
    plan->only_pulls = true;
    plan->winds = plan->motor.enabled;
    plan->reels = plan->motor.enabled = plan->winds && !plan->spring.enabled;
    if (!plan->spring.enabled && !plan->reels) {
        tp_limits given = plan->limits.enabled ? plan->limits : (tp_limits){.lower = -FAR, .upper = FAR};
        plan->limits = (tp_limits){given.lower, clampf(0, given.lower, given.upper), .enabled = true};
    }
}

const joint_type tpi_rope_joint = {.complete = tpi_complete_length,
                                   .describe = describe,
                                   .name = "rope",
                                   .uses = USES_ENDS | USES_LENGTH | USES_DRIVES};
