#include "command/jobs.h"

#include "base/memory.h"
#include "base/processors.h"

#include <pthread.h>
#include <stdbool.h>

enum { STACK_BYTES = 8 << 20 }; // what the main thread usually has; some systems give other threads far less

typedef struct job_queue {
    const job_list *jobs;
    pthread_mutex_t lock; // over all that follows
    size_t started, finished;
    bool *worked;
} job_queue;

static void *serve(void *argument) {
    job_queue *queue = argument;
    const job_list *jobs = queue->jobs;
    pthread_mutex_lock(&queue->lock);
    while (queue->started < jobs->count) {
        size_t index = queue->started++;
        pthread_mutex_unlock(&queue->lock);
        jobs->work(jobs->context, index);
        pthread_mutex_lock(&queue->lock);
        queue->worked[index] = true;
        while (queue->finished < jobs->count && queue->worked[queue->finished])
            jobs->finish(jobs->context, queue->finished++);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

// A thread that cannot be started leaves its share to the others.
void jobs_run(const job_list *jobs, uint32_t at_once) {
    size_t wanted = at_once ? at_once : processors_available();
    job_queue queue = {jobs, PTHREAD_MUTEX_INITIALIZER, .worked = memory_zeroed(jobs->count, sizeof(bool))};
    ARRAY(pthread_t) helpers = {0};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (size_t i = 1; i < wanted && i < jobs->count; i++) {
        pthread_t helper;
        if (pthread_create(&helper, &attributes, serve, &queue) == 0) ARRAY_PUSH(&helpers, helper);
    }
    serve(&queue);
    for (size_t i = 0; i < helpers.count; i++) pthread_join(helpers.items[i], NULL);
    pthread_attr_destroy(&attributes);
    pthread_mutex_destroy(&queue.lock);
    ARRAY_FREE(&helpers);
    free(queue.worked);
}

uint32_t jobs_for_threads(uint32_t threads) {
    uint32_t processors = processors_available();
    return processors > threads ? processors / threads : 1;
}
