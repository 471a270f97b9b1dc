/* Triangles are joined wherever the whole stays convex (Hertel and Mehlhorn, 1983). The longest seams go first, which
 * takes in the slivers. */
#include "geometry/decompose.h"

#include "geometry/convex.h"
#include "geometry/rings.h"

#include <string.h>

static vec2 start_point(const mesh *of, const vec2 *points, uint32_t edge) {
    return points[of->vertices.items[edge_start(of, edge)].label];
}

/* Returns the edge before this one, and adds the corners of its face to `corners`. */
static uint32_t go_round(const mesh *of, uint32_t edge, uint32_t *corners) {
    uint32_t last = edge;
    for (++*corners; edge_after(of, last) != edge; ++*corners) {
        last = edge_after(of, last);
    }
    return last;
}

static bool is_corner(const mesh *of, const vec2 *points, uint32_t in, uint32_t out) {
    return turns_left(start_point(of, points, in), start_point(of, points, out), start_point(of, points, out ^ 1));
}

static void join_if_convex(mesh *of, const vec2 *points, uint32_t seam) {
    uint32_t corners = 0;
    uint32_t before = go_round(of, seam, &corners);
    uint32_t twin_before = go_round(of, seam ^ 1, &corners);
    if (corners - 2 <= MOST_PART_CORNERS && is_corner(of, points, before, edge_after(of, seam ^ 1)) &&
        is_corner(of, points, twin_before, edge_after(of, seam))) {
        of->edges.items[before].next = edge_after(of, seam ^ 1);
        of->edges.items[twin_before].next = edge_after(of, seam);
        of->edges.items[seam].marked = of->edges.items[seam ^ 1].marked = false;
    }
}

static tp_status join_triangles(memory *from, mesh *of, const vec2 *points) {
    key_array seams = {0};
    TP_TRY(array_reserve(from, &seams, of->edges.count));
    for (uint32_t edge = 0; edge < of->edges.count; edge += 2) {
        if (of->edges.items[edge].inside && of->edges.items[edge ^ 1].inside) {
            float size = length(sub(start_point(of, points, edge), start_point(of, points, edge ^ 1)));
            uint32_t bits; /* floats that are not negative sort as their bits do */
            memcpy(&bits, &size, sizeof bits);
            array_push(&seams, join_key(~bits, edge));
        }
    }
    tpi_sort_keys(seams.items, seams.items + seams.count, seams.count, HIGH_BITS << 16);
    for (uint32_t i = 0; i < seams.count; i++) {
        join_if_convex(of, points, key_low(seams.items[i]));
    }
    array_release(from, &seams);
    return TP_OK;
}

static convex_part take_face(mesh *of, uint32_t edge) {
    convex_part part = {0};
    for (; of->edges.items[edge].marked; edge = edge_after(of, edge)) {
        of->edges.items[edge].marked = false;
        part.inner_faces |= (uint8_t)(of->edges.items[edge ^ 1].inside << part.count);
        part.points[part.count++] = (uint16_t)of->vertices.items[edge_start(of, edge)].label;
    }
    return part;
}

static tp_status decompose_in(memory *from, mesh *of, const tp_geometry_def *def, part_array *out) {
    TP_TRY(tpi_triangulate_rings(from, def, of));
    TP_TRY(join_triangles(from, of, def->points));
    out->count = 0;
    for (uint32_t edge = 0; edge < of->edges.count; edge++) {
        if (of->edges.items[edge].marked && of->edges.items[edge].inside) {
            TP_TRY(array_append(from, out, take_face(of, edge)));
        }
    }
    TP_REQUIRE(out->count > 0, "the outline has no area, since its holes fill it or its edges double back");
    return TP_OK;
}

tp_status tpi_decompose(memory *from, const tp_geometry_def *def, part_array *out) {
    mesh triangles;
    tp_status status = decompose_in(from, &triangles, def, out);
    tpi_mesh_end(from, &triangles);
    return status;
}
