#include "ui/parts.h"

#include "geometry/plane.h"
#include "run/measure.h"

static const char *const type_words[TP_JOINT_TYPE_COUNT] = {JOINT_TYPES(AS_WORD)};

static void describe_state(sheet *rows, const run *simulated, joint_index index, tp_joint_type type) {
    tp_joint_state now;
    backend_joint_state(run_world(simulated), index, &now);
    bool slides = type == TP_JOINT_SLIDER || type == TP_JOINT_GROOVE || type == TP_JOINT_WHEEL;
    sheet_field(rows, "Angle", "%s°", figure(now.angle * 180 / M_PI).chars);
    if (slides) sheet_figure(rows, "Translation", now.translation);
    if (!slides && type != TP_JOINT_WELD && type != TP_JOINT_HINGE && type != TP_JOINT_GEAR)
        sheet_figure(rows, "Length", now.length);
    sheet_field(rows, "Error", "%s", format_rounded(measure_joint_error(simulated, index), 3).chars);
    if (now.motor_force != 0) sheet_figure(rows, "Motor's force", now.motor_force);
    sheet_figure(rows, "Torque", now.torque);
    sheet_field(rows, "Force", "%s", figure(tp_length(now.force)).chars)->color = COLOR_FORCE;
    sheet_add(rows, ROW_PLOT, "")->paint = plot_selection;
}

static void describe_two(sheet *rows, const char *label, const char *format, float first, float second) {
    sheet_field(rows, label, format, format_rounded(first, 4).chars, format_rounded(second, 4).chars);
}

static void describe_settings(sheet *rows, const tp_joint_def *def) {
    const tp_spring *spring = &def->spring;
    bool breaks = def->break_force > 0 || def->break_torque > 0;
    if (def->limits.enabled || def->motor.enabled || spring->enabled || breaks || def->ratio != 0 ||
        def->type == TP_JOINT_MOTOR)
        sheet_add(rows, ROW_HEADING, "SETTINGS");
    if (def->ratio != 0) sheet_figure(rows, "Ratio", def->ratio);
    if (def->type == TP_JOINT_MOTOR) {
        sheet_pair(rows, "Velocity", def->velocity);
        sheet_figure(rows, "Spin", def->spin);
        describe_two(rows, "At most", "force %s, torque %s", def->max_force, def->max_torque);
    }
    if (def->limits.enabled) describe_two(rows, "Limits", "%s to %s", def->limits.lower, def->limits.upper);
    if (def->motor.enabled) describe_two(rows, "Motor", "speed %s, force %s", def->motor.speed, def->motor.max_force);
    if (spring->enabled && spring->hertz > 0)
        describe_two(rows, "Spring", "%s Hz, ratio %s", spring->hertz, spring->damping_ratio);
    else if (spring->enabled)
        describe_two(rows, "Spring", "stiffness %s, damping %s", spring->stiffness, spring->damping);
    if (spring->enabled && spring->angular_hertz > 0)
        describe_two(rows, "Angular spring", "%s Hz, ratio %s", spring->angular_hertz, spring->angular_damping_ratio);
    if (def->break_force > 0) sheet_figure(rows, "Breaks at a force of", def->break_force);
    if (def->break_torque > 0) sheet_figure(rows, "Breaks at a torque of", def->break_torque);
}

void describe_joint(sheet *rows, const viewer *state) {
    joint_index index = state->selected.which.index;
    const scene_joint *joint = &state->shown->joints.items[index];
    const run *simulated = cursor_run(&state->recording->main);
    sheet_field(rows, "Joint", "%s", type_words[joint->type]);
    sheet_pair(rows, "Anchor", joint_anchor(state->shown, joint, 1));
    if (simulated && backend_has_joint(run_world(simulated), index)) {
        tp_joint_def def = backend_get_joint(run_world(simulated), index);
        describe_state(rows, simulated, index, joint->type);
        describe_settings(rows, &def);
    }
    sheet_add(rows, ROW_HEADING, "BODIES");
    describe_link(rows, state, (subject){SUBJECT_BODY, joint->a}, "a");
    describe_link(rows, state, (subject){SUBJECT_BODY, joint->b}, "b");
}
