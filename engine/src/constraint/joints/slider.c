#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rail(settings, plan);
    plan->locked[AXIS_TURN] = true;
    plan->driven = AXIS_ALONG;
    plan->motor = settings->motor;
}

const joint_type tpi_slider_joint = {.complete = tpi_complete_axis, .describe = describe};
