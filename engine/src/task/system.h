/* The clock, the instruction sets of this processor, and what threads share. */
#ifndef TOPPLE_TASK_SYSTEM_H
#define TOPPLE_TASK_SYSTEM_H

#include <topple/world.h>

#include <stdatomic.h>

uint64_t tpi_now_nanoseconds(void);

bool tpi_simd_is_available(tp_simd simd);
/* Null for a value that names none. */
const char *tpi_simd_name(tp_simd simd);
tp_simd tpi_fastest_simd(void);

/* From 1 to 65535, in turn. */
uint32_t tpi_next_world_id(void);
/* From 1 up, and never the same twice in a process. */
uint64_t tpi_next_serial_number(void);

/* One turn of a waiting loop. After a while it gives the core away, in case threads outnumber cores. */
void tpi_wait_a_moment(uint32_t *turns);

/* For what is rarely contended. Zero is unlocked. */
typedef struct spin_lock {
    atomic_bool held;
} spin_lock;

void tpi_spin_lock_acquire(spin_lock *lock);
void tpi_spin_lock_release(spin_lock *lock);

/* A flag that many tasks may raise, and that is read once they have all finished. */
typedef atomic_bool shared_flag;

static inline bool flag_is_up(const shared_flag *flag) {
    return atomic_load_explicit(flag, memory_order_relaxed);
}
static inline void flag_lower(shared_flag *flag) {
    atomic_store_explicit(flag, false, memory_order_relaxed);
}

static inline void flag_raise(shared_flag *flag) {
    if (!flag_is_up(flag)) { /* reading first keeps the cache line shared */
        atomic_store_explicit(flag, true, memory_order_relaxed);
    }
}

#endif
