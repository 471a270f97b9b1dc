// A scene is a world at one step, as it is drawn and compared: the same whether it comes from an engine or a file.
#ifndef TOPPLE_TRACE_SCENE_H
#define TOPPLE_TRACE_SCENE_H

#include "backend/backend.h"
#include "trace/form.h"

enum { NO_STEP = -1 };

// What is compared, in the order of a trace's columns.
typedef enum body_quantity { BODY_X, BODY_Y, BODY_ANGLE, BODY_VX, BODY_VY, BODY_SPIN, BODY_QUANTITIES } body_quantity;

enum { POSE_QUANTITIES = BODY_ANGLE + 1 };

typedef struct body_motion {
    union {
        struct {
            tp_vec2 position; // of the body's origin
            float angle;
            tp_vec2 velocity;
            float spin;
        };
        float quantities[BODY_QUANTITIES];
    };
    bool asleep, disabled;
} body_motion;

// How far x, y and the angle went below and above both of their sampled values, between the last sample and this one.
// Zero stands for anything up to the trace's tolerance.
typedef struct body_detour {
    float beyond[POSE_QUANTITIES][2];
} body_detour;

typedef struct scene_body {
    const char *name;
    body_form *form; // NULL while the body does not exist
    body_motion motion;
    tp_rotation rotation; // of motion.angle
    body_detour detour;
    uint32_t revision; // counts the forms that it has had
    tp_body_type type;
    uint32_t color;  // 0xRRGGBBAA; 0 leaves it to the palette
    uint32_t family; // the same for names that differ only in their digits
    bool untracked;  // left out of the golden by its `bodies` patterns
} scene_body;

typedef struct scene_joint {
    const char *name;
    tp_joint_type type;
    body_index a, b;    // with NO_BODY for `a`, what is in a's frame is in the world's
    tp_vec2 anchors[2]; // in a's frame and in b's; the first is a target joint's target
    tp_vec2 track[2];   // in a's frame: the line that b's anchor runs along, or both zero
    tp_vec2 ground[2];  // in the world: what a pulley's ropes hang from
    bool exists;
} scene_joint;

typedef struct scene_event {
    event_kind kind;
    const char *a, *b; // names: of two bodies in alphabetical order, of a sensor's and its visitor's, or of one joint
} scene_event;

// What a script or a lifetime does to one body. The kinds continue those of the engine's events.
enum { CHANGE_ENTER = EVENT_KIND_COUNT, CHANGE_LEAVE, CHANGE_RESHAPE, EVENT_AND_CHANGE_KINDS };

typedef ARRAY(scene_event) event_list;
typedef ARRAY(uint32_t) body_list;

// Empty when zeroed. A body or joint keeps its index for the whole run. Names belong to the scene's source.
typedef struct trace_scene {
    int32_t step;
    uint64_t hash;
    bool sampled; // otherwise only the step, hash, events and changes are of this step; the rest is the last sample's
    tp_bounds focus; // what this step's golden image shows; all zero when it has none
    ARRAY(scene_body) bodies;
    ARRAY(scene_joint) joints;
    body_list live_bodies, live_joints; // the indices of those that exist, rising
    event_list events, changes;         // in the order of scene_event_order; only a golden has changes
} trace_scene;

// As scenarios spell them. The lists end with NULL.
extern const char *const body_quantity_words[BODY_QUANTITIES + 1];
extern const char *const scene_event_words[EVENT_AND_CHANGE_KINDS + 1];

// Adds a body that does not exist yet.
scene_body *scene_add_body(trace_scene *shown, const char *name);
body_index scene_find_body(const trace_scene *shown, const char *name); // in linear time; NO_BODY if there is none

// Takes over the caller's hold on `form`, which may be NULL.
void scene_body_set_form(scene_body *body, body_form *form);
void scene_body_set_motion(scene_body *body, const body_motion *motion);

void scene_clear_detours(trace_scene *shown);

// The body or joint at a place in `live_bodies` or `live_joints`.
static inline const scene_body *scene_live_body(const trace_scene *shown, size_t place) {
    return &shown->bodies.items[shown->live_bodies.items[place]];
}

static inline const scene_joint *scene_live_joint(const trace_scene *shown, size_t place) {
    return &shown->joints.items[shown->live_joints.items[place]];
}

static inline tp_pose scene_body_pose(const scene_body *body) {
    return (tp_pose){body->motion.position, body->rotation};
}

static inline bool scene_joint_has_track(const scene_joint *joint) {
    return joint->track[0].x != joint->track[1].x || joint->track[0].y != joint->track[1].y;
}

static inline bool scene_has_image(const trace_scene *shown) {
    return shown->focus.max.y > shown->focus.min.y;
}

// The pose of a joint's body; NO_BODY gives the world's frame.
tp_pose scene_frame(const trace_scene *shown, body_index body);

void scene_add_event(trace_scene *shown, scene_event event);
void scene_sort_events(trace_scene *shown);
int scene_event_order(const scene_event *first, const scene_event *second);

// Replaces `to`, reusing its memory. Forms are shared, so a copy is cheap.
void scene_copy(trace_scene *to, const trace_scene *from);

void scene_free(trace_scene *shown);

#endif
