/* Proves that the fields of a save make a sound world, and works out those that the description calls REBUILT.
 * Each part follows no index before it has checked it, and may rely on the parts that are declared before it. */
#ifndef TOPPLE_STATE_REBUILD_H
#define TOPPLE_STATE_REBUILD_H

#include "state/description.h"

/* rebuild.c. `world` is a bare one. An unsound one gives TP_ERROR_INVALID. */
tp_status tpi_rebuild_world(tp_world *world, const uint8_t *geometry_data, size_t size);

/* rebuild_tables.c. Until the rebuilding ends, each retired row is held, which tells it from a free one. */
tp_status tpi_rebuild_table(table *rows, bool may_retire);
void tpi_unmark_retired(table *rows);

static inline bool is_live_row(const table *rows, uint32_t index) {
    return index < rows->head.used && table_is_alive(rows, index);
}
static inline bool is_retired_row(const table *rows, uint32_t index) {
    return index < rows->head.used && table_is_held(rows, index);
}
static inline bool is_readable_row(const table *rows, uint32_t index) {
    return is_live_row(rows, index) || is_retired_row(rows, index);
}

/* Checks that each live row of `extras` belongs to just one live owner. `links` is the member of the owners' row 0
 * that names it, and `stride` the size of their records. */
tp_status tpi_check_ownership(memory *scratch, const table *owners, const uint32_t *links, size_t stride,
                              const table *extras);

/* Names the row in the message of a failed call. */
#define TRY_ROW(kind, index, call)                                                                                     \
    do {                                                                                                               \
        tp_status row_status = (call);                                                                                 \
        if (row_status != TP_OK) {                                                                                     \
            return tpi_blame(row_status, kind " %u", index);                                                           \
        }                                                                                                              \
    } while (0)

/* rebuild_bodies.c */
tp_status tpi_rebuild_bodies(tp_world *world);
tp_status tpi_rebuild_joints(tp_world *world);
/* rebuild_shapes.c */
tp_status tpi_rebuild_shapes(tp_world *world, const uint8_t *geometry_data, size_t size);
/* rebuild_pairs.c */
tp_status tpi_rebuild_pairs(tp_world *world);

#endif
