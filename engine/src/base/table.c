#include "base/table.h"

#include <string.h>

static size_t page_count(size_t rows) {
    return (rows + TABLE_PAGE_ROWS - 1) / TABLE_PAGE_ROWS;
}

void *tpi_table_cell(const table *rows, uint32_t column_index, uint32_t index) {
    const table_column *wanted = &rows->columns[column_index];
    char *cells;
    memcpy(&cells, (const char *)rows + wanted->offset, sizeof cells);
    return cells + (size_t)index * wanted->size;
}

void tpi_table_zero_row(table *rows, uint32_t index) {
    for (uint32_t i = 0; i < rows->column_count; i++) {
        memset(tpi_table_cell(rows, i, index), 0, rows->columns[i].size);
    }
}

tp_status tpi_table_init(memory *from, table *rows, const table_column *columns, uint32_t column_count) {
    *rows = (table){.columns = columns, .column_count = column_count, .clock = 1};
    TP_TRY(tpi_table_grow(from, rows, 1));
    rows->head.used = 1;
    rows->rows[NONE] = (table_row){0};
    tpi_table_zero_row(rows, NONE);
    table_touch(rows, NONE);
    return TP_OK;
}

tp_status tpi_table_grow(memory *from, table *rows, size_t capacity) {
    if (capacity <= rows->capacity) {
        return TP_OK;
    }
    if (capacity > (size_t)1 << TABLE_INDEX_BITS) {
        return tpi_fail(TP_ERROR_MEMORY, "a world holds at most %d objects of one kind", 1 << TABLE_INDEX_BITS);
    }
    enum { MANY_ROWS = 1 << 15 }; /* past which fresh pages cost more than spare ones */
    size_t grown = capacity < MANY_ROWS ? grown_capacity((uint32_t)capacity) : capacity + capacity / 2;
    size_t used = rows->head.used;
    size_t old_pages = page_count(rows->capacity);
    for (const table_column *each = rows->columns; each < rows->columns + rows->column_count; each++) {
        TP_TRY(tpi_memory_grow(from, (char *)rows + each->offset, grown * each->size, used * each->size));
    }
    TP_TRY(tpi_memory_grow(from, &rows->rows, grown * sizeof(table_row), used * sizeof(table_row)));
    TP_TRY(
        tpi_memory_grow(from, &rows->page_stamps, page_count(grown) * sizeof(uint32_t), old_pages * sizeof(uint32_t)));
    memset(rows->page_stamps + old_pages, 0, (page_count(grown) - old_pages) * sizeof(uint32_t));
    rows->capacity = (uint32_t)grown;
    return TP_OK;
}

tp_status tpi_table_reserve(memory *from, table *rows, size_t more) {
    return more <= rows->head.free ? TP_OK : tpi_table_grow(from, rows, rows->head.used + more - rows->head.free);
}

static uint32_t take_row(table *rows) {
    table_head *head = &rows->head;
    if (head->free == 0) {
        rows->rows[head->used] = (table_row){0};
        return head->used++;
    }
    uint32_t index = head->first_free;
    head->first_free = rows->rows[index].newer;
    head->free--;
    return index;
}

/* Makes `newer` follow `older` in creation order. Either may be NONE, for an end of the list. */
static void join(table *rows, uint32_t older, uint32_t newer) {
    *(older != NONE ? &rows->rows[older].newer : &rows->head.oldest) = newer;
    *(newer != NONE ? &rows->rows[newer].older : &rows->head.newest) = older;
    table_touch(rows, older);
    table_touch(rows, newer);
}

uint32_t tpi_table_insert(table *rows) {
    uint32_t index = take_row(rows);
    rows->rows[index].generation++;
    join(rows, rows->head.newest, index);
    join(rows, index, NONE);
    rows->head.alive++;
    rows->inserted++;
    tpi_table_zero_row(rows, index);
    return index;
}

static void unlink_row(table *rows, uint32_t index) {
    table_row *row = &rows->rows[index];
    join(rows, row->older, row->newer);
    *row = (table_row){.generation = row->generation + 1};
    rows->head.alive--;
    table_touch(rows, index);
}

static void release_row(table *rows, uint32_t index) {
    table_touch(rows, index);
    tpi_table_zero_row(rows, index);
    /* A row whose generations have run out is never used again, so no stale handle can come back to life. */
    if (rows->rows[index].generation / 2 < 1u << TABLE_GENERATION_BITS) {
        rows->rows[index].newer = rows->head.first_free;
        rows->head.first_free = index;
        rows->head.free++;
    }
}

void tpi_table_retire(table *rows, uint32_t index) {
    unlink_row(rows, index);
    rows->rows[index].newer = rows->head.first_retired;
    rows->head.first_retired = index;
    rows->head.retired++;
}

void tpi_table_hold_retired(table *rows, uint32_t index) {
    if (!table_is_alive(rows, index)) {
        rows->rows[index].older = index;
    }
}

void tpi_table_release_retired(table *rows) {
    for (uint32_t *link = &rows->head.first_retired; *link != NONE;) {
        uint32_t index = *link;
        table_row *row = &rows->rows[index];
        if (table_is_held(rows, index)) {
            row->older = NONE;
            table_touch(rows, index);
            link = &row->newer;
        } else {
            *link = row->newer;
            row->newer = NONE;
            rows->head.retired--;
            release_row(rows, index);
        }
    }
}

void tpi_table_remove(table *rows, uint32_t index) {
    unlink_row(rows, index);
    release_row(rows, index);
}

void tpi_table_remove_all(table *rows) {
    tpi_table_release_retired(rows);
    while (rows->head.newest != NONE) {
        tpi_table_remove(rows, rows->head.newest);
    }
}
