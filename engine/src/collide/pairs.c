/* Brings the live pairs into line with the boxes: ends those that have parted, filters anew those that were edited, and
 * begins the new ones. Nothing changes until all of the memory for that is in hand. */
#include "collide/scratch.h"

#include "collide/surface.h"

static bool boxes_overlap(const tp_world *world, uint32_t index) {
    const pair_source *source = &world->pairs.sources[index];
    return bounds_overlap(world->pieces.boxes[source->piece_a], world->pieces.boxes[source->piece_b]);
}

static bool needs_refilter(const tp_world *world, uint32_t index) {
    const pair_source *source = &world->pairs.sources[index];
    return world->pieces.listed[source->piece_a] | world->pieces.listed[source->piece_b] |
           ((world->pairs.links[index].flags & PAIR_SPENT) != 0);
}

static bool has_changed(void *context, uint32_t index) {
    const step_context *step = context;
    return is_marked(&step->collide->marks, index) | needs_refilter(step->world, index) |
           has_new_sleeper(step->world, index);
}

static void mark_changed(void *context, task part) {
    step_context *step = context;
    sift_kernels_for(step->world->simd)->parted(step->world, &step->collide->marks, part);
    if (step->world->refreshed.count > 0 || flag_is_up(&step->world->dirty.pairs)) {
        mark_where(&step->collide->marks, part.first, part.end, has_changed, step);
    }
}

static void refilter(step_context *step, uint32_t index) {
    tp_world *world = step->world;
    const pair_source *source = &world->pairs.sources[index];
    tpi_pair_refilter(world, index);
    tpi_begin_drop(world, index);
    uint32_t place = tpi_keys_find(&step->collide->keys, pair_key(source->piece_a, source->piece_b));
    if (place < step->collide->keys.sorted.count) {
        step->collide->keys.sorted.items[place] |= 1; /* it is not new */
    }
}

/* Tells whether the pair's row is now free. */
static bool update_pair(step_context *step, uint32_t index) {
    tp_world *world = step->world;
    uint32_t *flags = &world->pairs.links[index].flags;
    tpi_pair_uncolour(world, index);
    if (!boxes_overlap(world, index)) {
        *flags = (*flags & (PAIR_WANTS | PAIR_BEGUN | PAIR_NEWS | PAIR_LEVEL)) | PAIR_SPENT;
    } else if (needs_refilter(world, index)) {
        refilter(step, index);
    } else {
        *flags |= PAIR_SLEEPER;
    }
    return (*flags & PAIR_SPENT) && !(*flags & (PAIR_BEGUN | PAIR_MET));
}

/* Leaves only the free rows in the list. */
static void update_listed_pairs(step_context *step, index_array *rows) {
    uint32_t count = rows->count;
    rows->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (update_pair(step, rows->items[i])) {
            array_push(rows, rows->items[i]);
        }
    }
}

static void drop_old_keys(key_array *keys) {
    uint32_t count = keys->count;
    keys->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        keys->items[keys->count] = keys->items[i];
        keys->count += !(keys->items[i] & 1);
    }
}

/* New pairs fill the free rows, and then go on the end. */
static void begin_pairs(void *context, task part) {
    step_context *step = context;
    const index_array *free_rows = &step->collide->rows;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t row = i < free_rows->count ? free_rows->items[i] : step->world->pairs.count + (i - free_rows->count);
        tpi_pair_begin(step->world, row, key_high(step->collide->keys.sorted.items[i]),
                       key_low(step->collide->keys.sorted.items[i]) >> 1);
    }
}

static void replace_pairs(step_context *step) {
    enum { NEW_PAIRS_PER_TASK = 256 };
    update_listed_pairs(step, &step->collide->rows);
    drop_old_keys(&step->collide->keys.sorted);
    for_each(step, step->collide->keys.sorted.count, NEW_PAIRS_PER_TASK, begin_pairs);
    step->world->pairs.count +=
        step->collide->keys.sorted.count - min_u32(step->collide->keys.sorted.count, step->collide->rows.count);
    for (uint32_t i = step->collide->rows.count; i > step->collide->keys.sorted.count; i--) {
        tpi_pair_remove(step->world, step->collide->rows.items[i - 1]);
    }
}

