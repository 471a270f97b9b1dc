/* Finds the copy of a kernel table that was compiled for an instruction set. */
#ifndef TOPPLE_BASE_SIMD_H
#define TOPPLE_BASE_SIMD_H

#include <topple/world.h>

enum { MOST_LANES = 16 };

#ifdef FEW_LANES
#define PORTABLE_KERNELS(name) tpi_##name##_scalar
#else
#define PORTABLE_KERNELS(name) tpi_##name##_portable16
#endif

#if defined(__x86_64__) && defined(FEW_LANES)
#define NATIVE_KERNELS(name) tpi_##name##_avx2
#define NATIVE_KERNEL_ENTRIES(name) [TP_SIMD_AVX2] = &tpi_##name##_avx2
#elif defined(__x86_64__)
#define NATIVE_KERNELS(name) tpi_##name##_sse2, tpi_##name##_avx2, tpi_##name##_avx512
#define NATIVE_KERNEL_ENTRIES(name)                                                                                    \
    [TP_SIMD_SSE2] = &tpi_##name##_sse2, [TP_SIMD_AVX2] = &tpi_##name##_avx2, [TP_SIMD_AVX512] = &tpi_##name##_avx512
#elif defined(__aarch64__)
#define NATIVE_KERNELS(name) tpi_##name##_neon
#define NATIVE_KERNEL_ENTRIES(name) [TP_SIMD_NEON] = &tpi_##name##_neon
#elif defined(__wasm_simd128__)
#define NATIVE_KERNELS(name) tpi_##name##_wasm128
#define NATIVE_KERNEL_ENTRIES(name) [TP_SIMD_WASM128] = &tpi_##name##_wasm128
#else
#define NATIVE_KERNELS(name) tpi_##name##_scalar
#define NATIVE_KERNEL_ENTRIES(name) [TP_SIMD_AUTO] = &tpi_##name##_scalar
#endif

/* Declares every copy of the table `name`, and name_for(simd), which takes an available instruction set. */
#define DECLARE_KERNELS(type, name)                                                                                    \
    extern const type tpi_##name##_scalar, PORTABLE_KERNELS(name), NATIVE_KERNELS(name);                               \
    static inline const type *name##_for(tp_simd simd) {                                                               \
        static const type *const copies[TP_SIMD_COUNT] = {[TP_SIMD_SCALAR] = &tpi_##name##_scalar,                     \
                                                          [TP_SIMD_PORTABLE16] = &PORTABLE_KERNELS(name),              \
                                                          NATIVE_KERNEL_ENTRIES(name)};                                \
        return copies[simd];                                                                                           \
    }

#endif
