/* Threads, as the operating system gives them. The build takes threads_posix.c or threads_windows.c, which also hold
 * the clock of system.h. */
#ifndef TOPPLE_TASK_THREADS_H
#define TOPPLE_TASK_THREADS_H

#include <stdbool.h>

enum { THREAD_STACK_BYTES = 1 << 20 };

#if defined(_WIN32)
typedef void *system_thread;
/* An SRWLOCK and a CONDITION_VARIABLE, without windows.h and its macros. */
typedef struct system_mutex {
    void *state;
} system_mutex, system_condition;
#else
#include <pthread.h>
typedef pthread_t system_thread;
typedef pthread_mutex_t system_mutex;
typedef pthread_cond_t system_condition;
#endif

typedef struct thread {
    void (*run)(void *argument);
    void *argument;
    system_thread handle;
} thread;

/* False if the system refuses. `started` must stay where it is until it is joined. */
bool tpi_thread_start(thread *started);
void tpi_thread_join(thread *started);
/* Gives the core to another thread. */
void tpi_thread_yield(void);

/* A lock, and a condition to wait for while holding it. */
typedef struct monitor {
    system_mutex mutex;
    system_condition changed;
} monitor;

void tpi_monitor_create(monitor *made);
void tpi_monitor_destroy(monitor *gone);
void tpi_monitor_enter(monitor *guard);
void tpi_monitor_leave(monitor *guard);
/* It may return with no cause. */
void tpi_monitor_wait(monitor *guard);
void tpi_monitor_wake_all(monitor *guard);

#endif
