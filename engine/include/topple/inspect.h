/* Timings, work counters and debug geometry. None of it affects results. */
#ifndef TOPPLE_INSPECT_H
#define TOPPLE_INSPECT_H

#include "base.h"

TP_BEGIN_C

/* Exact counts for the last step, the same for every worker count and instruction set. */
typedef int32_t tp_counter;
enum {
    TP_COUNTER_MOVING_BODIES = 0,
    TP_COUNTER_BOUNDS_MOVED = 1,
    TP_COUNTER_PAIRS = 2, /* of shapes whose bounds overlap, sleepers left out */
    TP_COUNTER_NEW_PAIRS = 3,
    TP_COUNTER_MANIFOLDS = 4, /* computed, not reused */
    TP_COUNTER_CONTACTS = 5,  /* solved */
    TP_COUNTER_JOINTS = 6,
    TP_COUNTER_ISLANDS = 7,
    TP_COUNTER_DIRECT_ROWS = 8, /* joints and contacts that the Newton solve took */
    TP_COUNTER_SWEEPS = 9,
    TP_COUNTER_IMPACTS = 10,
    TP_COUNTER_IMPACT_STOPS = 11, /* bodies that lost time, having had their share of work on impacts */
    TP_COUNTER_SENSOR_TESTS = 12,
    TP_COUNTER_SPEED_CLAMPS = 13,
    TP_COUNTER_SPIN_CLAMPS = 14,
    TP_COUNTER_ALLOCATIONS = 15,   /* the one counter that does depend on workers and instruction set */
    TP_COUNTER_DIRECT_SOLVES = 16, /* Newton iterations */
    TP_COUNTER_DIRECT_STOPS = 17,  /* substeps of an island in which they ran out */
};

/* In snake_case. Null past the last counter, which is how to list them all. */
TP_API const char *tp_counter_name(tp_counter counter);
/* 0 for a null world, or a value that is no counter. */
TP_API uint64_t tp_world_counter(const tp_world *world, tp_counter counter);

/* Top-level phases add up to the step. A child is a share of its parent, and is timed only in detail. */
typedef struct tp_phase_time {
    const char *name;
    uint64_t nanoseconds;
    uint64_t parallel_nanoseconds; /* the part that is split into tasks, whatever the worker count */
    int32_t parent;                /* an earlier index, or -1 */
    uint8_t reserved[12];
} tp_phase_time;

/* One worker's share of one parallel pass; or, with `worker` 0, a whole top-level phase, which contains those. */
typedef struct tp_time_slice {
    uint64_t begin, end; /* nanoseconds since the step began */
    uint32_t phase, worker;
} tp_time_slice;

/* Of the last step. The list of phases is the same in every step, though not in every release. */
typedef struct tp_profile {
    const tp_phase_time *phases;
    const tp_time_slice *slices; /* only in detail */
    uint32_t phase_count, slice_count;
    uint8_t reserved[40];
} tp_profile;

/* The arrays belong to the world, and last until it is next stepped. */
TP_API tp_status tp_world_get_profile(const tp_world *world, tp_profile *out);
/* Detail adds child phases, slices and each body's `sweeps`, for a few percent of the step. MEMORY. */
TP_API tp_status tp_world_set_profile_detail(tp_world *world, bool detail);

enum {
    TP_DEBUG_SHAPES = 1 << 0,
    TP_DEBUG_BODIES = 1 << 1,
    TP_DEBUG_CONTACTS = 1 << 2,
    TP_DEBUG_JOINTS = 1 << 3,
    TP_DEBUG_ISLANDS = 1 << 4,
    TP_DEBUG_BROAD_PHASE = 1 << 5,
    TP_DEBUG_ALL = (1 << 6) - 1,
};

/* A convex piece in world space: 1 point, 2, or a counter-clockwise polygon, grown by `radius`. Level geometry gives
 * one for each edge, or for each block of like cells. A one-sided edge is solid from its left. */
