/* Lane primitives for AArch64. Included by lanes.h alone. */
#include <arm_neon.h>

/* NEON's own minimum and maximum differ from x86's on NaN and signed zero. */
INLINE wide wide_min(wide a, wide b) {
    return pick(a < b, a, b);
}
INLINE wide wide_max(wide a, wide b) {
    return pick(a > b, a, b);
}
INLINE wide wide_sqrt(wide value) {
    return vsqrtq_f32(value);
}
INLINE uint32_t mask_bits(wide_mask mask) {
    return (uint32_t)vaddvq_s32(mask & (wide_int){1, 2, 4, 8});
}

INLINE wide load_row(lane_places places, size_t i) {
    return (wide)vld1q_u8(lane_place(places, i));
}
INLINE void store_row(lane_places places, size_t i, wide row) {
    vst1q_u8(lane_place(places, i), (uint8x16_t)row);
}

INLINE wide4 transpose(wide4 rows) {
    float32x4x2_t even = vzipq_f32(rows.x, rows.z);
    float32x4x2_t odd = vzipq_f32(rows.y, rows.w);
    float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
    float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
    return (wide4){low.val[0], low.val[1], high.val[0], high.val[1]};
}

#include "base/lanes_rows.h"
