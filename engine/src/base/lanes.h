/* The lane types over which each kernel is written once.
 *
 * A `*_wide.c` file is compiled once per instruction set, with LANES and LANES_NAME defined; anywhere else there is
 * one lane, and `wide` is a float. Every width gives the same bits as long as no lane looks at another, and as long as
 * work is only skipped where it would have changed no bit.
 *
 * A comparison gives a mask. Combine masks with & and |, and invert one with wide_not. */
#ifndef TOPPLE_BASE_LANES_H
#define TOPPLE_BASE_LANES_H

#include "base/maths.h"

#include <string.h>

#ifndef LANES
#define LANES 1
#define LANES_NAME scalar
#endif

#define PASTE_NAMES(name, suffix) tpi_##name##_##suffix
#define EXPAND_NAMES(name, suffix) PASTE_NAMES(name, suffix)
/* This instruction set's copy of a kernel table. */
#define FOR_THESE_LANES(name) EXPAND_NAMES(name, LANES_NAME)

#if defined(__OPTIMIZE__) && !defined(LANES_PORTABLE)
#define INLINE ALWAYS_INLINE
#else
#define INLINE static inline
#endif
#define UNROLLED UNROLL(16)

#if LANES == 1
typedef float wide;
typedef int32_t wide_int;
#define LANE(value, lane) (*((void)(lane), &(value)))
#else
typedef float wide VECTOR_OF(4 * LANES);
typedef int32_t wide_int VECTOR_OF(4 * LANES);
#define LANE(value, lane) ((value)[lane])
#endif
typedef wide_int wide_mask;

typedef struct wide2 {
    wide x, y;
} wide2;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

/* Where each lane's quad is. */
typedef struct lane_places {
    const char *base;
    const uint32_t *indices;
    size_t stride;
    bool consecutive; /* so it has no indices */
} lane_places;

INLINE void *lane_place(lane_places places, size_t lane) {
    return (void *)(uintptr_t)(places.base + (places.consecutive ? lane : places.indices[lane]) * places.stride);
}

