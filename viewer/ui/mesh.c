// A command becomes a few rings of vertices, each at one distance from its outline and of one colour. Neighbouring
// rings are joined by strips, and the innermost is filled by a fan.
#include "ui/mesh.h"

#include "text/plane.h"

enum { MOST_ARC_PIECES = 512, MOST_SPOKES = MOST_ARC_PIECES + 2 * TP_MAX_POLYGON_POINTS + 2, MOST_RINGS = 4 };
static const float arc_error = 0.15f;      // pixels by which a chord may miss its arc
static const float least_round_radius = 1; // a polygon's corners are sharp below this
static const float least_mitre = 0.25f;    // of 1 + the cosine of a corner's turn, which bounds how far a mitre juts

// A ring that lies `d` outside the core passes through `point` + d * (d > 0 ? `outward` : `mitre`).
typedef struct spoke {
    tp_vec2 point, outward, mitre;
} spoke;

typedef struct contour {
    spoke spokes[MOST_SPOKES];
    uint32_t count;
    float depth; // how far a ring can go inside the core before it turns inside out
} contour;

typedef struct ring {
    float offset; // from the outline, outward
    rgba color;
} ring;

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

// Spokes from `corner.outward`, clockwise as seen, through `angle`. A whole turn leaves out the last.
static void add_arc(contour *shape, spoke corner, float angle, float radius, bool whole) {
    float per_turn = least((float)M_PI * sqrtf((radius + 0.5f) / (2 * arc_error)), MOST_ARC_PIECES);
    int pieces = 1 + (int)(per_turn * angle / (2 * (float)M_PI));
    tp_rotation turn = {cosf(angle / (float)pieces), sinf(angle / (float)pieces)};
    for (int i = whole; i <= pieces && shape->count < MOST_SPOKES; i++) {
        shape->spokes[shape->count++] = corner;
        corner.outward = plane_turn(turn, corner.outward);
    }
}

static tp_vec2 outward_normal(tp_vec2 from, tp_vec2 to) {
    return plane_unit((tp_vec2){to.y - from.y, from.x - to.x});
}

// A thin line's ends are too small to look round, so they are square.
static void trace_line(contour *shape, const tp_vec2 *ends, float radius) {
    tp_vec2 side = outward_normal(ends[0], ends[1]);
    if (side.x == 0 && side.y == 0) side.x = 1;
    for (int end = 1; end >= 0; end--, side = plane_scale(side, -1)) {
        if (radius >= least_round_radius) {
            add_arc(shape, (spoke){.point = ends[end], .outward = side}, (float)M_PI, radius, false);
            continue;
        }
        tp_vec2 ahead = plane_scale(plane_left(side), 0.5f);
        shape->spokes[shape->count++] = (spoke){.point = ends[end], .outward = plane_add(ahead, side)};
        shape->spokes[shape->count++] = (spoke){.point = ends[end], .outward = plane_subtract(ahead, side)};
    }
}

static void trace_polygon(contour *shape, const tp_vec2 *points, uint32_t count, float radius) {
    tp_vec2 middle = {0}, before = outward_normal(points[count - 1], points[0]);
    for (uint32_t i = 0; i < count; i++) middle = plane_add(middle, points[i]);
    middle = plane_scale(middle, 1 / (float)count);
    float depth = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        tp_vec2 after = outward_normal(points[i], points[i + 1 < count ? i + 1 : 0]);
        float cosine = plane_dot(before, after);
        tp_vec2 mitre = plane_scale(plane_add(before, after), 1 / most(1 + cosine, least_mitre));
        depth = least(depth, plane_dot(plane_subtract(points[i], middle), after));
        if (radius < least_round_radius)
            shape->spokes[shape->count++] = (spoke){points[i], mitre, mitre};
        else
            add_arc(shape, (spoke){points[i], before, mitre}, acosf(most(-1, least(cosine, 1))), radius, false);
        before = after;
    }
    shape->depth = most(depth, 0);
}

static void trace_contour(contour *shape, const tp_vec2 *points, uint32_t count, float radius) {
    shape->count = 0;
    shape->depth = 0;
    if (count == 1) add_arc(shape, (spoke){.point = points[0], .outward = {1, 0}}, 2 * (float)M_PI, radius, true);
    if (count == 2) trace_line(shape, points, radius);
    if (count > 2) trace_polygon(shape, points, count, radius);
}

// From the outside in. An edge of about a pixel needs only one ring.
static uint32_t choose_rings(const draw_style *style, ring rings[MOST_RINGS]) {
    float width = style->edge_width;
    rgba outer = width > 0 ? style->edge : style->fill;
    uint32_t count = 0;
    rings[count++] = (ring){0.5f, color_with_alpha(outer, 0)};
    rings[count++] = (ring){-0.5f, outer};
    if (width > 1.5f) rings[count++] = (ring){0.5f - width, outer};
    if (width > 0) {
        rgba inner = style->fill & 0xff ? style->fill : color_with_alpha(outer, 0);
        rings[count++] = (ring){width > 1.5f ? -0.5f - width : 0.5f - 2 * most(width, 1), inner};
    }
    return count;
}

static mesh_vertex *put_ring(mesh_vertex *out, const contour *shape, float distance, rgba color) {
    mesh_color bytes = mesh_color_of(color);
    distance = most(distance, -shape->depth);
    for (const spoke *at = shape->spokes, *end = at + shape->count; at < end; at++)
        *out++ = (mesh_vertex){plane_along(at->point, distance > 0 ? at->outward : at->mitre, distance), bytes};
    return out;
}

static uint32_t *put_triangle(uint32_t *out, uint32_t a, uint32_t b, uint32_t c) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    return out + 3;
}

static uint32_t *put_strip(uint32_t *out, uint32_t first, uint32_t count) {
    for (uint32_t at = first, before = first + count - 1; at < first + count; before = at++)
        out = put_triangle(put_triangle(out, before, at, at + count), before, at + count, before + count);
    return out;
}

static void add_command(mesh *out, const contour *shape, const draw_command *command) {
    ring rings[MOST_RINGS];
    uint32_t ring_count = choose_rings(&command->style, rings), count = shape->count;
    ARRAY_RESERVE(&out->vertices, out->vertices.count + ring_count * count);
    ARRAY_RESERVE(&out->indices, out->indices.count + 6 * ring_count * count);
    mesh_vertex *vertex = out->vertices.items + out->vertices.count;
    uint32_t *index = out->indices.items + out->indices.count, first = (uint32_t)out->vertices.count;
    for (uint32_t i = 0; i < ring_count; i++)
        vertex = put_ring(vertex, shape, command->radius + rings[i].offset, rings[i].color);
    for (uint32_t i = 1; i < ring_count; i++, first += count) index = put_strip(index, first, count);
    for (uint32_t i = 2; i < count && (command->style.fill & 0xff); i++)
        index = put_triangle(index, first, first + i - 1, first + i);
    out->vertices.count = (size_t)(vertex - out->vertices.items);
    out->indices.count = (size_t)(index - out->indices.items);
}

void mesh_build(mesh *out, const draw_list *list) {
    out->vertices.count = out->indices.count = 0;
    contour shape;
    for (size_t i = 0; i < list->commands.count; i++) {
        const draw_command *command = &list->commands.items[i];
        trace_contour(&shape, list->points.items + command->first_point, command->point_count, command->radius);
        add_command(out, &shape, command);
    }
}

void mesh_free(mesh *self) {
    ARRAY_FREE(&self->vertices);
    ARRAY_FREE(&self->indices);
}
