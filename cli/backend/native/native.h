// This folder owns the back end for Topple itself. Bodies and joints carry their numbers as tags.
#ifndef TOPPLE_BACKEND_NATIVE_NATIVE_H
#define TOPPLE_BACKEND_NATIVE_NATIVE_H

#include "backend/calls.h"
#include "base/map.h"

typedef ARRAY(tp_body) body_handles;
typedef ARRAY(tp_joint) joint_handles;

// The shapes of the body that was last asked about, so that visiting them all takes linear time.
typedef struct shape_listing {
    tp_body body;
    ARRAY(tp_shape) shapes;
} shape_listing;

typedef struct native_world {
    backend_world base;
    tp_world *world;
    body_handles bodies;
    joint_handles joints;
    bool foreign; // loaded from a game's save, whose tags are its own; the next two stand in for them
    integer_map body_numbers, joint_numbers;
    const tp_recording *recording; // and the place in it, if it is replaying one
    tp_replay *replay;
    shape_listing *listing;
    ARRAY(tp_party) overlapped;
} native_world;

#define NATIVE(world) ((native_world *)(world))
#define READ_NATIVE(world) ((const native_world *)(world))

// Whether this back end steps the world, perhaps under another table of calls.
bool native_owns(const backend_world *world);

// Passes on the library's message if the call failed.
tp_status native_checked(tp_status status);

// The same for a call that was made after start_clock().
tp_status native_timed(backend_world *world, tp_status status);

// The number of an object, live or not, from its handle and its tag.
body_index native_body_number(const native_world *self, tp_body body, uint64_t tag);
joint_index native_joint_number(const native_world *self, tp_joint joint, uint64_t tag);

// bodies.c
tp_status native_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                          uint32_t shape_count);
void native_remove_body(backend_world *world, body_index body);
bool native_has_body(const backend_world *world, body_index body);
void native_body_state(const backend_world *world, body_index body, tp_body_state *out);
tp_body_def native_get_body(const backend_world *world, body_index body);
tp_status native_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags);
tp_status native_act(backend_world *world, body_index body, const body_action *action);
uint32_t native_shape_count(const backend_world *world, body_index body);
tp_shape_def native_get_shape(const backend_world *world, body_index body, uint32_t shape);
tp_geometry_def native_get_geometry(const backend_world *world, body_index body, uint32_t shape);
tp_status native_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                           uint32_t count, tp_edit_flags flags);
tp_status native_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                           tp_edit_flags flags);

// edits.c
tp_status native_explode(backend_world *world, const tp_explosion *blast);
tp_status native_shift_origin(backend_world *world, tp_vec2 origin);
tp_status native_override_contact(backend_world *world, body_index a, body_index b, const contact_change *change);

// joints.c
tp_status native_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                           body_index b);
void native_remove_joint(backend_world *world, joint_index joint);
bool native_has_joint(const backend_world *world, joint_index joint);
void native_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out);
void native_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b);
tp_joint_def native_get_joint(const backend_world *world, joint_index joint);
tp_status native_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags);

// queries.c
void native_list_events(backend_world *world);
tp_status native_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                      query_filter filter, query_hit *out);
tp_status native_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                         query_filter filter);

// state.c
void native_index_handles(native_world *self); // a game's, once `bodies` and `joints` have been replaced
uint64_t native_hash(backend_world *world);
tp_status native_take_snapshot(backend_world *world, backend_snapshot **snapshot);
tp_status native_restore_snapshot(backend_world *world, const backend_snapshot *snapshot);

#endif
