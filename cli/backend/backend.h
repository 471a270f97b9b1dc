// This folder owns the engines that the harness can drive, all behind this one interface. It speaks in libtopple's
// defs.
//
// - The caller numbers bodies and joints, from 0 and densely, and a number is used once. The `tag` of a def is ignored.
// - A body or joint passed to a call must exist, except to backend_has_*, and the engine must declare what the call
// needs.
// - When a call fails, backend_error() says why.
#ifndef TOPPLE_BACKEND_BACKEND_H
#define TOPPLE_BACKEND_BACKEND_H

#include "backend/capability.h"

#include <topple/topple.h>

typedef uint32_t body_index, joint_index;
#define NO_BODY UINT32_MAX

// ---- Engines

typedef struct backend {
    const char *name; // as --engine takes it
    const char *(*version)(void);
    capability_set capabilities;
    uint32_t max_threads;
    const struct backend_calls *calls;
    const struct peer_engine *peer; // for any engine but Topple
} backend;

const backend *backend_at(size_t index);       // those built in, Topple first; NULL past the last
const backend *backend_find(const char *name); // in any letter case; NULL if it is not built in
char *backend_names(void);                     // "topple, box2d"; to be freed

static inline capability_set backend_lacks(const backend *engine, capability_set needs) {
    return needs & ~engine->capabilities;
}

// Why this thread's most recent failed call failed.
const char *backend_error(void);

// ---- Worlds

typedef struct backend_world backend_world;

typedef struct backend_options {
    tp_settings settings;
    const uint64_t *layer_matrix; // 64 rows, or NULL
    capability_set needs; // the scenario's; a peer switches on only the callbacks and events that these call for
    uint32_t threads;     // 0 means 1; held to the engine's max_threads
    tp_simd simd;         // ignored without CAP_SIMD
    uint64_t max_bytes;   // 0: no limit; a call that takes the engine past it gives TP_ERROR_MEMORY
    bool detailed_profile;
} backend_options;

tp_status backend_open(const backend *engine, const backend_options *options, backend_world **out);
void backend_close(backend_world *world); // does nothing to NULL
const backend *backend_engine(const backend_world *world);

// Lets an engine that puts off indexing a new scene do that before its first step.
tp_status backend_finish_loading(backend_world *world);
tp_status backend_step(backend_world *world, float dt);
tp_settings backend_get_settings(const backend_world *world);
tp_status backend_set_settings(backend_world *world, const tp_settings *settings, tp_edit_flags flags);

// ---- Bodies. To edit one, get a def, change it, and set it.

// Every shape gives its geometry inline. The engine copies what it needs.
tp_status backend_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                           uint32_t shape_count);
void backend_remove_body(backend_world *world, body_index body); // and its joints
bool backend_has_body(const backend_world *world, body_index body);

// Topple keeps names for its saves and recordings. To any other engine, every name is empty.
tp_status backend_name_body(backend_world *world, body_index body, const char *name);
tp_status backend_name_joint(backend_world *world, joint_index joint, const char *name);
const char *backend_body_name(const backend_world *world, body_index body);
const char *backend_joint_name(const backend_world *world, joint_index joint);

// Fills all but `tag`.
void backend_body_state(const backend_world *world, body_index body, tp_body_state *out);

// The def holds the present position, angle, velocity, spin and asleep, and a change to any of them takes effect.
tp_body_def backend_get_body(const backend_world *world, body_index body);
tp_status backend_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags);

// Shapes are numbered within their body, as they were added. A def comes back with no geometry, and setting one whose
// `inline_geometry` is NULL keeps the geometry. The pointers of backend_get_geometry last until the world next changes.
// Set all of a body's shapes, in order: the other engines compute its mass once, at the last.
uint32_t backend_shape_count(const backend_world *world, body_index body);
tp_shape_def backend_get_shape(const backend_world *world, body_index body, uint32_t shape);
tp_geometry_def backend_get_geometry(const backend_world *world, body_index body, uint32_t shape);
tp_status backend_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                            tp_edit_flags flags);
// CAP_CELL_EDITS. The shape is tiles, and the edits are within it.
tp_status backend_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                            uint32_t count, tp_edit_flags flags);

typedef enum action_kind {
    ACTION_IMPULSE,         // vector
    ACTION_IMPULSE_AT,      // vector, point
    ACTION_FORCE,           // vector
    ACTION_FORCE_AT,        // vector, point
    ACTION_ANGULAR_IMPULSE, // scalar
    ACTION_TORQUE,          // scalar
    ACTION_MOVE_TO,         // point, scalar (the angle)
    ACTION_MOVE,            // vector
    ACTION_WAKE,
    ACTION_SLEEP,
    ACTION_DROP_THROUGH,
} action_kind;

typedef struct body_action {
    action_kind kind;
    tp_vec2 vector, point;
    float scalar;
    tp_move_result *result; // of ACTION_MOVE; may be null
} body_action;

tp_status backend_act(backend_world *world, body_index body, const body_action *action);

// CAP_EXPLOSIONS and CAP_ORIGIN_SHIFTS.
tp_status backend_explode(backend_world *world, const tp_explosion *blast);
tp_status backend_shift_origin(backend_world *world, tp_vec2 origin);

