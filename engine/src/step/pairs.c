/* Brings the live pairs into line with the boxes: ends those that have parted, reviews those that were edited, and
 * begins the new ones. Nothing changes until all of the memory for that is in hand. */
#include "step/workspace.h"

#include "step/review.h"

static bool boxes_overlap(const tp_world *world, uint32_t index) {
    const pair_source *source = &world->pairs.sources[index];
    return bounds_overlap(world->pieces.boxes[source->piece_a], world->pieces.boxes[source->piece_b]);
}

static bool needs_review(const tp_world *world, uint32_t index) {
    const pair_source *source = &world->pairs.sources[index];
    return world->pieces.listed[source->piece_a] | world->pieces.listed[source->piece_b] |
           ((world->pairs.links[index].flags & PAIR_SPENT) != 0);
}

static bool has_changed(void *context, uint32_t index) {
    const workspace *ws = context;
    return is_marked(&ws->marks, index) | needs_review(ws->world, index) | has_new_sleeper(ws->world, index);
}

static void mark_changed(void *context, task part) {
    workspace *ws = context;
    sift_kernels_for(ws->world->simd)->parted(ws, part);
    if (ws->world->refreshed.count > 0 || flag_is_up(&ws->world->chores.pairs)) {
        mark_where(&ws->marks, part.first, part.end, has_changed, ws);
    }
}

static void review(workspace *ws, uint32_t index) {
    tp_world *world = ws->world;
    const pair_source *source = &world->pairs.sources[index];
    pair_review(world, index);
    begin_drop(world, index);
    uint32_t place = find_key(ws, pair_key(source->piece_a, source->piece_b));
    if (place < ws->keys.count) {
        ws->keys.items[place] |= 1; /* it is not new */
    }
}

/* Tells whether the pair's row is now free. */
static bool update_pair(workspace *ws, uint32_t index) {
    tp_world *world = ws->world;
    uint32_t *flags = &world->pairs.links[index].flags;
    pair_uncolour(world, index);
    if (!boxes_overlap(world, index)) {
        *flags = (*flags & (PAIR_WANTS | PAIR_BEGUN | PAIR_NEWS | PAIR_LEVEL)) | PAIR_SPENT;
    } else if (needs_review(world, index)) {
        review(ws, index);
    } else {
        *flags |= PAIR_SLEEPER;
    }
    return (*flags & PAIR_SPENT) && !(*flags & (PAIR_BEGUN | PAIR_MET));
}

/* Leaves only the free rows in the list. */
static void update_listed_pairs(workspace *ws, index_array *rows) {
    uint32_t count = rows->count;
    rows->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (update_pair(ws, rows->items[i])) {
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
    workspace *ws = context;
    const index_array *free_rows = &ws->rows;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t row = i < free_rows->count ? free_rows->items[i] : ws->world->pairs.count + (i - free_rows->count);
        pair_begin(ws->world, row, key_high(ws->keys.items[i]), key_low(ws->keys.items[i]) >> 1);
    }
}

static void replace_pairs(workspace *ws) {
    enum { NEW_PAIRS_PER_TASK = 256 };
    update_listed_pairs(ws, &ws->rows);
    drop_old_keys(&ws->keys);
    for_each(ws, ws->keys.count, NEW_PAIRS_PER_TASK, begin_pairs);
    ws->world->pairs.count += ws->keys.count - min_u32(ws->keys.count, ws->rows.count);
    for (uint32_t i = ws->rows.count; i > ws->keys.count; i--) {
        pair_remove(ws->world, ws->rows.items[i - 1]);
    }
}

static void remember_boxes(void *context, task part) {
    workspace *ws = context;
    piece_table *pieces = &ws->world->pieces;
    for (uint32_t i = part.first; i < part.end; i++) {
        pieces->old_boxes[ws->indices.items[i]] = pieces->boxes[ws->indices.items[i]];
    }
}

static void forget_refreshed(tp_world *world) {
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t index = world->refreshed.items[i];
        uint32_t body = edit_piece(world, index)->body;
        world->pieces.listed[index] = false;
        if (flags_of(world, body) & BODY_DROPPING) {
            edit_status(world, body)->flags &= ~(uint32_t)BODY_DROPPING;
        }
        if (!is_active(body_home(world, body))) {
            flag_raise(&world->chores.pairs);
        }
    }
    world->refreshed.count = 0;
}

/* Of the listed rows, those that new pairs are sure to get. */
static uint32_t count_rows_to_be_freed(const workspace *ws) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < ws->rows.count; i++) {
        uint32_t index = ws->rows.items[i];
        count += !boxes_overlap(ws->world, index) && !(ws->world->pairs.links[index].flags & (PAIR_BEGUN | PAIR_MET));
    }
    return count;
}

static void release_idle_scratch(workspace *ws) {
    tp_world *world = ws->world;
    array_release(&world->memory, &ws->notes[0].space);
    array_release(&world->memory, &ws->slots.quads);
    if (world->events.contact_begins.count + world->events.contact_ends.count == 0) {
        array_release(&world->memory, &world->events.contact_begins);
        array_release(&world->memory, &world->events.contact_ends);
    }
}

/* Growing holds the old pairs and the new at once, which would be the world's peak. So what is idle goes first. */
static tp_status reserve_pairs(workspace *ws, uint32_t more) {
    uint32_t room = ws->world->pairs.capacity - ws->world->pairs.count;
    more -= more > room ? min_u32(count_rows_to_be_freed(ws), more) : 0;
    if (more > room) {
        release_idle_scratch(ws);
    }
    return pairs_reserve(ws->world, more);
}

/* It has taken far more keys than the steps after it will. */
static bool is_bulk_load(const workspace *ws) {
    enum { MANY_KEYS = 4096 };
    return ws->keys.count >= MANY_KEYS && ws->keys.count == ws->world->pairs.count;
}

tp_status update_pairs(workspace *ws) {
    tp_world *world = ws->world;
    bool has_sleepers_to_note = flag_is_up(&world->chores.pairs) && !ws->moved;
    if (!flag_is_up(&world->chores.boxes) && world->refreshed.count == 0 && !has_sleepers_to_note) {
        return TP_OK;
    }
    TP_TRY(find_new_pairs(ws));
    TP_TRY(marks_prepare(&world->memory, &ws->marks, world->pairs.count));
    for_each(ws, world->pairs.count, PAIRS_PER_TASK, mark_changed);
    TP_TRY(list_marks(&world->memory, &ws->marks, &ws->rows));
    TP_TRY(reserve_pairs(ws, ws->keys.count));

    replace_pairs(ws);
    for_each(ws, ws->indices.count, 4 * PAIRS_PER_TASK, remember_boxes);
    forget_refreshed(world);
    flag_lower(&world->chores.boxes);
    tally(ws, 0, TP_COUNTER_BOUNDS_MOVED, ws->indices.count);
    tally(ws, 0, TP_COUNTER_NEW_PAIRS, ws->keys.count);
    if (is_bulk_load(ws)) {
        release_keys(ws);
    }
    return TP_OK;
}
