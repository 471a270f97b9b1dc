/* A table gives each object a row that never moves, spread over columns. Row 0 is reserved, so that 0 can mean none.
 *
 * It also tracks change, so that snapshots and hashes skip what stayed the same: whoever writes a row outside the
 * step's own lists of awake things must touch it. */
#ifndef TOPPLE_BASE_TABLE_H
#define TOPPLE_BASE_TABLE_H

#include "base/memory.h"

enum { NONE = 0, TABLE_PAGE_ROWS = 64, TABLE_INDEX_BITS = 26, TABLE_GENERATION_BITS = 22 };

/* A pointer member of the struct that begins with the table. */
typedef struct table_column {
    uint32_t offset, size;
    bool derived; /* not state: it is rebuilt before it is read */
} table_column;

#define COLUMN(owner, member)                                                                                          \
    { offsetof(owner, member), sizeof *((owner *)0)->member, false }
#define DERIVED_COLUMN(owner, member)                                                                                  \
    { offsetof(owner, member), sizeof *((owner *)0)->member, true }

typedef struct table_row {
    uint32_t generation;   /* odd while the row is alive */
    uint32_t older, newer; /* in creation order; a free or retired row's `newer` is the next such */
    uint32_t stamp;        /* the clock when it was last touched */
} table_row;

typedef struct table_head {
    uint32_t used; /* rows from here on were never handed out */
    uint32_t alive, free, retired;
    uint32_t oldest, newest, first_free, first_retired;
} table_head;

typedef struct table {
    table_row *rows;
    uint32_t *page_stamps; /* the latest stamp in each run of TABLE_PAGE_ROWS */
    const table_column *columns;
    uint32_t column_count, capacity;
    uint32_t clock;    /* advanced by whoever reads the stamps */
    uint32_t inserted; /* counts every insert, and is not state: only a difference means anything */
    table_head head;
} table;

tp_status tpi_table_init(memory *from, table *rows, const table_column *columns, uint32_t column_count);
/* After this, `more` inserts cannot fail. Columns may move. */
tp_status tpi_table_reserve(memory *from, table *rows, size_t more);
/* Room for rows up to `capacity`, whatever is free. */
tp_status tpi_table_grow(memory *from, table *rows, size_t capacity);
/* A new row, zeroed and touched. */
uint32_t tpi_table_insert(table *rows);
/* Makes the row's handles stale. Its contents stay readable until tpi_table_release_retired. */
void tpi_table_retire(table *rows, uint32_t index);
/* Spares a row from the next tpi_table_release_retired. It does nothing to a live row. */
void tpi_table_hold_retired(table *rows, uint32_t index);
void tpi_table_release_retired(table *rows);
/* Retires and releases at once. */
void tpi_table_remove(table *rows, uint32_t index);
void tpi_table_remove_all(table *rows);
/* Zeroes the row in every column, and does not touch it. */
void tpi_table_zero_row(table *rows, uint32_t index);
void *tpi_table_cell(const table *rows, uint32_t column_index, uint32_t index);

static inline void table_touch(table *rows, uint32_t index) {
    rows->rows[index].stamp = rows->page_stamps[index / TABLE_PAGE_ROWS] = rows->clock;
}

static inline bool table_is_alive(const table *rows, uint32_t index) {
    return rows->rows[index].generation & 1;
}

/* A retired row is in no order, so its `older` is free to mark it as held. */
static inline bool table_is_held(const table *rows, uint32_t index) {
    return index != NONE && rows->rows[index].older == index;
}

#define FOR_EACH_RETIRED_ROW(index, rows_of)                                                                           \
    for (uint32_t index = (rows_of)->head.first_retired; (index) != NONE; (index) = (rows_of)->rows[index].newer)

#define FOR_EACH_ROW(index, owner)                                                                                     \
    for (uint32_t index = (owner)->table.head.oldest; (index) != NONE; (index) = (owner)->table.rows[index].newer)

/* A handle is the row's index, then how often the row was reused, then the world's id. A retired row still gives the
 * handle that it had. */
static inline uint64_t handle_bits(uint32_t index, uint32_t generation, uint32_t world_id) {
    return (uint64_t)index << (64 - TABLE_INDEX_BITS) | (uint64_t)((generation - 1) / 2) << 16 | world_id;
}

static inline uint64_t table_handle(const table *rows, uint32_t index, uint32_t world_id) {
    return index == NONE ? 0 : handle_bits(index, rows->rows[index].generation, world_id);
}

/* NONE unless the handle names a live row. */
static inline uint32_t table_find(const table *rows, uint64_t handle, uint32_t world_id) {
    uint32_t index = (uint32_t)(handle >> (64 - TABLE_INDEX_BITS));
    bool alive = index < rows->head.used && table_is_alive(rows, index);
    return alive && table_handle(rows, index, world_id) == handle ? index : NONE;
}

#endif
