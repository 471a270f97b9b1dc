#include "backend/capability.h"

#include "geometry/piece.h"
#include "text/text.h"

#include <math.h>

enum { SMALL_POLYGON_POINTS = 8, NARROW_LAYERS = 32 };
static const float NARROW_HINGE_LIMIT = 0.99f * (float)M_PI;

#define AS_NAME(constant, text) [constant] = (text),
static const char *const names[CAPABILITY_COUNT] = {CAPABILITIES(AS_NAME)};

const char *capability_name(capability which) {
    return names[which];
}

char *capability_names(capability_set set) {
    text_buffer list = {0};
    for (capability which = 0; which < CAPABILITY_COUNT; which++)
        if (set & CAN(which)) text_printf(&list, "%s%s", list.length ? ", " : "", names[which]);
    return text_release(&list);
}

static capability_set when(bool condition, capability needed) {
    return condition ? CAN(needed) : 0;
}

capability_set needs_of_settings(const tp_settings *settings) {
    tp_settings usual = tp_settings_default(settings->units_per_meter);
    bool tuned = settings->contact_hertz != usual.contact_hertz || settings->contact_damping != usual.contact_damping ||
                 settings->push_speed != usual.push_speed;
    return when(settings->iterations != usual.iterations, CAP_ITERATIONS) |
           when(settings->relax_iterations != usual.relax_iterations, CAP_RELAX_ITERATIONS) |
           when(tuned, CAP_CONTACT_TUNING) | when(settings->slop != usual.slop, CAP_SLOP) |
           when(settings->max_speed != usual.max_speed, CAP_MAX_SPEED) |
           when(settings->max_spin != usual.max_spin, CAP_MAX_SPIN) |
           when(settings->sleep_time != usual.sleep_time, CAP_SLEEP_TIME) |
           when(settings->sleep_spin != usual.sleep_spin, CAP_SLEEP_SPIN);
}

capability_set needs_of_body(const tp_body_def *body) {
    bool moving = body->velocity.x != 0 || body->velocity.y != 0 || body->spin != 0;
    return when(body->lock_x || body->lock_y, CAP_AXIS_LOCKS) | when(body->bullet, CAP_BULLETS) |
           when(body->type == TP_STATIC && moving, CAP_STATIC_VELOCITY);
}

static bool has_one_way_cell(const tp_geometry_def *grid) {
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++)
        if (grid->cells[i] == TP_CELL_ONE_WAY) return true;
    return false;
}

static capability_set needs_of_material(const tp_material *material) {
    return when(material->friction_combine || material->restitution_combine, CAP_COMBINE_MODES) |
           when(material->surface_speed != 0, CAP_SURFACE_SPEED) |
           when(material->rolling_resistance > 0, CAP_ROLLING_RESISTANCE) |
           when(material->break_impulse > 0, CAP_BREAKING_SHAPES);
}

static capability_set needs_of_polygon(const tp_geometry_def *polygon) {
    return when(polygon->point_count > SMALL_POLYGON_POINTS && only_piece(polygon, 0).count > SMALL_POLYGON_POINTS,
                CAP_LARGE_POLYGONS);
}

static capability_set needs_of_kinds(const tp_geometry_def *geometry) {
    capability_set needs = 0;
    for (uint32_t i = 0; i < geometry->kind_count; i++) {
        const tp_cell_kind *kind = &geometry->kinds[i];
        tp_geometry_def polygon =
            tp_polygon(kind->point_count ? geometry->points + kind->first_point : NULL, kind->point_count);
        needs |= CAN(CAP_CELL_KINDS) | when(kind->one_way, CAP_ONE_WAY) | needs_of_material(&kind->material) |
                 needs_of_polygon(&polygon);
    }
    return needs;
}

capability_set needs_of_geometry(const tp_geometry_def *geometry) {
    switch (geometry->kind) {
    case TP_POLYGON:
    case TP_HULL: return needs_of_polygon(geometry);
    case TP_OUTLINE: return CAN(CAP_OUTLINES);
    case TP_CHAIN: return when(geometry->one_sided, CAP_ONE_SIDED_CHAINS) | needs_of_kinds(geometry);
    case TP_TILES: return when(has_one_way_cell(geometry), CAP_ONE_WAY) | needs_of_kinds(geometry);
    default: return needs_of_kinds(geometry);
    }
}

bool field_acts(const tp_field *field) {
    return field->use_gravity || field->attraction != 0 || field->density > 0 || field->drag > 0;
}

// A mask's upper bits matter only if some shape is on such a layer, so only `layer` is looked at.
capability_set needs_of_shape(const tp_shape_def *shape) {
    return (shape->inline_geometry ? needs_of_geometry(shape->inline_geometry) : 0) |
           when(shape->one_way, CAP_ONE_WAY) | when(shape->sensor != TP_SENSOR_OFF, CAP_SENSORS) |
           when(shape->sensor == TP_SENSOR_ALL, CAP_SENSORS_SEE_ALL) | needs_of_material(&shape->material) |
           when(shape->filter.layer >> NARROW_LAYERS != 0, CAP_WIDE_LAYERS) | when(shape->hit_events, CAP_HIT_EVENTS) |
           when(field_acts(&shape->field), CAP_FIELDS);
}

static capability_set needs_of_joint_settings(const tp_joint_def *joint) {
    float widest = fmaxf(fabsf(joint->limits.lower), fabsf(joint->limits.upper));
    switch (joint->type) {
    case TP_JOINT_WELD: return when(joint->spring.enabled, CAP_SOFT_WELDS);
    case TP_JOINT_HINGE: return when(joint->limits.enabled && widest > NARROW_HINGE_LIMIT, CAP_WIDE_HINGE_LIMITS);
    case TP_JOINT_SLIDER: return when(joint->motor.enabled, CAP_SLIDER_MOTORS);
    case TP_JOINT_DISTANCE: return when(joint->motor.enabled, CAP_WINCHES);
    case TP_JOINT_ROPE: return when(joint->spring.enabled, CAP_ELASTIC_ROPES) | when(joint->motor.enabled, CAP_WINCHES);
    case TP_JOINT_MOTOR:
        return when(joint->spring.enabled || joint->velocity.x != 0 || joint->velocity.y != 0, CAP_MOTOR_JOINTS);
    default: return 0;
    }
}

#define AS_JOINT_NEEDS(constant, text, needs) [constant] = (needs),

capability_set needs_of_joint(const tp_joint_def *joint) {
    static const capability_set of_types[TP_JOINT_TYPE_COUNT] = {JOINT_TYPES(AS_JOINT_NEEDS)};
    return of_types[joint->type] | needs_of_joint_settings(joint);
}
