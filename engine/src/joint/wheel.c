#include "joint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->axis = (vec2){0, 1};
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    describe_rail(settings, plan);
    plan->driven = AXIS_TURN;
    plan->motor = settings->motor;
}

const joint_type wheel_joint = {.set_defaults = set_defaults, .complete = complete_axis, .describe = describe};
