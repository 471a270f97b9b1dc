#include "geometry/piece.h"

#include "base/memory.h"
#include "geometry/plane.h"

#include <string.h>

typedef struct cutting {
    const piece_cutter *cutter;
    tp_pose placement;
    convex_piece piece; // the one being made
} cutting;

static tp_vec2 place(const cutting *cut, tp_vec2 local) {
    tp_vec2 point = plane_place(cut->placement, local);
    return (tp_vec2){point.x * cut->cutter->scale.x, point.y * cut->cutter->scale.y};
}

static void swap(tp_vec2 *a, tp_vec2 *b) {
    tp_vec2 first = *a;
    *a = *b;
    *b = first;
}

static void reverse(convex_piece *piece) {
    for (uint32_t i = 0; i < piece->count / 2; i++) swap(&piece->points[i], &piece->points[piece->count - 1 - i]);
    swap(&piece->before, &piece->after);
}

static bool is_clockwise(const tp_vec2 *points, uint32_t count) {
    float area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += plane_cross(plane_subtract(points[i - 1], points[0]), plane_subtract(points[i], points[0]));
    return area < 0;
}

static void emit(cutting *cut, const tp_vec2 *points, uint32_t count, float radius) {
    convex_piece *piece = &cut->piece;
    tp_vec2 scale = cut->cutter->scale;
    piece->count = count;
    piece->radius = radius * fabsf(scale.x);
    for (uint32_t i = 0; i < count; i++) piece->points[i] = place(cut, points[i]);
    if (count == 2 ? scale.x * scale.y < 0 : is_clockwise(piece->points, count)) reverse(piece);
    cut->cutter->take(piece, cut->cutter->context);
}

static void emit_box(cutting *cut, tp_vec2 min, tp_vec2 max, float radius) {
    emit(cut, (tp_vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, radius);
}

static void emit_capsule(cutting *cut, tp_vec2 half, float rounding) {
    float radius = fminf(half.x, half.y);
    tp_vec2 end = {half.x - radius, half.y - radius};
    emit(cut, (tp_vec2[]){plane_scale(end, -1), end}, half.x == half.y ? 1 : 2, radius + rounding);
}

static void emit_chain(cutting *cut, const tp_geometry_def *chain) {
    const tp_vec2 *points = chain->points;
    uint32_t count = chain->point_count;
    cut->piece.chained = true;
    cut->piece.one_sided = chain->one_sided;
    for (uint32_t i = 0; i + (chain->loop ? 0 : 1) < count; i++) {
        tp_vec2 from = points[i], to = points[(i + 1) % count];
        bool first = !chain->loop && i == 0, last = !chain->loop && i + 2 == count;
        cut->piece.before = place(cut, first ? plane_mix(from, to, -1) : points[(i + count - 1) % count]);
        cut->piece.after = place(cut, last ? plane_mix(from, to, 2) : points[(i + 2) % count]);
        emit(cut, (tp_vec2[]){from, to}, 2, chain->radius);
    }
}

static uint32_t like_cells(const uint8_t *cell, uint8_t kind, uint32_t most) {
    uint32_t count = 0;
    while (count < most && cell[count] == kind) count++;
    return count;
}

// Emits the cell at `column` and `row`, with those to its right and below that it may be merged with, and empties them.
static void emit_cells(cutting *cut, const tp_geometry_def *grid, uint8_t *cells, uint32_t column, uint32_t row) {
    uint8_t *corner = cells + (size_t)row * grid->columns + column, kind = *corner;
    bool merge = cut->cutter->merge_tiles;
    uint32_t width = merge ? like_cells(corner, kind, grid->columns - column) : 1, height = 1;
    while (merge && kind == TP_CELL_SOLID && row + height < grid->rows &&
           like_cells(corner + (size_t)height * grid->columns, kind, width) == width)
        height++;
    for (size_t i = 0; i < height; i++) memset(corner + i * grid->columns, TP_CELL_EMPTY, width);

    tp_vec2 min = {(float)column * grid->size.x, (float)(grid->rows - row - height) * grid->size.y};
    tp_vec2 max = {(float)(column + width) * grid->size.x, (float)(grid->rows - row) * grid->size.y};
    cut->piece.one_way_cell = kind == TP_CELL_ONE_WAY;
    if (kind == TP_CELL_ONE_WAY)
        emit(cut, (tp_vec2[]){{min.x, max.y}, max}, 2, 0);
    else
        emit_box(cut, min, max, 0);
}

static void emit_tiles(cutting *cut, const tp_geometry_def *grid) {
    uint8_t *left = memory_copy(grid->cells, grid->rows, grid->columns);
    for (uint32_t row = 0; row < grid->rows; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            if (left[(size_t)row * grid->columns + column] != TP_CELL_EMPTY) emit_cells(cut, grid, left, column, row);
    free(left);
}

void cut_into_pieces(const tp_geometry_def *geometry, const piece_cutter *cutter) {
    cutting cut = {.cutter = cutter, .placement = {cutter->offset, tp_rotation_from_angle(cutter->rotation)}};
    tp_vec2 half = plane_scale(geometry->size, 0.5f);
    switch (geometry->kind) {
    case TP_CIRCLE: emit(&cut, &(tp_vec2){0, 0}, 1, geometry->radius); break;
    case TP_BOX: emit_box(&cut, plane_scale(half, -1), half, geometry->radius); break;
    case TP_CAPSULE: emit_capsule(&cut, half, geometry->radius); break;
    case TP_CHAIN: emit_chain(&cut, geometry); break;
    case TP_TILES: emit_tiles(&cut, geometry); break;
    case TP_EDGES:
        for (uint32_t i = 0; i + 1 < geometry->point_count; i += 2) emit(&cut, geometry->points + i, 2, 0);
        break;
    default: emit(&cut, geometry->points, geometry->point_count, geometry->radius); break;
    }
}

static void keep(const convex_piece *piece, void *kept) {
    *(convex_piece *)kept = *piece;
}

convex_piece only_piece(const tp_geometry_def *geometry, float angle) {
    convex_piece piece = {0};
    cut_into_pieces(geometry, &(piece_cutter){.rotation = angle, .scale = {1, 1}, .take = keep, .context = &piece});
    return piece;
}
