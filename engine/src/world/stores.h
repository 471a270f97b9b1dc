/* The stores of a world.
 *
 * Whoever writes a row touches it, through the edit_ functions below or table_touch. The exceptions are the rows that
 * the step writes anyway: bodies in `awake` and `kinematic` with their extras, pieces in `movers`, and joints in
 * `live_joints` with theirs. Those count as always changed, and are touched as they leave their list. */
#ifndef TOPPLE_WORLD_STORES_H
#define TOPPLE_WORLD_STORES_H

#include "base/base.h"
#include "constraint/constraint.h"
#include "geometry/geometry.h"
#include "task/task.h"
#include "world/batch.h"
#include "world/bodies.h"
#include "world/events.h"
#include "world/indexes.h"
#include "world/joints.h"
#include "world/order.h"
#include "world/overrides.h"
#include "world/shapes.h"

#include "world/pair_index.h"
#include "world/pairs.h"

enum { LAYER_COUNT = 64 };

/* Worked out from the settings. Lengths are in the world's units. */
typedef struct measures {
    vec2 up;
    float margin;    /* pairs nearer than this are solved */
    float tolerance; /* two answers nearer than this are equally good */
    float least_radius;
    bool all_layers_meet;
} measures;

/* Each says that some work of the step may be due. Raising one needlessly changes no result, so they are not state. */
typedef struct dirty_flags {
    shared_flag forecasts; /* the world was changed from outside a step */
    shared_flag boxes;     /* some mover's box differs from its old one */
    shared_flag pairs;     /* some live pair is spent, or has nothing active in it */
    shared_flag drops;     /* some live pair is PAIR_DROPPING */
    shared_flag joints;    /* the live joints have changed */
    shared_flag schedule;  /* the awake bodies or the solved pairs have changed */
} dirty_flags;

/* What snapshots and the hash need in order to skip what has not changed. */
typedef struct change_tracker {
    uint64_t history; /* names the run of time that the stamps count; 0 until they are first read */
    struct hash_cache *hashes;
} change_tracker;

struct tp_world {
    memory memory;

    /* The state. Each field of it, and of its records, has a line in the description in state/. */
    tp_settings settings;
    uint64_t layer_matrix[LAYER_COUNT];
    uint64_t steps;
    uint32_t id;
    uint32_t sensor_count, breakable_count; /* of shapes, and of joints */
    uint32_t next_serial;                   /* of pieces and joints */
    float usual_dt;                         /* about the longest recent step; 0 before the first */
    float last_dt;                          /* of the latest step that took any time */
    feature_counts features;
    heap heap;
    geometry_table geometries;
    body_table bodies;
    body_extra_table body_extras;
    shape_table shapes;
    shape_extra_table shape_extras;
    piece_table pieces;
    joint_table joints;
    joint_extra_table joint_extras;
    dormant_table dormant;
    pair_list pairs;
    override_array overrides;
    ARRAY(dent) dents;
    key_array blows; /* the serials of pairs whose hit was reported in the last slice, before all of it was passed on */
    /* Each of these has room for every row of its table. */
    index_array awake, kinematic; /* bodies */
    index_array movers;           /* their pieces */
    index_array refreshed;        /* pieces */
    index_array live_joints;

    bulk_order order;
    teleport_lists teleports;
    batch_queue queue;
    batch_outcome outcome;
    events events;

    /* Derived from the state. */
    measures measures;
    dirty_flags dirty;
    indexes indexes;
    pair_index pair_index;
    spin_lock mass_lock;
    atomic_bool has_stale_masses;
    change_tracker changes;
    part_array drafted_parts; /* within an edit: those of an outline that is not in the world yet */
    key_array drops;          /* within a step: bodies, in order, each with a piece that it is dropping through */

    uint32_t workers;
    tp_simd simd;
    pool *pool;
    struct workspace *workspace; /* the step's own */
    struct debug_arrays *debug;  /* null until debug geometry is asked for */
    struct recorder *recorder;   /* null unless it is being recorded */
};

/* `def` was checked. The world has no workspace yet. */
tp_status tpi_world_create(const tp_world_def *def, tp_world **out);
/* Only the empty stores, to hold a copy of a state. */
tp_status tpi_world_create_bare(tp_allocator hooks, tp_world **out);
void tpi_world_destroy(tp_world *world);
void tpi_world_clear(tp_world *world);
/* retired.c. Frees the rows of what was destroyed. No pair may name them, and `refreshed` may not list them. */
void tpi_world_release_retired(tp_world *world);
/* After an edit that has retired rows: frees those that no pair names, if there are many. */
void tpi_world_trim_retired(tp_world *world);
/* After the settings or the layer matrix have changed. */
void tpi_world_measure(tp_world *world);
void tpi_world_mark_all_dirty(tp_world *world);

