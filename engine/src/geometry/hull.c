#include "geometry/hull.h"

hull tpi_hull_from_points(corner *corners, uint32_t count, float radius) {
    hull made = {corners, count, radius};
    for (uint32_t i = 0; i < count; i++) {
        vec2 face = sub(corners[next_corner(made, i)].point, corners[i].point);
        corners[i].normal = unit_or((vec2){face.y, -face.x}, (vec2){0, 1});
    }
    return made;
}

hull tpi_point_hull(void) {
    static const corner origin = {{0, 0}, {0, 1}};
    return (hull){&origin, 1, 0};
}

float tpi_hull_max_extent(hull of, vec2 center) {
    float furthest = 0;
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 arm = sub(of.corners[i].point, center);
        furthest = maxf(furthest, dot(arm, arm));
    }
    return sqrtf(furthest);
}

float tpi_hull_min_extent(hull of) {
    float least = FLT_MAX;
    for (const corner *face = of.corners; face < of.corners + of.count; face++) {
        float width = 0;
        for (uint32_t i = 0; i < of.count; i++) {
            width = maxf(width, dot(face->normal, sub(face->point, of.corners[i].point)));
        }
        least = minf(least, width);
    }
    return least / 2 + of.radius;
}

uint32_t tpi_hull_face_towards(hull of, vec2 direction) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < of.count; i++) {
        best = dot(of.corners[i].normal, direction) > dot(of.corners[best].normal, direction) ? i : best;
    }
    return best;
}

vec2 tpi_hull_middle(hull of) {
    vec2 sum = {0, 0};
    for (uint32_t i = 0; i < of.count; i++) {
        sum = add(sum, of.corners[i].point);
    }
    return mul(sum, 1 / (float)of.count);
}