static void remember_boxes(void *context, task part) {
    step_context *step = context;
    piece_table *pieces = &step->world->pieces;
    for (uint32_t i = part.first; i < part.end; i++) {
        pieces->old_boxes[step->collide->indices.items[i]] = pieces->boxes[step->collide->indices.items[i]];
    }
}

static void forget_refreshed(tp_world *world) {
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t index = world->refreshed.items[i];
        uint32_t body = edit_piece(world, index)->body;
        world->pieces.listed[index] = false;
        set_pending(world, body, PENDING_PAIRS, false);
        if (flags_of(world, body) & BODY_DROPPING) {
            edit_status(world, body)->flags &= ~(uint32_t)BODY_DROPPING;
        }
        if (!is_active(set_of_body(world, body))) {
            flag_raise(&world->dirty.pairs);
        }
    }
    world->refreshed.count = 0;
}

/* Of the listed rows, those that new pairs are sure to get. */
static uint32_t count_rows_to_be_freed(const step_context *step) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < step->collide->rows.count; i++) {
        uint32_t index = step->collide->rows.items[i];
        count +=
            !boxes_overlap(step->world, index) && !(step->world->pairs.links[index].flags & (PAIR_BEGUN | PAIR_MET));
    }
    return count;
}

static void release_idle_scratch(step_context *step) {
    tp_world *world = step->world;
    tpi_step_release_spaces(step);
    if (world->events.contact_begins.count + world->events.contact_ends.count == 0) {
        array_release(&world->memory, &world->events.contact_begins);
        array_release(&world->memory, &world->events.contact_ends);
    }
}

/* Growing holds the old pairs and the new at once, which would be the world's peak. So what is idle goes first. */
static tp_status reserve_pairs(step_context *step, uint32_t more) {
    uint32_t room = step->world->pairs.capacity - step->world->pairs.count;
    more -= more > room ? min_u32(count_rows_to_be_freed(step), more) : 0;
    if (more > room) {
        release_idle_scratch(step);
    }
    return tpi_pairs_reserve(step->world, more);
}

/* It has taken far more keys than the steps after it will. */
static bool is_bulk_load(const step_context *step) {
    enum { MANY_KEYS = 4096 };
    return step->collide->keys.sorted.count >= MANY_KEYS &&
           step->collide->keys.sorted.count == step->world->pairs.count;
}

tp_status tpi_update_pairs(step_context *step) {
    tp_world *world = step->world;
    bool has_sleepers_to_note = flag_is_up(&world->dirty.pairs) && !step->moved;
    if (!flag_is_up(&world->dirty.boxes) && world->refreshed.count == 0 && !has_sleepers_to_note) {
        return TP_OK;
    }
    TP_TRY(tpi_find_new_pairs(step));
    TP_TRY(marks_prepare(&world->memory, &step->collide->marks, world->pairs.count));
    for_each(step, world->pairs.count, PAIRS_PER_TASK, mark_changed);
    TP_TRY(list_marks(&world->memory, &step->collide->marks, &step->collide->rows));
    TP_TRY(reserve_pairs(step, step->collide->keys.sorted.count));

    replace_pairs(step);
    for_each(step, step->collide->indices.count, 4 * PAIRS_PER_TASK, remember_boxes);
    forget_refreshed(world);
    flag_lower(&world->dirty.boxes);
    tally(step, 0, TP_COUNTER_BOUNDS_MOVED, step->collide->indices.count);
    tally(step, 0, TP_COUNTER_NEW_PAIRS, step->collide->keys.sorted.count);
    if (is_bulk_load(step)) {
        tpi_keys_release(&step->world->memory, &step->collide->keys);
    }
    return TP_OK;
}
