#include "constraint/joint_type.h"

static tp_status complete(joint_draft *draft) {
    TP_REQUIRE(draft->settings.spring.enabled, "a spring joint needs spring.enabled, and a stiffness or hertz");
    return tpi_complete_length(draft);
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_distance_joint.describe(settings, plan);
}

const joint_type tpi_spring_joint = {.complete = complete, .describe = describe};
