#include "edit/edit.h"

#define CHECK_RESERVED(name, of) TP_TRY(tpi_check_reserved(name, (of).reserved, sizeof(of).reserved))

tp_status tpi_check_edit_flags(tp_edit_flags flags) {
    return tpi_check_range("flags", flags, TP_EDIT_DEFAULT, TP_EDIT_NO_WAKE);
}

static tp_status check_character(const tp_character *character) {
    CHECK_RESERVED("tp_character", *character);
    TP_TRY(tpi_check_not_negative("character.max_slope", character->max_slope));
    TP_REQUIRE(character->max_slope <= PI / 2, "character.max_slope must be at most pi / 2, got %g",
               character->max_slope);
    TP_TRY(tpi_check_not_negative("character.step_height", character->step_height));
    return tpi_check_not_negative("character.snap", character->snap);
}

tp_status tpi_check_body_def(const tp_body_def *def) {
    REQUIRE_GIVEN(def);
    CHECK_RESERVED("tp_body_def", *def);
    TP_TRY(tpi_check_range("type", def->type, TP_STATIC, TP_DYNAMIC));
    TP_TRY(tpi_check_length("position", def->position));
    TP_TRY(tpi_check_finite("angle", def->angle));
    TP_TRY(tpi_check_vector("velocity", def->velocity));
    TP_TRY(tpi_check_finite("spin", def->spin));
    TP_TRY(tpi_check_vector("scale", def->scale));
    TP_REQUIRE(def->scale.x != 0 && def->scale.y != 0, "scale must not have a 0 in it, got (%g, %g)", def->scale.x,
               def->scale.y);
    TP_TRY(tpi_check_not_negative("mass", def->mass));
    TP_TRY(tpi_check_not_negative("inertia", def->inertia));
    TP_TRY(tpi_check_finite("gravity_scale", def->gravity_scale));
    TP_TRY(tpi_check_not_negative("linear_damping", def->linear_damping));
    TP_TRY(tpi_check_not_negative("angular_damping", def->angular_damping));
    return check_character(&def->character);
}

static tp_status check_material(const tp_material *material) {
    CHECK_RESERVED("tp_material", *material);
    TP_TRY(tpi_check_not_negative("friction", material->friction));
    TP_TRY(tpi_check_not_negative("restitution", material->restitution));
    TP_TRY(tpi_check_range("friction_combine", material->friction_combine, TP_COMBINE_DEFAULT, TP_COMBINE_MAX));
    TP_TRY(tpi_check_range("restitution_combine", material->restitution_combine, TP_COMBINE_DEFAULT, TP_COMBINE_MAX));
    return tpi_check_finite("surface_speed", material->surface_speed);
}

tp_status tpi_check_shape_def(const tp_shape_def *def) {
    REQUIRE_GIVEN(def);
    CHECK_RESERVED("tp_shape_def", *def);
    CHECK_RESERVED("tp_filter", def->filter);
    TP_TRY(check_material(&def->material));
    TP_TRY(tpi_check_length("offset", def->offset));
    TP_TRY(tpi_check_finite("rotation", def->rotation));
    TP_TRY(tpi_check_not_negative("density", def->density));
    TP_TRY(tpi_check_range("sensor", def->sensor, TP_SENSOR_OFF, TP_SENSOR_ALL));
    TP_TRY(tpi_check_vector("one_way_normal", def->one_way_normal));
    return def->inline_geometry != NULL ? tpi_outline_check(def->inline_geometry) : TP_OK;
}

static tp_status check_spring(const tp_spring *spring) {
    CHECK_RESERVED("tp_spring", *spring);
    TP_TRY(tpi_check_not_negative("spring.hertz", spring->hertz));
    TP_TRY(tpi_check_not_negative("spring.damping_ratio", spring->damping_ratio));
    TP_TRY(tpi_check_not_negative("spring.stiffness", spring->stiffness));
    TP_TRY(tpi_check_not_negative("spring.damping", spring->damping));
    return tpi_check_finite("spring.target", spring->target);
}

static tp_status check_drives(const tp_joint_def *def) {
    CHECK_RESERVED("tp_limits", def->limits);
    CHECK_RESERVED("tp_motor", def->motor);
    TP_TRY(tpi_check_finite("limits.lower", def->limits.lower));
    TP_TRY(tpi_check_finite("limits.upper", def->limits.upper));
    TP_REQUIRE(def->limits.lower <= def->limits.upper, "limits.lower must not be above limits.upper, got %g and %g",
               def->limits.lower, def->limits.upper);
    TP_TRY(tpi_check_finite("motor.speed", def->motor.speed));
    TP_TRY(tpi_check_not_negative("motor.max_force", def->motor.max_force));
    return check_spring(&def->spring);
}

tp_status tpi_check_joint_def(const tp_joint_def *def) {
    REQUIRE_GIVEN(def);
    CHECK_RESERVED("tp_joint_def", *def);
    TP_TRY(tpi_check_range("type", def->type, 0, TP_JOINT_TYPE_COUNT - 1));
    TP_TRY(tpi_check_length("anchor_a", def->anchor_a));
    TP_TRY(tpi_check_length("anchor_b", def->anchor_b));
    TP_TRY(tpi_check_length("anchor", def->anchor));
    TP_TRY(tpi_check_vector("axis", def->axis));
    TP_TRY(tpi_check_length("groove[0]", def->groove[0]));
    TP_TRY(tpi_check_length("groove[1]", def->groove[1]));
    TP_TRY(tpi_check_length("target", def->target));
    TP_TRY(tpi_check_finite("length", def->length));
    TP_TRY(tpi_check_not_negative("max_force", def->max_force));
    TP_TRY(tpi_check_not_negative("break_force", def->break_force));
    TP_TRY(tpi_check_not_negative("break_torque", def->break_torque));
    return check_drives(def);
}
