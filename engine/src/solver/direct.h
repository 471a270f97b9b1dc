/* The direct solve: the constraints of a rig or a stack are solved together and exactly, so that a chain does not
 * stretch and a column does not buckle, whatever the ratio of masses.
 *
 * It works on the same rows as the iterative passes, and after them. They decide which one-sided rows push; those, and
 * the rows that always hold, then get the impulses that meet all of them at once. A rig whose factor would have too
 * much fill is left to the iterative passes alone. */
#ifndef TOPPLE_SOLVER_DIRECT_H
#define TOPPLE_SOLVER_DIRECT_H

#include "solver/solver.h"

typedef enum direct_stage {
    DIRECT_ANALYSE, /* decides which of the rig's spans are direct */
    DIRECT_BIASED,
    DIRECT_PROJECT, /* after bodies have moved */
    DIRECT_RELAX,
} direct_stage;

size_t direct_bytes(uint32_t constraints);
void direct_run(const group_work *work, const rig *of, direct_stage which, float elapsed);

#endif
