/* step/ owns the order of a step's phases, and the profiler. It writes the count of steps, and no column. */
#ifndef TOPPLE_STEP_STEP_H
#define TOPPLE_STEP_STEP_H

#include "world/world.h"

tp_status tpi_step_create_workspace(tp_world *world);
/* `dt` was checked. */
tp_status tpi_world_step(tp_world *world, float dt);
tp_status tpi_world_prepare(tp_world *world);

/* profile.c */
const char *tpi_counter_name(tp_counter counter);
uint64_t tpi_step_counter(const tp_world *world, tp_counter counter);
tp_profile tpi_step_profile(const tp_world *world);
tp_status tpi_step_set_profile_detail(tp_world *world, bool detail);
/* How often the last step swept the body, if it was profiled in detail. */
uint32_t tpi_step_sweeps_of(const tp_world *world, uint32_t body_index);
/* Which solve the last step gave the island of an awake body, and why. */
void tpi_step_report_solve(const tp_world *world, uint32_t body_index, tp_debug_island *into);
/* The strips that the broad phase last swept. Returns false past the last. */
bool tpi_step_strip_bounds(const tp_world *world, uint32_t strip, tp_bounds *out);

#endif
