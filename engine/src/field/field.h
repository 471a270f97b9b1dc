/* field/ owns what sensors' fields do to bodies: gravity zones, attraction, buoyancy and drag. Before the solve it
 * lists which bodies each field may reach, and in every substep the solver asks it for their accelerations. It writes
 * only the sleep times of what drifts, and wakes what is in a field that moves. */
#ifndef TOPPLE_FIELD_FIELD_H
#define TOPPLE_FIELD_FIELD_H

#include "world/world.h"

/* Phases. */
tp_status tpi_find_local_gravities(step_context *step);
tp_status tpi_gather_fields(step_context *step);
tp_status tpi_stir_fields(step_context *step);

/* Which substep is about to be taken. */
typedef struct field_moment {
    int32_t substep;
    float lead; /* seconds by which poses are taken ahead of its start: half of it for the midpoint rule, or 0 */
} field_moment;

/* Only while the step `has_fields`, and once a substep for each body. Unless no field is near the body, this replaces
 * its acceleration. `delta` is its move since the step began. */
void tpi_apply_fields(const step_context *step, uint32_t body, field_moment when, const quad *velocity,
                      const quad *delta, quad *acceleration);

#endif
