/* What a solve works on. Awake bodies are copied to slots, group by group, and a group runs all its substeps before
 * the next begins, so that its bodies and rows stay in cache. */
#ifndef TOPPLE_SOLVER_GROUPS_H
#define TOPPLE_SOLVER_GROUPS_H

#include "base/base.h"
#include "constraint/constraint.h"
#include "solver/newton/system.h"
#include "task/task.h"
#include "world/world.h"

/* Slot 0 stands for every static body. Slots that several groups share are never written: a lane whose body cannot
 * move writes to its worker's dump slot instead. */
enum { STILL_SLOT = 0, SLOTS_PER_LINE = CACHE_LINE / sizeof(quad) };
static inline uint32_t dump_slot(uint32_t worker) {
    return (worker + 1) * SLOTS_PER_LINE;
}

typedef struct solver {
    step_context *step;
    tuning tuning;
    float elapsed; /* seconds of the step before this solve */
    bool is_leg;

    /* By body. */
    const tp_pose *poses;
    const body_inertia *inertias;
    const body_carry *carries;
    const uint32_t *slots;

    /* By pair, and by joint. */
    pair_link *links;
    const pair_source *sources;
    contact *contacts;
    joint_core *joints;
    const uint8_t *linkage_anchors;
    joint_spring *joint_springs;
    int32_t stamp;          /* for those */
    uint32_t watched_flags; /* of pairs: those whose change calls for a new schedule */

    /* By slot. */
    const uint32_t *bodies;
    quad *velocities;      /* x, y, spin, then spin that hinges owe to the next warm start */
    quad *free_velocities; /* as they would be without this substep's constraints */
    quad *deltas;          /* x, y and angle since the step began; zero for what cannot be pushed */
    quad *accelerations;   /* x, y and spin */
    float *loads;          /* the greatest force of a contact on it; only where there is ballast */
    quad *inverse_masses;  /* 1 / mass and 1 / inertia, with any ballast */
} solver;

typedef enum row_kind { PIN_ROWS, JOINT_ROWS, COUPLING_ROWS, CONTACT_ROWS, ROW_KIND_COUNT } row_kind;
typedef enum stage { WEIGH, PREPARE, IMPACT, BIASED, RELAX, STORE, STAGE_COUNT } stage;

/* What holds for one pass over a group's rows. */
typedef struct pass_state {
    float elapsed;      /* seconds of the step that bodies have moved */
    bool remeasure;     /* bodies have moved since the rows last looked */
    bool last;          /* of this substep's relax passes */
    bool elastic_only;  /* an impact pass after the first */
    shared_flag bouncy; /* raised by PREPARE */
    shared_flag struck; /* raised by IMPACT when an elastic contact bounced */
} pass_state;

/* Some whole batches of one range. */
typedef struct row_run {
    const solver *solver;
    pass_state *pass;
    void *rows;
    const uint32_t *items; /* pairs or joints */
    uint32_t count, width, dump;
    bool in_order;
} row_run;

typedef struct row_kernels {
    uint32_t lanes;
    size_t batch_bytes;
    void (*stages[STAGE_COUNT])(const row_run *run); /* null where there is nothing to do */
} row_kernels;

DECLARE_KERNELS(row_kernels, pin_kernels)
DECLARE_KERNELS(row_kernels, joint_kernels)
DECLARE_KERNELS(row_kernels, contact_kernels)
extern const row_kernels tpi_coupling_kernels;

/* Constraints of one kind and colour in one group. */
typedef struct colour_range {
    const row_kernels *kernels;
    const uint32_t *items;
    uint32_t count;
    uint32_t width; /* items to a batch */
    bool in_order;  /* its batches may share bodies */
    size_t offset;  /* of its rows, in the group's space */
} colour_range;

/* Each takes the space that `begin` was given. A system runs alone, or beside the soft rows of its island. */
typedef struct newton_kernels {
    size_t (*bytes)(const newton_system *system);
    void (*begin)(const solver *with, const newton_system *system, void *space, uint32_t worker);
    void (*open_leg)(void *space); /* takes the impacts with which it begins */
    void (*run_alone)(void *space);
    void (*steady_slots)(void *space);       /* after the soft rows' first warm start */
    void (*run_substep_beside)(void *space); /* after their biased passes, and the move */
    void (*read_slots)(void *space);         /* after their relax passes */
    void (*finish)(void *space);
} newton_kernels;

DECLARE_KERNELS(newton_kernels, newton_kernels)

/* Whole islands: soft ones, or ones that are each a system, or one that has both ranges and a system. */
typedef struct group {
    uint32_t first_slot, body_count;
    uint32_t first_range, range_count;
    uint32_t first_system, system_count;
    bool is_split, has_locks;
    float pile_mass;           /* if the group is one island that takes ballast; otherwise 0 */
    uint32_t constraint_count; /* in its ranges */
    size_t system_offset, space_bytes;
} group;

typedef struct group_work {
    const solver *solver;
    const group *group;
    const colour_range *ranges;
    const newton_system *systems;
    char *space;
    pool *sharers;   /* null: one worker does it all */
    uint32_t worker; /* that one, or the one that leads them */
} group_work;

/* Takes the group's slots from their velocities and accelerations to their final velocities and deltas. */
void tpi_solve_group(const group_work *work);

#endif
