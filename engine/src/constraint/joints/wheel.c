/* C = dot(d, n), and C' = dot(d', n) - wa dot(d, u). Its limits and spring act on x, and its motor on wb - wa. */
#include "constraint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->axis = (vec2){0, 1};
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rail(settings, plan);
    plan->driven = AXIS_TURN;
    plan->motor = settings->motor;
}

const joint_type tpi_wheel_joint = {.set_defaults = set_defaults,
                                    .complete = tpi_complete_axis,
                                    .describe = describe,
                                    .name = "wheel",
                                    .uses = USES_ENDS | USES_ANGLE | USES_AXIS | USES_DRIVES | USES_SPRING_TARGET};
