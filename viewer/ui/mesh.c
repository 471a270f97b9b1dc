// A command becomes a few rings of vertices, each at one distance from its outline and of one colour. Neighbouring
// rings are joined by strips, and the innermost is filled by a fan.
#include "ui/mesh.h"

#include "geometry/plane.h"

#include <string.h>

enum { MOST_ARC_PIECES = 512, MOST_SPOKES = MOST_ARC_PIECES + 2 * TP_MAX_POLYGON_POINTS + 2, MOST_RINGS = 4 };
static const float arc_error = 0.15f;      // pixels by which a chord may miss its arc
static const float least_round_radius = 1; // a polygon's corners are sharp below this
static const float least_mitre = 0.25f;    // of 1 + the cosine of a corner's turn, which bounds how far a mitre juts

// Spokes, clockwise. A ring that lies `d` outside the core crosses each at `point` + d * (d > 0 ? `outward` : `mitre`).
typedef struct contour {
    tp_vec2 point[MOST_SPOKES], outward[MOST_SPOKES], mitre[MOST_SPOKES];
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

static void add_spoke(contour *shape, tp_vec2 point, tp_vec2 outward, tp_vec2 mitre) {
    if (shape->count == MOST_SPOKES) return;
    shape->point[shape->count] = point;
    shape->outward[shape->count] = outward;
    shape->mitre[shape->count++] = mitre;
}

// Spokes from `outward` through `angle`, both ends included.
static void add_arc(contour *shape, tp_vec2 point, tp_vec2 outward, tp_vec2 mitre, float angle, float radius) {
    float per_turn = least((float)M_PI * sqrtf((radius + 0.5f) / (2 * arc_error)), MOST_ARC_PIECES);
    int pieces = 1 + (int)(per_turn * angle / (2 * (float)M_PI));
    tp_rotation turn = {cosf(angle / (float)pieces), sinf(angle / (float)pieces)};
    for (int i = 0; i <= pieces; i++, outward = tp_rotate(turn, outward)) add_spoke(shape, point, outward, mitre);
}

static void trace_disc(contour *shape, tp_vec2 center, float radius) {
    add_arc(shape, center, (tp_vec2){1, 0}, (tp_vec2){0}, 2 * (float)M_PI, radius);
    shape->count--;
}

// Zero for a side of no length. It has no branch, so that a loop of them runs in lanes.
static tp_vec2 outward_normal(tp_vec2 from, tp_vec2 to) {
    tp_vec2 across = {to.y - from.y, from.x - to.x};
    return tp_mul(across, 1 / sqrtf(tp_dot(across, across) + 1e-30f));
}

// A thin line's ends are too small to look round, so they are square.
static void trace_line(contour *shape, const tp_vec2 *ends, float radius) {
    tp_vec2 side = plane_equal(ends[0], ends[1]) ? (tp_vec2){1, 0} : outward_normal(ends[0], ends[1]), none = {0};
    for (int end = 1; end >= 0; end--, side = tp_mul(side, -1)) {
        if (radius >= least_round_radius) {
            add_arc(shape, ends[end], side, none, (float)M_PI, radius);
        } else {
            add_spoke(shape, ends[end], plane_along(side, tp_left_of(side), 0.5f), none);
            add_spoke(shape, ends[end], plane_along(tp_mul(side, -1), tp_left_of(side), 0.5f), none);
        }
    }
}

// normals[i] is of the side that ends at corner i, and normals[count] is the first again.
static inline void trace_corners(contour *shape, const tp_vec2 *points, uint32_t count, tp_vec2 *normals) {
    tp_vec2 middle = {0};
    for (uint32_t i = 0; i < count; i++) {
        normals[i] = outward_normal(points[i ? i - 1 : count - 1], points[i]);
        middle = plane_along(middle, points[i], 1 / (float)count);
    }
    normals[count] = normals[0];
    float depth = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        float bend = most(1 + tp_dot(normals[i], normals[i + 1]), least_mitre);
        shape->point[i] = points[i];
        shape->outward[i] = shape->mitre[i] = tp_mul(tp_add(normals[i], normals[i + 1]), 1 / bend);
        depth = least(depth, tp_dot(tp_sub(points[i], middle), normals[i]));
    }
    shape->count = count;
    shape->depth = most(depth, 0);
}

static void round_corners(contour *shape, const tp_vec2 *points, const tp_vec2 *normals, float radius) {
    tp_vec2 mitres[TP_MAX_POLYGON_POINTS];
    uint32_t count = shape->count;
    memcpy(mitres, shape->mitre, count * sizeof *mitres);
    shape->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        float angle = acosf(most(-1, least(tp_dot(normals[i], normals[i + 1]), 1)));
        add_arc(shape, points[i], normals[i], mitres[i], angle, radius);
    }
}

