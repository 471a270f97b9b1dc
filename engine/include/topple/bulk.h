/* Reading many bodies in one call, with no allocation. Fix an order once; each read then fills a row per body.
 * `length` counts floats, and is INVALID unless it fits the order exactly. A read is STALE while any member is
 * destroyed, unless tp_bulk_skip_destroyed says otherwise. */
#ifndef TOPPLE_BULK_H
#define TOPPLE_BULK_H

#include "base.h"

TP_BEGIN_C

/* Copies the list, in which a body may come more than once. MEMORY. */
TP_API tp_status tp_bulk_set_order(tp_world *world, const tp_body *bodies, uint32_t count);
/* With `skip`, reads leave the rows of destroyed members as they are, and do not fail. It holds for later orders too.
 */
TP_API tp_status tp_bulk_skip_destroyed(tp_world *world, bool skip);

/* Rows of x, y, cos, sin: each body's origin in m, and its rotation. */
TP_API tp_status tp_bulk_read_poses(const tp_world *world, float *rows, size_t length);
/* The same, between the poses before (`blend` 0) and after (1) the last step. A teleport is not blended. INVALID: a
 * `blend` outside 0 to 1. */
TP_API tp_status tp_bulk_read_blended_poses(const tp_world *world, float blend, float *rows, size_t length);
/* Rows of vx, vy in m/s, and spin in rad/s. */
TP_API tp_status tp_bulk_read_velocities(const tp_world *world, float *rows, size_t length);

/* Only the members that have moved since the step before the last, whether by the last step, by a command or by a
 * call: each one's place in the order, and its row of x, y, cos, sin. Reading once after each step is enough to keep
 * a copy of every pose. `capacity` counts rows. */
TP_API tp_status tp_bulk_read_moved(const tp_world *world, uint32_t *places, float *rows, uint32_t capacity,
                                    uint32_t *count);

/* Joints need no order. Each fills or reads a row for each of `count` joints, and `length` must fit exactly. */

/* Rows of 8, from tp_joint_state: angle, spin, translation (or length, for a type that has a `length`), speed,
 * force.x, force.y, torque, motor_force. A joint that has been destroyed, or has broken, gives a row of NaN. */
TP_API tp_status tp_bulk_read_joints(const tp_world *world, const tp_joint *joints, uint32_t count, float *rows,
                                     size_t length);
/* Rows of speed and max_force, as tp_joint_set_motor takes them. It passes over a joint that has been destroyed, and
 * if it refuses one row it sets none. MEMORY. */
TP_API tp_status tp_bulk_set_motors(tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                                    size_t length);

/* Each gives the oldest live object with each of `count` tags, or null, in time linear in the world and the list.
 * MEMORY. */
TP_API tp_status tp_world_find_bodies(const tp_world *world, const uint64_t *tags, uint32_t count, tp_body *out);
TP_API tp_status tp_world_find_shapes(const tp_world *world, const uint64_t *tags, uint32_t count, tp_shape *out);
TP_API tp_status tp_world_find_joints(const tp_world *world, const uint64_t *tags, uint32_t count, tp_joint *out);

TP_END_C

#endif
