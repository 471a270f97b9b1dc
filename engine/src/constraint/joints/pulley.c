/* C = |eb| + (|ea| - length) / ratio <= 0, where each e runs from a ground point to its body's anchor, and the rate of
 * |e| is dot(e', e) / |e|. Dividing by the ratio makes its force the one on b. */
#include "constraint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->ratio = 1;
}

static tp_status complete(joint_draft *draft) {
    tp_joint_def *def = &draft->def;
    TP_REQUIRE(def->ratio > 0, "a pulley's ratio must be positive, got %g", def->ratio);
    if (def->length < 0) {
        def->length = length(sub(to_world(draft->pose_a, def->anchor_a), def->groove[0])) +
                      def->ratio * length(sub(to_world(draft->pose_b, def->anchor_b), def->groove[1]));
    }
    return TP_OK;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    (void)settings;
    plan->limits = (tp_limits){.lower = -FAR, .upper = 0, .enabled = true};
}

const joint_type tpi_pulley_joint = {.set_defaults = set_defaults,
                                     .complete = complete,
                                     .describe = describe,
                                     .name = "pulley",
                                     .uses = USES_ENDS | USES_GROOVE | USES_LENGTH | USES_RATIO};
