/* Lane primitives in plain C, for any width. Included by lanes.h alone. */

INLINE wide wide_min(wide a, wide b) {
    return pick(a < b, a, b);
}
INLINE wide wide_max(wide a, wide b) {
    return pick(a > b, a, b);
}

INLINE wide wide_sqrt(wide value) {
    for (size_t lane = 0; lane < LANES; lane++) {
        LANE(value, lane) = sqrtf(LANE(value, lane));
    }
    return value;
}

INLINE uint32_t mask_bits(wide_mask mask) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)(LANE(mask, lane) != 0) << lane;
    }
    return bits;
}

INLINE wide4 load_quads(lane_places places) {
    wide4 lanes = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        quad one;
        memcpy(&one, lane_place(places, lane), sizeof one);
        LANE(lanes.x, lane) = one.x;
        LANE(lanes.y, lane) = one.y;
        LANE(lanes.z, lane) = one.z;
        LANE(lanes.w, lane) = one.w;
    }
    return lanes;
}

INLINE void store_quads(lane_places places, wide4 lanes) {
    for (size_t lane = 0; lane < LANES; lane++) {
        quad one = {LANE(lanes.x, lane), LANE(lanes.y, lane), LANE(lanes.z, lane), LANE(lanes.w, lane)};
        memcpy(lane_place(places, lane), &one, sizeof one);
    }
}
