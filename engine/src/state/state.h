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
/* The state that it holds, which can be saved. */
const tp_world *tpi_snapshot_world(const tp_snapshot *snapshot);

/* Where a recording stood when a snapshot was taken. A take makes it zero. */
typedef struct recording_place {
    uint64_t recording, chunk; /* a serial number, and a count from its start */
    double seconds;
} recording_place;

void tpi_snapshot_mark(tp_snapshot *snapshot, recording_place place);
recording_place tpi_snapshot_place(const tp_snapshot *snapshot);

/* checksum.c: the CRC-32 of zlib and PNG. The table is what a byte adds to the remainder once 0 to 7 more have
 * followed it. */
typedef struct checksum_table {
    uint32_t remainders[8][256];
} checksum_table;

void tpi_checksum_prepare(checksum_table *sums);
uint32_t tpi_checksum_by(const checksum_table *sums, const void *data, size_t size);

/* save.c and load.c */
tp_status tpi_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size);
tp_status tpi_world_load(tp_world *world, const void *bytes, size_t size);

#endif
