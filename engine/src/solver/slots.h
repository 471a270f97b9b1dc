/* Moves bodies between the world and the solver's slots. */
#ifndef TOPPLE_SOLVER_SLOTS_H
#define TOPPLE_SOLVER_SLOTS_H

#include "solver/solver.h"

/* Each takes a `solver` as its context, and runs over slots. */
typedef struct slot_kernels {
    task_function *load, *unload;
} slot_kernels;

DECLARE_KERNELS(slot_kernels, slot_kernels)

/* solve.c: with all but what is by slot. */
solver tpi_solver_for(step_context *step);

/* kinematics.c */
void tpi_load_kinematics(const solver *with);
void tpi_move_kinematics(step_context *step);

#endif
