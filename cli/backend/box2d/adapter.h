// This folder owns the back end for Box2D 3.2. A shape's user data is the index of its piece.
#ifndef TOPPLE_BACKEND_BOX2D_ADAPTER_H
#define TOPPLE_BACKEND_BOX2D_ADAPTER_H

#include "backend/peer/peer.h"

#include <box2d/box2d.h>

enum { BOX2D_MOST_PHASES = 24 };

// An end event may name a destroyed shape, so each of Box2D's shape slots keeps a list of the pieces that have used it.
typedef struct slot_use {
    uint32_t earlier; // 1 + the index of the slot's use before this one, or 0
    piece_index piece;
    uint16_t generation;
} slot_use;

typedef struct box2d_world {
    peer_world peer;
    b2WorldId id;
    b2BodyId ground;             // stands for the world in joints
    ARRAY(uint32_t) latest_uses; // by slot, as slot_use.earlier
    ARRAY(slot_use) slot_uses;
    tp_phase_time phases[BOX2D_MOST_PHASES];
} box2d_world;

#define BOX2D(world) ((box2d_world *)(world))

static inline b2Vec2 to_box2d(tp_vec2 v) {
    return (b2Vec2){v.x, v.y};
}

static inline tp_vec2 from_box2d(b2Vec2 v) {
    return (tp_vec2){v.x, v.y};
}

// b2MakeRot trades accuracy for speed, and would tilt a scene's slopes and walls.
static inline b2Rot box2d_rotation(float angle) {
    tp_rotation exact = tp_rotation_from_angle(angle);
    return (b2Rot){exact.cos, exact.sin};
}

static inline piece_index box2d_piece(b2ShapeId shape) {
    return (piece_index)(uintptr_t)b2Shape_GetUserData(shape);
}

static inline bool box2d_wants_events(const peer_world *world) {
    return world->needs & (CAN(CAP_CONTACT_EVENTS) | CAN(CAP_SENSORS) | CAN(CAP_HIT_EVENTS));
}

// bodies.c
void box2d_create_body(peer_world *world, peer_body *body);
void box2d_destroy_body(peer_world *world, peer_body *body);
void box2d_tune_body(peer_world *world, peer_body *body, const tp_body_def *old);
void box2d_update_mass(peer_world *world, peer_body *body);
void box2d_set_pose(peer_world *world, peer_body *body, tp_vec2 position, float angle);
void box2d_set_velocity(peer_world *world, peer_body *body, tp_vec2 velocity, float spin);
void box2d_act(peer_world *world, peer_body *body, const body_action *action);
void box2d_read_body(const peer_body *body, tp_body_state *out);

// shapes.c
bool box2d_create_piece(peer_world *world, piece_index piece, const convex_piece *outline);
void box2d_destroy_piece(peer_world *world, piece_index piece);
void box2d_tune_piece(peer_world *world, piece_index piece);
void box2d_cast(peer_world *world, const convex_piece *outline, tp_vec2 from, tp_vec2 motion, query_filter filter,
                query_hit *out);
void box2d_overlap(peer_world *world, const convex_piece *outline, tp_vec2 position, query_filter filter);

// joints.c
void box2d_create_joint(peer_world *world, peer_joint *joint);
void box2d_destroy_joint(peer_world *world, peer_joint *joint);
void box2d_tune_joint(peer_world *world, peer_joint *joint, const peer_joint *old);
void box2d_read_reaction(const peer_world *world, const peer_joint *joint, tp_joint_state *out);

// contacts.c
void box2d_collect_events(peer_world *world);
void box2d_install_callbacks(box2d_world *self);
void box2d_remember_shape(box2d_world *self, b2ShapeId shape, piece_index piece);

// profile.c
size_t box2d_counters(peer_world *world, work_counter out[MAX_WORK_COUNTERS]);
tp_profile box2d_profile(peer_world *world);

#endif
