/* Rings may touch, at points or along edges. They are sound when none crosses another between vertices, and every
 * triangle is wound round once or not at all, with the boundary counter-clockwise and the holes clockwise. */
#include "geometry/rings.h"

#include "geometry/convex.h"

/* A corner of a ring, and the side from it to the next. */
typedef struct ring_corner {
    uint32_t point, ring, next, vertex;
    bool backwards; /* its ring was given in the other winding */
} ring_corner;

typedef struct rings {
    const tp_geometry_def *def;
    ARRAY(ring_corner) corners;
    key_array order; /* with room for as many again */
    mesh *triangles;
} rings;

static vec2 point_of(const rings *all, uint32_t corner) {
    return all->def->points[all->corners.items[corner].point];
}

static bool is_straight(vec2 before, vec2 at, vec2 after) {
    return fabs(side_of(before, at, after)) <= LEAST_TURN * distance_apart(before, at) * distance_apart(at, after);
}

static bool is_needless(vec2 before, vec2 at, vec2 after, vec2 grain) {
    return repeats(at, after, grain) || is_straight(before, at, after);
}

/* Lists the points from `point` to `end` that are corners, and returns the place of the first. */
static uint32_t list_corners(rings *all, uint32_t point, uint32_t end) {
    const vec2 *points = all->def->points;
    vec2 grain = tpi_grain_of(points + point, end - point);
    uint32_t first = all->corners.count;
    uint32_t *count = &all->corners.count;
    for (; point < end; point++) {
        while (*count >= first + 2 && !repeats(point_of(all, *count - 1), points[point], grain) &&
               is_straight(point_of(all, *count - 2), point_of(all, *count - 1), points[point])) {
            --*count;
        }
        if (*count == first || !repeats(point_of(all, *count - 1), points[point], grain)) {
            array_push(&all->corners, (ring_corner){.point = point});
        }
    }
    while (*count >= first + 3) {
        if (is_needless(point_of(all, *count - 2), point_of(all, *count - 1), point_of(all, first), grain)) {
            --*count;
        } else if (is_straight(point_of(all, *count - 1), point_of(all, first), point_of(all, first + 1))) {
            first++;
        } else {
            break;
        }
    }
    return first;
}

static tp_status add_ring(rings *all, uint32_t ring) {
    const tp_geometry_def *def = all->def;
    uint32_t start = all->corners.count;
    uint32_t first = list_corners(all, ring > 0 ? def->holes[ring - 1] : 0,
                                  ring < def->hole_count ? def->holes[ring] : def->point_count);
    uint32_t count = all->corners.count - first;
    TP_REQUIRE(count >= 3 || ring > 0, "the outline has no area, since its points are collinear");
    TP_REQUIRE(count >= 3, "hole %u has no area, since its points are collinear", ring - 1);
    double area = 0;
    for (uint32_t i = first + 2; i < first + count; i++) {
        area += side_of(point_of(all, first), point_of(all, i - 1), point_of(all, i));
    }
    for (uint32_t i = 0; i < count; i++) {
        all->corners.items[start + i] = (ring_corner){all->corners.items[first + i].point, ring,
                                                      start + (i + 1) % count, .backwards = (area < 0) == (ring == 0)};
    }
    all->corners.count = start + count;
    return TP_OK;
}

/* From the def's frame to the mesh's. The scale is a power of two, so that what is in line mostly stays so. */
typedef struct snapping {
    vec2 least;
    double scale;
} snapping;

static snapping snapping_for(const tp_geometry_def *def) {
    tp_bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < def->point_count; i++) {
        box = bounds_union(box, (tp_bounds){def->points[i], def->points[i]});
    }
    int exponent;
    (void)frexp(fmax((double)box.max.x - box.min.x, (double)box.max.y - box.min.y), &exponent);
    return (snapping){box.min, ldexp(MESH_SPAN, -exponent)};
}

static int32_t snap(float value, float least, double scale) {
    return (int32_t)(((double)value - least) * scale + 0.5);
}

/* Half of all corners are in the last round, a quarter in the one before, and so on, as if by chance. */
static uint32_t round_of(uint32_t corner) {
    uint32_t hash = (corner + 1) * 0x9e3779b1u;
    hash = (hash ^ hash >> 15) * 0x85ebca6bu;
    return highest_bit((hash ^ hash >> 13) | 1u << 16) - 16;
}

/* The place along a Z-shaped curve through the mesh's square, in 28 bits. */
static uint32_t z_order(int32_t x, int32_t y) {
    uint64_t both = join_key(min_u32((uint32_t)x, MESH_SPAN - 1) >> 14, min_u32((uint32_t)y, MESH_SPAN - 1) >> 14);
    both = (both | both << 8) & 0x00ff00ff00ff00ffu;
    both = (both | both << 4) & 0x0f0f0f0f0f0f0f0fu;
    both = (both | both << 2) & 0x3333333333333333u;
    both = (both | both << 1) & 0x5555555555555555u;
    return key_high(both) << 1 | key_low(both);
}