static inline uint32_t flags_of(const tp_world *world, uint32_t index) {
    return world->bodies.statuses[index].flags;
}
static inline solver_set set_of_body(const tp_world *world, uint32_t index) {
    return set_for_flags(flags_of(world, index));
}
static inline tp_body_type type_of(const tp_world *world, uint32_t index) {
    return (tp_body_type)(flags_of(world, index) & BODY_TYPE);
}
static inline vec2 local_center_of(const tp_world *world, uint32_t index) {
    return world->bodies.inertias[index].local_center;
}
static inline vec2 center_of(const tp_world *world, uint32_t index) {
    return to_world(world->bodies.poses[index], local_center_of(world, index));
}
static inline vec2 velocity_of(const tp_world *world, uint32_t index) {
    return (vec2){world->bodies.velocities[index].x, world->bodies.velocities[index].y};
}

static inline bool is_pending(const tp_world *world, uint32_t index, uint32_t bit) {
    return atomic_load_explicit(&world->bodies.pending[index], memory_order_acquire) & bit;
}
/* Only one thread at a time may call this. A row in which a bit is set must be touched too. */
static inline void set_pending(tp_world *world, uint32_t index, uint32_t bit, bool set) {
    uint32_t bits = atomic_load_explicit(&world->bodies.pending[index], memory_order_relaxed);
    atomic_store_explicit(&world->bodies.pending[index], (uint8_t)(set ? bits | bit : bits & ~bit),
                          memory_order_release);
}

static inline const body_extra *extra_of(const tp_world *world, uint32_t index) {
    return &world->body_extras.records[world->bodies.records[index].extra];
}

static inline const shape_extra *extra_of_shape(const tp_world *world, uint32_t index) {
    return &world->shape_extras.records[world->shapes.records[index].extra];
}

/* Null unless the shape is a sensor whose field does something. */
static inline const tp_field *field_of_shape(const tp_world *world, uint32_t index) {
    const tp_field *of = &extra_of_shape(world, index)->field;
    bool acts = world->shapes.records[index].sensor != TP_SENSOR_OFF &&
                (of->use_gravity || of->attraction != 0 || of->density > 0 || of->drag > 0);
    return acts ? of : NULL;
}

/* This decides ties, since a piece's row depends on what else the world has held. */
static inline bool is_older_piece(const tp_world *world, uint32_t one, uint32_t other) {
    return world->pieces.serials[one] < world->pieces.serials[other];
}

static inline const shape_record *shape_of_piece(const tp_world *world, uint32_t index) {
    return &world->shapes.records[world->pieces.records[index].shape];
}

static inline hull hull_of_piece(const tp_world *world, uint32_t index) {
    piece_hull stored = world->pieces.hulls[index];
    return (hull){(const void *)&world->heap.quads.items[stored.corners], stored.count, stored.radius};
}

/* Bit i is set if the face from corner i lies against another piece of the same outline. */
static inline uint32_t inner_faces_of(const tp_world *world, uint32_t index) {
    return world->pieces.records[index].level ? world->pieces.sources[index].inner_faces : 0;
}

/* As contacts see it. A bare segment that moves is lent a radius, or it could not rest on one side of another. */
static inline hull solid_hull(const tp_world *world, uint32_t index) {
    hull made = hull_of_piece(world, index);
    if (made.count == 2 && made.radius == 0 && type_of(world, world->pieces.records[index].body) == TP_DYNAMIC) {
        made.radius = world->measures.least_radius;
    }
    return made;
}

static inline posed_hull posed_piece(const tp_world *world, uint32_t index) {
    return (posed_hull){hull_of_piece(world, index), world->bodies.poses[world->pieces.records[index].body]};
}

static inline manifold collide_pieces(const tp_world *world, uint32_t piece_a, uint32_t piece_b) {
    return tpi_collide(posed_piece(world, piece_a), posed_piece(world, piece_b), world->measures.tolerance);
}

static inline bool is_contact_disabled(const tp_world *world, uint32_t piece_a, uint32_t piece_b) {
    const piece *pieces = world->pieces.records;
    const contact_override *given =
        world->overrides.count > 0 ? tpi_override_of(world, pieces[piece_a].shape, pieces[piece_b].shape) : NULL;
    return given != NULL && given->disabled;
}

