/* It has no rows, and is never live, so its bodies neither share an island nor wake each other. */
#include "constraint/joint_type.h"

static tp_status complete(joint_draft *draft) {
    TP_REQUIRE(!draft->def.collide && draft->def.a.bits != 0, "a filter joint needs an a, and collide to be false");
    return TP_OK;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    (void)settings, (void)plan;
}

const joint_type tpi_filter_joint = {
    .complete = complete, .describe = describe, .name = "filter", .uses = USES_A | USES_B};
