#include "recording/snapshots.h"

enum { FIRST_SPACING = 16, MOST_THINNINGS = 24 };

static bool is_due(const snapshot_cache *cache, int32_t step) {
    return cache->thinnings < MOST_THINNINGS && step % (FIRST_SPACING << cache->thinnings) == 0;
}

static void drop(snapshot_cache *cache, kept_snapshot dropped) {
    cache->bytes -= run_snapshot_bytes(dropped.state);
    run_free_snapshot(dropped.state);
}

static void thin(snapshot_cache *cache) {
    cache->thinnings++;
    size_t count = 0;
    for (size_t i = 0; i < cache->kept.count; i++) {
        kept_snapshot kept = cache->kept.items[i];
        if (is_due(cache, kept.step))
            cache->kept.items[count++] = kept;
        else
            drop(cache, kept);
    }
    cache->kept.count = count;
}

void snapshots_offer(snapshot_cache *cache, run *from, uint64_t budget) {
    kept_snapshot taken = {.step = run_step_number(from)};
    if (backend_lacks(backend_engine(run_world(from)), CAN(CAP_SNAPSHOTS)) || !is_due(cache, taken.step)) return;
    if (cache->kept.count && ARRAY_LAST(&cache->kept).step >= taken.step) return;
    if (run_take_snapshot(from, &taken.state) != EXIT_OK) {
        run_free_snapshot(taken.state);
        thin(cache);
        return;
    }
    ARRAY_PUSH(&cache->kept, taken);
    cache->bytes += run_snapshot_bytes(taken.state);
    while (cache->bytes > budget) thin(cache);
}

const kept_snapshot *snapshots_find(const snapshot_cache *cache, int32_t step) {
    for (size_t i = cache->kept.count; i-- > 0;)
        if (cache->kept.items[i].step <= step) return &cache->kept.items[i];
    return NULL;
}

void snapshots_drop_after(snapshot_cache *cache, int32_t step) {
    while (cache->kept.count && ARRAY_LAST(&cache->kept).step > step)
        drop(cache, cache->kept.items[--cache->kept.count]);
}

void snapshots_free(snapshot_cache *cache) {
    snapshots_drop_after(cache, -1);
    ARRAY_FREE(&cache->kept);
    cache->thinnings = 0;
}
