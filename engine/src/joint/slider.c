#include "joint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    describe_rail(settings, plan);
    plan->locked[AXIS_TURN] = true;
    plan->driven = AXIS_ALONG;
    plan->motor = settings->motor;
}

const joint_type slider_joint = {.complete = complete_axis, .describe = describe};
