// How deeply two convex outlines overlap.
#ifndef TOPPLE_RUN_DEPTH_H
#define TOPPLE_RUN_DEPTH_H

#include <topple/base.h>

// One point, two, or a counter-clockwise polygon, grown by `radius`.
typedef struct rounded_hull {
    const tp_vec2 *points;
    uint32_t count;
    float radius;
} rounded_hull;

// The shortest move that would part them. Zero or less when they are apart.
float overlap_depth(rounded_hull a, rounded_hull b);

#endif
