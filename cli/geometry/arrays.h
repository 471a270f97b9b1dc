// The arrays that a geometry's def points to.
#ifndef TOPPLE_GEOMETRY_ARRAYS_H
#define TOPPLE_GEOMETRY_ARRAYS_H

#include "base/arena.h"

#include <topple/geometry.h>

// Of a chain or edges, those of zero length included.
static inline uint32_t geometry_edge_count(const tp_geometry_def *def) {
    return def->kind == TP_CHAIN ? def->point_count - !def->loop : def->point_count / 2;
}

static inline size_t geometry_cell_count(const tp_geometry_def *def) {
    return def->kind == TP_TILES ? (size_t)def->rows * def->columns : def->kind_count ? geometry_edge_count(def) : 0;
}

// The room that geometry_move_arrays takes, which keeps what follows it aligned.
size_t geometry_array_bytes(const tp_geometry_def *def);
// Copies its arrays into `room`, and points it at them.
void geometry_move_arrays(tp_geometry_def *def, void *room);
// A copy that owns its arrays in `pool`.
tp_geometry_def copy_geometry(arena *pool, const tp_geometry_def *def);
bool geometries_match(const tp_geometry_def *a, const tp_geometry_def *b);

// NULL for a cell that is one of the plain three.
static inline const tp_cell_kind *kind_of_cell(const tp_geometry_def *def, uint8_t cell) {
    return cell >= TP_CELL_KIND ? &def->kinds[cell - TP_CELL_KIND] : NULL;
}

// The shape's own material, but for what the kind overrides. The kind may be NULL.
tp_material material_of_kind(tp_material own, const tp_cell_kind *kind);

#endif
