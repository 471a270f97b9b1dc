// Colours, as 0xRRGGBBAA, and the palette. Golden images depend on every value here.
#ifndef TOPPLE_PICTURE_COLOR_H
#define TOPPLE_PICTURE_COLOR_H

#include <stdint.h>

typedef uint32_t rgba;

#define COLOR_NONE 0x00000000u
#define COLOR_BACKGROUND 0x141922ffu
#define COLOR_GRID 0x1c232fffu
#define COLOR_AXIS 0x273142ffu
#define COLOR_STATIC 0x66758fffu
#define COLOR_KINEMATIC 0xc3cfe2ffu
#define COLOR_SLEEP 0x4c5a75ffu // sleepers fade towards this
#define COLOR_SENSOR 0xf4e06dffu
#define COLOR_WATER 0x4aa8f0ffu
#define COLOR_ONE_WAY 0x7be0adffu
#define COLOR_JOINT 0xf2f5faffu
#define COLOR_GHOST 0xff5fd2ffu
#define COLOR_CONTACT 0xff4d5effu
#define COLOR_VELOCITY 0x5ee6ffffu
#define COLOR_FORCE 0xffa94dffu
#define COLOR_BOUNDS 0xb18cffffu
#define COLOR_TEXT 0xe6ebf5ffu

// One of the hues of dynamic bodies, for any number.
static inline rgba color_of_family(uint32_t family) {
    static const rgba hues[] = {0xf6b352ff, 0x5cb8f2ff, 0xf07f6cff, 0x4fd1c0ff, 0xb69cf5ff, 0xa9d46aff, 0xf291b8ff};
    return hues[family % (sizeof hues / sizeof *hues)];
}

// Channel 0 is red, and 3 is alpha.
static inline uint32_t color_channel(rgba color, int channel) {
    return color >> (24 - 8 * channel) & 0xff;
}

static inline rgba color_with_alpha(rgba color, uint32_t alpha) {
    return (color & 0xffffff00) | alpha;
}

// `amount` is from 0, which gives `from`, to 256. Two channels share each multiplication.
static inline rgba color_mix(rgba from, rgba to, uint32_t amount) {
    const uint32_t mask = 0x00ff00ff, half = 0x00800080;
    uint32_t low = (from & mask) * (256 - amount) + (to & mask) * amount + half;
    uint32_t high = (from >> 8 & mask) * (256 - amount) + (to >> 8 & mask) * amount + half;
    return (low >> 8 & mask) | (high & ~mask);
}

#endif
