/* Keys that the tasks of a pass find in any order. Sorting them makes the result independent of the threads. */
#ifndef TOPPLE_TASK_KEYS_H
#define TOPPLE_TASK_KEYS_H

#include "task/pool.h"

typedef struct worker_keys {
    _Alignas(CACHE_LINE) key_array keys;
    bool incomplete; /* something was lost for want of memory */
} worker_keys;

typedef struct key_collector {
    ARRAY(worker_keys) by_worker;
    key_array sorted;
} key_collector;

tp_status tpi_keys_init(memory *from, key_collector *keys, uint32_t workers);
void tpi_keys_add(memory *from, key_collector *keys, uint32_t worker, uint64_t key);
/* Replaces `sorted` with all that was added, each once. */
tp_status tpi_keys_collect(memory *from, key_collector *keys);
void tpi_keys_release(memory *from, key_collector *keys);
/* The place of a key in `sorted`, whatever its lowest bit; or the count of keys, if it is not there. */
uint32_t tpi_keys_find(const key_collector *keys, uint64_t key);

#endif
