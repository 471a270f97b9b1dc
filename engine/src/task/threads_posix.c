#include "task/system.h"
#include "task/threads.h"

#include <sched.h>
#include <time.h>

uint64_t tpi_now_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

static void *enter_thread(void *argument) {
    thread *own = argument;
    own->run(own->argument);
    return NULL;
}

bool tpi_thread_start(thread *started) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    int error = pthread_create(&started->handle, &attributes, enter_thread, started);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

void tpi_thread_join(thread *started) {
    pthread_join(started->handle, NULL);
}

void tpi_thread_yield(void) {
    sched_yield();
}

void tpi_monitor_create(monitor *made) {
    pthread_mutex_init(&made->mutex, NULL);
    pthread_cond_init(&made->changed, NULL);
}

void tpi_monitor_destroy(monitor *gone) {
    pthread_cond_destroy(&gone->changed);
    pthread_mutex_destroy(&gone->mutex);
}

void tpi_monitor_enter(monitor *guard) {
    pthread_mutex_lock(&guard->mutex);
}

void tpi_monitor_leave(monitor *guard) {
    pthread_mutex_unlock(&guard->mutex);
}

void tpi_monitor_wait(monitor *guard) {
    pthread_cond_wait(&guard->changed, &guard->mutex);
}

void tpi_monitor_wake_all(monitor *guard) {
    pthread_cond_broadcast(&guard->changed);
}
