/* Rollback, saves and the state hash.
 *
 * After a restore or a load, handles name what they named then, and the run continues bit for bit, unless a save is
 * of another simulation version. The world adopts the saved id, and keeps its own allocator, workers and instruction
 * set. Drop the handles that were issued since. */
#ifndef TOPPLE_STATE_H
#define TOPPLE_STATE_H

#include "base.h"

TP_BEGIN_C

/* The same on every machine for the same calls. The world's id is left out. MEMORY. */
TP_API tp_status tp_world_hash(tp_world *world, uint64_t *out);

/* A copy in memory, for rollback. Taking into one snapshot again and again copies only what has changed. */
typedef struct tp_snapshot tp_snapshot;

/* The snapshot starts empty, uses the world's allocator, and may outlive the world. MEMORY. */
TP_API tp_status tp_snapshot_create(const tp_world *world, tp_snapshot **out);
/* Does nothing to null. */
TP_API void tp_snapshot_destroy(tp_snapshot *snapshot);
/* MEMORY, after which the snapshot holds what it held before. */
TP_API tp_status tp_snapshot_take(tp_snapshot *snapshot, tp_world *world);
/* Into any world. INVALID: a snapshot that is still empty. MEMORY. */
TP_API tp_status tp_snapshot_restore(const tp_snapshot *snapshot, tp_world *world);
/* Held from the allocator; 0 for null. */
TP_API uint64_t tp_snapshot_bytes(const tp_snapshot *snapshot);

/* The first 8 bytes of every save. */
#define TP_SAVE_MAGIC "TOPPLESV"

/* Portable, checksummed bytes that every later release opens. `size` always gets the full size in bytes, and with a
 * null `bytes` that is all that happens. INVALID: a `capacity` below that size. */
TP_API tp_status tp_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size);
/* Replaces the whole state of `world`. CORRUPT: bytes that are damaged, truncated or no save. UNSUPPORTED: a save of
 * a later format. MEMORY. */
TP_API tp_status tp_world_load(tp_world *world, const void *bytes, size_t size);

TP_END_C

#endif
