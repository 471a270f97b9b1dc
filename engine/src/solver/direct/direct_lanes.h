/* A fleet's constraints, as the parts of the direct solve share them. Each lane holds one rig. */
#ifndef TOPPLE_SOLVER_DIRECT_DIRECT_LANES_H
#define TOPPLE_SOLVER_DIRECT_DIRECT_LANES_H

#include "constraint/constraint.h"
#include "solver/direct/cholesky_lanes.h"
#include "solver/soft/joint_lanes.h"

enum { FRICTION_ROW = 2 };

/* Which of a constraint's impulses a row stands for. */
enum { FOR_NOTHING, FOR_ITS_OWN, FOR_LOWER, FOR_UPPER, FOR_MOTOR, FOR_SPRING };

/* It wants Jv + bias + compliance * impulse = 0. */
typedef struct direct_row {
    wide2 axis;
    wide arm_a, arm_b;
    wide_int purpose;
    wide_mask active;
    wide_mask springy; /* the relax pass leaves it alone */
    wide_mask placed;  /* it holds a position firmly */
    wide impulse, least, most;
    wide bias, compliance;
    wide factored_compliance; /* 0 if it was not active then */
    wide expected;            /* its position after the substep, had the anchors moved in straight lines */
} direct_row;

/* A joint's three axes, or a contact's two points and its friction. */
typedef struct direct_node {
    direct_row rows[3];
    wide friction;
    wide sway_kept; /* the share of its sideways speed that a rod keeps when its brace grows */
    row_ends *ends;
} direct_node;

/* The joints come first. */
typedef struct direct_system {
    wide contact_compliance; /* the least */
    wide steady_impulse;     /* more than a contact bears in a substep, while the rig is at rest */
    const solver *solver;
    block_matrix matrix;
    direct_node *nodes;
    joint_row *joints;
    contact_row *contacts;
    uint32_t count, joint_count, substeps_done;
    uint32_t dump;
    bool factored;
} direct_system;

INLINE wide row_rate(const direct_row *row, both of) {
    return rate_along(of, row->axis, row->arm_a, row->arm_b);
}

/* A joint that keeps only a length. */
INLINE wide_mask is_rod(const joint_row *row) {
    return row->axis_follows_anchors;
}

#endif
