// What the files of this folder share, and the engines do not see.
#ifndef TOPPLE_BACKEND_PEER_PARTS_H
#define TOPPLE_BACKEND_PEER_PARTS_H

#include "backend/peer/peer.h"
#include "geometry/plane.h"

#define PEER(world) ((peer_world *)(world))
#define LEDGER(world) (&((const peer_world *)(world))->ledger)

// These bracket every call that may allocate. Leaving fails if the engine is past its memory limit.
peer_world *peer_enter(backend_world *world);
tp_status peer_leave(peer_world *self, tp_status status);

// Makes one of the engine's calls on the clock.
#define TIMED(self, call, ...)                                                                                         \
    (start_clock(&(self)->base), (self)->engine->call(self, __VA_ARGS__), stop_clock(&(self)->base))

// bodies.c
tp_status peer_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                        uint32_t shape_count);
void peer_remove_body(backend_world *world, body_index body);
bool peer_has_body(const backend_world *world, body_index body);
void peer_body_state(const backend_world *world, body_index body, tp_body_state *out);
tp_body_def peer_get_body(const backend_world *world, body_index body);
tp_status peer_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags);
tp_status peer_act(backend_world *world, body_index body, const body_action *action);
void peer_begin_kinematic_moves(peer_world *self, float dt);
void peer_end_kinematic_moves(peer_world *self);

// shapes.c
uint32_t peer_shape_count(const backend_world *world, body_index body);
tp_shape_def peer_get_shape(const backend_world *world, body_index body, uint32_t shape);
tp_geometry_def peer_get_geometry(const backend_world *world, body_index body, uint32_t shape);
tp_status peer_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                         uint32_t count, tp_edit_flags flags);
tp_status peer_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                         tp_edit_flags flags);
tp_status peer_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                    query_filter filter, query_hit *out);
tp_status peer_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                       query_filter filter);
void peer_record_shape(peer_world *self, body_index body, const tp_shape_def *def);
tp_status peer_build_shape(peer_world *self, uint32_t shape); // replaces any pieces that it has

// joints.c
tp_status peer_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a, body_index b);
void peer_remove_joint(backend_world *world, joint_index joint);
bool peer_has_joint(const backend_world *world, joint_index joint);
void peer_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out);
void peer_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b);
tp_joint_def peer_get_joint(const backend_world *world, joint_index joint);
tp_status peer_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags);
void peer_break_joints(peer_world *self);
void peer_count_turns(peer_world *self);

// state.c
uint64_t peer_hash(backend_world *world);
tp_status peer_take_snapshot(backend_world *world, backend_snapshot **snapshot);
tp_status peer_restore_snapshot(backend_world *world, const backend_snapshot *snapshot);
void peer_free_ledger(peer_ledger *ledger);

#endif
