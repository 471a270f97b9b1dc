/* One rig's constraints, as the files of the direct solve share them. */
#ifndef TOPPLE_SOLVER_DIRECT_SYSTEM_H
#define TOPPLE_SOLVER_DIRECT_SYSTEM_H

#include "solver/contact_lanes.h"
#include "solver/joint_lanes.h"
#include "solver/sparse.h"

enum { FRICTION_ROW = 2 };

/* A joint's three axes, or a contact's two points and its friction. */
typedef struct direct_node {
    triple axis_x, axis_y, arm_a, arm_b; /* the Jacobian that was factored */
    triple active;                       /* 1 or 0 */
    triple compliance;
    triple factored_compliance;
    triple bias;        /* a row wants Jv + bias + compliance * impulse = 0 */
    triple springy;     /* 1 where the relax pass leaves the row alone */
    triple placed;      /* 1 where the row holds a position firmly */
    triple expected;    /* that position after the substep, had the anchors moved in straight lines */
    triple least, most; /* of the impulse */
    float *impulses[3];
    uint32_t a, b; /* slots */
    float friction;
    float sway_kept; /* the share of its sideways speed that a rod keeps when its brace grows */
} direct_node;

/* The joints come first. */
typedef struct direct_system {
    const solver *solver;
    sparse matrix;
    direct_node *nodes;
    joint_row *joints;
    contact_row *contacts;
    uint32_t joint_count, substeps_done;
    float contact_compliance; /* the least */
    bool factored;
} direct_system;

/* direct_rows.c */
void read_jacobians(direct_system *system);
/* Chooses the rows that take part, and what each is asked for. */
void choose_rows(direct_system *system, bool biased);

/* direct_solve.c */
triple node_rates(const direct_node *node, const quad *by_slot);
void solve_velocities(direct_system *system, bool biased);
/* One Newton step that takes the joints to their expected positions. It leaves velocities alone. */
void project_positions(direct_system *system);

/* direct_inertia.c */
void hold_inertias(const solver *with, const span *joints);
void note_sway(direct_system *system);
void steady_taut_links(direct_system *system);

static inline bool is_rod(const joint_row *row) {
    return row->axis_follows_anchors;
}

#endif
