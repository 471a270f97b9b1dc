/* C = (d, angle), and C' = (d', wb - wa). */
#include "constraint/joint_type.h"

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->locked[AXIS_ALONG] = plan->locked[AXIS_ACROSS] = plan->locked[AXIS_TURN] = true;
    plan->softening = settings->spring;
}

const joint_type tpi_weld_joint = {.describe = describe};
