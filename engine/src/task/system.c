#include "task/system.h"

#include <sched.h>
#include <time.h>

uint64_t tpi_now_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

bool tpi_simd_is_available(tp_simd simd) {
#ifdef FEW_LANES
    if (simd == TP_SIMD_SSE2 || simd == TP_SIMD_AVX512 || simd == TP_SIMD_PORTABLE16) {
        return false;
    }
#endif
    switch (simd) {
#if defined(__x86_64__)
    case TP_SIMD_AVX2: return __builtin_cpu_supports("avx2");
    case TP_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
    case TP_SIMD_SSE2:
#elif defined(__aarch64__)
    case TP_SIMD_NEON:
#endif
    case TP_SIMD_AUTO:
    case TP_SIMD_SCALAR:
    case TP_SIMD_PORTABLE16: return true;
    default: return false;
    }
}

const char *tpi_simd_name(tp_simd simd) {
    static const char *const names[TP_SIMD_COUNT] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "portable16"};
    return simd >= 0 && simd < TP_SIMD_COUNT ? names[simd] : NULL;
}

/* The processors that came before VBMI2 lower their clock for AVX-512, which would slow the rest of a game. */
static bool keeps_its_pace_on_avx512(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512vbmi2");
#else
    return false;
#endif
}

tp_simd tpi_fastest_simd(void) {
    static const tp_simd by_speed[] = {TP_SIMD_AVX512, TP_SIMD_AVX2, TP_SIMD_SSE2, TP_SIMD_NEON, TP_SIMD_SCALAR};
    const tp_simd *simd = by_speed;
    while (!tpi_simd_is_available(*simd) || (*simd == TP_SIMD_AVX512 && !keeps_its_pace_on_avx512())) {
        simd++;
    }
    return *simd;
}

uint32_t tpi_next_world_id(void) {
    static atomic_uint worlds;
    return atomic_fetch_add(&worlds, 1) % 65535 + 1;
}

uint64_t tpi_next_serial_number(void) {
    static _Atomic uint64_t issued;
    return atomic_fetch_add(&issued, 1) + 1;
}

void tpi_wait_a_moment(uint32_t *turns) {
    enum { PATIENCE = 256 };
    if (++*turns > PATIENCE) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void tpi_spin_lock_acquire(spin_lock *lock) {
    for (uint32_t turns = 0; atomic_exchange_explicit(&lock->held, true, memory_order_acquire);) {
        tpi_wait_a_moment(&turns);
    }
}

void tpi_spin_lock_release(spin_lock *lock) {
    atomic_store_explicit(&lock->held, false, memory_order_release);
}
