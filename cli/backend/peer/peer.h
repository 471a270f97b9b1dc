// This folder owns what the back ends of other engines share. It keeps a ledger of every def, cuts shapes into convex
// pieces, resolves joints and starts and stops the clock, so that an engine supplies only the calls of `peer_engine`.
#ifndef TOPPLE_BACKEND_PEER_PEER_H
#define TOPPLE_BACKEND_PEER_PEER_H

#include "backend/calls.h"
#include "base/arena.h"
#include "geometry/arrays.h"
#include "geometry/piece.h"

// The engine's own name for an object.
typedef union peer_handle {
    uint64_t bits;
    void *pointer;
} peer_handle;

// Pieces and shapes are never reused, so an event can still name one that is gone.
typedef uint32_t piece_index;
typedef struct peer_piece {
    peer_handle handle;
    uint32_t shape;
    uint8_t cell; // which may name a kind with a material of its own
    bool one_way_cell, sensor;
} peer_piece;

typedef struct peer_shape {
    tp_shape_def def;
    tp_geometry_def geometry;
    body_index body;
    piece_index first_piece, end_piece;
} peer_shape;

typedef struct peer_body {
    tp_body_def def; // as it was last set
    peer_handle handle;
    uint32_t first_shape, end_shape;
    uint32_t joints; // the head of its list of joints: 1 + an index, or 0
    bool alive;
    bool mass_is_stale; // an edit of its shapes is under way
} peer_body;

// One spring as hertz and as stiffness, converted with its joint's effective mass when it was last set.
typedef struct peer_spring {
    float hertz, damping_ratio, stiffness, damping;
} peer_spring;

typedef struct peer_joint {
    tp_joint_def def; // with anchors in their bodies' frames, and `length` resolved
    peer_handle handle;
    body_index a, b;
    uint32_t next[2];     // in the lists of a and of b, as peer_body.joints
    tp_vec2 origin, axis; // in a's frame: where b's anchor is at translation 0, and the unit vector that it runs along
    tp_limits limits;     // a groove's ends too
    peer_spring linear, angular;
    float rest_translation, rest_angle; // of b against a, at creation
    double angle;                       // since then, through whole turns; kept under CAP_JOINT_ANGLES
    bool alive;
} peer_joint;

typedef ARRAY(backend_event) event_array;
typedef ARRAY(body_index) body_list;

// All that a snapshot must copy.
typedef struct peer_ledger {
    ARRAY(peer_body) bodies;
    ARRAY(peer_shape) shapes;
    ARRAY(peer_piece) pieces;
    ARRAY(peer_joint) joints;
    // What a step visits, so that its cost follows what exists and not all that ever did. Each may hold dead entries,
    // which the next walk over it drops.
    body_list live_bodies;
    ARRAY(joint_index) live_joints, breakable;
    event_array events; // of the last step
    tp_settings settings;
    bool has_stepped;
} peer_ledger;

// A kinematic body's move_to, which lasts for one step.
typedef struct peer_kinematic_move {
    body_index body;
    tp_vec2 position, earlier_velocity;
    float angle, earlier_spin;
} peer_kinematic_move;

// The first member of an engine's own world.
typedef struct peer_world {
    backend_world base;
    const struct peer_engine *engine;
    peer_ledger ledger;
    capability_set needs;
    const uint64_t *layer_matrix; // or NULL
    event_array coming;           // the events of the step under way, or of the next
    ARRAY(peer_kinematic_move) moves;
    arena storage; // lasts as long as the world
} peer_world;

