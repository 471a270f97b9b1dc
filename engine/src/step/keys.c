#include "step/workspace.h"

#include <string.h>

void note_key(workspace *ws, uint32_t worker, uint64_t key) {
    worker_notes *notes = &ws->notes[worker];
    notes->starved |= array_append(&ws->world->memory, &notes->keys, key) != TP_OK;
}

static tp_status take_keys(workspace *ws, worker_notes *notes) {
    key_array *all = &ws->keys;
    if (notes->starved) {
        return TP_ERROR_MEMORY;
    }
    if (notes->keys.count > 0) {
        TP_TRY(array_reserve(&ws->world->memory, all, 2 * ((size_t)all->count + notes->keys.count)));
        memcpy(all->items + all->count, notes->keys.items, notes->keys.count * sizeof *all->items);
        all->count += notes->keys.count;
    }
    return TP_OK;
}

tp_status collect_keys(workspace *ws) {
    key_array *all = &ws->keys;
    tp_status status = TP_OK;
    all->count = 0;
    for (worker_notes *notes = ws->notes; notes < ws->notes + ws->world->workers; notes++) {
        status = status == TP_OK ? take_keys(ws, notes) : status;
        notes->keys.count = 0;
        notes->starved = false;
    }
    if (status != TP_OK || all->count == 0) {
        return status;
    }
    sort_keys(all->items, all->items + all->count, all->count, ALL_BITS);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < all->count; i++) {
        all->items[kept] = all->items[i];
        kept += all->items[i] != all->items[kept - 1];
    }
    all->count = kept;
    return TP_OK;
}

void release_keys(workspace *ws) {
    array_release(&ws->world->memory, &ws->keys);
    for (uint32_t worker = 0; worker < ws->world->workers; worker++) {
        array_release(&ws->world->memory, &ws->notes[worker].keys);
    }
}

uint32_t find_key(const workspace *ws, uint64_t key) {
    uint32_t place = lower_bound(ws->keys.items, ws->keys.count, key);
    return place < ws->keys.count && ws->keys.items[place] >> 1 == key >> 1 ? place : ws->keys.count;
}
