#include "task/pool.h"

#include "base/base.h"
#include "task/threads.h"

#include <string.h>

enum { MOST_SLICES = 1024, LINGER_NANOSECONDS = 100000 };

/* Each worker starts on the same share of every pass, which keeps that share's data in its cache. */
typedef struct seat {
    _Alignas(CACHE_LINE) _Atomic uint64_t share; /* the end of its tasks, then the next one that is unclaimed */
    pool *pool;
    thread thread;
    ARRAY(tp_time_slice) slices;
} seat;

typedef struct pass {
    task_function *function;
    void *context;
    uint32_t count, grain, label;
} pass;

struct pool {
    seat *seats;
    uint32_t workers, threads, width;
    tp_task_hooks hooks;
    bool recording;
    uint64_t parallel_time;
    void (*lead)(void *context);
    void *lead_context;
    monitor waking;
    bool stopping;
    atomic_bool leading;
    _Alignas(CACHE_LINE) pass pass; /* read only by a worker that holds one of its tasks */
    atomic_uint unfinished;
};

static bool claim(seat *owner, uint32_t *index) {
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    if (key_low(share) >= key_high(share)) {
        return false;
    }
    share = atomic_fetch_add_explicit(&owner->share, 1, memory_order_acquire);
    *index = key_low(share);
    return key_low(share) < key_high(share);
}

static void run_task(const pass *posted, uint32_t index, uint32_t worker) {
    uint32_t first = index * posted->grain;
    posted->function(posted->context, (task){index, first, min_u32(first + posted->grain, posted->count), worker});
}

static void note_slice(pool *workers, uint32_t worker, uint64_t begin) {
    seat *own = &workers->seats[worker];
    if (own->slices.count < own->slices.capacity) {
        array_push(&own->slices, (tp_time_slice){begin, tpi_now_nanoseconds(), workers->pass.label, worker});
    }
}

/* Runs tasks until none is left to claim, and tells whether there were any. */
static bool drain(pool *workers, uint32_t worker) {
    uint32_t done = 0;
    uint64_t begin = 0;
    for (uint32_t i = 0, index; i < workers->workers; i++) {
        seat *owner = &workers->seats[(worker + i) % workers->workers];
        for (; claim(owner, &index); done++) {
            begin = done == 0 && workers->recording ? tpi_now_nanoseconds() : begin;
            run_task(&workers->pass, index, worker);
        }
    }
    if (done == 0) {
        return false;
    }
    if (workers->recording) {
        note_slice(workers, worker, begin);
    }
    atomic_fetch_sub_explicit(&workers->unfinished, done, memory_order_release);
    return true;
}

static void help(pool *workers, uint32_t worker) {
    for (uint32_t turns = 0; atomic_load_explicit(&workers->leading, memory_order_acquire);) {
        turns = drain(workers, worker) ? 0 : turns;
        tpi_wait_a_moment(&turns);
    }
}

/* Steps often come back to back, so a thread lingers before it sleeps. Returns false once the pool stops. */
static bool await_lead(pool *workers) {
    uint64_t give_up = tpi_now_nanoseconds() + LINGER_NANOSECONDS;
    for (uint32_t turns = 0; tpi_now_nanoseconds() < give_up; tpi_wait_a_moment(&turns)) {
        if (atomic_load(&workers->leading)) {
            return true;
        }
    }
    tpi_monitor_enter(&workers->waking);
    while (!workers->stopping && !atomic_load(&workers->leading)) {
        tpi_monitor_wait(&workers->waking);
    }
    bool stopping = workers->stopping;
    tpi_monitor_leave(&workers->waking);
    return !stopping;
}

static void run_thread(void *argument) {
    USE_STANDARD_FLOAT_MODE();
    seat *own = argument;
    while (await_lead(own->pool)) {
        help(own->pool, (uint32_t)(own - own->pool->seats));
    }
}

/* A thread that the system refuses is only a helper that never comes. */
static void start_threads(pool *workers) {
    for (seat *next = workers->seats + 1; next < workers->seats + workers->workers; next++, workers->threads++) {
        next->thread = (thread){.run = run_thread, .argument = next};
        if (!tpi_thread_start(&next->thread)) {
            break;
        }
    }
}

