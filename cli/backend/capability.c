#include "backend/capability.h"

#include "text/text.h"

#include <math.h>

enum { SMALL_POLYGON_POINTS = 8, NARROW_LAYERS = 32 };
static const float NARROW_HINGE_LIMIT = 0.99f * (float)M_PI;

static const char *const names[CAPABILITY_COUNT] = {
    [CAP_BULLETS] = "bullets",
    [CAP_STATIC_VELOCITY] = "static_velocity",
    [CAP_LARGE_POLYGONS] = "large_polygons",
    [CAP_ONE_SIDED_CHAINS] = "one_sided_chains",
    [CAP_ONE_WAY] = "one_way",
    [CAP_SENSORS] = "sensors",
    [CAP_SENSORS_SEE_ALL] = "sensors_see_all",
    [CAP_COMBINE_MODES] = "combine_modes",
    [CAP_SURFACE_SPEED] = "surface_speed",
    [CAP_WIDE_LAYERS] = "wide_layers",
    [CAP_SOFT_WELDS] = "soft_welds",
    [CAP_SLIDER_MOTORS] = "slider_motors",
    [CAP_ELASTIC_ROPES] = "elastic_ropes",
    [CAP_TARGET_JOINTS] = "target_joints",
    [CAP_WIDE_HINGE_LIMITS] = "wide_hinge_limits",
    [CAP_ITERATIONS] = "iterations",
    [CAP_RELAX_ITERATIONS] = "relax_iterations",
    [CAP_CONTACT_TUNING] = "contact_tuning",
    [CAP_SLOP] = "slop",
    [CAP_MAX_SPEED] = "max_speed",
    [CAP_MAX_SPIN] = "max_spin",
    [CAP_SLEEP_TIME] = "sleep_time",
    [CAP_SLEEP_SPIN] = "sleep_spin",
    [CAP_LAYER_MATRIX] = "layer_matrix",
    [CAP_CHARACTERS] = "characters",
    [CAP_DROP_THROUGH] = "drop_through",
    [CAP_QUIET_EDITS] = "quiet_edits",
    [CAP_CONTACT_EVENTS] = "contact_events",
    [CAP_JOINT_ANGLES] = "joint_angles",
    [CAP_RAYS] = "rays",
    [CAP_CASTS] = "casts",
    [CAP_OVERLAPS] = "overlaps",
    [CAP_SNAPSHOTS] = "snapshots",
    [CAP_SAVES] = "saves",
    [CAP_THREADS] = "threads",
    [CAP_SIMD] = "simd",
    [CAP_PHASES] = "phases",
    [CAP_TIMELINE] = "timeline",
    [CAP_DEBUG_GEOMETRY] = "debug_geometry",
    [CAP_COUNTERS] = "counters",
};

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
    return when(body->bullet, CAP_BULLETS) | when(body->type == TP_STATIC && moving, CAP_STATIC_VELOCITY);
}

static bool has_one_way_cell(const tp_geometry_def *grid) {
    for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++)
        if (grid->cells[i] == TP_CELL_ONE_WAY) return true;
    return false;
}

capability_set needs_of_geometry(const tp_geometry_def *geometry) {
    switch (geometry->kind) {
    case TP_POLYGON: return when(geometry->point_count > SMALL_POLYGON_POINTS, CAP_LARGE_POLYGONS);
    case TP_CHAIN: return when(geometry->one_sided, CAP_ONE_SIDED_CHAINS);
    case TP_TILES: return when(has_one_way_cell(geometry), CAP_ONE_WAY);
    default: return 0;
    }
}

// A mask's upper bits matter only if some shape is on such a layer, so only `layer` is looked at.
capability_set needs_of_shape(const tp_shape_def *shape) {
    const tp_material *material = &shape->material;
    return (shape->inline_geometry ? needs_of_geometry(shape->inline_geometry) : 0) |
           when(shape->one_way, CAP_ONE_WAY) | when(shape->sensor != TP_SENSOR_OFF, CAP_SENSORS) |
           when(shape->sensor == TP_SENSOR_ALL, CAP_SENSORS_SEE_ALL) |
           when(material->friction_combine || material->restitution_combine, CAP_COMBINE_MODES) |
           when(material->surface_speed != 0, CAP_SURFACE_SPEED) |
           when(shape->filter.layer >> NARROW_LAYERS != 0, CAP_WIDE_LAYERS);
}

capability_set needs_of_joint(const tp_joint_def *joint) {
    float widest = fmaxf(fabsf(joint->limits.lower), fabsf(joint->limits.upper));
    switch (joint->type) {
    case TP_JOINT_WELD: return when(joint->spring.enabled, CAP_SOFT_WELDS);
    case TP_JOINT_HINGE: return when(joint->limits.enabled && widest > NARROW_HINGE_LIMIT, CAP_WIDE_HINGE_LIMITS);
    case TP_JOINT_SLIDER: return when(joint->motor.enabled, CAP_SLIDER_MOTORS);
    case TP_JOINT_ROPE: return when(joint->spring.enabled, CAP_ELASTIC_ROPES);
    case TP_JOINT_TARGET: return CAN(CAP_TARGET_JOINTS);
    default: return 0;
    }
}
