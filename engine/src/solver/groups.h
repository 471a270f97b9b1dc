/* What a solve works on. Awake bodies are copied to slots, group by group, and a group runs all its substeps before
 * the next begins, so that its bodies and rows stay in cache. */
#ifndef TOPPLE_SOLVER_GROUPS_H
#define TOPPLE_SOLVER_GROUPS_H

#include "base/base.h"
#include "constraint/constraint.h"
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

    /* By body. */
    const tp_pose *poses;
    const body_inertia *inertias;
    const uint32_t *slots;
    float *held_inertias; /* what the direct solve has raised the inertia to */

    /* By pair, and by joint. */
    pair_link *links;
    const pair_source *sources;
    contact *contacts;
    joint_core *joints;
    /* Gives each joint's plan, and where it keeps its loads, which is null for a plain hinge. */
    void (*describe)(void *context, const uint32_t *joints, uint32_t count, joint_plan *plans, joint_loads **loads);
    void *context;
    shared_flag *heaviness_changed; /* null if that is of no interest */

    /* By slot. */
    const uint32_t *bodies;
    quad *velocities;      /* x, y, spin, then spin that hinges owe to the next warm start */
    quad *free_velocities; /* as they would be without this substep's constraints */
    quad *deltas;          /* x, y and angle since the step began; zero for what cannot be pushed */
    quad *accelerations;   /* x, y and spin */
    quad *inverse_masses;  /* 1 / mass, 1 / inertia, scratch, then 1 / the true inertia */
} solver;

typedef enum row_kind { PIN_ROWS, JOINT_ROWS, CONTACT_ROWS, ROW_KIND_COUNT } row_kind;
typedef enum stage { PREPARE, WARM_START, IMPACT, BIASED, RELAX, STORE, STAGE_COUNT } stage;

/* What holds for one pass over a group's rows. */
typedef struct pass_state {
    float elapsed;       /* seconds of the step that bodies have moved */
    bool remeasure;      /* bodies have moved since the rows last looked */
    bool masses_changed; /* and inertias may have changed */
    bool last;           /* of this substep's relax passes */
    bool elastic_only;   /* an impact pass after the first */
    shared_flag bouncy;  /* raised by PREPARE */
    shared_flag struck;  /* raised by IMPACT when an elastic contact bounced */
} pass_state;

/* Some whole batches of one range. */
typedef struct row_run {
    const solver *solver;
    pass_state *pass;
    void *rows;
    const uint32_t *items; /* pairs or joints */
    uint32_t count, width, dump;
    bool in_order, direct;
} row_run;

typedef struct row_kernels {
    uint32_t lanes;
    size_t batch_bytes;
    void (*stages[STAGE_COUNT])(const row_run *run); /* null where there is nothing to do */
} row_kernels;

DECLARE_KERNELS(row_kernels, pin_kernels)
DECLARE_KERNELS(row_kernels, joint_kernels)
DECLARE_KERNELS(row_kernels, contact_kernels)

/* Constraints of one kind and colour in one group, or of one kind in one fleet. */
typedef struct colour_range {
    const row_kernels *kernels;
    const uint32_t *items;
    uint32_t count;
    uint32_t width; /* items to a batch */
    bool in_order;  /* its batches may share bodies */
    bool direct;    /* set while its group is solved */
    size_t offset;  /* of its rows, in the group's space */
} colour_range;

/* A rig is the constraints of an island that are offered to the direct solve. A fleet is rigs that are joined up alike,
 * one to a lane: a range of joints, then one of contacts. */
typedef struct fleet {
    const struct direct_kernels *kernels;
    uint32_t first_range;
    bool joints_qualify; /* the joints are worth solving directly even without the contacts */
    size_t offset;
} fleet;

/* Whole islands. */
typedef struct group {
    uint32_t first_slot, body_count;
    uint32_t first_range, range_count;
    uint32_t first_rig, rig_count;
    uint32_t first_fleet, fleet_count;
    uint32_t constraint_count;
    size_t space_bytes;
} group;

typedef struct group_work {
    const solver *solver;
    const group *group;
    colour_range *ranges;
    const fleet *fleets;
    char *space;
    pool *sharers;         /* null: one worker does it all */
    uint32_t worker;       /* that one */
    uint64_t *direct_time; /* unless null, gains the nanoseconds spent in the direct solve */
} group_work;

typedef enum direct_stage {
    DIRECT_ANALYSE, /* decides which of the fleet's ranges are direct */
    DIRECT_BIASED,
    DIRECT_PROJECT, /* after bodies have moved */
    DIRECT_RELAX,
    DIRECT_STORE,
} direct_stage;

typedef struct direct_kernels {
    size_t (*bytes)(uint32_t constraints); /* of a fleet's space, for this many in each rig */
    void (*run)(const group_work *work, const fleet *of, direct_stage which, float elapsed, uint32_t dump);
} direct_kernels;

DECLARE_KERNELS(direct_kernels, direct_kernels)

/* Takes the group's slots from their velocities and accelerations to their final velocities and deltas. */
void tpi_solve_group(const group_work *work);

#endif
