#include "geometry/piece.h"

#include "base/memory.h"
#include "geometry/arrays.h"
#include "geometry/plane.h"

#include <string.h>

typedef struct cutting {
    const piece_cutter *cutter;
    tp_pose placement;
    convex_piece piece; // the one being made
} cutting;

static tp_vec2 place(const cutting *cut, tp_vec2 local) {
    tp_vec2 point = tp_to_world(cut->placement, local);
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
    uint32_t faces = piece->inner_faces;
    piece->inner_faces = 0;
    for (uint32_t i = 0; faces >> i; i++)
        piece->inner_faces |= (uint8_t)((faces >> i & 1) << (2 * piece->count - 2 - i) % piece->count);
}

// A polygon's points are counter-clockwise.
static void emit(cutting *cut, const tp_vec2 *points, uint32_t count, float radius) {
    convex_piece *piece = &cut->piece;
    tp_vec2 scale = cut->cutter->scale;
    piece->count = count;
    piece->radius = radius * fabsf(scale.x);
    for (uint32_t i = 0; i < count; i++) piece->points[i] = place(cut, points[i]);
    if ((scale.x < 0) != (scale.y < 0)) reverse(piece);
    cut->cutter->take(piece, cut->cutter->context);
}

static void emit_box(cutting *cut, tp_vec2 min, tp_vec2 max, float radius) {
    emit(cut, (tp_vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, radius);
}

static void emit_capsule(cutting *cut, tp_vec2 half, float rounding) {
    float radius = fminf(half.x, half.y);
    tp_vec2 end = {half.x - radius, half.y - radius};
    emit(cut, (tp_vec2[]){tp_mul(end, -1), end}, half.x == half.y ? 1 : 2, radius + rounding);
}

static void emit_cut_piece(void *context, const tp_piece *piece) {
    cutting *cut = context;
    cut->piece.inner_faces = (uint8_t)piece->inner_faces;
    emit(cut, piece->points, piece->point_count, piece->radius);
}

static uint8_t cell_of_edge(const tp_geometry_def *geometry, uint32_t edge) {
    return geometry->kind_count ? geometry->cells[edge] : TP_CELL_SOLID;
}

// The next point along a chain, or back, that is no repeat of this one; or `otherwise`, where the chain ends first.
static tp_vec2 neighbour(const tp_geometry_def *chain, uint32_t index, bool back, tp_vec2 otherwise) {
    uint32_t count = chain->point_count;
    tp_vec2 own = chain->points[index];
    while (plane_equal(chain->points[index], own)) {
        if (!chain->loop && index == (back ? 0 : count - 1)) return otherwise;
        index = (index + (back ? count - 1 : 1)) % count;
    }
    return chain->points[index];
}

static void emit_chain(cutting *cut, const tp_geometry_def *chain) {
    cut->piece.chained = true;
    cut->piece.one_sided = chain->one_sided;
    for (uint32_t i = 0; i < geometry_edge_count(chain); i++) {
        uint32_t next = (i + 1) % chain->point_count;
        tp_vec2 from = chain->points[i], to = chain->points[next];
        if (plane_equal(from, to)) continue;
        cut->piece.cell = cell_of_edge(chain, i);
        cut->piece.before = place(cut, neighbour(chain, i, true, plane_mix(from, to, -1)));
        cut->piece.after = place(cut, neighbour(chain, next, false, plane_mix(from, to, 2)));
        emit(cut, (tp_vec2[]){from, to}, 2, chain->radius);
    }
}

static void emit_edges(cutting *cut, const tp_geometry_def *soup) {
    for (uint32_t i = 0; i < geometry_edge_count(soup); i++) {
        cut->piece.cell = cell_of_edge(soup, i);
        emit(cut, soup->points + 2 * i, 2, 0);
    }
}

static void emit_cell_polygon(cutting *cut, const tp_geometry_def *grid, const tp_cell_kind *kind, tp_vec2 corner) {
    tp_geometry_def polygon = tp_polygon(grid->points + kind->first_point, kind->point_count);
    convex_piece unit = only_piece(&polygon, 0);
    for (tp_vec2 *point = unit.points; point < unit.points + unit.count; point++)
        *point = (tp_vec2){(corner.x + point->x) * grid->size.x, (corner.y + point->y) * grid->size.y};
    if (unit.count) emit(cut, unit.points, unit.count, 0);
}

static uint32_t like_cells(const uint8_t *cell, uint8_t kind, uint32_t most) {
    uint32_t count = 0;
    while (count < most && cell[count] == kind) count++;
    return count;
}

// Emits the cell at `column` and `row`, with those to its right and below that it may be merged with, and empties them.
static void emit_cells(cutting *cut, const tp_geometry_def *grid, uint8_t *cells, uint32_t column, uint32_t row) {
    uint8_t *corner = cells + (size_t)row * grid->columns + column, kind = *corner;
    const tp_cell_kind *own = kind_of_cell(grid, kind);
    bool has_polygon = own && own->point_count, merge = cut->cutter->merge_tiles && !has_polygon;
    cut->piece.cell = kind;
    cut->piece.one_way_cell = own ? own->one_way : kind == TP_CELL_ONE_WAY;
    uint32_t width = merge ? like_cells(corner, kind, grid->columns - column) : 1, height = 1;
    while (merge && !cut->piece.one_way_cell && row + height < grid->rows &&
           like_cells(corner + (size_t)height * grid->columns, kind, width) == width)
        height++;
    for (size_t i = 0; i < height; i++) memset(corner + i * grid->columns, TP_CELL_EMPTY, width);

    tp_vec2 min = {(float)column * grid->size.x, (float)(grid->rows - row - height) * grid->size.y};
    tp_vec2 max = {(float)(column + width) * grid->size.x, (float)(grid->rows - row) * grid->size.y};
    if (has_polygon)
        emit_cell_polygon(cut, grid, own, (tp_vec2){(float)column, (float)(grid->rows - row - 1)});
    else if (kind == TP_CELL_ONE_WAY)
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
    tp_vec2 half = tp_mul(geometry->size, 0.5f);
    switch (geometry->kind) {
    case TP_CIRCLE: emit(&cut, &(tp_vec2){0, 0}, 1, geometry->radius); break;
    case TP_BOX: emit_box(&cut, tp_mul(half, -1), half, geometry->radius); break;
    case TP_CAPSULE: emit_capsule(&cut, half, geometry->radius); break;
    case TP_CHAIN: emit_chain(&cut, geometry); break;
    case TP_TILES: emit_tiles(&cut, geometry); break;
    case TP_EDGES: emit_edges(&cut, geometry); break;
    case TP_SEGMENT: emit(&cut, geometry->points, 2, geometry->radius); break;
    default: tp_geometry_cut(geometry, emit_cut_piece, &cut); break;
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
