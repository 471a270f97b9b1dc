#include "state/changes.h"

static void touch_bodies(tp_world *world, const index_array *bodies) {
    for (uint32_t i = 0; i < bodies->count; i++) {
        table_touch(&world->body_extras.table, edit_body(world, bodies->items[i])->extra);
    }
}

static void touch_active_rows(tp_world *world) {
    touch_bodies(world, &world->awake);
    touch_bodies(world, &world->kinematic);
    for (uint32_t i = 0; i < world->movers.count; i++) {
        table_touch(&world->pieces.table, world->movers.items[i]);
    }
    for (uint32_t i = 0; i < world->live_joints.count; i++) {
        table_touch(&world->joint_extras.table, edit_joint(world, world->live_joints.items[i])->extra);
    }
}

static void set_clocks(tp_world *world, uint32_t clock) {
    world->heap.clock = clock;
    FOR_EACH_SECTION (each) {
        if (each->is_table) {
            ((table *)member_at(world, each->offset))->clock = clock;
        }
    }
}

/* Once the clock has run out, the world begins another history, in which all of it was made at the first tick. */
static void restart_clocks(tp_world *world) {
    set_clocks(world, 1);
    tpi_heap_touch(&world->heap, 0, world->heap.quads.count);
    FOR_EACH_SECTION (each) {
        for (uint32_t index = 0; each->is_table && index < *word_at(world, each->count); index++) {
            table_touch(member_at(world, each->offset), index);
        }
        if (each->stamp != 0) {
            *word_at(world, each->stamp) = 1;
        }
    }
    world->changes.history = 0;
}

moment tpi_close_moment(tp_world *world) {
    if (world->heap.clock == UINT32_MAX) {
        restart_clocks(world);
    }
    if (world->changes.history == 0) {
        world->changes.history = tpi_next_serial_number();
    }
    tpi_world_settle_masses(world);
    touch_active_rows(world);
    moment now = {world->changes.history, world->heap.clock};
    set_clocks(world, now.clock + 1);
    return now;
}

/* A large level has thousands of pages, few of which change. The inner loop has no branch, so it is vectorised. */
uint32_t tpi_changed_page(const uint32_t *stamps, uint32_t above, uint32_t page, uint32_t end) {
    enum { BLOCK = 64 };
    for (; page + BLOCK <= end && stamps[page] <= above; page += BLOCK) {
        uint32_t changed = 0;
        for (const uint32_t *each = stamps + page, *last = each + BLOCK; each != last; each++) {
            changed |= *each > above ? UINT32_MAX : 0;
        }
        if (changed != 0) {
            break;
        }
    }
    while (page < end && stamps[page] <= above) {
        page++;
    }
    return page;
}

static row_run changed_table_run(const table *rows, uint32_t above, row_run range) {
    uint32_t stamped = min_u32(range.end, rows->head.used);
    uint32_t first = range.first;
    for (; first < stamped; first++) {
        uint32_t page =
            tpi_changed_page(rows->page_stamps, above, first / TABLE_PAGE_ROWS, divide_up(stamped, TABLE_PAGE_ROWS));
        first = min_u32(stamped, max_u32(first, page * TABLE_PAGE_ROWS));
        if (first == stamped || rows->rows[first].stamp > above) {
            break;
        }
    }
    uint32_t end = first;
    while (end < stamped && rows->rows[end].stamp > above) {
        end++;
    }
    return (row_run){first, end < stamped ? end : range.end};
}

row_run tpi_changed_run(const tp_world *world, const section *of, uint32_t above, row_run range) {
    if (of->is_table) {
        return changed_table_run(member_at(world, of->offset), above, range);
    }
    bool unchanged = of->stamp != 0 && above > 0 && *word_at(world, of->stamp) <= above;
    return unchanged ? (row_run){0} : range;
}
