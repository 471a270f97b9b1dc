#include "film/snapshots.h"

enum { FIRST_SPACING = 16, MOST_THINNINGS = 24 };

static bool is_due(const snapshot_shelf *shelf, int32_t step) {
    return shelf->thinnings < MOST_THINNINGS && step % (FIRST_SPACING << shelf->thinnings) == 0;
}

static void drop(snapshot_shelf *shelf, kept_snapshot dropped) {
    shelf->bytes -= run_snapshot_bytes(dropped.state);
    run_free_snapshot(dropped.state);
}

static void thin(snapshot_shelf *shelf) {
    shelf->thinnings++;
    size_t count = 0;
    for (size_t i = 0; i < shelf->kept.count; i++) {
        kept_snapshot kept = shelf->kept.items[i];
        if (is_due(shelf, kept.step))
            shelf->kept.items[count++] = kept;
        else
            drop(shelf, kept);
    }
    shelf->kept.count = count;
}

void snapshots_offer(snapshot_shelf *shelf, run *from, uint64_t budget) {
    kept_snapshot taken = {.step = run_step_number(from)};
    if (backend_lacks(backend_engine(run_world(from)), CAN(CAP_SNAPSHOTS)) || !is_due(shelf, taken.step)) return;
    if (shelf->kept.count && ARRAY_LAST(&shelf->kept).step >= taken.step) return;
    if (run_take_snapshot(from, &taken.state) != EXIT_OK) {
        run_free_snapshot(taken.state);
        thin(shelf);
        return;
    }
    ARRAY_PUSH(&shelf->kept, taken);
    shelf->bytes += run_snapshot_bytes(taken.state);
    while (shelf->bytes > budget) thin(shelf);
}

const kept_snapshot *snapshots_find(const snapshot_shelf *shelf, int32_t step) {
    for (size_t i = shelf->kept.count; i-- > 0;)
        if (shelf->kept.items[i].step <= step) return &shelf->kept.items[i];
    return NULL;
}

void snapshots_drop_after(snapshot_shelf *shelf, int32_t step) {
    while (shelf->kept.count && ARRAY_LAST(&shelf->kept).step > step)
        drop(shelf, shelf->kept.items[--shelf->kept.count]);
}

void snapshots_free(snapshot_shelf *shelf) {
    snapshots_drop_after(shelf, -1);
    ARRAY_FREE(&shelf->kept);
    shelf->thinnings = 0;
}
