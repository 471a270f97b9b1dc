/* In a's frame, C' = (d' - wa x d - velocity, wb - wa - spin): how b's anchor slides over the point of a that is under
 * it. With a spring, C = (d, angle) instead. The force's length and the torque are bounded apart. */
#include "constraint/joint_type.h"

static void set_defaults(tp_joint_def *def) {
    def->max_torque = FLT_MAX;
}

static tp_status complete(joint_draft *draft) {
    const tp_joint_def *def = &draft->def;
    TP_REQUIRE(!def->spring.enabled || (is_zero(def->velocity) && def->spin == 0),
               "velocity and spin must be 0 while a motor joint's spring is enabled");
    return TP_OK;
}

static void describe(const joint_settings *settings, joint_plan *plan) {
    plan->frame = FRAME_OF_A;
    plan->axis = (vec2){1, 0};
    plan->locked[AXIS_ALONG] = plan->locked[AXIS_ACROSS] = plan->capped = true;
    plan->max_force = settings->max_force;
    plan->travel = plan->driven = AXIS_TURN;
    if (settings->spring.enabled) {
        plan->softening = settings->spring;
        plan->spring = tpi_angular_spring(&settings->spring);
        plan->caps_spring = true;
        plan->max_spring_force = settings->max_torque;
    } else {
        plan->softening.enabled = plan->glides = true;
        plan->velocity = settings->velocity;
        plan->motor = (tp_motor){settings->spin, settings->max_torque, .enabled = true};
    }
}

const joint_type tpi_motor_joint = {.set_defaults = set_defaults,
                                    .complete = complete,
                                    .describe = describe,
                                    .name = "motor",
                                    .uses = USES_ENDS | USES_ANGLE | USES_MAX_FORCE | USES_VELOCITY | USES_SPRING |
                                            USES_ANGULAR_SPRING};
