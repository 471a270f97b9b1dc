#include "state/subject.h"

#include "geometry/plane.h"

#include <string.h>

static const float least_jointed_reach = 1.5f; // in pick radii; a smaller body is picked rather than its joint

static float distance_to_line(tp_vec2 point, tp_vec2 from, tp_vec2 to) {
    tp_vec2 along = tp_sub(to, from);
    float amount = tp_dot(tp_sub(point, from), along) / tp_dot(along, along);
    return tp_length(tp_sub(point, plane_along(from, along, fminf(fmaxf(amount, 0), 1))));
}

// Zero inside.
static float distance_to_piece(const scene_body *body, const form_piece *piece, tp_vec2 point) {
    const tp_vec2 *corners = body->form->points.items + piece->first_point;
    float nearest = INFINITY;
    bool inside = piece->point_count > 2;
    for (uint32_t i = 0, before = piece->point_count - 1; i < piece->point_count; before = i++) {
        tp_vec2 from = tp_to_world(scene_body_pose(body), corners[before]);
        tp_vec2 to = tp_to_world(scene_body_pose(body), corners[i]);
        nearest = fminf(nearest, distance_to_line(point, from, to));
        inside &= tp_dot(tp_left_of(tp_sub(to, from)), tp_sub(point, from)) >= 0;
    }
    return inside ? 0 : fmaxf(nearest - piece->radius, 0);
}

// Lower is better. What can move beats scenery, and both beat a sensor, which often covers them.
static float rank_of(const scene_body *body, tp_vec2 point, float pick_radius) {
    float from_origin = tp_length(tp_sub(point, body->motion.position));
    if (!(from_origin <= body->form->bounding_radius + pick_radius)) return INFINITY;
    float best = body->form->pieces.count ? INFINITY : from_origin;
    for (size_t i = 0; i < body->form->pieces.count; i++) {
        const form_piece *piece = &body->form->pieces.items[i];
        float distance = distance_to_piece(body, piece, point),
              tier = piece->sensor ? 2.0f : (float)(body->type == TP_STATIC);
        if (distance <= pick_radius) best = fminf(best, distance + tier * pick_radius);
    }
    return best;
}

subject subject_body_at(const trace_scene *shown, tp_vec2 point, float pick_radius) {
    subject found = {0};
    float best = INFINITY;
    for (size_t live = shown->live_bodies.count; live-- > 0;) { // from the top of the picture down
        body_index i = shown->live_bodies.items[live];
        const scene_body *body = &shown->bodies.items[i];
        float rank = body->untracked ? INFINITY : rank_of(body, point, pick_radius);
        if (rank < best) found = (subject){SUBJECT_BODY, i};
        best = fminf(best, rank);
    }
    return found;
}

tp_vec2 joint_anchor(const trace_scene *shown, const scene_joint *joint, int end) {
    return tp_to_world(scene_frame(shown, end ? joint->b : joint->a), joint->anchors[end]);
}

// A joint is picked by its pin, or by its link where that crosses no body.
static float distance_to_joint(const trace_scene *shown, const scene_joint *joint, tp_vec2 point, float pick_radius,
                               bool over_body) {
    const body_form *form = shown->bodies.items[joint->b].form;
    tp_vec2 on_b = joint_anchor(shown, joint, 1);
    if (!over_body) return distance_to_line(point, joint_anchor(shown, joint, 0), on_b);
    return form && form->bounding_radius > least_jointed_reach * pick_radius ? tp_length(tp_sub(point, on_b))
                                                                             : INFINITY;
}

subject subject_at(const trace_scene *shown, tp_vec2 point, float pick_radius) {
    subject found = subject_body_at(shown, point, pick_radius);
    const scene_body *body = subject_body(shown, found);
    bool over_body = body && body->type != TP_STATIC;
    float best = pick_radius;
    for (size_t live = 0; live < shown->live_joints.count; live++) {
        joint_index i = shown->live_joints.items[live];
        const scene_joint *joint = &shown->joints.items[i];
        float distance = distance_to_joint(shown, joint, point, pick_radius, over_body);
        if (distance < best) found = (subject){SUBJECT_JOINT, i};
        best = fminf(best, distance);
    }
    return found;
}

const char *subject_name(const trace_scene *shown, subject which) {
    if (which.kind == SUBJECT_BODY && which.index < shown->bodies.count) return shown->bodies.items[which.index].name;
    if (which.kind == SUBJECT_JOINT && which.index < shown->joints.count) return shown->joints.items[which.index].name;
    return NULL;
}

subject subject_named(const trace_scene *shown, subject_kind kind, const char *name) {
    for (subject tried = {kind, 0}; name && subject_name(shown, tried); tried.index++)
        if (strcmp(subject_name(shown, tried), name) == 0) return tried;
    return (subject){0};
}

const scene_body *subject_body(const trace_scene *shown, subject which) {
    if (which.kind != SUBJECT_BODY || which.index >= shown->bodies.count) return NULL;
    return shown->bodies.items[which.index].form ? &shown->bodies.items[which.index] : NULL;
}

const scene_joint *subject_joint(const trace_scene *shown, subject which) {
    if (which.kind != SUBJECT_JOINT || which.index >= shown->joints.count) return NULL;
    return shown->joints.items[which.index].exists ? &shown->joints.items[which.index] : NULL;
}
