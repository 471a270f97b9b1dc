#include "world/world.h"

#include <string.h>

/* With every field that the kind ignores set to zero. */
static geometry_record record_of(const tp_geometry_def *def) {
    bool tiles = def->kind == TP_TILES;
    bool chain = def->kind == TP_CHAIN;
    return (geometry_record){
        .kind = def->kind,
        .radius = def->radius,
        .size = tiles || def->kind == TP_BOX || def->kind == TP_CAPSULE ? def->size : (vec2){0, 0},
        .point_count = has_points(def->kind) ? def->point_count : 0,
        .columns = tiles ? def->columns : 0,
        .rows = tiles ? def->rows : 0,
        .loop = chain && def->loop,
        .one_sided = chain && def->one_sided,
    };
}

static const void *data_of(const tp_geometry_def *def) {
    return def->kind == TP_TILES ? (const void *)def->cells : def->points;
}

static void point_at(tp_geometry_def *def, const void *data) {
    def->points = has_points(def->kind) ? data : NULL;
    def->cells = def->kind == TP_TILES ? data : NULL;
}

tp_status tpi_geometries_reserve(tp_world *world, tp_geometry_def *def, size_t more_quads) {
    geometry_record record = record_of(def);
    uintptr_t offset = (uintptr_t)data_of(def) - (uintptr_t)world->heap.quads.items;
    bool borrowed = offset < world->heap.quads.count * sizeof(quad);
    TP_TRY(tpi_table_reserve(&world->memory, &world->geometries.table, 1));
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap,
                            tpi_heap_footprint(quads_for(geometry_bytes(&record))) + more_quads));
    if (borrowed) {
        point_at(def, (const char *)world->heap.quads.items + offset);
    }
    return TP_OK;
}

bool tpi_geometry_equals(const tp_world *world, uint32_t index, const tp_geometry_def *def) {
    const geometry_record *a = &world->geometries.records[index];
    geometry_record b = record_of(def);
    return a->kind == b.kind && a->radius == b.radius && same_vector(a->size, b.size) &&
           a->point_count == b.point_count && a->columns == b.columns && a->rows == b.rows && a->loop == b.loop &&
           a->one_sided == b.one_sided &&
           (geometry_bytes(a) == 0 || memcmp(&world->heap.quads.items[a->data], data_of(def), geometry_bytes(a)) == 0);
}

/* Scenes repeat a few geometries many times over, so looking at the newest ones finds most repeats. */
static uint32_t find_recent_twin(const tp_world *world, const tp_geometry_def *def) {
    enum { RECENT = 12 };
    uint32_t index = world->geometries.table.head.newest;
    for (int i = 0; i < RECENT && index != NONE; i++, index = world->geometries.table.rows[index].older) {
        if (world->geometries.records[index].was_inline && tpi_geometry_equals(world, index, def)) {
            return index;
        }
    }
    return NONE;
}

uint32_t tpi_geometries_insert(tp_world *world, const tp_geometry_def *def, bool is_inline) {
    uint32_t index = is_inline ? find_recent_twin(world, def) : NONE;
    if (index == NONE) {
        geometry_record record = record_of(def);
        record.data = tpi_heap_insert(&world->heap, data_of(def), geometry_bytes(&record));
        record.named = !is_inline;
        record.was_inline = is_inline;
        index = tpi_table_insert(&world->geometries.table);
        world->geometries.records[index] = record;
    }
    return index;
}

tp_geometry_def tpi_geometry_def_of(const tp_world *world, uint32_t index) {
    const geometry_record *of = &world->geometries.records[index];
    tp_geometry_def def = {.kind = of->kind,
                           .radius = of->radius,
                           .size = of->size,
                           .point_count = of->point_count,
                           .columns = of->columns,
                           .rows = of->rows,
                           .loop = of->loop,
                           .one_sided = of->one_sided};
    point_at(&def, &world->heap.quads.items[of->data]);
    return def;
}

static geometry_record *edit_geometry(tp_world *world, uint32_t index) {
    table_touch(&world->geometries.table, index);
    return &world->geometries.records[index];
}

static void remove_if_unwanted(tp_world *world, uint32_t index) {
    const geometry_record *of = &world->geometries.records[index];
    if (!of->named && of->users == 0) {
        tpi_heap_release(&world->heap, of->data, geometry_bytes(of));
        tpi_heap_release(&world->heap, of->hull, of->hull_corners * sizeof(corner));
        tpi_table_remove(&world->geometries.table, index);
    }
}

uint32_t tpi_geometry_share_hull(tp_world *world, uint32_t index, hull part) {
    const geometry_record *of = &world->geometries.records[index];
    size_t bytes = part.count * sizeof(corner);
    if (of->hull == NONE) {
        edit_geometry(world, index)->hull = tpi_heap_insert(&world->heap, part.corners, bytes);
        edit_geometry(world, index)->hull_corners = part.count;
    }
    bool same = of->hull_corners == part.count && memcmp(&world->heap.quads.items[of->hull], part.corners, bytes) == 0;
    return same ? of->hull : NONE;
}

void tpi_geometry_use(tp_world *world, uint32_t index) {
    edit_geometry(world, index)->users++;
}

void tpi_geometry_leave(tp_world *world, uint32_t index) {
    edit_geometry(world, index)->users--;
    remove_if_unwanted(world, index);
}

void tpi_geometry_unname(tp_world *world, uint32_t index) {
    edit_geometry(world, index)->named = false;
    remove_if_unwanted(world, index);
}
