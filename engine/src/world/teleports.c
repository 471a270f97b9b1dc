#include "world/world.h"

/* The two lists swap at each step, so both get the room, and a steady game stops allocating. */
tp_status tpi_teleports_reserve(tp_world *world, size_t more) {
    size_t needed = world->teleports.recent.count + more;
    TP_TRY(array_reserve(&world->memory, &world->teleports.earlier, needed));
    return array_reserve(&world->memory, &world->teleports.recent, needed);
}

void tpi_teleports_add(tp_world *world, uint32_t body_index) {
    if (!is_pending(world, body_index, PENDING_TELEPORT)) {
        table_touch(&world->bodies.table, body_index);
        set_pending(world, body_index, PENDING_TELEPORT, true);
        array_push(&world->teleports.recent, body_index);
    }
}

static void mark_recent(tp_world *world, bool set) {
    for (uint32_t i = 0; i < world->teleports.recent.count; i++) {
        set_pending(world, world->teleports.recent.items[i], PENDING_TELEPORT, set);
    }
}

void tpi_teleports_age(tp_world *world) {
    teleport_lists *lists = &world->teleports;
    mark_recent(world, false);
    *lists = (teleport_lists){.recent = lists->earlier, .earlier = lists->recent};
    lists->recent.count = 0;
    tpi_sort_indices(lists->earlier.items, lists->earlier.count);
}

void tpi_teleports_restore(tp_world *world) {
    mark_recent(world, true);
}
