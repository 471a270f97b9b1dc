/* solver/ owns the substeps: it takes bodies from their old poses and velocities to their new ones.
 *
 * It writes the poses, velocities, moves and sleep times of awake and kinematic bodies, and the forces of contacts and
 * joints. It reads the step's `plan`, and fills its `solved`. */
#ifndef TOPPLE_SOLVER_SOLVER_H
#define TOPPLE_SOLVER_SOLVER_H

#include "solver/groups.h"

/* Which bodies and constraints are solved together, and in what order. */
typedef struct solve_plan {
    ARRAY(group) groups;
    ARRAY(colour_range) ranges;
    ARRAY(newton_system) systems;
    index_array bodies;         /* by slot */
    byte_array linkage_anchors; /* by joint: how often its linkage is joined to what cannot move, up to 2 */
    uint32_t constraint_count;
    uint32_t watched_flags; /* of pairs: those whose change could change the plan */
} solve_plan;

typedef struct leg_body {
    uint32_t body;
    tp_pose pose;
    quad velocity; /* it becomes that after the opening impacts */
    quad acceleration;
    quad final_velocity, move;
} leg_body;

/* A few bodies, stepped by themselves for at most a substep. Whatever approaches as it begins is taken as an impact. */
typedef struct leg {
    ARRAY(leg_body) bodies; /* the dynamic ones, and then the kinematic ones that they meet */
    uint32_t dynamic_count;
    index_array joints, contacts;
    float begin, length; /* in seconds of the slice */
} leg;

/* It writes the rows' forces, and adds to their impulses and reactions: first for the opening impacts, when it calls
 * `opened`, and then for the rest. `solved` is false, and nothing is written, if the system is too dense. */
tp_status tpi_solve_leg(step_context *step, leg *of, void (*opened)(void *context), void *context, bool *solved);

/* Phases. */
tp_status tpi_solve_groups(step_context *step);
/* Writes the `length` of each joint that a motor winds. */
tp_status tpi_wind_joints(step_context *step);
tp_status tpi_quarantine_bodies(step_context *step);

#endif
