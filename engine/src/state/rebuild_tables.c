/* A table's three chains: of live rows, free rows and retired rows. */
#include "state/rebuild.h"

#include <string.h>

enum { LAST_GENERATION = 2 << TABLE_GENERATION_BITS }; /* a row that reaches it is never used again */

/* Here a stamp says that a chain has reached the row. */
static tp_status reach(table *rows, uint32_t index, bool alive) {
    TP_REQUIRE(index < rows->head.used, "a chain leads to row %u, which does not exist", index);
    table_row *row = &rows->rows[index];
    TP_REQUIRE(row->stamp == 0, "row %u is in a chain twice", index);
    TP_REQUIRE(table_is_alive(rows, index) == alive && row->generation > 0 && row->generation <= LAST_GENERATION,
               "row %u cannot be in its chain with generation %u", index, row->generation);
    row->stamp = 1;
    return TP_OK;
}

static tp_status rebuild_live_chain(table *rows) {
    for (uint32_t index = rows->head.oldest; index != NONE; index = rows->rows[index].newer) {
        TP_TRY(reach(rows, index, true));
        rows->rows[index].older = rows->head.newest;
        rows->head.newest = index;
        rows->head.alive++;
    }
    return TP_OK;
}

static tp_status rebuild_free_chain(table *rows) {
    for (uint32_t index = rows->head.first_free; index != NONE; index = rows->rows[index].newer) {
        TP_TRY(reach(rows, index, false));
        TP_REQUIRE(rows->rows[index].generation < LAST_GENERATION, "row %u is free, but is worn out", index);
        rows->head.free++;
    }
    return TP_OK;
}

tp_status tpi_rebuild_table(table *rows, bool may_retire) {
    TP_TRY(rebuild_live_chain(rows));
    TP_TRY(rebuild_free_chain(rows));
    TP_REQUIRE(may_retire || rows->head.first_retired == NONE, "none of its rows can be retired");
    FOR_EACH_RETIRED_ROW (index, rows) {
        TP_TRY(reach(rows, index, false));
        tpi_table_hold_retired(rows, index);
        rows->head.retired++;
    }
    for (uint32_t index = 1; index < rows->head.used; index++) {
        TP_REQUIRE(rows->rows[index].stamp != 0 || rows->rows[index].generation == LAST_GENERATION,
                   "row %u is in no chain", index);
        if (!is_readable_row(rows, index)) {
            tpi_table_zero_row(rows, index);
        }
    }
    return TP_OK;
}

void tpi_unmark_retired(table *rows) {
    FOR_EACH_RETIRED_ROW (index, rows) {
        rows->rows[index].older = NONE;
    }
}

tp_status tpi_check_ownership(memory *scratch, const table *owners, const uint32_t *links, size_t stride,
                              const table *extras) {
    bool *owned = NULL; /* it goes with the bare world */
    uint32_t count = 0;
    TP_TRY(tpi_memory_grow(scratch, &owned, extras->head.used, 0));
    memset(owned, 0, extras->head.used);
    for (uint32_t index = 1; index < owners->head.used; index++) {
        uint32_t extra = links[index * (stride / sizeof *links)];
        if (extra != NONE) {
            TP_REQUIRE(table_is_alive(owners, index) && is_live_row(extras, extra) && !owned[extra],
                       "row %u cannot own extra %u", index, extra);
            owned[extra] = true;
            count++;
        }
    }
    TP_REQUIRE(count == extras->head.alive, "%u extras have no owner", extras->head.alive - count);
    return TP_OK;
}
