/* C = dot(d, n), and C' = dot(d', n) - wa dot(d, u). Its ends are limits: 0 <= dot(d, u) <= its length. */
#include "constraint/joint_type.h"

static tp_status complete(joint_draft *draft) {
    const vec2 *ends = draft->def.groove;
    TP_REQUIRE(!same_vector(ends[0], ends[1]), "groove must not be of zero length, got (%g, %g) twice", ends[0].x,
               ends[0].y);
    draft->def.anchor_a = ends[0];
    draft->direction = unit_or(sub(ends[1], ends[0]), (vec2){1, 0});
    draft->def.length = length(sub(ends[1], ends[0]));
    return TP_OK;
}

static void read_back(tp_joint_def *def) {
    def->groove[0] = def->anchor_a;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    tpi_describe_rail(settings, plan);
    plan->limits = (tp_limits){.lower = 0, .upper = settings->length, .enabled = true};
    plan->spring.enabled = false;
}

const joint_type tpi_groove_joint = {.complete = complete,
                                     .read_back = read_back,
                                     .describe = describe,
                                     .name = "groove",
                                     .uses = USES_ENDS | USES_GROOVE};
