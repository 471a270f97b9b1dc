/* Copies the state between a world and a bare one that only stores it. */
#include "state/changes.h"

#include <string.h>

typedef struct copying {
    tp_world *to;
    const tp_world *from;
    const tp_world *stamped; /* whichever of the two is the real world */
    uint32_t above;
} copying;

static tp_status reserve_copy(tp_world *to, const tp_world *from) {
    uint32_t quads = to->heap.quads.count;
    TP_TRY(tpi_heap_reserve(&to->memory, &to->heap, max_u32(from->heap.quads.count, quads) - quads));
    FOR_EACH_SECTION (each) {
        TP_TRY(tpi_section_reserve(to, each, *word_at(from, each->count)));
    }
    return TP_OK;
}

static void copy_heap(const copying *job) {
    heap *to = &job->to->heap;
    const heap *from = &job->from->heap;
    const uint32_t *stamps = job->stamped->heap.page_stamps.items;
    uint32_t pages = divide_up(from->quads.count, HEAP_PAGE_QUADS);
    uint32_t known = to->quads.count >= from->quads.count ? pages : to->quads.count / HEAP_PAGE_QUADS; /* whole ones */
    for (uint32_t page = 0; (page = tpi_changed_page(stamps, job->above, page, known)) < pages; page++) {
        uint32_t first = page * HEAP_PAGE_QUADS;
        uint32_t count = min_u32(HEAP_PAGE_QUADS, from->quads.count - first);
        memcpy(to->quads.items + first, from->quads.items + first, count * sizeof(quad));
        tpi_heap_touch(to, first, count);
    }
    to->quads.count = from->quads.count;
    memcpy(to->first_free, from->first_free, sizeof to->first_free);
}

/* A column that is not state starts again from zero. */
static void copy_run(const copying *job, const section *of, row_run run) {
    FOR_EACH_FIELD (each, of->columns) {
        size_t start = (size_t)run.first * each->size;
        size_t bytes = (size_t)(run.end - run.first) * each->size;
        if (each->kind == IGNORED) {
            memset(tpi_column_cells(job->to, each) + start, 0, bytes);
        } else {
            memcpy(tpi_column_cells(job->to, each) + start, tpi_column_cells(job->from, each) + start, bytes);
        }
    }
    for (uint32_t index = run.first; of->is_table && index < run.end; index++) {
        table_touch(member_at(job->to, of->offset), index);
    }
}

static void copy_section(const copying *job, const section *of) {
    uint32_t count = *word_at(job->from, of->count);
    bool changed = count != *word_at(job->to, of->count);
    FOR_EACH_CHANGED_RUN (run, job->stamped, of, job->above, count) {
        copy_run(job, of, run);
        changed = true;
    }
    *word_at(job->to, of->count) = count;
    if (changed && of->stamp != 0) {
        *word_at(job->to, of->stamp) = job->to->heap.clock;
    }
}

static void copy_state(const copying *job) {
    copy_heap(job);
    FOR_EACH_SECTION (each) {
        copy_section(job, each);
    }
    FOR_EACH_FIELD (each, tpi_world_fields) {
        if (each->kind != IGNORED) {
            memcpy(member_at(job->to, each->offset), member_at(job->from, each->offset), each->size);
        }
    }
}

tp_status tpi_state_copy_out(tp_world *copy, const tp_world *world, uint32_t above) {
    TP_TRY(reserve_copy(copy, world));
    copy_state(&(copying){copy, world, world, above});
    return TP_OK;
}

/* The room that lets a real world wake and move things without allocating. */
static tp_status reserve_room(tp_world *world, const tp_world *copy) {
    FOR_EACH_SECTION (each) {
        if (each->room != 0 && *word_at(copy, each->room) > 1) { /* row 0 is in no list */
            TP_TRY(tpi_section_reserve(world, each, *word_at(copy, each->room)));
        }
    }
    return tpi_indexes_reserve(world);
}

static void update_indexes(tp_world *world, uint32_t above, uint32_t earlier_rows) {
    const table *pieces = &world->pieces.table;
    for (uint32_t index = pieces->head.used; index < earlier_rows; index++) {
        tpi_indexes_update(world, index, SET_DISABLED);
    }
    FOR_EACH_CHANGED_RUN (run, world, SECTION_OF(pieces), above, pieces->head.used) {
        for (uint32_t index = run.first; index < run.end; index++) {
            bool alive = table_is_alive(pieces, index);
            tpi_indexes_restore(world, index,
                                alive ? set_of_body(world, world->pieces.records[index].body) : SET_DISABLED);
        }
    }
}

tp_status tpi_state_copy_in(tp_world *world, const tp_world *copy, moment then) {
    TP_TRY(reserve_copy(world, copy));
    TP_TRY(reserve_room(world, copy));
    moment now = tpi_close_moment(world);
    uint32_t earlier_pieces = world->pieces.table.head.used;
    copy_state(&(copying){world, copy, world, changed_above(then, now)});
    update_indexes(world, now.clock, earlier_pieces);
    tpi_world_measure(world);
    tpi_teleports_restore(world);
    tpi_pair_index_expire(world);
    tpi_world_mark_all_dirty(world);
    return TP_OK;
}
