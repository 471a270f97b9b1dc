/* Reading many objects in one call. Each does what the public call of the same name does. */
#ifndef TOPPLE_QUERY_BULK_H
#define TOPPLE_QUERY_BULK_H

#include "query/read.h"

tp_status tpi_bulk_read_poses(const tp_world *world, float *rows, size_t length);
tp_status tpi_bulk_read_blended_poses(const tp_world *world, float blend, float *rows, size_t length);
tp_status tpi_bulk_read_velocities(const tp_world *world, float *rows, size_t length);
tp_status tpi_bulk_read_moved(const tp_world *world, uint32_t *places, float *rows, uint32_t capacity, uint32_t *count);
/* joints.c */
tp_status tpi_bulk_read_joints(const tp_world *world, const tp_joint *joints, uint32_t count, float *rows,
                               size_t length);

#endif
