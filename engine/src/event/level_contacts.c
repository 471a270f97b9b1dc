/* A body that slides over a chain or a grid may leave one piece and reach the next within a step, before the new pair
 * has a contact. Its two shapes have not stopped touching. */
#include "event/scratch.h"

static uint64_t shapes_of_pair(const tp_world *world, uint32_t row) {
    const pair_source *source = &world->pairs.sources[row];
    return pair_key(world->pieces.records[source->piece_a].shape, world->pieces.records[source->piece_b].shape);
}

static bool is_ending(uint32_t flags) {
    return (flags & PAIR_LEVEL) && (flags & (PAIR_TOUCHING | PAIR_MET)) && (flags & (PAIR_PARTED | PAIR_SPENT)) &&
           !(flags & PAIR_SENSES);
}

static bool may_take_over(uint32_t flags) {
    return (flags & (PAIR_LEVEL | PAIR_SOLID | PAIR_TOUCHING | PAIR_MET | PAIR_SPENT | PAIR_SLEEPER | PAIR_SIDES)) ==
           (PAIR_LEVEL | PAIR_SOLID);
}

/* By the circle round the one piece's body, and the other's box. Most pairs lie ahead of the body, in its forecast. */
static bool may_touch(const tp_world *world, uint32_t piece_index, uint32_t other) {
    uint32_t body = world->pieces.records[piece_index].body;
    if (type_of(world, body) != TP_DYNAMIC) {
        return true;
    }
    vec2 center = center_of(world, body);
    tp_bounds box = world->pieces.boxes[other];
    vec2 way = sub(center, (vec2){clampf(center.x, box.min.x, box.max.x), clampf(center.y, box.min.y, box.max.y)});
    float reach =
        world->bodies.traits[body].max_extent + solid_hull(world, piece_index).radius + 2 * world->settings.slop;
    return dot(way, way) <= reach * reach;
}

/* The next step computes its contact anew. */
static bool begin_if_touching(tp_world *world, uint32_t row) {
    pair_link *link = &world->pairs.links[row];
    const pair_source *source = &world->pairs.sources[row];
    if (!may_touch(world, source->piece_a, source->piece_b) || !may_touch(world, source->piece_b, source->piece_a)) {
        return false;
    }
    piece_manifold at = {source->piece_a, source->piece_b, world->bodies.poses[link->body_a],
                         world->bodies.poses[link->body_b]};
    at.met = tpi_collide(hull_a(world, &at), hull_b(world, &at), world->measures.tolerance);
    if (at.met.separation > world->settings.slop ||
        !is_solid_verdict(tpi_find_surface(world, &at, &(remembered_side){PAIR_STALE}))) {
        return false;
    }
    contact made = tpi_contact_from(&at.met, center_of(world, link->body_a), center_of(world, link->body_b));
    made.friction = world->pairs.contacts[row].friction;
    world->pairs.contacts[row] = made;
    link->flags |= PAIR_MET | PAIR_NEAR | PAIR_STALE;
    return true;
}

static void take_over(void *context, task part) {
    step_context *step = context;
    tp_world *world = step->world;
    const key_array *ending = &step->event->keys;
    for (uint32_t row = part.first; row < part.end; row++) {
        if (may_take_over(world->pairs.links[row].flags)) {
            uint32_t place = lower_bound(ending->items, ending->count, shapes_of_pair(world, row));
            if (place < ending->count && ending->items[place] == shapes_of_pair(world, row) &&
                begin_if_touching(world, row)) {
                mark(&step->event->marks, row);
            }
        }
    }
}

tp_status tpi_continue_level_contacts(step_context *step) {
    tp_world *world = step->world;
    key_array *ending = &step->event->keys;
    ending->count = 0;
    FOR_EACH_MARKED (row, &step->event->marks, 0, world->pairs.count) {
        TP_TRY(is_ending(world->pairs.links[row].flags)
                   ? array_append(&world->memory, ending, shapes_of_pair(world, row))
                   : TP_OK);
    }
    if (ending->count > 0) {
        TP_TRY(tpi_sort_array(&world->memory, ending, ALL_BITS));
        tpi_indexes_prepare(world, IN_STATIC);
        for_each(step, world->pairs.count, PAIRS_PER_TASK, take_over);
    }
    return TP_OK;
}
