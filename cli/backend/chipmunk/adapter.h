// This folder owns the back end for Chipmunk2D 7. A shape's user data is the index of its piece.
#ifndef TOPPLE_BACKEND_CHIPMUNK_ADAPTER_H
#define TOPPLE_BACKEND_CHIPMUNK_ADAPTER_H

#include "backend/peer/peer.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <chipmunk/cpHastySpace.h>

// Only pairs with a special shape go through callbacks, so a scene pays for none that it does not use.
enum { PLAIN_SHAPE, SPECIAL_SHAPE };

// Chipmunk clears a force after each of its own steps, and the harness takes one of those for each substep.
typedef struct held_force {
    body_index body;
    cpVect force;
    cpFloat torque;
} held_force;

typedef struct held_override {
    body_index a, b;
    contact_change change;
} held_override;

typedef struct chipmunk_world {
    peer_world peer;
    cpSpace *space;
    bool hasty; // it has threads
    ARRAY(held_force) forces;
    ARRAY(held_override) overrides;
} chipmunk_world;

#define CHIPMUNK(world) ((chipmunk_world *)(world))

static inline cpVect to_chipmunk(tp_vec2 v) {
    return cpv(v.x, v.y);
}

static inline tp_vec2 from_chipmunk(cpVect v) {
    return (tp_vec2){(float)v.x, (float)v.y};
}

static inline piece_index chipmunk_piece(const cpShape *shape) {
    return (piece_index)(uintptr_t)cpShapeGetUserData(shape);
}

// bodies.c
void chipmunk_create_body(peer_world *world, peer_body *body);
void chipmunk_destroy_body(peer_world *world, peer_body *body);
void chipmunk_tune_body(peer_world *world, peer_body *body, const tp_body_def *old);
void chipmunk_update_mass(peer_world *world, peer_body *body);
void chipmunk_set_pose(peer_world *world, peer_body *body, tp_vec2 position, float angle);
void chipmunk_set_velocity(peer_world *world, peer_body *body, tp_vec2 velocity, float spin);
void chipmunk_act(peer_world *world, peer_body *body, const body_action *action);
void chipmunk_read_body(const peer_body *body, tp_body_state *out);

// shapes.c
bool chipmunk_create_piece(peer_world *world, piece_index piece, const convex_piece *outline);
void chipmunk_destroy_piece(peer_world *world, piece_index piece);
void chipmunk_tune_piece(peer_world *world, piece_index piece);
void chipmunk_cast(peer_world *world, const convex_piece *outline, tp_vec2 from, tp_vec2 motion, query_filter filter,
                   query_hit *out);
void chipmunk_overlap(peer_world *world, const convex_piece *outline, tp_vec2 position, query_filter filter);

// joints.c
void chipmunk_create_joint(peer_world *world, peer_joint *joint);
void chipmunk_destroy_joint(peer_world *world, peer_joint *joint);
void chipmunk_tune_joint(peer_world *world, peer_joint *joint, const peer_joint *old);
void chipmunk_read_reaction(const peer_world *world, const peer_joint *joint, tp_joint_state *out);
void chipmunk_refit_joints(peer_world *world, const peer_body *body); // after an edit to what can move
void chipmunk_drop_constraint(cpConstraint *constraint);
void chipmunk_free_joints(peer_world *world); // once the space is gone

// contacts.c
void chipmunk_override_contact(peer_world *world, body_index a, body_index b, const contact_change *change);
void chipmunk_install_callbacks(chipmunk_world *self);
void chipmunk_let_through(cpBody *body, cpArbiter *arbiter, void *world);
bool chipmunk_needs_callbacks(const peer_world *world, piece_index piece);

#endif
