/* The corners of a polygon or a hull, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). The point that is furthest
 * outside always joins next, so stopping at the limit on corners leaves out what matters least. */
#include "geometry/convex.h"

typedef struct wrapping {
    const vec2 *points;
    uint32_t point_count;
    uint32_t count;
    uint32_t corners[TP_MAX_POLYGON_POINTS]; /* counter-clockwise */
    /* For the face that begins at each corner: the point that is furthest outside it, and how far that is. */
    uint32_t beyond[TP_MAX_POLYGON_POINTS];
    double heights[TP_MAX_POLYGON_POINTS];
    double left_out; /* the greatest height that the limit on corners left */
    vec2 grain;
} wrapping;

vec2 tpi_grain_of(const vec2 *points, uint32_t count) {
    vec2 most = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        most = (vec2){maxf(most.x, fabsf(points[i].x)), maxf(most.y, fabsf(points[i].y))};
    }
    return mul(most, 4 * FLT_EPSILON);
}

static vec2 corner_at(const wrapping *wrap, uint32_t i) {
    return wrap->points[wrap->corners[i % wrap->count]];
}

static bool precedes(vec2 a, vec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Of points that are equally far, an end of their row is a corner. */
static void look_beyond(wrapping *wrap, uint32_t face) {
    vec2 from = corner_at(wrap, face);
    vec2 to = corner_at(wrap, face + 1);
    double most = 0;
    uint32_t best = 0;
    for (uint32_t i = 0; i < wrap->point_count; i++) {
        double outside = -side_of(from, to, wrap->points[i]);
        if (outside > most || (outside == most && precedes(wrap->points[i], wrap->points[best]))) {
            most = outside;
            best = i;
        }
    }
    wrap->beyond[face] = best;
    wrap->heights[face] = most > 0 ? most / distance_apart(from, to) : 0;
}

static void split_face(wrapping *wrap, uint32_t face) {
    for (uint32_t i = wrap->count++; i > face + 1; i--) {
        wrap->corners[i] = wrap->corners[i - 1];
        wrap->beyond[i] = wrap->beyond[i - 1];
        wrap->heights[i] = wrap->heights[i - 1];
    }
    wrap->corners[face + 1] = wrap->beyond[face];
    look_beyond(wrap, face);
    look_beyond(wrap, face + 1);
}

static void grow(wrapping *wrap) {
    for (;;) {
        uint32_t face = 0;
        for (uint32_t i = 1; i < wrap->count; i++) {
            face = wrap->heights[i] > wrap->heights[face] ? i : face;
        }
        wrap->left_out = wrap->heights[face];
        if (wrap->left_out == 0 || wrap->count == TP_MAX_POLYGON_POINTS) {
            return;
        }
        split_face(wrap, face);
    }
}

static void drop_flat_corners(wrapping *wrap) {
    for (uint32_t i = 0; i < wrap->count && wrap->count >= 3;) {
        vec2 before = corner_at(wrap, i + wrap->count - 1);
        vec2 at = corner_at(wrap, i);
        if (turns_left(before, at, corner_at(wrap, i + 1)) && (wrap->count == 3 || !repeats(before, at, wrap->grain))) {
            i++;
            continue;
        }
        for (wrap->count--; i < wrap->count; i++) {
            wrap->corners[i] = wrap->corners[i + 1];
        }
        i = 0;
    }
}

static void wrap_points(wrapping *wrap, const vec2 *points, uint32_t count) {
    wrap->points = points;
    wrap->point_count = count;
    wrap->grain = tpi_grain_of(points, count);
    wrap->count = 2;
    wrap->corners[0] = wrap->corners[1] = 0;
    for (uint32_t i = 1; i < count; i++) {
        wrap->corners[0] = precedes(points[i], points[wrap->corners[0]]) ? i : wrap->corners[0];
        wrap->corners[1] = precedes(points[wrap->corners[1]], points[i]) ? i : wrap->corners[1];
    }
    look_beyond(wrap, 0);
    look_beyond(wrap, 1);
    grow(wrap);
    drop_flat_corners(wrap);
}

static tp_status check_area(const wrapping *wrap, const char *name) {
    TP_REQUIRE(wrap->count >= 3, "the %s has no area, since its points are collinear", name);
    return TP_OK;
}

tp_status tpi_check_hull(const vec2 *points, uint32_t count) {
    wrapping wrap;
    wrap_points(&wrap, points, count);
    return check_area(&wrap, "hull");
}

/* How deep a dent may be and yet be the rounding of a point in line: a thousandth of the width. */
static double deepest_dent(const wrapping *wrap) {
    double twice_area = 0;
    double perimeter = 0;
    for (uint32_t i = 0; i < wrap->count; i++) {
        twice_area += side_of(corner_at(wrap, 0), corner_at(wrap, i), corner_at(wrap, i + 1));
        perimeter += distance_apart(corner_at(wrap, i), corner_at(wrap, i + 1));
    }
    return 1e-3 * 2 * twice_area / perimeter + length(wrap->grain);
}

static bool keeps_order(const wrapping *wrap) {
    uint32_t descents = 0;
    for (uint32_t i = 0; i < wrap->count; i++) {
        descents += wrap->corners[(i + 1) % wrap->count] < wrap->corners[i];
    }
    return descents == 1 || descents == wrap->count - 1;
}

/* The corners are in the order of the points. */
static tp_status check_dents(const wrapping *wrap, double deepest) {
    for (uint32_t face = 0; face < wrap->count; face++) {
        vec2 from = corner_at(wrap, face);
        vec2 to = corner_at(wrap, face + 1);
        uint32_t end = wrap->corners[(face + 1) % wrap->count];
        for (uint32_t i = wrap->corners[face]; (i = (i + 1) % wrap->point_count) != end;) {
            vec2 point = wrap->points[i];
            TP_REQUIRE(fabs(side_of(from, to, point)) <= deepest * distance_apart(from, to),
                       "the polygon must be convex, but is concave at point %u, (%g, %g); make it an outline", i,
                       point.x, point.y);
        }
    }
    return TP_OK;
}

tp_status tpi_check_polygon(const vec2 *points, uint32_t count) {
    wrapping wrap;
    wrap_points(&wrap, points, count);
    TP_TRY(check_area(&wrap, "polygon"));
    TP_REQUIRE(wrap.left_out <= length(wrap.grain),
               "the polygon must have at most %d corners, and its point_count is %u; make it a hull or an outline",
               TP_MAX_POLYGON_POINTS, count);
    TP_REQUIRE(keeps_order(&wrap),
               "the polygon must be convex, but crosses itself; put its points in order, or make it a hull");
    if (wrap.count == count) {
        return TP_OK;
    }
    double deepest = deepest_dent(&wrap);
    tpi_sort_indices(wrap.corners, wrap.count);
    return check_dents(&wrap, deepest);
}

uint32_t tpi_convex_corners(const vec2 *points, uint32_t count, bool in_order, vec2 out[TP_MAX_POLYGON_POINTS]) {
    wrapping wrap;
    wrap_points(&wrap, points, count);
    if (in_order) {
        tpi_sort_indices(wrap.corners, wrap.count);
    }
    for (uint32_t i = 0; i < wrap.count; i++) {
        out[i] = points[wrap.corners[i]];
    }
    return wrap.count;
}