// One that is enabled and has no fields ends an earlier one.
typedef struct contact_change {
    tp_material material;
    tp_material_fields fields;
    bool enabled;
} contact_change;

// CAP_CONTACT_OVERRIDES. It is for each solid shape of the one body with each of the other.
tp_status backend_override_contact(backend_world *world, body_index a, body_index b, const contact_change *change);

// ---- Joints

// `a` may be NO_BODY, the world. The def's own `a` and `b` are ignored.
// In a gear's def, each of `couples` holds a joint's number. Its `a` and `b` are the `b` of those two joints.
tp_status backend_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                            body_index b);
void backend_remove_joint(backend_world *world, joint_index joint);
bool backend_has_joint(const backend_world *world, joint_index joint); // false once it broke, or lost a body
void backend_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out);
void backend_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b);

// The anchors come back in their bodies' frames, and `length` as it was resolved.
tp_joint_def backend_get_joint(const backend_world *world, joint_index joint);
tp_status backend_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags);

// ---- Events

typedef enum event_kind { EVENT_KINDS(AS_CONSTANT) EVENT_KIND_COUNT } event_kind;

// Whom an event is about. One that is about a single body names it as both `a` and `b`.
typedef enum event_parties { BODIES_IN_ANY_ORDER, BODIES_IN_ORDER, ONE_JOINT } event_parties;

// A kind past the last, such as a trace's own, has BODIES_IN_ORDER.
event_parties parties_of_event(uint32_t kind);
capability_set needs_of_event(event_kind kind);

typedef struct backend_event {
    event_kind kind;
    body_index a, b;       // a sensor is `a`, and so is what breaks; either may be gone by now
    joint_index joint;     // of a break
    float impulse;         // of a contact's begin or hit, or of a shape's break
    tp_vec2 point, normal; // likewise
} backend_event;

// Those of the last step, grouped by kind in the order of EVENT_KINDS. They last until the next call, or the next step.
const backend_event *backend_events(backend_world *world, size_t *count);

// ---- Queries

typedef struct query_filter {
    uint64_t mask;
    bool sensors;
} query_filter;

typedef struct query_hit {
    body_index body; // NO_BODY for a miss
    tp_vec2 point, normal;
    float distance;
} query_hit;

tp_status backend_ray(backend_world *world, tp_vec2 from, tp_vec2 to, query_filter filter, query_hit *out);
tp_status backend_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                       query_filter filter, query_hit *out);

// The bodies come in rising order, each once, and last until the next call.
tp_status backend_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                          query_filter filter, const body_index **bodies, size_t *count);

// ---- State

// The engine's own hash if it has one, and otherwise one of every body's pose, velocity and sleep.
uint64_t backend_hash(backend_world *world);

// CAP_SNAPSHOTS. A snapshot belongs to the world that it was taken from. Zero `*snapshot` before the first take.
typedef struct backend_snapshot backend_snapshot;
tp_status backend_take_snapshot(backend_world *world, backend_snapshot **snapshot);
tp_status backend_restore_snapshot(backend_world *world, const backend_snapshot *snapshot);
uint64_t backend_snapshot_bytes(const backend_snapshot *snapshot);
void backend_free_snapshot(backend_snapshot *snapshot);

// CAP_SAVES. The bytes are the library's own save, and are to be freed.
tp_status backend_save(backend_world *world, void **bytes, size_t *size);

typedef enum save_origin {
    SAVED_BY_HARNESS, // bodies and joints keep their numbers
    SAVED_BY_GAME,    // they are numbered in creation order, and nothing may be added
} save_origin;

tp_status backend_load(backend_world *world, const void *bytes, size_t size, save_origin origin);

// One more than the highest number in use.
uint32_t backend_body_limit(const backend_world *world);
uint32_t backend_joint_limit(const backend_world *world);

// ---- Measurements

// Spent inside the engine since the world was opened, on steps, creations, edits and actions. Reads are not counted.
double backend_seconds(const backend_world *world);

// The most that the engine has held from its allocator at once; 0 if that cannot be seen.
uint64_t backend_peak_bytes(const backend_world *world);

typedef struct work_counter {
    const char *name;
    uint64_t value;
} work_counter;
enum { MAX_WORK_COUNTERS = 32 };

// Of the last step. An engine gives the same names in the same order every time. Returns how many.
size_t backend_counters(backend_world *world, work_counter out[MAX_WORK_COUNTERS]);

// Of the last step, and lasting until the next. It has no phases without CAP_PHASES, and no slices without
// CAP_TIMELINE.
tp_profile backend_profile(backend_world *world);

// The arrays that `what` (TP_DEBUG_*) names, lasting until the next call; all empty without CAP_DEBUG_GEOMETRY.
tp_status backend_debug_geometry(backend_world *world, uint32_t what, tp_debug_geometry *out);
body_index backend_body_of(const backend_world *world, tp_body handle); // for the handles in those; NO_BODY for null

// The library's world, for what this interface leaves out; NULL for any other engine.
tp_world *backend_topple_world(backend_world *world);

#endif
