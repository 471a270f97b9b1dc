/* Splits passes between workers. One worker leads: it runs the step, and posts each pass for the others to help with.
 * It never waits for a helper to arrive, only for tasks that one has begun, so helpers may come late or not at all. */
#ifndef TOPPLE_TASK_POOL_H
#define TOPPLE_TASK_POOL_H

#include "base/base.h"
#include "task/system.h"

enum { MOST_WORKERS = 64 };

/* Items `first` up to `end` of a pass. `worker` is below the pool's worker count, and is the running thread's alone. */
typedef struct task {
    uint32_t index, first, end, worker;
} task;

typedef void task_function(void *context, task part);

typedef struct pool pool;

tp_status tpi_pool_create(memory *from, uint32_t workers, tp_task_hooks hooks, pool **out);
/* Ends its threads. Its memory goes with its owner's. */
void tpi_pool_stop(pool *workers);

/* Runs `lead`, which may then post passes. Without `helped`, no other thread is woken. */
void tpi_pool_lead(pool *workers, bool helped, void (*lead)(void *context), void *context);
/* How many workers the present lead may have. */
uint32_t tpi_pool_width(const pool *workers);

/* Runs `function` on `count` items, `grain` to a task, and returns when all are done. Tasks do not post passes. */
void tpi_pool_for(pool *workers, uint32_t count, uint32_t grain, task_function *function, void *context);

/* The time spent in passes so far, in nanoseconds. */
uint64_t tpi_pool_parallel_time(const pool *workers);

/* While `on`, each worker notes when it worked on each pass, under the label that was set last. */
tp_status tpi_pool_record(memory *from, pool *workers, bool on);
void tpi_pool_label(pool *workers, uint32_t label);
/* One worker's notes since the lead began, with times from tpi_now_nanoseconds and the label in `phase`. */
const tp_time_slice *tpi_pool_slices(const pool *workers, uint32_t worker, uint32_t *count);

#endif
