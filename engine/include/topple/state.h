/* Rollback, saves and the state hash.
 *
 * After a restore or a load, handles name what they named then, and the run continues bit for bit. The world adopts
 * the saved id, and keeps its own allocator, workers and instruction set. Drop the handles that were issued since. */
#ifndef TOPPLE_STATE_H
#define TOPPLE_STATE_H

#include "base.h"

TP_BEGIN_C

/* The same on every machine for the same calls. The world's id is left out. */
TP_API tp_status tp_world_hash(tp_world *world, uint64_t *out);

/* A copy in memory, for rollback. Taking into one snapshot again and again copies only what has changed. */
typedef struct tp_snapshot tp_snapshot;

/* The snapshot starts empty, uses the world's allocator, and may outlive the world. */
TP_API tp_status tp_snapshot_create(const tp_world *world, tp_snapshot **out);
TP_API void tp_snapshot_destroy(tp_snapshot *snapshot);
TP_API tp_status tp_snapshot_take(tp_snapshot *snapshot, tp_world *world);
TP_API tp_status tp_snapshot_restore(const tp_snapshot *snapshot, tp_world *world);
TP_API uint64_t tp_snapshot_bytes(const tp_snapshot *snapshot);

/* The first 8 bytes of every save. */
#define TP_SAVE_MAGIC "TOPPLESV"

/* Portable, checksummed bytes that every later release opens. `size` always gets the full size; with a null `bytes`
 * that is all that happens, and otherwise a short buffer is an error. */
TP_API tp_status tp_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size);
/* Replaces the whole state of `world`. */
TP_API tp_status tp_world_load(tp_world *world, const void *bytes, size_t size);

TP_END_C

#endif
