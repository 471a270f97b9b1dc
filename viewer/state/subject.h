// A body or a joint, as the user points at it.
#ifndef TOPPLE_STATE_SUBJECT_H
#define TOPPLE_STATE_SUBJECT_H

#include "trace/scene.h"

typedef enum subject_kind { SUBJECT_NONE, SUBJECT_BODY, SUBJECT_JOINT } subject_kind;

// Nothing when zeroed. An index holds for a whole run, so a subject outlasts any scrubbing.
typedef struct subject {
    subject_kind kind;
    uint32_t index;
} subject;

// `pick_radius` is how far from a thing still counts as on it, in the world's units.
subject subject_at(const trace_scene *shown, tp_vec2 point, float pick_radius);
subject subject_body_at(const trace_scene *shown, tp_vec2 point, float pick_radius);

subject subject_named(const trace_scene *shown, subject_kind kind, const char *name);
const char *subject_name(const trace_scene *shown, subject which); // NULL if the scene has not heard of it

// NULL unless it is of that kind, and exists in this scene.
const scene_body *subject_body(const trace_scene *shown, subject which);
const scene_joint *subject_joint(const trace_scene *shown, subject which);

// In the world: end 0 is on `a`, and end 1 on `b`.
tp_vec2 joint_anchor(const trace_scene *shown, const scene_joint *joint, int end);

#endif
