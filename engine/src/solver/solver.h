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

/* Phases. */
tp_status tpi_solve_groups(step_context *step);
tp_status tpi_quarantine_bodies(step_context *step);

#endif
