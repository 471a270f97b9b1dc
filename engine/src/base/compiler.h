/* All that the engine asks of a compiler beyond C17. GCC and Clang have it, and so do clang-cl and Emscripten. No other
 * file names a builtin, an attribute, a pragma or assembly, which tools/check-includes enforces. */
#ifndef TOPPLE_BASE_COMPILER_H
#define TOPPLE_BASE_COMPILER_H

#include <stdint.h>

#if !defined(__GNUC__) && !defined(__clang__)
#error "The engine needs GCC or Clang. In Visual Studio, give CMake -T ClangCL, or link the DLL: see docs/windows.md."
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define RARELY_CALLED __attribute__((cold))
#define MAY_BE_UNUSED __attribute__((unused))
#define TYPE_OF(value) __typeof__(value)
/* For a typedef, whose arithmetic then works lane by lane. */
#define VECTOR_OF(bytes) __attribute__((vector_size(bytes)))
#define MAY_ALIAS __attribute__((may_alias))
/* For a variable: `function` is given its address when it goes out of scope. */
#define ON_LEAVING(function) __attribute__((cleanup(function), unused))

#if defined(__MINGW32__) && !defined(__clang__) /* where `printf` means a dialect that lacks %zu */
#define LIKE_PRINTF(place) __attribute__((format(gnu_printf, place, place + 1)))
#else
#define LIKE_PRINTF(place) __attribute__((format(printf, place, place + 1)))
#endif

#define PRAGMA(words) _Pragma(#words)
#define UNROLL(times) PRAGMA(GCC unroll times)
/* A macro, since GCC drops a call to a function that does nothing else. */
#define prefetch(address) __builtin_prefetch(address)

/* Each makes the compiler forget what it knew of a value, which only pays where registers are scarce. */
#if defined(__wasm__)
#define FORGET_MEMORY(object) (void)(object)
#define FORGET_REGISTER(variable) (void)(variable)
#else
#define FORGET_MEMORY(object) __asm__("" : "+m"(object))
#define FORGET_REGISTER(variable) __asm__("" : "+r"(variable))
#endif

/* The place of a set bit, from 0. `bits` must not be 0. */
ALWAYS_INLINE uint32_t lowest_bit(uint32_t bits) {
    return (uint32_t)__builtin_ctz(bits);
}
ALWAYS_INLINE uint32_t lowest_bit64(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
ALWAYS_INLINE uint32_t highest_bit64(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}
ALWAYS_INLINE uint32_t highest_bit(uint32_t bits) {
    return 31 - (uint32_t)__builtin_clz(bits);
}

/* Four lanes, for code that is compiled only once. A comparison gives a mask. */
typedef float four_floats VECTOR_OF(16);
typedef int32_t four_mask VECTOR_OF(16);

/* A bit for each lane. */
ALWAYS_INLINE uint32_t four_mask_bits(four_mask mask) {
#if defined(__x86_64__)
    return (uint32_t)__builtin_ia32_movmskps((four_floats)mask);
#elif defined(__wasm_simd128__)
    return (uint32_t)__builtin_wasm_bitmask_i32x4(mask);
#else
    mask &= (four_mask){1, 2, 4, 8};
    return (uint32_t)(mask[0] | mask[1] | mask[2] | mask[3]);
#endif
}

/* a > b ? a : b */
ALWAYS_INLINE four_floats four_max(four_floats a, four_floats b) {
#if defined(__x86_64__)
    return __builtin_ia32_maxps(a, b);
#else
    four_mask first = a > b;
    return (four_floats)(((four_mask)a & first) | ((four_mask)b & ~first));
#endif
}

/* The register that holds the rounding mode, and a hint that this thread is only waiting. */
#if defined(__x86_64__)
enum { STANDARD_FLOAT_MODE = 0x1f80, FLOAT_MODE_BITS = 0xffc0 };
static inline uint64_t read_float_mode(void) {
    return __builtin_ia32_stmxcsr();
}
static inline void write_float_mode(uint64_t mode) {
    __builtin_ia32_ldmxcsr((unsigned)mode);
}
static inline void pause_processor(void) {
    __builtin_ia32_pause();
}
#elif defined(__aarch64__)
enum { STANDARD_FLOAT_MODE = 0, FLOAT_MODE_BITS = 0x7ffffff };
static inline uint64_t read_float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static inline void write_float_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
static inline void pause_processor(void) {
    __asm__ volatile("yield");
}
#else
enum { STANDARD_FLOAT_MODE = 0, FLOAT_MODE_BITS = 0 };
static inline uint64_t read_float_mode(void) {
    return 0;
}
static inline void write_float_mode(uint64_t mode) {
    (void)mode;
}
static inline void pause_processor(void) {}
#endif

/* __builtin_cpu_supports would need a run-time library that Visual Studio does not link. */
#if defined(__x86_64__)
typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static inline cpuid_leaf read_cpuid(uint32_t number) {
    cpuid_leaf leaf;
    __asm__("cpuid" : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx) : "a"(number), "c"(0));
    return leaf;
}

/* XCR0, which says which registers the operating system keeps. It faults unless CPUID shows OSXSAVE. */
static inline uint32_t read_kept_registers(void) {
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

#endif
