/* The arrays that a geometry's def points to. Packed, they are its points, kinds, holes and cells, with no gaps. */
#ifndef TOPPLE_GEOMETRY_ARRAYS_H
#define TOPPLE_GEOMETRY_ARRAYS_H

#include "base/base.h"

/* With every field that the kind ignores set to zero. */
tp_geometry_def tpi_used_fields(const tp_geometry_def *def);

/* Of a chain or edges, those of zero length included. */
static inline uint32_t edge_count(const tp_geometry_def *def) {
    return def->kind == TP_CHAIN ? def->point_count - !def->loop : def->point_count / 2;
}

static inline size_t cell_count(const tp_geometry_def *def) {
    return capped_size(def->kind == TP_TILES ? (uint64_t)def->columns * def->rows
                       : def->kind_count > 0 ? edge_count(def)
                                             : 0);
}

/* The rest take a def with only its used fields. A forged count cannot wrap these sizes round to a small one. */

static inline size_t bytes_after_points(const tp_geometry_def *def) {
    return capped_size((uint64_t)def->kind_count * sizeof(tp_cell_kind) + (uint64_t)def->hole_count * sizeof(uint32_t) +
                       (cell_count(def) < UINT32_MAX ? cell_count(def) : UINT32_MAX));
}

static inline size_t packed_bytes(const tp_geometry_def *def) {
    return capped_size((uint64_t)def->point_count * sizeof(vec2) + bytes_after_points(def));
}

void tpi_pack_arrays(const tp_geometry_def *def, vec2 *points, void *rest);
/* An array that is empty, or is in a null place, gets a null pointer. */
void tpi_point_at_arrays(tp_geometry_def *def, const vec2 *points, const void *rest);
bool tpi_same_geometry(const tp_geometry_def *a, const tp_geometry_def *b);

#endif