typedef struct tp_debug_shape {
    tp_body body;
    tp_shape shape;
    tp_bounds bounds; /* the whole shape's, as the broad phase sees it */
    uint32_t first_point, point_count;
    float radius;
    bool sensor, one_way, one_sided;
    uint8_t reserved[17];
} tp_debug_shape;

/* Why a body keeps its island awake. */
enum { TP_AWAKE_NONE = 0, TP_AWAKE_MOVING = 1, TP_AWAKE_SETTLING = 2, TP_AWAKE_FORBIDDEN = 3 };

typedef struct tp_debug_body {
    tp_body body;
    tp_vec2 center, velocity; /* m and m/s */
    tp_vec2 force;            /* N; applied through the last step; gravity is left out */
    float spin, torque;       /* rad/s and N m */
    int32_t type;             /* a tp_body_type */
    int32_t island;           /* an index into `islands`, or -1 */
    uint32_t pairs, sweeps;
    int32_t awake_reason; /* TP_AWAKE_* */
    bool asleep;
    uint8_t reserved[19];
} tp_debug_body;

typedef struct tp_debug_contact {
    tp_body a, b;
    tp_vec2 point, normal;
    float gap;                              /* m; negative in an overlap */
    float normal_impulse, friction_impulse; /* N s on b in the last step; friction is along (-normal.y, normal.x) */
    uint8_t reserved[12];
} tp_debug_contact;

typedef struct tp_debug_joint {
    tp_joint joint;
    tp_body a, b;
    tp_vec2 anchor_a, anchor_b;
    int32_t type; /* a tp_joint_type */
    uint8_t reserved[20];
} tp_debug_joint;

/* Which solve the last step gave an island: the soft passes, the Newton solve, or the Newton solve for its joints and
 * its most loaded contacts, and the soft passes for the rest. */
enum { TP_SOLVE_SOFT = 0, TP_SOLVE_NEWTON = 1, TP_SOLVE_SPLIT = 2 };

/* What called for the Newton solve. An island that has a reason and is not TP_SOLVE_NEWTON was too dense for it. */
enum {
    TP_SOLVE_FOR_NOTHING = 0,
    TP_SOLVE_FOR_JOINTS = 1,
    TP_SOLVE_FOR_MASS_RATIO = 2, /* a body presses on a much lighter one */
    TP_SOLVE_FOR_HEIGHT = 3,     /* it is many times as heavy as what it stands on */
    TP_SOLVE_FOR_LOAD = 4,       /* a contact has sunk visibly */
};

typedef struct tp_debug_island {
    tp_bounds bounds;
    tp_body restless; /* the body that is furthest from sleep; null when the island is asleep */
    uint32_t bodies, contacts, joints;
    bool asleep;
    uint8_t solve;        /* TP_SOLVE_SOFT, TP_SOLVE_NEWTON or TP_SOLVE_SPLIT */
    uint8_t solve_reason; /* TP_SOLVE_FOR_* */
    uint8_t reserved[17];
} tp_debug_island;

/* A node of a bounds tree, or (with `depth` -1) a strip of the sorted sweep. */
typedef struct tp_debug_cell {
    tp_bounds bounds;
    int32_t depth;
    uint8_t reserved[12];
} tp_debug_cell;

typedef struct tp_debug_geometry {
    const tp_debug_shape *shapes;
    const tp_vec2 *points;
    const tp_debug_body *bodies;
    const tp_debug_contact *contacts;
    const tp_debug_joint *joints;
    const tp_debug_island *islands;
    const tp_debug_cell *cells;
    uint32_t shape_count, point_count, body_count, contact_count, joint_count, island_count, cell_count;
    uint8_t reserved[44];
} tp_debug_geometry;

/* Fills the arrays that `what` (TP_DEBUG_*) names. They belong to the world, and last until this is called again.
 * Points and lengths are in m, in the world. INVALID: any other bit in `what`. MEMORY. */
TP_API tp_status tp_world_get_debug_geometry(tp_world *world, uint32_t what, tp_debug_geometry *out);

TP_END_C

#endif
