// Snapshots of a run, evenly spaced. When they outgrow their budget, every other one is dropped.
#ifndef TOPPLE_RECORDING_SNAPSHOTS_H
#define TOPPLE_RECORDING_SNAPSHOTS_H

#include "run/run.h"

typedef struct kept_snapshot {
    int32_t step;
    run_snapshot *state;
} kept_snapshot;

// Empty when zeroed.
typedef struct snapshot_cache {
    ARRAY(kept_snapshot) kept; // in rising order
    int thinnings;
    uint64_t bytes;
} snapshot_cache;

// Takes one if it is due, and the engine can.
void snapshots_offer(snapshot_cache *cache, run *from, uint64_t budget);

// The latest that is not after `step`, or NULL.
const kept_snapshot *snapshots_find(const snapshot_cache *cache, int32_t step);

void snapshots_drop_after(snapshot_cache *cache, int32_t step);
void snapshots_free(snapshot_cache *cache);

#endif
