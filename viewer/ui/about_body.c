#include "ui/parts.h"

#include "geometry/plane.h"

enum { MOST_LISTED = 12, MOST_SHAPES_LISTED = 3 };
static const char *const type_words[] = {"static", "kinematic", "dynamic"};
static const char *const shape_words[] = {"circle", "box",   "capsule", "segment", "polygon",
                                          "chain",  "edges", "tiles",   "hull",    "outline"};

static void describe_motion(sheet *rows, const scene_body *body) {
    const body_motion *motion = &body->motion;
    const char *mode = motion->disabled ? ", disabled" : motion->asleep ? ", asleep" : ", awake";
    sheet_field(rows, "Body", "%s%s", type_words[body->type], body->type == TP_DYNAMIC || motion->disabled ? mode : "");
    sheet_pair(rows, "Position", motion->position);
    sheet_field(rows, "Angle", "%s°", figure(plane_wrap_angle(motion->angle) * 180 / M_PI).chars);
    sheet_pair(rows, "Velocity", motion->velocity);
    sheet_field(rows, "Spin", "%s rad/s", figure(motion->spin).chars);
    sheet_field(rows, "Speed", "%s", figure(tp_length(motion->velocity)).chars)->color = COLOR_VELOCITY;
    sheet_add(rows, ROW_PLOT, "")->paint = plot_selection;
}

// Figures come only from a step that both runs sample, since a blended pose is an estimate.
static void describe_ghost(sheet *rows, const viewer *state) {
    const trace_scene *own = state->recording->main.after, *ghost = state->recording->ghost.after;
    sheet_add(rows, ROW_HEADING, "GHOST");
    if (own->step != viewer_step(state) || ghost->step != viewer_step(state)) {
        sheet_add(rows, ROW_NOTE, "Not sampled at this step.");
        sheet_field(rows, "Next sample", "step %d", own->step > ghost->step ? own->step : ghost->step);
        return;
    }
    const scene_body *body = subject_body(own, state->selected.which);
    const scene_body *twin = subject_body(ghost, subject_named(ghost, SUBJECT_BODY, state->selected.name));
    if (!body || !twin) {
        sheet_add(rows, ROW_NOTE, "It has no such body at this step.");
        return;
    }
    sheet_pair(rows, "Position", twin->motion.position);
    sheet_pair(rows, "Velocity", twin->motion.velocity);
    float apart = tp_length(tp_sub(twin->motion.position, body->motion.position));
    sheet_field(rows, "Apart", "%s", format_rounded(apart, 3).chars)->color = COLOR_GHOST;
}

static void describe_shape(sheet *rows, const form_shape *shape) {
    const tp_geometry_def *geometry = &shape->geometry;
    text_buffer size = {0};
    if (geometry->kind == TP_CIRCLE) text_printf(&size, ", radius %s", format_rounded(geometry->radius, 4).chars);
    if (geometry->kind == TP_BOX || geometry->kind == TP_CAPSULE)
        text_printf(&size, " %s × %s", format_rounded(geometry->size.x, 4).chars,
                    format_rounded(geometry->size.y, 4).chars);
    const char *role = shape->sensor ? "Sensor" : shape->one_way ? "One-way" : "Shape";
    sheet_field(rows, role, "%s%s", shape_words[geometry->kind], text_string(&size));
    text_free(&size);
}

static void describe_material(sheet *rows, tp_shape_def shape) {
    enum { ALWAYS_SHOWN = 3 };
    const struct {
        const char *label;
        float value;
    } figures[] = {{"Density", shape.density},
                   {"Friction", shape.material.friction},
                   {"Restitution", shape.material.restitution},
                   {"Surface speed", shape.material.surface_speed},
                   {"Rolling", shape.material.rolling_resistance},
                   {"Breaks at", shape.material.break_impulse},
                   {"Attraction", shape.field.attraction},
                   {"Fluid density", shape.field.density},
                   {"Drag", shape.field.drag}};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (i < ALWAYS_SHOWN || figures[i].value != 0)
            sheet_field(rows, figures[i].label, "%s", format_rounded(figures[i].value, 4).chars)->indent = 1;
    if (shape.field.drag > 0) sheet_pair(rows, "Flow", shape.field.flow)->indent = 1;
    if (shape.field.use_gravity) sheet_pair(rows, "Gravity", shape.field.gravity)->indent = 1;
}

// `world` is NULL for a trace, which holds no materials.
static void describe_matter(sheet *rows, const scene_body *body, const backend_world *world, body_index index) {
    sheet_add(rows, ROW_HEADING, world ? "MATERIAL" : "SHAPES");
    if (world && body->type == TP_DYNAMIC) {
        tp_body_state state;
        backend_body_state(world, index, &state);
        sheet_field(rows, "Mass", "%s", format_rounded(state.mass, 4).chars);
        sheet_field(rows, "Inertia", "%s", format_rounded(state.inertia, 4).chars);
        tp_body_def def = backend_get_body(world, index);
        if (def.use_center_of_mass) sheet_pair(rows, "Centre of mass", state.center);
        if (def.lock_x || def.lock_y)
            sheet_field(rows, "Locked", "%s", !def.lock_y ? "x" : def.lock_x ? "x and y" : "y");
    }
    for (uint32_t i = 0; i < body->form->shape_count && i < MOST_SHAPES_LISTED; i++) {
        describe_shape(rows, &body->form->shapes[i]);
        if (world) describe_material(rows, backend_get_shape(world, index, i));
    }
    if (body->form->shape_count > MOST_SHAPES_LISTED)
        sheet_field(rows, "More shapes", "%zu", body->form->shape_count - MOST_SHAPES_LISTED);
}

static void describe_joints(sheet *rows, const viewer *state, const backend_world *world, body_index index) {
    size_t listed = 0;
    for (size_t live = 0; live < state->shown->live_joints.count && listed < MOST_LISTED; live++) {
        joint_index i = state->shown->live_joints.items[live];
        const scene_joint *joint = &state->shown->joints.items[i];
        if (joint->a != index && joint->b != index) continue;
        if (!listed++) sheet_add(rows, ROW_HEADING, world ? "JOINTS, BY FORCE" : "JOINTS");
        tp_joint_state held = {0};
        if (world && backend_has_joint(world, i)) backend_joint_state(world, i, &held);
        describe_link(rows, state, (subject){SUBJECT_JOINT, i}, world ? figure(tp_length(held.force)).chars : "");
    }
}

void describe_body(sheet *rows, const viewer *state, const tp_debug_geometry *debug) {
    body_index index = state->selected.which.index;
    const scene_body *body = &state->shown->bodies.items[index];
    run *simulated = cursor_run(&state->recording->main);
    const backend_world *world =
        simulated && backend_has_body(run_world(simulated), index) ? run_world(simulated) : NULL;
    describe_motion(rows, body);
    if (state->ghost && body->type != TP_STATIC) describe_ghost(rows, state);
    describe_matter(rows, body, world, index);
    if (world && recording_has_debug_geometry(state->recording)) describe_loads(rows, state, debug);
    describe_joints(rows, state, world, index);
}
