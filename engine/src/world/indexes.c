#include "world/world.h"

static forest *forest_of(tp_world *world, solver_set where) {
    return &world->indexes.forests[where == SET_STATIC   ? INDEX_STATIC
                                   : where == SET_ASLEEP ? INDEX_ASLEEP
                                                         : INDEX_MOVING];
}

tp_status tpi_indexes_reserve(tp_world *world) {
    for (int i = 0; i < INDEX_COUNT; i++) {
        TP_TRY(tpi_forest_reserve(&world->memory, &world->indexes.forests[i], world->pieces.table.capacity));
    }
    return TP_OK;
}

static void remove_everywhere(tp_world *world, uint32_t piece_index) {
    for (int i = 0; i < INDEX_COUNT; i++) {
        tpi_forest_remove(&world->indexes.forests[i], piece_index);
    }
}

void tpi_indexes_update(tp_world *world, uint32_t piece_index, solver_set where) {
    remove_everywhere(world, piece_index);
    if (where != SET_DISABLED) {
        tpi_forest_insert(forest_of(world, where), piece_index);
        atomic_store_explicit(&world->indexes.ready, false, memory_order_relaxed);
    }
}

void tpi_indexes_restore(tp_world *world, uint32_t piece_index, solver_set where) {
    const forest *woods = forest_of(world, where);
    bool stays = where != SET_DISABLED && woods->places.items[piece_index] != 0;
    if (stays && is_active(where)) {
        tpi_indexes_note_moved_boxes(world);
    } else if (!stays || !tpi_forest_knows_box(woods, piece_index, world->pieces.boxes[piece_index])) {
        tpi_indexes_update(world, piece_index, where);
    }
}

void tpi_indexes_enter(tp_world *world, uint32_t piece_index, solver_set where) {
    tpi_indexes_update(world, piece_index, where);
    if (is_active(where)) {
        edit_piece(world, piece_index)->place = world->movers.count;
        array_push(&world->movers, piece_index);
    }
}

void tpi_indexes_leave(tp_world *world, uint32_t piece_index, solver_set where) {
    remove_everywhere(world, piece_index);
    if (is_active(where)) {
        uint32_t last = world->movers.items[--world->movers.count];
        uint32_t place = edit_piece(world, last)->place = world->pieces.records[piece_index].place;
        world->movers.items[place] = last;
        edit_piece(world, piece_index)->place = 0;
    }
}

void tpi_indexes_prepare(tp_world *world, uint32_t which) {
    indexes *all = &world->indexes;
    if ((which & IN_MOVING) && flag_is_up(&all->moving_is_stale)) {
        (void)tpi_forest_refit(&world->memory, &all->forests[INDEX_MOVING], world->pieces.boxes, &all->keys);
        flag_lower(&all->moving_is_stale);
    }
    for (int i = 0; i < INDEX_COUNT; i++) {
        if (which >> i & 1) {
            (void)tpi_forest_settle(&world->memory, &all->forests[i], world->pieces.boxes, &all->keys);
        }
    }
}

void tpi_indexes_prepare_shared(const tp_world *world) {
    tp_world *cache = (tp_world *)(uintptr_t)world; /* the indexes are not part of what `const` promises */
    indexes *all = &cache->indexes;
    if (atomic_load_explicit(&all->ready, memory_order_acquire)) {
        return;
    }
    tpi_spin_lock_acquire(&all->lock);
    if (!atomic_load_explicit(&all->ready, memory_order_relaxed)) {
        tpi_indexes_prepare(cache, IN_ALL);
        atomic_store_explicit(&all->ready, true, memory_order_release);
    }
    tpi_spin_lock_release(&all->lock);
}

bool tpi_indexes_visit(const tp_world *world, uint32_t which, tp_bounds box, item_visitor *visit, void *context) {
    for (int i = 0; i < INDEX_COUNT; i++) {
        const forest *woods = &world->indexes.forests[i];
        if ((which >> i & 1) && woods->count > 0 &&
            !tpi_forest_visit(woods, world->pieces.boxes, box, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool stop_at_first(void *context, uint32_t piece_index) {
    (void)context, (void)piece_index;
    return false;
}

bool tpi_indexes_hold_any(const tp_world *world, uint32_t which, tp_bounds box) {
    return !tpi_indexes_visit(world, which, box, stop_at_first, NULL);
}

void tpi_indexes_note_moved_boxes(tp_world *world) {
    flag_raise(&world->indexes.moving_is_stale);
    atomic_store_explicit(&world->indexes.ready, false, memory_order_relaxed);
}
