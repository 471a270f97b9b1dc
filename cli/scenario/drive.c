#include "scenario/drive.h"

static bool is_switched_on(const node *value) {
    bool flag = true;
    return !match_flag(value, &flag) || flag;
}

static bool read_limits(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_limits *limits = field;
    tp_vec2 ends;
    limits->enabled = is_switched_on(value);
    if (!limits->enabled) return true;
    if (!read_vector(in, value, &vector_type, &ends)) return false;
    if (ends.x > ends.y) return refuse(in, value, "the lower limit is above the upper");
    limits->lower = ends.x;
    limits->upper = ends.y;
    return true;
}

static json_t *write_limits(const value_type *type, const void *field) {
    (void)type;
    const tp_limits *limits = field;
    return limits->enabled ? write_vector(&vector_type, &(tp_vec2){limits->lower, limits->upper}) : NULL;
}

const value_type limits_type = {"limits", read_limits, write_limits,
                                .schema = SCHEMA_EITHER(SCHEMA_FALSE, SCHEMA_VECTOR)};

static bool read_motor(reader *in, const node *value, const value_type *type, void *field) {
    tp_motor *motor = field;
    motor->enabled = is_switched_on(value);
    return !motor->enabled || read_keys(in, value, type, motor);
}

static json_t *write_motor(const value_type *type, const void *field) {
    return ((const tp_motor *)field)->enabled ? write_keys(type, field) : NULL;
}

static const key motor_keys[] = {
    {"speed", &any_real, offsetof(tp_motor, speed), "The speed or spin that it seeks"},
    {"max_force", &non_negative_real, offsetof(tp_motor, max_force), "A torque where it turns; unlimited"},
    {0}};
const value_type motor_type = {"motor", read_motor, write_motor, .schema = SCHEMA_FALSE, .keys = motor_keys};

static bool read_spring(reader *in, const node *value, const value_type *type, void *field) {
    tp_spring *spring = field;
    spring->enabled = is_switched_on(value);
    if (!spring->enabled) return true;
    if (node_get(value, "stiffness")) spring->hertz = spring->damping_ratio = 0;
    if (node_get(value, "hertz")) spring->stiffness = spring->damping = 0;
    if (!read_keys(in, value, type, spring)) return false;
    bool by_hertz = spring->hertz > 0 || node_get(value, "hertz") || node_get(value, "damping_ratio");
    bool by_stiffness = node_get(value, "stiffness") || node_get(value, "damping") || spring->stiffness > 0;
    if (spring->angular_hertz > 0 && spring->rigid_angle)
        return refuse(in, value, "give 'angular_hertz' or 'rigid_angle', not both");
    if (spring->angular_hertz == 0 && spring->angular_damping_ratio > 0)
        return refuse(in, value, "'angular_damping_ratio' needs 'angular_hertz'");
    if (by_hertz ? !by_stiffness && spring->hertz > 0 : by_stiffness || spring->angular_hertz > 0) return true;
    return refuse(in, value, "give 'hertz' with 'damping_ratio', or 'stiffness' with 'damping'");
}

static json_t *write_spring(const value_type *type, const void *field) {
    return ((const tp_spring *)field)->enabled ? write_changed_keys(type, field, &(tp_spring){0}) : NULL;
}

static const key spring_keys[] = {
    {"hertz", &positive_real, offsetof(tp_spring, hertz), "Its frequency, for the mass that the joint feels"},
    {"damping_ratio", &non_negative_real, offsetof(tp_spring, damping_ratio), "With `hertz`; 1 is critical"},
    {"stiffness", &non_negative_real, offsetof(tp_spring, stiffness), "Force for each unit of stretch"},
    {"damping", &non_negative_real, offsetof(tp_spring, damping), "With `stiffness`: force for each unit of speed"},
    {"target", &any_real, offsetof(tp_spring, target), "The angle, translation or length at rest"},
    {"angular_hertz", &positive_real, offsetof(tp_spring, angular_hertz), "The angle's own frequency", WELD | MOTOR},
    {"angular_damping_ratio", &non_negative_real, offsetof(tp_spring, angular_damping_ratio), "With `angular_hertz`",
     WELD | MOTOR},
    {"rigid_angle", &flag_type, offsetof(tp_spring, rigid_angle), "The spring leaves the angle rigid", WELD},
    {0}};
const value_type spring_type = {"spring", read_spring, write_spring, .schema = SCHEMA_FALSE, .keys = spring_keys};