/* Whether a live solid pair has yet to be flagged PAIR_SLEEPER. */
static inline bool has_new_sleeper(const tp_world *world, uint32_t index) {
    const pair_link *link = &world->pairs.links[index];
    return ((flags_of(world, link->body_a) | flags_of(world, link->body_b)) & BODY_ASLEEP) &&
           (link->flags & (PAIR_SOLID | PAIR_SLEEPER)) == PAIR_SOLID;
}

/* The body at the other end of a joint, from one of the joint's nodes. */
static inline uint32_t across_joint(const tp_world *world, uint32_t node) {
    const joint_core *core = &world->joints.cores[node / 2];
    return node % 2 == 0 ? core->body_b : core->body_a;
}

static inline const joint_settings *settings_of_joint(const tp_world *world, uint32_t index) {
    return &world->joint_extras.records[world->joints.records[index].extra].settings;
}

static inline bool is_coupling(const tp_world *world, uint32_t index) {
    return world->joints.records[index].type == TP_JOINT_GEAR || world->joints.records[index].type == TP_JOINT_PULLEY;
}

static inline uint32_t first_gear_of(const tp_world *world, uint32_t index) {
    return world->joint_extras.records[world->joints.records[index].extra].first_gear;
}

/* After a joint's own node come those of its gears. */
static inline uint32_t next_tie(const tp_world *world, uint32_t own, uint32_t node) {
    return node == own ? first_gear_of(world, own / 2) : world->joints.nodes[node / 2][node % 2].next;
}

/* A node of each joint through which a body moves another: its own, but for filters, and the gears on those. */
#define FOR_EACH_TIE(node, world, of)                                                                                  \
    FOR_EACH_JOINT_NODE (node##_own, world, of)                                                                        \
        for (uint32_t node = (world)->joints.records[node##_own / 2].type != TP_JOINT_FILTER ? node##_own : NONE;      \
             (node) != NONE; (node) = next_tie(world, node##_own, node))
#define FOR_EACH_SHAPE(index, world, of)                                                                               \
    FOR_EACH_NODE (index, (world)->shapes.nodes, (world)->bodies.records[of].first_shape)
#define FOR_EACH_PIECE(index, world, of)                                                                               \
    FOR_EACH_NODE (index, (world)->pieces.nodes, (world)->bodies.statuses[of].first_piece)
#define FOR_EACH_JOINT_NODE(node, world, of)                                                                           \
    FOR_EACH_NODE (node, (const list_node *)(world)->joints.nodes, (world)->bodies.records[of].first_joint)
#define FOR_EACH_DORMANT_NODE(node, world, of)                                                                         \
    FOR_EACH_NODE (node, (const list_node *)(world)->dormant.nodes, (world)->bodies.records[of].first_dormant)
#define FOR_EACH_SHAPE_PIECE(index, world, of)                                                                         \
    for (uint32_t index = (world)->shapes.records[of].first_piece,                                                     \
                  index##_left = (world)->shapes.records[of].piece_count;                                              \
         index##_left > 0; index##_left--, (index) = (world)->pieces.nodes[index].next)

/* Has the next bounds phase fit the boxes of an active body anew. */
static inline void expire_bounds(tp_world *world, uint32_t index) {
    world->bodies.statuses[index].bounds_margin = MARGIN_USED_UP;
}

static inline body_record *edit_body(tp_world *world, uint32_t index) {
    table_touch(&world->bodies.table, index);
    return &world->bodies.records[index];
}

static inline body_status *edit_status(tp_world *world, uint32_t index) {
    table_touch(&world->bodies.table, index);
    return &world->bodies.statuses[index];
}

/* After tpi_body_reserve_extra. */
static inline body_extra *edit_extra(tp_world *world, uint32_t index) {
    table_touch(&world->body_extras.table, world->bodies.records[index].extra);
    return &world->body_extras.records[world->bodies.records[index].extra];
}

static inline shape_record *edit_shape(tp_world *world, uint32_t index) {
    table_touch(&world->shapes.table, index);
    return &world->shapes.records[index];
}

static inline piece *edit_piece(tp_world *world, uint32_t index) {
    table_touch(&world->pieces.table, index);
    return &world->pieces.records[index];
}

static inline joint_record *edit_joint(tp_world *world, uint32_t index) {
    table_touch(&world->joints.table, index);
    return &world->joints.records[index];
}

#endif
