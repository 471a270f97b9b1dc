#include "run/depth.h"

#include "geometry/plane.h"

static tp_vec2 corner(rounded_hull hull, uint32_t index) {
    return hull.points[index == hull.count ? 0 : index];
}

// The widest gap that any face of `a` leaves before `b`'s points.
static float face_gap(rounded_hull a, rounded_hull b) {
    float widest = -INFINITY;
    for (uint32_t i = 0; a.count > 1 && i < a.count; i++) {
        tp_vec2 outward = tp_left_of(plane_unit(tp_sub(a.points[i], corner(a, i + 1))));
        float gap = INFINITY;
        for (uint32_t j = 0; j < b.count; j++) gap = fminf(gap, tp_dot(outward, tp_sub(b.points[j], a.points[i])));
        widest = fmaxf(widest, gap);
    }
    return widest;
}

static float distance_from_edges(rounded_hull a, rounded_hull b) {
    float least = INFINITY;
    for (uint32_t i = 0; i < a.count; i++)
        for (uint32_t j = 0; j < b.count; j++)
            least = fminf(least, plane_distance_to_segment(b.points[j], a.points[i], corner(a, i + 1)));
    return least;
}

// Cores that cross are parted along a face's normal. Those that do not are nearest at a corner of one of them.
float overlap_depth(rounded_hull a, rounded_hull b) {
    float reach = a.radius + b.radius, gap = fmaxf(face_gap(a, b), face_gap(b, a));
    if (gap >= reach || (gap < 0 && a.count + b.count > 2)) return reach - gap;
    return reach - fminf(distance_from_edges(a, b), distance_from_edges(b, a));
}