/* Rounds keep flips few, and the curve keeps walks short (Amenta, Choi and Rote, 2003). */
static void add_points(rings *all) {
    snapping to = snapping_for(all->def);
    for (uint32_t i = 0; i < all->corners.count; i++) {
        vec2 point = point_of(all, i);
        uint32_t place = z_order(snap(point.x, to.least.x, to.scale), snap(point.y, to.least.y, to.scale));
        array_push(&all->order, join_key(round_of(i) << 28 | place, i));
    }
    tpi_sort_keys(all->order.items, all->order.items + all->order.count, all->order.count, HIGH_BITS);
    for (uint32_t i = 0; i < all->order.count; i++) {
        ring_corner *each = &all->corners.items[key_low(all->order.items[i])];
        vec2 point = all->def->points[each->point];
        each->vertex = tpi_mesh_add_point(all->triangles, snap(point.x, to.least.x, to.scale),
                                          snap(point.y, to.least.y, to.scale), each->point);
    }
}

static uint32_t place_in_ring(const rings *all, const ring_corner *of) {
    return of->point - (of->ring > 0 ? all->def->holes[of->ring - 1] : 0);
}

static vec2 meeting_point(const rings *all, uint32_t one, uint32_t other) {
    vec2 from = point_of(all, one);
    vec2 to = point_of(all, all->corners.items[one].next);
    double start = side_of(point_of(all, other), point_of(all, all->corners.items[other].next), from);
    double end = side_of(point_of(all, other), point_of(all, all->corners.items[other].next), to);
    return add_scaled(from, sub(to, from), start != end ? (float)(start / (start - end)) : 0);
}

#define CROSSING " at (%g, %g), where the edges from points %u and %u meet"

/* `one` is the earlier. */
static tp_status refuse_crossing(const rings *all, uint32_t one, uint32_t other) {
    const ring_corner *a = &all->corners.items[one];
    const ring_corner *b = &all->corners.items[other];
    vec2 at = meeting_point(all, one, other);
    uint32_t from_a = place_in_ring(all, a);
    uint32_t from_b = place_in_ring(all, b);
    TP_REQUIRE(b->ring > 0, "the outline crosses itself" CROSSING, at.x, at.y, from_a, from_b);
    TP_REQUIRE(a->ring > 0, "the outline crosses hole %u" CROSSING, b->ring - 1, at.x, at.y, from_a, from_b);
    TP_REQUIRE(a->ring != b->ring, "hole %u crosses itself" CROSSING, a->ring - 1, at.x, at.y, from_a, from_b);
    return tpi_fail(TP_ERROR_INVALID, "hole %u crosses hole %u" CROSSING, a->ring - 1, b->ring - 1, at.x, at.y, from_a,
                    from_b);
}

/* In the order of the points, so that the early walls shield the later ones from long runs of edges. */
static tp_status add_walls(rings *all) {
    for (uint32_t i = 0; i < all->order.count; i++) {
        uint32_t side = key_low(all->order.items[i]);
        const ring_corner *from = &all->corners.items[side];
        const uint32_t ends[] = {from->vertex, all->corners.items[from->next].vertex};
        uint32_t wall = tpi_mesh_constrain(all->triangles, ends[from->backwards], ends[!from->backwards], side);
        if (wall != NONE) {
            return refuse_crossing(all, min_u32(side, wall - 1), max_u32(side, wall - 1));
        }
    }
    return TP_OK;
}

static void mark_triangle(mesh *of, uint32_t edge, bool inside) {
    for (; !of->edges.items[edge].marked; edge = edge_after(of, edge)) {
        of->edges.items[edge].marked = true;
        of->edges.items[edge].inside = inside;
        array_push(&of->queue, edge);
    }
}

static tp_status refuse_winding(const rings *all, uint32_t side) {
    const ring_corner *from = &all->corners.items[side];
    vec2 at = point_of(all, side);
    TP_REQUIRE(from->ring > 0, "the outline crosses itself or a hole, beside its edge from point %u, (%g, %g)",
               from->point, at.x, at.y);
    return tpi_fail(TP_ERROR_INVALID,
                    "hole %u must be inside the outline and outside other holes, and is not at its point %u, (%g, %g)",
                    from->ring - 1, place_in_ring(all, from), at.x, at.y);
}

static tp_status mark_insides(const rings *all) {
    mesh *of = all->triangles;
    mark_triangle(of, 1, false);
    while (of->queue.count > 0) {
        uint32_t edge = of->queue.items[--of->queue.count];
        const half_edge *near = &of->edges.items[edge];
        int32_t winding = near->inside - near->winding;
        if (winding != 0 && winding != 1) {
            return refuse_winding(all, near->wall - 1);
        }
        mark_triangle(of, edge ^ 1, winding);
    }
    return TP_OK;
}

static tp_status triangulate(memory *from, rings *all) {
    TP_TRY(tpi_mesh_begin(from, all->triangles, all->def->point_count));
    TP_TRY(array_reserve(from, &all->corners, all->def->point_count));
    TP_TRY(array_reserve(from, &all->order, 2 * all->def->point_count));
    for (uint32_t ring = 0; ring <= all->def->hole_count; ring++) {
        TP_TRY(add_ring(all, ring));
    }
    add_points(all);
    TP_TRY(add_walls(all));
    return mark_insides(all);
}

tp_status tpi_triangulate_rings(memory *from, const tp_geometry_def *def, mesh *out) {
    rings all = {def, .triangles = out};
    tp_status status = triangulate(from, &all);
    array_release(from, &all.corners);
    array_release(from, &all.order);
    return status;
}
