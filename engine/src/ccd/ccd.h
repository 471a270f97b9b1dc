/* ccd/ owns continuous collision: it sweeps the bodies whose contacts may have missed something, and takes the impacts
 * that it finds in the order of their times. docs/impacts.md explains it.
 *
 * It writes the poses, velocities, moves and boxes of the bodies that an impact turns, the contacts of their pairs, and
 * the forces of their joints. */
#ifndef TOPPLE_CCD_CCD_H
#define TOPPLE_CCD_CCD_H

#include "world/world.h"

tp_status tpi_ccd_create(step_context *step);

/* Phases. */
tp_status tpi_sweep_fast_bodies(step_context *step);
tp_status tpi_record_impacts(step_context *step);

/* How often the last step swept the body. */
uint32_t tpi_count_sweeps(const step_context *step, uint32_t body);

#endif