static void trace_contour(contour *shape, const tp_vec2 *points, uint32_t count, float radius) {
    tp_vec2 normals[TP_MAX_POLYGON_POINTS + 1];
    shape->count = 0;
    shape->depth = 0;
    switch (count) {
    case 1: trace_disc(shape, points[0], radius); return;
    case 2: trace_line(shape, points, radius); return;
    case 4: trace_corners(shape, points, 4, normals); break; // the commonest count, known to the compiler
    default: trace_corners(shape, points, count, normals); break;
    }
    if (radius >= least_round_radius) round_corners(shape, points, normals, radius);
}

// From the outside in. An edge of about a pixel needs only one ring, with the next placed to give the same ink.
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

static inline void put_rings(mesh *out, const contour *shape, uint32_t count, const ring *rings, uint32_t ring_count,
                             float radius) {
    tp_vec2 *restrict positions = out->positions.items + out->positions.count;
    mesh_color *restrict colors = out->colors.items + out->positions.count;
    for (const ring *at = rings; at < rings + ring_count; at++, positions += count, colors += count) {
        float distance = most(radius + at->offset, -shape->depth);
        const tp_vec2 *ways = distance > 0 ? shape->outward : shape->mitre;
        mesh_color color = mesh_color_of(at->color);
        for (uint32_t i = 0; i < count; i++) positions[i] = plane_along(shape->point[i], ways[i], distance);
        for (uint32_t i = 0; i < count; i++) memcpy(&colors[i], &color, sizeof color);
    }
}

static void add_triangle(mesh_pattern *pattern, uint32_t a, uint32_t b, uint32_t c) {
    ARRAY_PUSH(&pattern->indices, a);
    ARRAY_PUSH(&pattern->indices, b);
    ARRAY_PUSH(&pattern->indices, c);
}

static const mesh_pattern *pattern_for(mesh *out, uint32_t count, uint32_t ring_count, bool is_filled) {
    uint32_t key = (count * MOST_RINGS + ring_count) * 2 + is_filled, first = 0;
    mesh_pattern *pattern = &out->patterns[key % MESH_PATTERNS];
    if (pattern->key == key) return pattern;
    pattern->key = key;
    pattern->indices.count = 0;
    for (uint32_t strip = 1; strip < ring_count; strip++, first += count) {
        for (uint32_t at = first, before = first + count - 1; at < first + count; before = at++) {
            add_triangle(pattern, before, at, at + count);
            add_triangle(pattern, before, at + count, before + count);
        }
    }
    for (uint32_t i = 2; i < count && is_filled; i++) add_triangle(pattern, first, first + i - 1, first + i);
    return pattern;
}

static void put_indices(mesh *out, const mesh_pattern *pattern) {
    size_t count = pattern->indices.count;
    ARRAY_RESERVE(&out->indices, out->indices.count + count);
    uint32_t *restrict indices = out->indices.items + out->indices.count, first = (uint32_t)out->positions.count;
    for (size_t i = 0; i < count; i++) indices[i] = first + pattern->indices.items[i];
    out->indices.count += count;
}

static void add_command(mesh *out, const contour *shape, const draw_command *command) {
    ring rings[MOST_RINGS];
    uint32_t ring_count = choose_rings(&command->style, rings);
    size_t end = out->positions.count + ring_count * shape->count;
    ARRAY_RESERVE(&out->positions, end);
    ARRAY_RESERVE(&out->colors, end);
    if (shape->count == 4)
        put_rings(out, shape, 4, rings, ring_count, command->radius);
    else
        put_rings(out, shape, shape->count, rings, ring_count, command->radius);
    put_indices(out, pattern_for(out, shape->count, ring_count, command->style.fill & 0xff));
    out->positions.count = out->colors.count = end;
}

size_t mesh_build(mesh *out, const draw_list *list, size_t next) {
    out->positions.count = out->colors.count = out->indices.count = 0;
    contour shape;
    for (; next < list->commands.count && out->positions.count < MESH_BATCH; next++) {
        const draw_command *command = &list->commands.items[next];
        trace_contour(&shape, list->points.items + command->first_point, command->point_count, command->radius);
        add_command(out, &shape, command);
    }
    return next;
}

void mesh_free(mesh *self) {
    ARRAY_FREE(&self->positions);
    ARRAY_FREE(&self->colors);
    ARRAY_FREE(&self->indices);
    for (size_t i = 0; i < MESH_PATTERNS; i++) ARRAY_FREE(&self->patterns[i].indices);
    *self = (mesh){0};
}
