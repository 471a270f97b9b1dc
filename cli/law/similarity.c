#include "law/similarity.h"

#include "geometry/plane.h"

#include <float.h>

similarity similarity_of(bool mirrored, float scale, float angle, tp_vec2 shift) {
    return (similarity){mirrored ? -1.0f : 1.0f, scale, angle, tp_rotation_from_angle(angle), shift};
}

similarity similarity_inverse(const similarity *map) {
    similarity back = similarity_of(map->handedness < 0, 1 / map->scale, -map->handedness * map->angle, (tp_vec2){0});
    back.shift = tp_mul(map_point(&back, map->shift), -1);
    return back;
}

static tp_vec2 mirror(const similarity *map, tp_vec2 v) {
    return (tp_vec2){map->handedness * v.x, v.y};
}

// In a body's frame.
static tp_vec2 map_local(const similarity *map, tp_vec2 point) {
    return tp_mul(mirror(map, point), map->scale);
}

tp_vec2 map_direction(const similarity *map, tp_vec2 direction) {
    return tp_rotate(map->turn, mirror(map, direction));
}

tp_vec2 map_vector(const similarity *map, tp_vec2 vector) {
    return tp_mul(map_direction(map, vector), map->scale);
}

tp_vec2 map_point(const similarity *map, tp_vec2 point) {
    return tp_add(map_vector(map, point), map->shift);
}

float map_angle(const similarity *map, float angle) {
    return map->handedness * angle + map->angle;
}

// FLT_MAX means no limit, at any scale.
static float scale_limit(float limit, float factor) {
    return limit == FLT_MAX ? limit : fminf(limit * factor, FLT_MAX);
}

tp_settings map_settings(const similarity *map, tp_settings settings) {
    bool up_is_y = plane_equal(settings.up, (tp_vec2){0}) && plane_equal(settings.gravity, (tp_vec2){0});
    settings.up = map_direction(map, up_is_y && map->angle != 0 ? (tp_vec2){0, 1} : settings.up);
    settings.gravity = map_vector(map, settings.gravity);
    float *lengths[] = {&settings.restitution_threshold, &settings.push_speed, &settings.max_speed,
                        &settings.sleep_speed,           &settings.slop,       &settings.skin,
                        &settings.units_per_meter,       &settings.hit_speed};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) *lengths[i] = scale_limit(*lengths[i], map->scale);
    return settings;
}

tp_body_def map_body(const similarity *map, tp_body_def def) {
    def.position = map_point(map, def.position);
    def.angle = map_angle(map, def.angle);
    def.velocity = map_vector(map, def.velocity);
    def.spin *= map->handedness;
    def.scale = map_local(map, def.scale);
    def.inertia *= map->scale * map->scale;
    def.character.step_height *= map->scale;
    def.character.snap *= map->scale;
    def.character.push_force *= map->scale;
    def.character.weight *= map->scale;
    return def;
}

tp_material map_material(const similarity *map, tp_material material) {
    material.surface_speed *= map->handedness * map->scale;
    material.break_impulse *= map->scale;
    return material;
}

static tp_field map_field(const similarity *map, tp_field field) {
    field.gravity = map_vector(map, field.gravity);
    field.flow = map_vector(map, field.flow);
    field.attraction *= map->scale * map->scale * map->scale;
    field.density /= map->scale * map->scale;
    return field;
}

// Its impulse is for each unit of width, and both scale alike.
tp_explosion map_explosion(const similarity *map, tp_explosion blast) {
    blast.position = map_point(map, blast.position);
    blast.radius *= map->scale;
    blast.falloff *= map->scale;
    return blast;
}

void map_move_result(const similarity *map, tp_move_result *result) {
    tp_vec2 *vectors[] = {&result->moved, &result->ground_velocity, &result->shoved, &result->gained_velocity};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) *vectors[i] = map_vector(map, *vectors[i]);
}

tp_shape_def map_shape(const similarity *map, tp_shape_def def) {
    def.density /= map->scale * map->scale;
    def.material = map_material(map, def.material);
    def.field = map_field(map, def.field);
    def.one_way_normal = map_direction(map, def.one_way_normal);
    return def;
}

