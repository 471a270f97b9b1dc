/* C = b's anchor - target, and C' = vb + wb x rb. It is soft, and the length of its force is at most max_force. */
#include "constraint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->spring = (tp_spring){.hertz = 5, .damping_ratio = 0.7f, .enabled = true};
}

/* The target is the world's anchor. */
static tp_status complete(joint_draft *draft) {
    draft->def.anchor_a = draft->def.target;
    return TP_OK;
}

static void read_back(tp_joint_def *def) {
    def->target = def->anchor_a;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->locked[AXIS_ALONG] = plan->locked[AXIS_ACROSS] = true;
    plan->softening = settings->spring;
    plan->capped = true;
    plan->max_force = settings->max_force;
}

const joint_type tpi_target_joint = {
    set_defaults, complete,         read_back,
    describe,     .name = "target", .uses = (USES_ENDS & ~USES_A) | USES_TARGET | USES_MAX_FORCE | USES_SPRING};