// The ledger is up to date when one of these is called.
typedef struct peer_engine {
    size_t world_size;
    void (*enter)(peer_world *world); // sets any globals that the engine reads; may be NULL
    tp_status (*open)(peer_world *world, uint32_t threads);
    void (*close)(peer_world *world);
    void (*configure)(peer_world *world, const tp_settings *old); // applies ledger.settings; `old` is NULL at first
    void (*step)(peer_world *world, float dt);
    void (*collect_events)(peer_world *world); // off the clock, after a step; may be NULL

    void (*create_body)(peer_world *world, peer_body *body);
    void (*destroy_body)(peer_world *world, peer_body *body);                      // with its pieces and joints
    void (*tune_body)(peer_world *world, peer_body *body, const tp_body_def *old); // all but its mass and motion
    void (*update_mass)(peer_world *world, peer_body *body);
    void (*set_pose)(peer_world *world, peer_body *body, tp_vec2 position, float angle);
    void (*set_velocity)(peer_world *world, peer_body *body, tp_vec2 velocity, float spin);
    void (*act)(peer_world *world, peer_body *body, const body_action *action); // never a move or a move_to
    void (*read_body)(const peer_body *body, tp_body_state *out); // pose, angle, velocities, centre, masses, asleep

    bool (*create_piece)(peer_world *world, piece_index piece, const convex_piece *outline);
    void (*destroy_piece)(peer_world *world, piece_index piece);
    void (*tune_piece)(peer_world *world, piece_index piece); // its material, density, filter and flags

    void (*create_joint)(peer_world *world, peer_joint *joint);
    void (*destroy_joint)(peer_world *world, peer_joint *joint);
    void (*tune_joint)(peer_world *world, peer_joint *joint, const peer_joint *old);
    void (*read_reaction)(const peer_world *world, const peer_joint *joint, tp_joint_state *out); // force and torque

    // With no outline it casts a ray. It sets all of `out` for a hit, and the outline is about `from` or `position`.
    void (*cast)(peer_world *world, const convex_piece *outline, tp_vec2 from, tp_vec2 motion, query_filter filter,
                 query_hit *out);
    void (*overlap)(peer_world *world, const convex_piece *outline, tp_vec2 position, query_filter filter);

    // These may be NULL.
    void (*explode)(peer_world *world, const tp_explosion *blast);
    void (*override_contact)(peer_world *world, body_index a, body_index b, const contact_change *change);
    uint64_t (*hash)(peer_world *world);
    void (*write_image)(peer_world *world, text_buffer *image);
    bool (*read_image)(peer_world *world, const text_buffer *image);
    size_t (*counters)(peer_world *world, work_counter out[MAX_WORK_COUNTERS]);
    tp_profile (*profile)(peer_world *world);
} peer_engine;

extern const backend_calls peer_calls;

// These engines have one allocator for all their worlds, so only one world at a time is inside any of them. This is
// that world's meter.
meter *peer_meter(void);

static inline const peer_shape *peer_shape_of(const peer_world *world, piece_index piece) {
    return &world->ledger.shapes.items[world->ledger.pieces.items[piece].shape];
}

static inline tp_material peer_material_of(const peer_world *world, piece_index piece) {
    const peer_shape *owner = peer_shape_of(world, piece);
    return material_of_kind(owner->def.material,
                            kind_of_cell(&owner->geometry, world->ledger.pieces.items[piece].cell));
}

static inline const peer_body *peer_body_of(const peer_world *world, piece_index piece) {
    return &world->ledger.bodies.items[peer_shape_of(world, piece)->body];
}

#define FOR_EACH_PIECE(world, body, piece)                                                                             \
    for (uint32_t shape_ = (body)->first_shape; shape_ < (body)->end_shape; shape_++)                                  \
        for (piece_index piece = (world)->ledger.shapes.items[shape_].first_piece;                                     \
             (piece) < (world)->ledger.shapes.items[shape_].end_piece; (piece)++)

// In rising order.
const body_list *peer_live_bodies(peer_world *world);

bool peer_joint_exists(const peer_world *world, const peer_joint *joint);
void peer_visit_joints(peer_world *world, const peer_body *body, void (*visit)(peer_world *, const peer_joint *));

// Games edit motors in most steps, and would do so with the engine's calls for the motor alone.
bool peer_only_motor_differs(const peer_joint *joint, const peer_joint *old);

// ---- rules.c: Topple's rules for masses, materials and filters, which a game would add to such an engine

typedef struct peer_mass {
    float mass, inertia; // the inertia is 0 for a body that cannot turn
} peer_mass;

// Applies the body's overrides to what its shapes give.
peer_mass peer_final_mass(const tp_body_def *def, peer_mass of_shapes);
tp_vec2 peer_final_center(const tp_body_def *def, tp_vec2 of_shapes);

float peer_mix_friction(float a, tp_combine mode_a, float b, tp_combine mode_b);
float peer_mix_restitution(float a, tp_combine mode_a, float b, tp_combine mode_b);
bool peer_layers_meet(const peer_world *world, piece_index a, piece_index b);
bool peer_is_one_way(const peer_world *world, piece_index piece);
bool peer_sensors_can_see(const peer_world *world, piece_index piece);

// Whether a one-way rule lets the pair pass. `normal` points from a to b.
bool peer_passes(const peer_world *world, piece_index a, piece_index b, tp_vec2 normal);

// Adds an event to the step's, and returns it; or returns NULL if Topple would have no such event.
backend_event *peer_report(peer_world *world, event_kind kind, piece_index a, piece_index b);

#endif
