/* Refuses the settings of a joint that would do nothing. */
#include "def/def.h"

typedef struct joint_use {
    const char *name;
    uint32_t use;
    bool is_given;
} joint_use;

/* Zero asks for nothing, and nor does what is there already. */
static bool gives(float value, float old) {
    return value != 0 && value != old;
}

static bool gives_vector(vec2 value, vec2 old) {
    return !is_zero(value) && !same_vector(value, old);
}

#define NUMBER(member, use)                                                                                            \
    { #member, use, gives(def->member, old->member) }
#define VECTOR(member, use)                                                                                            \
    { #member, use, gives_vector(def->member, old->member) }
#define SWITCH(member, use)                                                                                            \
    { #member, use, def->member && !old->member }

static tp_status check_flags(const tp_joint_def *def) {
    TP_REQUIRE(def->use_anchor || is_zero(def->anchor), "anchor needs use_anchor, or it would be ignored");
    TP_REQUIRE(def->use_reference_angle || def->reference_angle == 0,
               "reference_angle needs use_reference_angle, or it would be ignored");
    TP_REQUIRE(def->use_reference_translation || def->reference_translation == 0,
               "reference_translation needs use_reference_translation, or it would be ignored");
    return TP_OK;
}

tp_status tpi_check_joint_uses(const tp_joint_def *def, const tp_joint_def *old) {
    const joint_type *type = tpi_joint_type_of(def->type);
    const joint_use uses[] = {
        {"a", USES_A, def->a.bits != 0},
        {"b", USES_B, def->b.bits != 0},
        {"couples", USES_COUPLES, (def->couples[0].bits | def->couples[1].bits) != 0},
        {"length", USES_LENGTH, def->length > 0 && def->length != old->length && def->type != TP_JOINT_GROOVE},
        {"max_force", USES_MAX_FORCE, def->max_force < FLT_MAX && gives(def->max_force, old->max_force)},
        {"axis", USES_AXIS, gives_vector(def->axis, old->axis) && !same_vector(def->axis, (vec2){1, 0})},
        SWITCH(collide, USES_B),
        SWITCH(use_anchor, USES_ANCHORS),
        VECTOR(anchor_a, USES_ANCHORS),
        VECTOR(anchor_b, USES_ANCHORS),
        VECTOR(groove[0], USES_GROOVE),
        VECTOR(groove[1], USES_GROOVE),
        VECTOR(target, USES_TARGET),
        NUMBER(break_force, USES_BREAK_FORCE),
        NUMBER(break_torque, USES_BREAK_TORQUE),
        SWITCH(limits.enabled, USES_LIMITS),
        SWITCH(motor.enabled, USES_MOTOR),
        SWITCH(spring.enabled, USES_SPRING),
        NUMBER(spring.target, USES_SPRING_TARGET),
        SWITCH(spring.rigid_angle, USES_RIGID_ANGLE),
        NUMBER(spring.angular_hertz, USES_ANGULAR_SPRING),
        NUMBER(spring.angular_damping_ratio, USES_ANGULAR_SPRING),
        SWITCH(use_reference_angle, USES_REFERENCE_ANGLE),
        SWITCH(use_reference_translation, USES_AXIS),
        NUMBER(ratio, USES_RATIO),
        VECTOR(velocity, USES_VELOCITY),
        NUMBER(spin, USES_VELOCITY),
        NUMBER(max_torque, USES_VELOCITY),
    };
    for (const joint_use *each = uses; each < uses + COUNT_OF(uses); each++) {
        TP_REQUIRE(!each->is_given || (type->uses & each->use), "a %s joint has no use for %s", type->name, each->name);
    }
    return check_flags(def);
}

void tpi_drop_idle_settings(tp_joint_def *def, const joint_settings *kept) {
    uint32_t uses = tpi_joint_type_of(def->type)->uses;
    tp_joint_def usual = tpi_default_joint_def(def->type);
    bool drives = kept->takes_drives || !(uses & USES_LENGTH);
    def->axis = uses & USES_AXIS ? def->axis : usual.axis;
    def->groove[1] = uses & USES_GROOVE ? def->groove[1] : usual.groove[1];
    def->length = uses & USES_LENGTH ? def->length : usual.length;
    def->max_force = uses & USES_MAX_FORCE ? def->max_force : usual.max_force;
    def->break_torque = uses & USES_BREAK_TORQUE ? def->break_torque : 0;
    def->spring.target = uses & USES_SPRING_TARGET ? def->spring.target : 0;
    def->limits.enabled &= drives && (uses & USES_LIMITS);
    def->motor.enabled &= drives && (uses & USES_MOTOR);
    def->spring.enabled &= (uses & USES_SPRING) != 0;
}
