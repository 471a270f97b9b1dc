#include "geometry/arrays.h"

#include <string.h>

_Static_assert(sizeof(tp_cell_kind) == 64, "saves hold kinds as they are");

tp_geometry_def tpi_used_fields(const tp_geometry_def *def) {
    bool tiles = def->kind == TP_TILES;
    bool chain = def->kind == TP_CHAIN;
    bool has_points = tiles ? def->kind_count > 0 : def->kind >= TP_SEGMENT;
    tp_geometry_def used = *def;
    used.size = tiles || def->kind == TP_BOX || def->kind == TP_CAPSULE ? def->size : (vec2){0, 0};
    used.point_count = has_points ? def->point_count : 0;
    used.columns = tiles ? def->columns : 0;
    used.rows = tiles ? def->rows : 0;
    used.loop = chain && def->loop;
    used.one_sided = chain && def->one_sided;
    return used;
}

static char *put(char *at, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(at, bytes, size);
    }
    return at + size;
}

void tpi_pack_arrays(const tp_geometry_def *def, vec2 *points, void *rest) {
    put((char *)points, def->points, def->point_count * sizeof(vec2));
    char *at = put(rest, def->kinds, def->kind_count * sizeof(tp_cell_kind));
    at = put(at, def->holes, def->hole_count * sizeof(uint32_t));
    put(at, def->cells, cell_count(def));
}

static const void *array_at(const void *rest, size_t offset, uint64_t count) {
    return rest != NULL && count > 0 ? (const char *)rest + offset : NULL;
}

void tpi_point_at_arrays(tp_geometry_def *def, const vec2 *points, const void *rest) {
    size_t kinds = def->kind_count * sizeof(tp_cell_kind);
    def->points = array_at(points, 0, def->point_count);
    def->kinds = array_at(rest, 0, def->kind_count);
    def->holes = array_at(rest, kinds, def->hole_count);
    def->cells = array_at(rest, kinds + def->hole_count * sizeof(uint32_t), cell_count(def));
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

bool tpi_same_geometry(const tp_geometry_def *a, const tp_geometry_def *b) {
    return a->kind == b->kind && a->radius == b->radius && same_vector(a->size, b->size) &&
           a->point_count == b->point_count && a->columns == b->columns && a->rows == b->rows && a->loop == b->loop &&
           a->one_sided == b->one_sided && a->hole_count == b->hole_count && a->kind_count == b->kind_count &&
           same_bytes(a->points, b->points, a->point_count * sizeof(vec2)) &&
           same_bytes(a->kinds, b->kinds, a->kind_count * sizeof(tp_cell_kind)) &&
           same_bytes(a->holes, b->holes, a->hole_count * sizeof(uint32_t)) &&
           same_bytes(a->cells, b->cells, cell_count(a));
}
