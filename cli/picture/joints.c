#include "picture/layers.h"

#include "geometry/plane.h"

enum { COILS = 12, ROPE_DASHES = 12 };

// A joint's two anchors, in the world.
typedef struct joint_ends {
    tp_vec2 a, b;
    float size; // of its markers, in points; they shrink with the body, so that a distant chain is not all pins
} joint_ends;

static void draw_pin(draw_list *list, tp_vec2 at, float size) {
    draw_dot(list, at, size, (draw_style){COLOR_BACKGROUND, COLOR_JOINT, 0.45f * size * list->eye.density});
}

static void draw_weld(draw_list *list, joint_ends ends) {
    tp_bounds square = plane_enclose(NO_BOUNDS, ends.b, draw_points_to_world(list, 0.8f * ends.size));
    draw_bounds(list, square, draw_solid(COLOR_JOINT));
}

static void draw_coil(draw_list *list, joint_ends ends) {
    tp_vec2 side = tp_left_of(plane_unit(tp_sub(ends.b, ends.a))), last = ends.a;
    float width = draw_points_to_world(list, 1.5f * ends.size);
    for (int i = 1; i <= COILS + 3; i++) {
        float swing = i < 2 || i > COILS + 1 ? 0 : i % 2 ? width : -width;
        tp_vec2 next = plane_along(plane_mix(ends.a, ends.b, (float)i / (COILS + 3)), side, swing);
        draw_line(list, last, next, 1, COLOR_JOINT);
        last = next;
    }
}

static void draw_dashes(draw_list *list, joint_ends ends) {
    for (int i = 0; i < ROPE_DASHES; i++)
        draw_line(list, plane_mix(ends.a, ends.b, ((float)i + 0.2f) / ROPE_DASHES),
                  plane_mix(ends.a, ends.b, ((float)i + 0.8f) / ROPE_DASHES), 1, COLOR_JOINT);
}

static void draw_track(draw_list *list, const scene_joint *joint, tp_pose frame, float size) {
    draw_style slot = {color_with_alpha(COLOR_BACKGROUND, 0x90), color_with_alpha(COLOR_JOINT, 0x90),
                       list->eye.density};
    draw_convex(list, frame, joint->track, 2, draw_points_to_world(list, size + 1), slot);
}

static void draw_pulley(draw_list *list, const scene_joint *joint, joint_ends ends) {
    const tp_vec2 rope[] = {ends.a, joint->ground[0], joint->ground[1], ends.b};
    for (size_t i = 1; i < COUNT_OF(rope); i++) draw_line(list, rope[i - 1], rope[i], 1, COLOR_JOINT);
    for (size_t i = 0; i < COUNT_OF(joint->ground); i++) draw_pin(list, joint->ground[i], 1.6f * ends.size);
}

// Draws the rod, rope or spring. Returns whether there is one between the anchors, which then each need a pin.
static bool draw_link(draw_list *list, const scene_joint *joint, joint_ends ends) {
    switch (joint->type) {
    case TP_JOINT_DISTANCE: draw_line(list, ends.a, ends.b, 1.5f, COLOR_JOINT); return true;
    case TP_JOINT_SPRING: draw_coil(list, ends); return true;
    case TP_JOINT_ROPE:
    case TP_JOINT_TARGET: draw_dashes(list, ends); return true;
    case TP_JOINT_PULLEY: draw_pulley(list, joint, ends); return true;
    case TP_JOINT_GEAR:
    case TP_JOINT_WHEEL:
    case TP_JOINT_SLIDER: draw_line(list, ends.a, ends.b, 1, color_with_alpha(COLOR_JOINT, 0x70)); return false;
    default: return false;
    }
}

static void draw_joint(draw_list *list, const trace_scene *shown, const scene_joint *joint) {
    const scene_body *body = &shown->bodies.items[joint->b];
    if (!body->form || joint->type == TP_JOINT_FILTER) return;
    tp_pose frame = scene_frame(shown, joint->a);
    float body_points =
        body->form->bounding_radius > 0 ? body->form->bounding_radius * list->eye.zoom / list->eye.density : INFINITY;
    joint_ends ends = {tp_to_world(frame, joint->anchors[0]), tp_to_world(scene_body_pose(body), joint->anchors[1]),
                       fminf(3.5f, 0.3f * body_points)};
    if (scene_joint_has_track(joint)) draw_track(list, joint, frame, ends.size);
    bool spans = draw_link(list, joint, ends);
    if (ends.size < 1 || joint->type == TP_JOINT_GEAR) return;
    if (spans) draw_pin(list, ends.a, ends.size);
    if (joint->type == TP_JOINT_MOTOR)
        draw_dot(list, ends.b, 0.6f * ends.size, draw_solid(COLOR_JOINT));
    else if (joint->type == TP_JOINT_WELD || joint->type == TP_JOINT_SLIDER)
        draw_weld(list, ends);
    else
        draw_pin(list, ends.b, ends.size);
}

static bool is_untracked(const trace_scene *shown, body_index body) {
    return body != NO_BODY && shown->bodies.items[body].untracked;
}

void draw_joints(draw_list *list, const trace_scene *shown, bool tracked_only) {
    for (size_t i = 0; i < shown->live_joints.count; i++) {
        const scene_joint *joint = scene_live_joint(shown, i);
        if (!(tracked_only && (is_untracked(shown, joint->a) || is_untracked(shown, joint->b))))
            draw_joint(list, shown, joint);
    }
}
