/* The force along d is -stiffness C - damping C', where C = |d| - length, and C' = dot(d', d) / |d|. */
#include "constraint/joint_type.h"

static tp_status complete(joint_draft *draft) {
    TP_REQUIRE(draft->def.spring.enabled, "a spring joint needs spring.enabled, and a stiffness or hertz");
    return tpi_complete_length(draft);
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rod(settings, plan);
    plan->limits.enabled = plan->motor.enabled = false;
}

const joint_type tpi_spring_joint = {
    .complete = complete, .describe = describe, .name = "spring", .uses = USES_ENDS | USES_LENGTH | USES_SPRING};
