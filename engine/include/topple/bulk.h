/* Reading many bodies in one call, with no allocation. Fix an order once; each read then fills a row per body.
 * `length` counts floats and must fit the order exactly. A read fails while any member is destroyed. */
#ifndef TOPPLE_BULK_H
#define TOPPLE_BULK_H

#include "base.h"

TP_BEGIN_C

TP_API tp_status tp_bulk_set_order(tp_world *world, const tp_body *bodies, uint32_t count);

/* Rows of x, y, cos, sin. */
TP_API tp_status tp_bulk_read_poses(const tp_world *world, float *rows, size_t length);
/* The same, between the poses before (`blend` 0) and after (1) the last step. A teleport is not blended. */
TP_API tp_status tp_bulk_read_blended_poses(const tp_world *world, float blend, float *rows, size_t length);
/* Rows of vx, vy, spin. */
TP_API tp_status tp_bulk_read_velocities(const tp_world *world, float *rows, size_t length);

/* Only the members that the last step moved: each one's place in the order, and its row of x, y, cos, sin. */
TP_API tp_status tp_bulk_read_moved(const tp_world *world, uint32_t *places, float *rows, uint32_t capacity,
                                    uint32_t *count);

/* The oldest live object with each tag, or null, in time linear in the world and the list. */
TP_API tp_status tp_world_find_bodies(const tp_world *world, const uint64_t *tags, uint32_t count, tp_body *out);
TP_API tp_status tp_world_find_shapes(const tp_world *world, const uint64_t *tags, uint32_t count, tp_shape *out);
TP_API tp_status tp_world_find_joints(const tp_world *world, const uint64_t *tags, uint32_t count, tp_joint *out);

TP_END_C

#endif
