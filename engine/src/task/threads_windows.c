#include "task/system.h"
#include "task/threads.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(system_mutex) == sizeof(SRWLOCK) && sizeof(system_condition) == sizeof(CONDITION_VARIABLE),
               "threads.h stands in for these types");

uint64_t tpi_now_nanoseconds(void) {
    const uint64_t second = 1000000000;
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)counter.QuadPart;
    uint64_t rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * second + ticks % rate * second / rate;
}

static unsigned __stdcall enter_thread(void *argument) {
    thread *own = argument;
    own->run(own->argument);
    return 0;
}

bool tpi_thread_start(thread *started) {
    started->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, enter_thread, started,
                                             STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return started->handle != NULL;
}

void tpi_thread_join(thread *started) {
    WaitForSingleObject(started->handle, INFINITE);
    CloseHandle(started->handle);
}

void tpi_thread_yield(void) {
    SwitchToThread();
}

void tpi_monitor_create(monitor *made) {
    InitializeSRWLock((SRWLOCK *)&made->mutex);
    InitializeConditionVariable((CONDITION_VARIABLE *)&made->changed);
}

void tpi_monitor_destroy(monitor *gone) {
    (void)gone; /* neither part holds a resource */
}

void tpi_monitor_enter(monitor *guard) {
    AcquireSRWLockExclusive((SRWLOCK *)&guard->mutex);
}

void tpi_monitor_leave(monitor *guard) {
    ReleaseSRWLockExclusive((SRWLOCK *)&guard->mutex);
}

void tpi_monitor_wait(monitor *guard) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&guard->changed, (SRWLOCK *)&guard->mutex, INFINITE, 0);
}

void tpi_monitor_wake_all(monitor *guard) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&guard->changed);
}
