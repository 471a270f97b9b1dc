/* Putting a whole island to sleep. It is found by a flood through joints and through what touches. */
#include "edit/edit.h"

typedef struct flood {
    tp_world *world;
    index_array found; /* with room for every awake body; each is BODY_QUEUED */
    uint32_t piece;    /* whose neighbours are being looked for */
} flood;

static bool is_unseen(const tp_world *world, uint32_t index) {
    return set_of_body(world, index) == SET_AWAKE && !(flags_of(world, index) & BODY_QUEUED);
}

static void take(flood *spread, uint32_t index) {
    if (is_unseen(spread->world, index)) {
        spread->world->bodies.statuses[index].flags |= BODY_QUEUED;
        array_push(&spread->found, index);
    }
}

static bool take_if_touching(void *context, uint32_t other) {
    flood *spread = context;
    const tp_world *world = spread->world;
    uint32_t owner = world->pieces.records[other].body;
    if (is_unseen(world, owner) && tpi_pair_wants(world, spread->piece, other) == PAIR_SOLID &&
        collide_pieces(world, spread->piece, other).separation <= world->settings.slop) {
        take(spread, owner);
    }
    return true;
}

static void spread_from(flood *spread, uint32_t index) {
    const tp_world *world = spread->world;
    FOR_EACH_PIECE (each, world, index) {
        spread->piece = each;
        tpi_indexes_visit(world, IN_MOVING, world->pieces.boxes[each], take_if_touching, spread);
    }
    FOR_EACH_TIE (node, world, index) {
        take(spread, across_joint(world, node));
    }
}

tp_status tpi_body_sleep_island(tp_world *world, tp_body handle) {
    RESOLVE(body, index, world, handle)
    flood spread = {world};
    TP_TRY(array_reserve(&world->memory, &spread.found, (size_t)world->awake.count + 1));
    tpi_indexes_prepare(world, IN_MOVING);
    take(&spread, index);
    bool may_sleep = true;
    for (uint32_t i = 0; i < spread.found.count; i++) {
        spread_from(&spread, spread.found.items[i]);
        may_sleep &= tpi_may_sleep(world, spread.found.items[i]);
    }
    tpi_sort_indices(spread.found.items, spread.found.count); /* so that no result depends on the shape of a tree */
    for (uint32_t i = 0; i < spread.found.count; i++) {
        world->bodies.statuses[spread.found.items[i]].flags &= ~(uint32_t)BODY_QUEUED;
        if (may_sleep) {
            tpi_put_to_sleep(world, spread.found.items[i]);
        }
    }
    array_release(&world->memory, &spread.found);
    return TP_OK;
}
