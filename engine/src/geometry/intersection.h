/* The exact area and centroid of what two hulls share. */
#ifndef TOPPLE_GEOMETRY_INTERSECTION_H
#define TOPPLE_GEOMETRY_INTERSECTION_H

#include "geometry/manifold.h"

typedef struct patch {
    float area;
    vec2 moment; /* the area times its centroid */
} patch;

/* In the hull's own frame. */
patch tpi_hull_patch(hull of);

static inline void add_triangle(patch *sum, vec2 from, vec2 to) {
    float area = cross(from, to) / 2;
    sum->area += area;
    sum->moment = add_scaled(sum->moment, add(from, to), area * (1.0f / 3));
}

/* The part of a sharp hull where dot(normal, p - origin) <= depth, with its moment about `origin`. The triangles fan
 * out from a point of that line, so that the cut itself adds nothing. */
static inline patch polygon_behind(hull of, vec2 origin, vec2 normal, float depth) {
    vec2 apex = add_scaled(origin, normal, depth), from = sub(of.corners[of.count - 1].point, apex);
    float above = dot(normal, from);
    patch sum = {0};
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 to = sub(of.corners[i].point, apex);
        float next = dot(normal, to);
        if (above <= 0 && next <= 0) {
            add_triangle(&sum, from, to);
        } else if (above <= 0 || next <= 0) {
            vec2 crossed = add_scaled(from, sub(to, from), above / (above - next));
            add_triangle(&sum, above <= 0 ? from : crossed, above <= 0 ? crossed : to);
        }
        from = to;
        above = next;
    }
    return (patch){sum.area, add_scaled(sum.moment, normal, depth * sum.area)};
}

/* The part of `visitor`, at `pose`, that is within `region`, moved by `shift`. A visitor near the origin
 * loses no precision to a large region. */
patch tpi_hull_intersection(hull visitor, tp_pose pose, hull region, vec2 shift);

#endif
