/* Which bodies and constraints are solved together, and in what order. It depends only on the world's state, and is
 * kept for as long as the awake bodies, the live joints and the solved pairs stay the same. */
#ifndef TOPPLE_ISLAND_SCHEDULE_H
#define TOPPLE_ISLAND_SCHEDULE_H

#include "collide/collide.h"
#include "island/island.h"
#include "solver/solver.h"
#include "task/task.h"

/* How a live joint is solved: its row_kind * COLOUR_COUNT + its colour, or else in a rig. */
enum { JOINT_WAYS = 2 * COLOUR_COUNT, IN_A_RIG = JOINT_WAYS };
enum { MOST_GROUP_RIGS = 32 };

typedef struct contact_census {
    uint32_t ends, couplings; /* a coupling is two contacts on one body */
} contact_census;

typedef struct island {
    uint32_t first_slot, body_count;
    uint32_t group;
    uint32_t rig; /* 1 + its index, or 0 */
    uint32_t rig_joints, loose_joints;
    contact_census all, inner; /* the inner are between its own bodies */
    bool heavy;                /* some contact is */
    bool oversupported;        /* it would be stacked, but for its contacts with what cannot move */
    bool stacked;              /* all of its constraints are in its rig, unless they are spared */
} island;

typedef struct schedule {
    /* By body. Only the entries of awake bodies mean anything. */
    ARRAY(set_link) sets;
    index_array islands_of;
    ARRAY(shared_flag) loaded; /* it has a heavy contact */

    byte_array joint_ways; /* by place among the live joints */
    byte_array looped;     /* likewise: its linkage has more joints than a tree has */
    ARRAY(island) islands;
    index_array rig_islands; /* by rig */
    index_array fleet_items;
    index_array spared; /* pairs that stay out of any rig */
    solve_plan solve;
    partition joints, contacts;
    bool is_fleeting; /* it went by where things are, and so holds for this step alone */

    /* Nothing in these outlives a phase. */
    mark_array marks;
    key_array keys;
    index_array rows;
} schedule;

/* joint_ways.c */
tp_status tpi_choose_joint_ways(step_context *step);
/* islands.c: it leaves the solved pairs marked. */
tp_status tpi_find_islands(step_context *step);
/* Makes each awake body a set of its own. */
tp_status tpi_reset_sets(step_context *step);
/* stacks.c */
tp_status tpi_choose_stacks(step_context *step);
/* supports.c: fills `spared` from the oversupported islands, and takes those pairs off their census. */
tp_status tpi_spare_supports(step_context *step);
/* ranges.c */
tp_status tpi_lay_out_ranges(step_context *step);

/* For a solved pair. */
static inline uint32_t dynamic_end(const tp_world *world, const pair_link *link) {
    bool is_a = (link->flags & PAIR_COLOURS_A) ||
                (!(link->flags & PAIR_COLOURS_B) && type_of(world, link->body_a) == TP_DYNAMIC);
    return is_a ? link->body_a : link->body_b;
}

static inline island *island_of_body(const step_context *step, uint32_t body) {
    return &step->schedule->islands.items[step->schedule->islands_of.items[body]];
}

static inline island *island_of_joint(const step_context *step, uint32_t live_place) {
    const joint_core *core = &step->world->joints.cores[step->world->live_joints.items[live_place]];
    return island_of_body(step, type_of(step->world, core->body_b) == TP_DYNAMIC ? core->body_b : core->body_a);
}

#endif
