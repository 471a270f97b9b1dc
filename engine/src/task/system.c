#include "task/system.h"

#include "base/base.h"
#include "task/threads.h"

#define SIMD_BIT(name) (1u << TP_SIMD_##name)
#define EVERYWHERE (SIMD_BIT(AUTO) | SIMD_BIT(SCALAR) | SIMD_BIT(PORTABLE16))
/* The processors that came before VBMI2 lower their clock for AVX-512, which would slow the rest of a game. */
#define SLOWED_BY_AVX512 (1u << TP_SIMD_COUNT)

#if defined(__x86_64__)
static bool has_all(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

/* An instruction set needs both the processor, and an operating system that keeps its registers. */
static uint32_t ask_processor(void) {
    const uint32_t osxsave_and_avx = 3u << 27, avx2 = 1u << 5, avx512_f_dq_vl = 3u << 16 | 1u << 31, vbmi2 = 1u << 6;
    const uint32_t features_leaf = 7, ymm_registers = 0x6, zmm_registers = 0xe6;
    uint32_t sets = SIMD_BIT(SSE2);
    if (read_cpuid(0).eax < features_leaf || !has_all(read_cpuid(1).ecx, osxsave_and_avx)) {
        return sets;
    }
    cpuid_leaf features = read_cpuid(features_leaf);
    uint32_t kept = read_kept_registers();
    sets |= has_all(features.ebx, avx2) && has_all(kept, ymm_registers) ? SIMD_BIT(AVX2) : 0;
    sets |= has_all(features.ebx, avx512_f_dq_vl) && has_all(kept, zmm_registers) ? SIMD_BIT(AVX512) : 0;
    return sets | (has_all(features.ecx, vbmi2) ? 0 : SLOWED_BY_AVX512);
}
#else
static uint32_t ask_processor(void) {
#if defined(__aarch64__)
    return SIMD_BIT(NEON);
#elif defined(__wasm_simd128__)
    return SIMD_BIT(WASM128);
#else
    return 0;
#endif
}
#endif

/* Asks once, since a virtual machine takes many microseconds to answer. */
static uint32_t instruction_sets(void) {
    static atomic_uint known;
    uint32_t sets = atomic_load_explicit(&known, memory_order_relaxed);
    if (sets == 0) {
        sets = EVERYWHERE | ask_processor();
#ifdef FEW_LANES
        sets &= ~(SIMD_BIT(SSE2) | SIMD_BIT(AVX512) | SIMD_BIT(PORTABLE16));
#endif
        atomic_store_explicit(&known, sets, memory_order_relaxed);
    }
    return sets;
}

bool tpi_simd_is_available(tp_simd simd) {
    return simd >= 0 && simd < TP_SIMD_COUNT && instruction_sets() >> simd & 1;
}

const char *tpi_simd_name(tp_simd simd) {
    static const char *const names[TP_SIMD_COUNT] = {"auto",   "scalar", "sse2",       "avx2",
                                                     "avx512", "neon",   "portable16", "wasm128"};
    return simd >= 0 && simd < TP_SIMD_COUNT ? names[simd] : NULL;
}

tp_simd tpi_fastest_simd(void) {
    static const tp_simd by_speed[] = {TP_SIMD_AVX512, TP_SIMD_AVX2,    TP_SIMD_SSE2,
                                       TP_SIMD_NEON,   TP_SIMD_WASM128, TP_SIMD_SCALAR};
    const tp_simd *simd = by_speed;
    while (!tpi_simd_is_available(*simd) || (*simd == TP_SIMD_AVX512 && instruction_sets() & SLOWED_BY_AVX512)) {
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
        tpi_thread_yield();
    } else {
        pause_processor();
    }
}

void tpi_spin_lock_acquire(spin_lock *lock) {
    for (uint32_t turns = 0; atomic_exchange_explicit(&lock->held, true, memory_order_acquire);) {
        tpi_wait_a_moment(&turns);
    }
}

void tpi_spin_lock_release(spin_lock *lock) {
    atomic_store_explicit(&lock->held, false, memory_order_release);
}
