/* C = d, and C' = d'. Its limits, motor and spring act on the angle, whose rate is wb - wa. */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->locked[AXIS_ALONG] = plan->locked[AXIS_ACROSS] = true;
    plan->travel = plan->driven = AXIS_TURN;
    plan->limits = settings->limits;
    plan->spring = settings->spring;
    plan->motor = settings->motor;
}

const joint_type tpi_hinge_joint = {
    .describe = describe, .name = "hinge", .uses = USES_ENDS | USES_ANGLE | USES_DRIVES | USES_SPRING_TARGET};
