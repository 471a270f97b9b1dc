/* C = (dot(d, n), angle), and C' = (dot(d', n) - wa dot(d, u), wb - wa). Its limits, motor and spring act on x, whose
 * rate is dot(d', u) + wa dot(d, n). */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rail(settings, plan);
    plan->locked[AXIS_TURN] = true;
    plan->driven = AXIS_ALONG;
    plan->motor = settings->motor;
}

const joint_type tpi_slider_joint = {.complete = tpi_complete_axis,
                                     .describe = describe,
                                     .name = "slider",
                                     .uses = USES_ENDS | USES_ANGLE | USES_AXIS | USES_DRIVES | USES_SPRING_TARGET};
