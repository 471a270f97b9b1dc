/* Lane primitives for WebAssembly's 128-bit SIMD. Included by lanes.h alone. */
#include <wasm_simd128.h>

/* With their arguments swapped, the pseudo-minimum and pseudo-maximum are x86's, on NaN and signed zero too. */
INLINE wide wide_min(wide a, wide b) {
    return (wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
INLINE wide wide_max(wide a, wide b) {
    return (wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
INLINE wide wide_sqrt(wide value) {
    return (wide)wasm_f32x4_sqrt((v128_t)value);
}
INLINE uint32_t mask_bits(wide_mask mask) {
    return four_mask_bits(mask);
}

INLINE wide load_row(lane_places places, size_t i) {
    return (wide)wasm_v128_load(lane_place(places, i));
}
INLINE void store_row(lane_places places, size_t i, wide row) {
    wasm_v128_store(lane_place(places, i), (v128_t)row);
}

#define SHUFFLED(a, b, x, y, z, w) ((wide)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), x, y, z, w))

INLINE wide4 transpose(wide4 rows) {
    wide low_xy = SHUFFLED(rows.x, rows.y, 0, 4, 1, 5);
    wide low_zw = SHUFFLED(rows.z, rows.w, 0, 4, 1, 5);
    wide high_xy = SHUFFLED(rows.x, rows.y, 2, 6, 3, 7);
    wide high_zw = SHUFFLED(rows.z, rows.w, 2, 6, 3, 7);
    return (wide4){SHUFFLED(low_xy, low_zw, 0, 1, 4, 5), SHUFFLED(low_xy, low_zw, 2, 3, 6, 7),
                   SHUFFLED(high_xy, high_zw, 0, 1, 4, 5), SHUFFLED(high_xy, high_zw, 2, 3, 6, 7)};
}

#include "base/lanes_rows.h"