static void map_drives(const similarity *map, tp_joint_def *def) {
    float area = map->scale * map->scale;
    bool turns = def->type == TP_JOINT_HINGE, motor_turns = turns || def->type == TP_JOINT_WHEEL;
    float along = turns ? map->handedness : map->scale;
    float lower = def->limits.lower * along, upper = def->limits.upper * along;
    def->limits.lower = fminf(lower, upper);
    def->limits.upper = fmaxf(lower, upper);
    def->motor.speed *= motor_turns ? map->handedness : map->scale;
    def->motor.max_force = scale_limit(def->motor.max_force, motor_turns ? area : map->scale);
    def->spring.target *= along;
    def->spring.stiffness *= turns ? area : 1;
    def->spring.damping *= turns ? area : 1;
}

// A type refuses the fields that it has no use for, so those stay as they are.
static void map_places(const similarity *map, tp_joint_def *def, bool to_world) {
    tp_vec2 (*map_on_a)(const similarity *, tp_vec2) = to_world ? map_point : map_local;
    def->anchor_a = map_on_a(map, def->anchor_a);
    def->anchor_b = map_local(map, def->anchor_b);
    for (size_t i = 0; i < 2; i++) {
        if (def->type == TP_JOINT_GROOVE) def->groove[i] = map_on_a(map, def->groove[i]);
        if (def->type == TP_JOINT_PULLEY) def->groove[i] = map_point(map, def->groove[i]);
    }
    if (def->type == TP_JOINT_SLIDER || def->type == TP_JOINT_WHEEL)
        def->axis = to_world ? map_direction(map, def->axis) : mirror(map, def->axis);
    if (def->use_anchor) def->anchor = map_point(map, def->anchor);
    if (def->type == TP_JOINT_TARGET) def->target = map_point(map, def->target);
    if (def->use_reference_angle)
        def->reference_angle = to_world ? map_angle(map, def->reference_angle) : map->handedness * def->reference_angle;
    def->velocity = to_world ? map_vector(map, def->velocity) : map_local(map, def->velocity);
}

float map_gear_ratio(const similarity *map, float ratio, tp_joint_type first, tp_joint_type second) {
    return ratio * (second == TP_JOINT_HINGE ? map->handedness : map->scale) /
           (first == TP_JOINT_HINGE ? map->handedness : map->scale);
}

tp_joint_def map_joint(const similarity *map, tp_joint_def def, bool to_world) {
    if (def.type != TP_JOINT_GEAR) map_places(map, &def, to_world);
    def.length *= map->scale;
    def.reference_translation *= map->scale;
    def.spin *= map->handedness;
    def.max_force = scale_limit(def.max_force, map->scale);
    def.max_torque = scale_limit(def.max_torque, map->scale * map->scale);
    def.break_force = scale_limit(def.break_force, map->scale);
    def.break_torque = scale_limit(def.break_torque, map->scale * map->scale);
    map_drives(map, &def);
    return def;
}

body_action map_action(const similarity *map, body_action action) {
    action.vector = map_vector(map, action.vector);
    action.point = map_point(map, action.point);
    action.scalar = action.kind == ACTION_MOVE_TO ? map_angle(map, action.scalar)
                                                  : action.scalar * map->handedness * map->scale * map->scale;
    return action;
}

void map_body_state(const similarity *map, tp_body_state *state) {
    tp_vec2 heading = {state->pose.rotation.cos, map->handedness * state->pose.rotation.sin};
    heading = tp_rotate(map->turn, heading);
    state->pose = (tp_pose){map_point(map, state->pose.position), {heading.x, heading.y}};
    state->angle = (float)plane_wrap_angle(map_angle(map, state->angle));
    state->velocity = map_vector(map, state->velocity);
    state->step_velocity = map_vector(map, state->step_velocity);
    state->spin *= map->handedness;
    state->center = map_point(map, state->center);
    state->inertia *= map->scale * map->scale;
}

void map_joint_state(const similarity *map, tp_joint_state *state) {
    state->anchor_a = map_point(map, state->anchor_a);
    state->anchor_b = map_point(map, state->anchor_b);
    state->force = map_vector(map, state->force);
    state->torque *= map->handedness * map->scale * map->scale;
    state->angle *= map->handedness;
    state->translation *= map->scale;
    state->length *= map->scale;
    state->spin *= map->handedness;
    state->speed *= map->scale;
}

tp_geometry_def map_geometry(const similarity *map, tp_geometry_def def, tp_vec2 points[TP_MAX_POLYGON_POINTS]) {
    def.radius *= map->scale;
    def.size = tp_mul(def.size, map->scale);
    if (!def.points || def.point_count > TP_MAX_POLYGON_POINTS) return def;
    for (uint32_t i = 0; i < def.point_count; i++) points[i] = map_local(map, def.points[i]);
    def.points = points;
    return def;
}
