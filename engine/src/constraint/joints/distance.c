/* C = |d| - length, and C' = dot(d', d) / |d|. A spring, a motor or limits act on C instead of holding it at 0. */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rod(settings, plan);
    plan->locked[AXIS_ALONG] = !(plan->spring.enabled || plan->motor.enabled || plan->limits.enabled);
    plan->winds = plan->motor.enabled && !plan->spring.enabled;
}

const joint_type tpi_distance_joint = {.complete = tpi_complete_length,
                                       .describe = describe,
                                       .name = "distance",
                                       .uses = USES_ENDS | USES_LENGTH | USES_DRIVES};
