/* island/ owns the islands of awake bodies: which are solved together and how, and when they sleep.
 *
 * It writes the bodies' slots and sleep times, puts bodies to sleep, and fills the step's `plan`. */
#ifndef TOPPLE_ISLAND_ISLAND_H
#define TOPPLE_ISLAND_ISLAND_H

#include "world/world.h"

tp_status tpi_island_create(step_context *step);

/* Fills in which solve the last step gave the body's island, and why. It leaves both as they are for a body that took
 * no part in that step. */
void tpi_report_solve(const step_context *step, uint32_t body, tp_debug_island *into);

/* Of awake bodies, once the schedule is up to date. */
float tpi_island_mass(const step_context *step, uint32_t body);
bool tpi_share_island(const step_context *step, uint32_t one, uint32_t other);

typedef struct island_view {
    const uint32_t *bodies;
    uint32_t count; /* 0 for a body that took no part in the last solve */
    bool is_newton; /* as a whole */
    bool is_dense;  /* its bodies have more contacts with each other than a tree would */
} island_view;

island_view tpi_island_of(const step_context *step, uint32_t body);

/* Phases. */
tp_status tpi_update_schedule(step_context *step);
tp_status tpi_sleep_islands(step_context *step);

#endif
