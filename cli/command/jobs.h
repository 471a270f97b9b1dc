// Does one job for each of many scenarios, several at a time.
#ifndef TOPPLE_COMMAND_JOBS_H
#define TOPPLE_COMMAND_JOBS_H

#include <stddef.h>
#include <stdint.h>

typedef struct job_list {
    size_t count;
    void *context;
    void (*work)(void *context, size_t index);   // on any thread
    void (*finish)(void *context, size_t index); // one at a time and in order, each as soon as its turn comes
} job_list;

// `at_once` 0 is one for each processor that the program may use.
void jobs_run(const job_list *jobs, uint32_t at_once);

// How many runs of `threads` threads each the processors can take at once; at least 1.
uint32_t jobs_for_threads(uint32_t threads);

#endif