tp_status tpi_pool_create(memory *from, uint32_t workers, tp_task_hooks hooks, pool **out) {
    pool *made = NULL;
    seat *seats = NULL;
    TP_TRY(tpi_memory_grow(from, &made, sizeof *made, 0));
    TP_TRY(tpi_memory_grow(from, &seats, workers * sizeof *seats, 0));
    *made = (pool){.seats = seats, .workers = workers, .width = 1, .hooks = hooks};
    for (uint32_t i = 0; i < workers; i++) {
        seats[i] = (seat){.pool = made};
    }
    tpi_monitor_create(&made->waking);
    if (hooks.run == NULL) {
        start_threads(made);
    }
    *out = made;
    return TP_OK;
}

static void wake_threads(pool *workers, bool stopping) {
    tpi_monitor_enter(&workers->waking);
    workers->stopping = stopping;
    tpi_monitor_wake_all(&workers->waking);
    tpi_monitor_leave(&workers->waking);
}

void tpi_pool_stop(pool *workers) {
    wake_threads(workers, true);
    for (uint32_t i = 1; i <= workers->threads; i++) {
        tpi_thread_join(&workers->seats[i].thread);
    }
    tpi_monitor_destroy(&workers->waking);
}

/* The caller's hooks may run workers in any order, so they are seated as they arrive, and the first leads. */
typedef struct hooked_lead {
    pool *pool;
    atomic_uint arrivals;
} hooked_lead;

static void arrive(void *argument, uint32_t worker) {
    USE_STANDARD_FLOAT_MODE();
    (void)worker;
    hooked_lead *call = argument;
    uint32_t place = atomic_fetch_add(&call->arrivals, 1);
    if (place == 0) {
        call->pool->lead(call->pool->lead_context);
        atomic_store(&call->pool->leading, false);
    } else if (place < call->pool->workers) {
        help(call->pool, place);
    }
}

void tpi_pool_lead(pool *workers, bool helped, void (*lead)(void *context), void *context) {
    for (uint32_t i = 0; workers->recording && i < workers->workers; i++) {
        workers->seats[i].slices.count = 0;
    }
    workers->width = helped ? workers->workers : 1;
    if (workers->width == 1) {
        lead(context);
        return;
    }
    workers->lead = lead;
    workers->lead_context = context;
    atomic_store(&workers->leading, true);
    hooked_lead call = {.pool = workers};
    if (workers->hooks.run != NULL) {
        workers->hooks.run(workers->hooks.context, arrive, &call, workers->workers);
    } else {
        wake_threads(workers, false);
        arrive(&call, 0);
    }
    workers->width = 1;
}

uint32_t tpi_pool_width(const pool *workers) {
    return workers->width;
}

static void share_out(pool *workers, uint32_t tasks) {
    atomic_store_explicit(&workers->unfinished, tasks, memory_order_relaxed);
    for (uint32_t i = 0; i < workers->workers; i++) {
        uint32_t first = (uint32_t)((uint64_t)tasks * i / workers->workers);
        uint32_t end = (uint32_t)((uint64_t)tasks * (i + 1) / workers->workers);
        atomic_store_explicit(&workers->seats[i].share, join_key(end, first), memory_order_release);
    }
    drain(workers, 0);
    for (uint32_t turns = 0; atomic_load_explicit(&workers->unfinished, memory_order_acquire) != 0;) {
        tpi_wait_a_moment(&turns);
    }
}

void tpi_pool_for(pool *workers, uint32_t count, uint32_t grain, task_function *function, void *context) {
    pass posted = {function, context, count, grain, workers->pass.label};
    uint32_t tasks = divide_up(count, grain);
    if (tasks <= 1) {
        if (tasks == 1) {
            run_task(&posted, 0, 0);
        }
        return;
    }
    uint64_t begin = tpi_now_nanoseconds();
    workers->pass = posted;
    if (workers->width > 1) {
        share_out(workers, tasks);
    } else {
        for (uint32_t i = 0; i < tasks; i++) {
            run_task(&posted, i, 0);
        }
    }
    workers->parallel_time += tpi_now_nanoseconds() - begin;
}

uint64_t tpi_pool_parallel_time(const pool *workers) {
    return workers->parallel_time;
}

tp_status tpi_pool_record(memory *from, pool *workers, bool on) {
    for (uint32_t i = 0; on && i < workers->workers; i++) {
        TP_TRY(array_reserve(from, &workers->seats[i].slices, MOST_SLICES));
    }
    workers->recording = on;
    return TP_OK;
}

void tpi_pool_label(pool *workers, uint32_t label) {
    workers->pass.label = label;
}

const tp_time_slice *tpi_pool_slices(const pool *workers, uint32_t worker, uint32_t *count) {
    *count = workers->recording ? workers->seats[worker].slices.count : 0;
    return workers->seats[worker].slices.items;
}
