/* Which bodies and constraints are solved together, by which solve, and in what order. It depends only on the world's
 * state, and is kept for as long as the awake bodies, the live joints and the solved pairs stay the same. */
#ifndef TOPPLE_ISLAND_SCHEDULE_H
#define TOPPLE_ISLAND_SCHEDULE_H

#include "collide/collide.h"
#include "island/island.h"
#include "solver/solver.h"

/* A soft joint's bucket is its row_kind * COLOUR_COUNT + its colour. Couplings have no colours. */
enum { COUPLING_BUCKET = COUPLING_ROWS * COLOUR_COUNT, JOINT_BUCKETS };

/* What a linkage, which is the bodies that joints connect, asks of the solve. */
typedef enum joint_need {
    SOFT_SERVES,  /* a ragdoll, whose brakes hide what soft joints lose; or a net that no factor could afford */
    WANTS_NEWTON, /* unless its island is a dense pile */
    NEEDS_NEWTON, /* anchored, geared, long or of unlike masses, so soft joints would stretch */
} joint_need;

/* Between two places in the awake list. Equal ones join nothing. */
typedef struct body_edge {
    uint32_t a, b;
} body_edge;

typedef struct live_joint {
    uint32_t row;
    uint8_t bucket, need;
} live_joint;

/* How much of an island the Newton solve takes. One whose factor proves too dear goes down the list. */
typedef enum extent {
    WHOLE_ISLAND,
    LINKAGES_AND_CONTACTS, /* the linkages that need it, and their contacts */
    LINKAGES_ALONE,
    NO_PART,
} extent;

typedef struct island {
    uint32_t first_slot, body_count;
    uint32_t group;
    uint32_t system; /* its index, unless it is NO_PART */
    uint32_t joint_count, inner_joints, couplings;
    uint32_t contact_ends, ground_contacts; /* the first counts a contact once for each of its bodies that moves */
    double mass, foot_mass; /* of all, and of those on a floor; doubles hold such sums exactly, in any order */
    float ratio;            /* the greatest of one body's mass to that of one which it presses on */
    bool is_laden;          /* such a body has no joint */
    bool is_sunk;           /* a contact has sunk */
    bool is_stirred;        /* it has sunk into a kinematic body */
    bool is_heap;           /* a body of it is BODY_HEAPED */
    uint8_t busy_solves;    /* for its system */
    bool has_locks;
    uint8_t joint_need, extent;
    uint8_t reason; /* a TP_SOLVE_FOR_* */
} island;

/* What a body's contacts say of it. Any worker may add to this. */
typedef struct body_survey {
    atomic_uint ratio; /* a float's bits, which order as it does */
    atomic_uchar ground_contacts;
    shared_flag is_foot, is_sunk, is_laden, is_stirred;
} body_survey;

typedef struct schedule {
    /* By body. Only the entries of awake bodies mean anything. */
    index_array islands_of;
    ARRAY(body_survey) surveys;

    ARRAY(live_joint) live_joints; /* in the order of creation */
    ARRAY(island) islands;
    index_array patterns;
    solve_plan solve;
    partition joints, contacts;
    float sink_per_load; /* that the choice went by: a soft contact's depth under one body like its own */

    /* Nothing in these outlives a phase. */
    index_array roots; /* by place in the awake list */
    mark_array marks;
    key_array keys;
    index_array rows;
} schedule;

/* linkages.c: fills `live_joints`. */
tp_status tpi_survey_linkages(step_context *step);

/* islands.c: it leaves the solved pairs marked. */
tp_status tpi_find_islands(step_context *step);
/* Leaves each awake body's place in `islands_of`, and makes room for `roots`, and in the step's space for the edges. */
tp_status tpi_prepare_graph(step_context *step, uint32_t edge_count);
/* Of a live joint, after that. */
body_edge tpi_edge_of_joint(const step_context *step, uint32_t row);

/* components.c: gives each vertex the least one that it is connected to. It uses up the edges. */
void tpi_find_components(uint32_t *roots, uint32_t vertex_count, body_edge *edges, uint32_t edge_count);

/* choice.c */
float tpi_sink_per_load(const step_context *step);
void tpi_choose_solves(step_context *step);
/* In products of blocks: about what a flat graph with so many loops takes, and the most that it may. */
float tpi_estimate_work(uint32_t bodies, uint32_t loops);
uint32_t tpi_work_budget(uint32_t bodies);
/* After the island's system has proved too dear. */
void tpi_reduce_extent(island *of);

/* systems.c: tells whether every system was within its budget. */
tp_status tpi_analyse_systems(step_context *step, bool *all_fit);

/* ranges.c */
tp_status tpi_lay_out_ranges(step_context *step);
/* The widest lanes that so many constraints fill well. Two that are dear are worth gathering into lanes. */
tp_simd tpi_simd_for(const step_context *step, uint32_t side_by_side, bool is_dear);

/* For a solved pair. */
static inline uint32_t dynamic_end(const tp_world *world, const pair_link *link) {
    bool is_a = (link->flags & PAIR_COLOURS_A) ||
                (!(link->flags & PAIR_COLOURS_B) && type_of(world, link->body_a) == TP_DYNAMIC);
    return is_a ? link->body_a : link->body_b;
}

static inline island *island_of_body(const step_context *step, uint32_t body) {
    return &step->schedule->islands.items[step->schedule->islands_of.items[body]];
}

static inline island *island_of_joint(const step_context *step, uint32_t row) {
    const joint_core *core = &step->world->joints.cores[row];
    return island_of_body(step, type_of(step->world, core->body_b) == TP_DYNAMIC ? core->body_b : core->body_a);
}

static inline uint32_t *bucket_items(const partition *sorted, uint32_t bucket) {
    return sorted->order.items + sorted->starts.items[bucket];
}

#endif
