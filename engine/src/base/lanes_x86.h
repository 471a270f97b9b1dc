/* Lane primitives for SSE2, AVX2 and AVX-512. Included by lanes.h alone.
 *
 * Quads move by 16-byte loads and a transpose, which is faster than the gather instructions. A "row" is the register
 * that holds the quads of lanes i, i + 4, i + 8 and i + 12. */
#include <immintrin.h>

INLINE __m128 load_quad(lane_places places, size_t lane) {
    return _mm_loadu_ps(lane_place(places, lane));
}
INLINE void store_quad(lane_places places, size_t lane, __m128 one) {
    _mm_storeu_ps(lane_place(places, lane), one);
}

#if LANES == 4
#define X86(name) _mm_##name
INLINE uint32_t mask_bits(wide_mask mask) {
    return (uint32_t)_mm_movemask_ps((wide)mask);
}
INLINE wide load_row(lane_places places, size_t i) {
    return load_quad(places, i);
}
INLINE void store_row(lane_places places, size_t i, wide row) {
    store_quad(places, i, row);
}

#elif LANES == 8
#define X86(name) _mm256_##name
INLINE uint32_t mask_bits(wide_mask mask) {
    return (uint32_t)_mm256_movemask_ps((wide)mask);
}

INLINE wide load_row(lane_places places, size_t i) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(load_quad(places, i)), load_quad(places, i + 4), 1);
}

INLINE void store_row(lane_places places, size_t i, wide row) {
    store_quad(places, i, _mm256_castps256_ps128(row));
    store_quad(places, i + 4, _mm256_extractf128_ps(row, 1));
}

#else
#define X86(name) _mm512_##name
INLINE uint32_t mask_bits(wide_mask mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

INLINE wide load_row(lane_places places, size_t i) {
    wide row = _mm512_castps128_ps512(load_quad(places, i));
    row = _mm512_insertf32x4(row, load_quad(places, i + 4), 1);
    row = _mm512_insertf32x4(row, load_quad(places, i + 8), 2);
    return _mm512_insertf32x4(row, load_quad(places, i + 12), 3);
}

INLINE void store_row(lane_places places, size_t i, wide row) {
    store_quad(places, i, _mm512_castps512_ps128(row));
    store_quad(places, i + 4, _mm512_extractf32x4_ps(row, 1));
    store_quad(places, i + 8, _mm512_extractf32x4_ps(row, 2));
    store_quad(places, i + 12, _mm512_extractf32x4_ps(row, 3));
}
#endif

INLINE wide wide_min(wide a, wide b) {
    return X86(min_ps)(a, b);
}
INLINE wide wide_max(wide a, wide b) {
    return X86(max_ps)(a, b);
}
INLINE wide wide_sqrt(wide value) {
    return X86(sqrt_ps)(value);
}

INLINE wide4 transpose(wide4 rows) {
    wide low_xy = X86(unpacklo_ps)(rows.x, rows.y);
    wide low_zw = X86(unpacklo_ps)(rows.z, rows.w);
    wide high_xy = X86(unpackhi_ps)(rows.x, rows.y);
    wide high_zw = X86(unpackhi_ps)(rows.z, rows.w);
    return (wide4){X86(shuffle_ps)(low_xy, low_zw, 0x44), X86(shuffle_ps)(low_xy, low_zw, 0xee),
                   X86(shuffle_ps)(high_xy, high_zw, 0x44), X86(shuffle_ps)(high_xy, high_zw, 0xee)};
}

#include "base/lanes_rows.h"
