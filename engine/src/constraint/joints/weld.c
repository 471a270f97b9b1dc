/* C = (d, angle), and C' = (d', wb - wa). One spring softens all three, unless the angle is given a law of its own. */
#include "constraint/joint_type.h"

static tp_status complete(joint_draft *draft) {
    const tp_spring *spring = &draft->def.spring;
    TP_REQUIRE(!spring->rigid_angle || spring->angular_hertz == 0,
               "spring.angular_hertz must be 0 with spring.rigid_angle, got %g", spring->angular_hertz);
    return TP_OK;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    const tp_spring *spring = &settings->spring;
    bool is_split = spring->enabled && (spring->rigid_angle || spring->angular_hertz > 0);
    plan->locked[AXIS_ALONG] = plan->locked[AXIS_ACROSS] = true;
    plan->locked[AXIS_TURN] = !is_split;
    plan->softening = *spring;
    if (is_split) {
        plan->softening.enabled = spring->hertz > 0 || spring->stiffness > 0 || spring->damping > 0;
        plan->travel = AXIS_TURN;
        plan->limits.enabled = spring->rigid_angle;
        plan->spring = spring->rigid_angle ? (tp_spring){0} : tpi_angular_spring(spring);
    }
}

const joint_type tpi_weld_joint = {.complete = complete,
                                   .describe = describe,
                                   .name = "weld",
                                   .uses =
                                       USES_ENDS | USES_ANGLE | USES_SPRING | USES_ANGULAR_SPRING | USES_RIGID_ANGLE};
