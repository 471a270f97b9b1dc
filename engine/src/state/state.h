/* state/ owns the hash, snapshots and saves. All three work from one description of the state, in description.c.
 * A restore or a load writes every column, and nothing else here writes any. Each call here does what the public one of
 * the same name does. */
#ifndef TOPPLE_STATE_STATE_H
#define TOPPLE_STATE_STATE_H

#include "world/world.h"

/* hash.c */
tp_status tpi_world_hash(tp_world *world, uint64_t *out);

/* snapshot.c */
tp_status tpi_snapshot_create(tp_allocator hooks, tp_snapshot **out);
void tpi_snapshot_destroy(tp_snapshot *snapshot);
tp_status tpi_snapshot_take(tp_snapshot *snapshot, tp_world *world);
tp_status tpi_snapshot_restore(const tp_snapshot *snapshot, tp_world *world);
uint64_t tpi_snapshot_bytes(const tp_snapshot *snapshot);

/* save.c and load.c */
tp_status tpi_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size);
tp_status tpi_world_load(tp_world *world, const void *bytes, size_t size);

#endif
