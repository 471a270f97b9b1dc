#include "geometry/arrays.h"

#include "base/memory.h"

#include <string.h>

size_t geometry_array_bytes(const tp_geometry_def *def) {
    return def->point_count * sizeof *def->points + def->kind_count * sizeof *def->kinds +
           def->hole_count * sizeof *def->holes + (geometry_cell_count(def) + 3) / 4 * 4;
}

static const void *move_into(char **room, const void *bytes, size_t count) {
    *room += count;
    return count ? memcpy(*room - count, bytes, count) : NULL;
}

void geometry_move_arrays(tp_geometry_def *def, void *room) {
    char *next = room;
    def->points = move_into(&next, def->points, def->point_count * sizeof *def->points);
    def->kinds = move_into(&next, def->kinds, def->kind_count * sizeof *def->kinds);
    def->holes = move_into(&next, def->holes, def->hole_count * sizeof *def->holes);
    def->cells = move_into(&next, def->cells, geometry_cell_count(def));
}

tp_geometry_def copy_geometry(arena *pool, const tp_geometry_def *def) {
    tp_geometry_def copy = *def;
    geometry_move_arrays(&copy, arena_allocate(pool, geometry_array_bytes(def), 1));
    return copy;
}

bool geometries_match(const tp_geometry_def *a, const tp_geometry_def *b) {
    tp_geometry_def borrowed = *a;
    borrowed.points = b->points;
    borrowed.kinds = b->kinds;
    borrowed.holes = b->holes;
    borrowed.cells = b->cells;
    return memory_matches(&borrowed, b, offsetof(tp_geometry_def, reserved)) &&
           memory_matches(a->points, b->points, a->point_count * sizeof *a->points) &&
           memory_matches(a->kinds, b->kinds, a->kind_count * sizeof *a->kinds) &&
           memory_matches(a->holes, b->holes, a->hole_count * sizeof *a->holes) &&
           memory_matches(a->cells, b->cells, geometry_cell_count(a));
}

tp_material material_of_kind(tp_material own, const tp_cell_kind *kind) {
    tp_material_fields given = kind ? kind->overrides : 0;
    if (given & TP_MATERIAL_FRICTION) own.friction = kind->material.friction;
    if (given & TP_MATERIAL_RESTITUTION) own.restitution = kind->material.restitution;
    if (given & TP_MATERIAL_FRICTION_COMBINE) own.friction_combine = kind->material.friction_combine;
    if (given & TP_MATERIAL_RESTITUTION_COMBINE) own.restitution_combine = kind->material.restitution_combine;
    if (given & TP_MATERIAL_SURFACE_SPEED) own.surface_speed = kind->material.surface_speed;
    if (given & TP_MATERIAL_ROLLING_RESISTANCE) own.rolling_resistance = kind->material.rolling_resistance;
    return own;
}