INLINE wide_int bits_of(wide value) {
    wide_int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE wide from_bits(wide_int bits) {
    wide value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#if LANES == 1
INLINE wide pick(wide_mask mask, wide yes, wide no) {
    return mask ? yes : no;
}
INLINE wide_int pick_int(wide_mask mask, wide_int yes, wide_int no) {
    return mask ? yes : no;
}
#else
INLINE wide_int pick_int(wide_mask mask, wide_int yes, wide_int no) {
    return (mask & yes) | (~mask & no);
}
INLINE wide pick(wide_mask mask, wide yes, wide no) {
    return (wide)pick_int(mask, (wide_int)yes, (wide_int)no);
}
#endif

/* Each of these defines wide_min, wide_max, wide_sqrt, mask_bits, load_quads and store_quads. */
#if LANES == 1 || defined(LANES_PORTABLE)
#include "base/lanes_portable.h"
#elif defined(__x86_64__)
#include "base/lanes_x86.h"
#elif defined(__wasm__)
#include "base/lanes_wasm.h"
#else
#include "base/lanes_neon.h"
#endif

/* Subtracting zero keeps the sign of a zero, which adding would not. */
INLINE wide splat(float value) {
    return value - (wide){0};
}
INLINE wide_int splat_int(int32_t value) {
    return value + (wide_int){0};
}
#define ZERO splat(0)
#define ALL_LANES splat_int(LANES == 1 ? 1 : -1)

INLINE wide_mask wide_not(wide_mask mask) {
    return mask == 0;
}
INLINE wide_mask has_bits(wide_int flags, uint32_t bits) {
    return (flags & (int32_t)bits) != 0;
}
INLINE bool any_lane(wide_mask mask) {
    return mask_bits(mask) != 0;
}
INLINE uint32_t first_lanes(uint32_t count) {
    return count >= LANES ? (1u << LANES) - 1 : (1u << count) - 1;
}

#define FOR_EACH_SET_LANE(lane, bits)                                                                                  \
    for (uint32_t lane##_rest = (bits), lane = 0; lane##_rest != 0 && ((lane) = lowest_bit(lane##_rest), true);        \
         lane##_rest &= lane##_rest - 1)

/* The indices of one batch. They are kept in memory, since they are read one at a time. */
typedef struct lane_indices {
    _Alignas(sizeof(wide)) uint32_t at[LANES];
} lane_indices;

INLINE wide_int indices_as_lanes(const lane_indices *indices) {
    wide_int lanes;
    memcpy(&lanes, indices, sizeof lanes);
    return lanes;
}

INLINE void set_indices(lane_indices *indices, wide_int lanes) {
    memcpy(indices, &lanes, sizeof lanes);
    FORGET_MEMORY(*indices); /* reloading an index is cheaper than extracting it from a register */
}

INLINE wide wide_load(const float *values) {
    wide lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

/* These take an array of any type that begins with, or is, a quad; the `_member` forms take a quad within it. */
#define MEMBER_BASE(array, member) ((const char *)(array) + offsetof(TYPE_OF(*(array)), member))
#define gather(array, indices) load_quads((lane_places){(const char *)(array), (indices)->at, sizeof *(array)})
#define scatter(array, indices, ...)                                                                                   \
    store_quads((lane_places){(const char *)(array), (indices)->at, sizeof *(array)}, __VA_ARGS__)
#define gather_member(array, member, indices)                                                                          \
    load_quads((lane_places){MEMBER_BASE(array, member), (indices)->at, sizeof *(array)})
#define scatter_some(bits, array, member, indices, ...)                                                                \
    store_some_quads(bits, (lane_places){MEMBER_BASE(array, member), (indices)->at, sizeof *(array)}, __VA_ARGS__)
#define load_run(array) load_quads((lane_places){(const char *)(array), NULL, sizeof *(array), true})
#define store_run(array, ...)                                                                                          \
    store_quads((lane_places){(const char *)(array), NULL, sizeof *(array), true}, __VA_ARGS__)

/* Declares a quad in lanes whose four parts have names, `as_TYPE` to name them, and `from_TYPE` to store them. */
#define NAMED_LANES(type, first, second, third, fourth)                                                                \
    typedef struct type {                                                                                              \
        wide first, second, third, fourth;                                                                             \
    } type;                                                                                                            \
    INLINE type as_##type(wide4 of) {                                                                                  \
        return (type){of.x, of.y, of.z, of.w};                                                                         \
    }                                                                                                                  \
    MAY_BE_UNUSED INLINE wide4 from_##type(type of) {                                                                  \
        return (wide4){of.first, of.second, of.third, of.fourth};                                                      \
    }

INLINE void store_some_quads(uint32_t bits, lane_places places, wide4 lanes) {
    if (bits == first_lanes(LANES)) {
        store_quads(places, lanes);
        return;
    }
    quad all[LANES];
    store_run(all, lanes);
    FOR_EACH_SET_LANE (lane, bits) {
        memcpy(lane_place(places, lane), &all[lane], sizeof *all);
    }
}

/* The next batch of the indices `first` up to `end`. Spare lanes repeat the last. Returns the lanes that are not spare.
 */
INLINE uint32_t batch_of_range(uint32_t first, uint32_t end, lane_indices *indices) {
    static const int32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide_int lanes;
    memcpy(&lanes, counting, sizeof lanes);
    lanes += (int32_t)first;
    set_indices(indices, pick_int(lanes < (int32_t)end, lanes, splat_int((int32_t)end - 1)));
    return first_lanes(end - first);
}

/* Likewise, of the indices that those places of a list hold. */
INLINE uint32_t batch_of_list(const uint32_t *list, uint32_t first, uint32_t end, lane_indices *indices) {
    if (end - first >= LANES) {
        memcpy(indices, list + first, sizeof *indices);
        return first_lanes(LANES);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        indices->at[lane] = list[min_u32(first + lane, end - 1)];
    }
    return first_lanes(end - first);
}

#endif
