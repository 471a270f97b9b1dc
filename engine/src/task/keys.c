#include "task/keys.h"

#include <string.h>

tp_status tpi_keys_init(memory *from, key_collector *keys, uint32_t workers) {
    TP_TRY(tpi_memory_zeroed(from, &keys->by_worker.items, workers * sizeof(worker_keys)));
    keys->by_worker.count = keys->by_worker.capacity = workers;
    return TP_OK;
}

void tpi_keys_add(memory *from, key_collector *keys, uint32_t worker, uint64_t key) {
    worker_keys *own = &keys->by_worker.items[worker];
    own->incomplete |= array_append(from, &own->keys, key) != TP_OK;
}

static tp_status take_keys(memory *from, key_array *all, const worker_keys *own) {
    if (own->incomplete) {
        return TP_ERROR_MEMORY;
    }
    if (own->keys.count > 0) {
        TP_TRY(array_reserve(from, all, 2 * ((size_t)all->count + own->keys.count)));
        memcpy(all->items + all->count, own->keys.items, own->keys.count * sizeof *all->items);
        all->count += own->keys.count;
    }
    return TP_OK;
}

tp_status tpi_keys_collect(memory *from, key_collector *keys) {
    key_array *all = &keys->sorted;
    tp_status status = TP_OK;
    all->count = 0;
    FOR_EACH_IN_ARRAY (worker_keys, own, &keys->by_worker) {
        status = status == TP_OK ? take_keys(from, all, own) : status;
        own->keys.count = 0;
        own->incomplete = false;
    }
    if (status != TP_OK || all->count == 0) {
        return status;
    }
    tpi_sort_keys(all->items, all->items + all->count, all->count, ALL_BITS);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < all->count; i++) {
        all->items[kept] = all->items[i];
        kept += all->items[i] != all->items[kept - 1];
    }
    all->count = kept;
    return TP_OK;
}

void tpi_keys_release(memory *from, key_collector *keys) {
    array_release(from, &keys->sorted);
    for (uint32_t worker = 0; worker < keys->by_worker.count; worker++) {
        array_release(from, &keys->by_worker.items[worker].keys);
    }
}

uint32_t tpi_keys_find(const key_collector *keys, uint64_t key) {
    const key_array *all = &keys->sorted;
    uint32_t place = lower_bound(all->items, all->count, key);
    return place < all->count && all->items[place] >> 1 == key >> 1 ? place : all->count;
}
