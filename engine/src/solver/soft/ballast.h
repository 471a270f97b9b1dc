/* A soft contact is as stiff as its bodies are heavy, so a heavy load sinks into light ones. In a pile that is past the
 * Newton solve's budget, a body therefore takes on inertia, but no weight, for the load that it bears. */
#ifndef TOPPLE_SOLVER_SOFT_BALLAST_H
#define TOPPLE_SOLVER_SOFT_BALLAST_H

#include "solver/groups.h"

/* The stage WEIGH of some contacts: it finds `loads`, from their forces in the last step. */
void tpi_weigh_contacts(const row_run *run);

/* After that, scales the slot's inverse masses. */
void tpi_add_ballast(const solver *with, uint32_t slot, float pile_mass);

/* Of the slot's inertia, the share that is its own. */
static inline float own_share(const solver *with, uint32_t slot) {
    return with->inverse_masses[slot].x / with->inertias[with->bodies[slot]].inverse_mass;
}

#endif
