/* A destroyed piece keeps its row, and its shape's and body's, until a step has reported the ends of its pairs. Rows
 * that no pair names need not wait, and this frees them before they pile up between steps. */
#include "world/world.h"

/* Enough that freeing them pays for a pass over every pair and piece. This reads only state, so a replay or a loaded
 * save frees the same rows and issues the same handles. */
static bool has_piled_up(const tp_world *world, const table *rows) {
    enum { FEW_ROWS = 256 };
    size_t pairs = (size_t)world->pairs.count + world->dormant.table.head.alive;
    return rows->head.free == 0 && rows->head.retired > FEW_ROWS + 4 * pairs + world->pieces.table.head.alive;
}

static void hold_rows_of_pair(tp_world *world, const pair_source *source) {
    const uint32_t pieces[] = {source->piece_a, source->piece_b};
    for (int side = 0; side < 2; side++) {
        const piece *each = &world->pieces.records[pieces[side]];
        tpi_table_hold_retired(&world->pieces.table, pieces[side]);
        tpi_table_hold_retired(&world->shapes.table, each->shape);
        tpi_table_hold_retired(&world->bodies.table, each->body);
    }
}

static void drop_unheld_rows(const table *rows, index_array *indices) {
    uint32_t count = indices->count;
    indices->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (table_is_alive(rows, indices->items[i]) || table_is_held(rows, indices->items[i])) {
            array_push(indices, indices->items[i]);
        }
    }
}

void tpi_world_release_retired(tp_world *world) {
    drop_unheld_rows(&world->bodies.table, &world->teleports.recent);
    drop_unheld_rows(&world->bodies.table, &world->teleports.earlier);
    tpi_table_release_retired(&world->pieces.table);
    tpi_table_release_retired(&world->shapes.table);
    tpi_table_release_retired(&world->bodies.table);
}

void tpi_world_trim_retired(tp_world *world) {
    if (!has_piled_up(world, &world->pieces.table) && !has_piled_up(world, &world->shapes.table) &&
        !has_piled_up(world, &world->bodies.table)) {
        return;
    }
    for (uint32_t index = 0; index < world->pairs.count; index++) {
        hold_rows_of_pair(world, &world->pairs.sources[index]);
    }
    FOR_EACH_ROW (index, &world->dormant) {
        hold_rows_of_pair(world, &world->dormant.records[index].source);
    }
    drop_unheld_rows(&world->pieces.table, &world->refreshed);
    tpi_world_release_retired(world);
}
