#include "world/world.h"

#include <string.h>

tp_geometry_def tpi_geometry_fields_of(const geometry_record *of) {
    return (tp_geometry_def){.kind = of->kind,
                             .radius = of->radius,
                             .size = of->size,
                             .point_count = of->point_count,
                             .columns = of->columns,
                             .rows = of->rows,
                             .loop = of->loop,
                             .one_sided = of->one_sided,
                             .hole_count = of->hole_count,
                             .kind_count = of->kind_count};
}

size_t tpi_geometry_bytes(const geometry_record *of) {
    tp_geometry_def def = tpi_geometry_fields_of(of);
    return packed_bytes(&def);
}

tp_geometry_def tpi_geometry_def_of(const tp_world *world, uint32_t index) {
    const geometry_record *of = &world->geometries.records[index];
    tp_geometry_def def = tpi_geometry_fields_of(of);
    const vec2 *points = (const void *)&world->heap.quads.items[of->data];
    tpi_point_at_arrays(&def, points, points + of->point_count);
    return def;
}

blueprint tpi_geometry_blueprint(const tp_world *world, uint32_t index) {
    const geometry_record *of = &world->geometries.records[index];
    return (blueprint){tpi_geometry_def_of(world, index), (const void *)&world->heap.quads.items[of->parts],
                       of->part_count, of->weld};
}

tp_status tpi_geometry_draft(tp_world *world, const tp_geometry_def *def, blueprint *out) {
    return tpi_blueprint_of(&world->memory, def, &world->drafted_parts, out);
}

/* Where a pointer into the heap as it was now points. Any other pointer stays. */
static const void *follow_heap(const heap *now, uintptr_t old_quads, const void *pointer) {
    uintptr_t offset = (uintptr_t)pointer - old_quads;
    return offset < now->quads.count * sizeof(quad) ? (const char *)now->quads.items + offset : pointer;
}

tp_status tpi_geometries_reserve(tp_world *world, blueprint *of, size_t more_quads) {
    heap *runs = &world->heap;
    uintptr_t old_quads = (uintptr_t)runs->quads.items;
    size_t quads = (size_t)tpi_heap_footprint(quads_for(packed_bytes(&of->def))) +
                   tpi_heap_footprint(quads_for(of->part_count * sizeof(convex_part)));
    TP_TRY(tpi_table_reserve(&world->memory, &world->geometries.table, 1));
    TP_TRY(tpi_heap_reserve(&world->memory, runs, quads + more_quads));
    of->def.points = follow_heap(runs, old_quads, of->def.points);
    of->def.kinds = follow_heap(runs, old_quads, of->def.kinds);
    of->def.holes = follow_heap(runs, old_quads, of->def.holes);
    of->def.cells = follow_heap(runs, old_quads, of->def.cells);
    of->parts = follow_heap(runs, old_quads, of->parts);
    return TP_OK;
}

bool tpi_geometry_equals(const tp_world *world, uint32_t index, const tp_geometry_def *def) {
    if (world->geometries.records[index].kind != def->kind) {
        return false;
    }
    tp_geometry_def own = tpi_geometry_def_of(world, index);
    tp_geometry_def other = tpi_used_fields(def);
    return tpi_same_geometry(&own, &other);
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

static geometry_record *edit_geometry(tp_world *world, uint32_t index) {
    table_touch(&world->geometries.table, index);
    return &world->geometries.records[index];
}

/* What one word of a run adds to its digest. A run ends in zeros. */
static uint64_t digest_of_word(const quad *run, size_t word) {
    uint64_t bits;
    memcpy(&bits, (const char *)run + word * sizeof bits, sizeof bits);
    bits = (bits ^ word * 0xd1342543de82ef95u) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9u;
    return bits ^ bits >> 29;
}

void tpi_geometry_store(tp_world *world, uint32_t index, const blueprint *of) {
    geometry_record *record = edit_geometry(world, index);
    size_t bytes = packed_bytes(&of->def);
    record->data = tpi_heap_insert(&world->heap, NULL, bytes);
    record->parts = tpi_heap_insert(&world->heap, of->parts, of->part_count * sizeof(convex_part));
    record->part_count = of->part_count;
    vec2 *points = (void *)&world->heap.quads.items[record->data];
    tpi_pack_arrays(&of->def, points, points + of->def.point_count);
    for (size_t word = 0; of->def.kind == TP_TILES && word * sizeof(uint64_t) < bytes; word++) {
        record->digest += digest_of_word(&world->heap.quads.items[record->data], word);
    }
}

static uint32_t insert_row(tp_world *world, const blueprint *of, bool is_inline) {
    const tp_geometry_def *def = &of->def;
    uint32_t index = tpi_table_insert(&world->geometries.table);
    world->geometries.records[index] = (geometry_record){.kind = def->kind,
                                                         .radius = def->radius,
                                                         .size = def->size,
                                                         .weld = world->settings.slop,
                                                         .point_count = def->point_count,
                                                         .columns = def->columns,
                                                         .rows = def->rows,
                                                         .hole_count = def->hole_count,
                                                         .kind_count = def->kind_count,
                                                         .loop = def->loop,
                                                         .one_sided = def->one_sided,
                                                         .named = !is_inline,
                                                         .was_inline = is_inline};
    tpi_geometry_store(world, index, of);
    return index;
}

uint32_t tpi_geometries_insert(tp_world *world, const blueprint *of, bool is_inline) {
    uint32_t twin = is_inline ? find_recent_twin(world, &of->def) : NONE;
    return twin != NONE ? twin : insert_row(world, of, is_inline);
}

uint32_t tpi_geometries_copy(tp_world *world, uint32_t index) {
    blueprint original = tpi_geometry_blueprint(world, index);
    return insert_row(world, &original, true);
}

void tpi_geometry_set_cell(tp_world *world, uint32_t index, uint32_t place, uint8_t cell) {
    geometry_record *record = edit_geometry(world, index);
    quad *run = &world->heap.quads.items[record->data];
    size_t offset = (size_t)(tpi_geometry_def_of(world, index).cells - (const uint8_t *)run) + place;
    record->digest -= digest_of_word(run, offset / sizeof(uint64_t));
    ((uint8_t *)run)[offset] = cell;
    record->digest += digest_of_word(run, offset / sizeof(uint64_t));
    tpi_heap_touch(&world->heap, record->data + (uint32_t)(offset / sizeof(quad)), 1);
}

static void remove_if_unwanted(tp_world *world, uint32_t index) {
    const geometry_record *of = &world->geometries.records[index];
    if (!of->named && of->users == 0) {
        tpi_heap_release(&world->heap, of->data, tpi_geometry_bytes(of));
        tpi_heap_release(&world->heap, of->parts, of->part_count * sizeof(convex_part));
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
