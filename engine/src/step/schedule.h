/* Which bodies and constraints are solved together, and in what order. It depends only on the world's state, and is
 * kept for as long as the awake bodies, the live joints and the solved pairs stay the same. */
#ifndef TOPPLE_STEP_SCHEDULE_H
#define TOPPLE_STEP_SCHEDULE_H

#include "solver/solver.h"
#include "task/partition.h"
#include "task/sets.h"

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
    ARRAY(group) groups;
    ARRAY(span) spans;
    index_array rig_islands; /* by rig */
    ARRAY(fleet) fleets;
    index_array fleet_items;
    index_array spared; /* pairs that stay out of any rig */
    index_array bodies; /* by slot */
    partition joints, contacts;
    bool has_trees;   /* some island would join the direct solve if it were heavy */
    bool is_fleeting; /* it went by where things are, and so holds for this step alone */
} schedule;

struct workspace;

/* joint_ways.c */
tp_status choose_joint_ways(struct workspace *ws);
/* islands.c: it leaves the solved pairs marked. */
tp_status find_islands(struct workspace *ws);
/* Makes each awake body a set of its own. */
tp_status reset_sets(struct workspace *ws);
/* stacks.c */
tp_status choose_stacks(struct workspace *ws);
/* supports.c: fills `spared` from the oversupported islands, and takes those pairs off their census. */
tp_status spare_supports(struct workspace *ws);
/* spans.c */
tp_status lay_out_spans(struct workspace *ws);

#endif
