/* C = q2 - ratio q1, where each q is the travel of a hinge or a slider, and C' follows from those joints' own rates.
 * It is in the units of the second, so its force is the one on that. */
#include "constraint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->ratio = 1;
}

static tp_status complete(joint_draft *draft) {
    TP_REQUIRE(draft->def.ratio != 0, "a gear's ratio must not be 0");
    return TP_OK;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->locked[settings->drives_slider ? AXIS_ALONG : AXIS_TURN] = true;
}

const joint_type tpi_gear_joint = {.set_defaults = set_defaults,
                                   .complete = complete,
                                   .describe = describe,
                                   .name = "gear",
                                   .uses = USES_COUPLES | USES_RATIO | USES_BREAK_FORCE | USES_BREAK_TORQUE};
