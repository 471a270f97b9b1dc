/* Destroys the shapes that have passed on all that their `break_impulse` allows. */
#include "event/event.h"

#include "edit/edit.h"

/* A solve sums its substeps' shares, which may round to just under the bound. */
static bool has_given_way(const tp_world *world, uint32_t piece_index, float impulse) {
    float bound = extra_of_shape(world, world->pieces.records[piece_index].shape)->break_impulse;
    return bound > 0 && impulse >= 0.999f * bound;
}

/* `blow` is from what struck to what broke. */
static tp_status report_break(tp_world *world, tp_contact blow) {
    return array_append(&world->memory, &world->events.shape_breaks,
                        (tp_shape_break){blow.b, blow.a, blow.point, blow.normal, blow.impulse});
}

static tp_status report_breaks_of_pair(tp_world *world, uint32_t row) {
    const pair_source *source = &world->pairs.sources[row];
    const contact *of = &world->pairs.contacts[row];
    bool a_breaks = has_given_way(world, source->piece_a, of->impulse);
    bool b_breaks = has_given_way(world, source->piece_b, of->impulse);
    if (!a_breaks && !b_breaks) {
        return TP_OK;
    }
    tp_contact blow = tpi_contact_report(world, &world->pairs.links[row], source, of);
    TP_TRY(a_breaks ? report_break(world, tpi_contact_flipped(blow)) : TP_OK);
    return b_breaks ? report_break(world, blow) : TP_OK;
}

/* A shape that several blows have broken is reported once. */
static void destroy_broken(tp_world *world, uint32_t first) {
    tp_shape_break *breaks = world->events.shape_breaks.items;
    uint32_t end = world->events.shape_breaks.count;
    world->events.shape_breaks.count = first;
    for (uint32_t i = first; i < end; i++) {
        if (find_shape(world, breaks[i].broken.shape) != NONE) {
            (void)tpi_shape_destroy(world, breaks[i].broken.shape);
            array_push(&world->events.shape_breaks, breaks[i]);
        }
    }
    tpi_world_settle_masses(world);
}

tp_status tpi_break_shapes(step_context *step) {
    tp_world *world = step->world;
    if (world->census.break_impulses == 0 || !step->moved) {
        return TP_OK;
    }
    uint32_t first = world->events.shape_breaks.count;
    tp_status status = TP_OK;
    for (uint32_t row = 0; row < world->pairs.count && status == TP_OK; row++) {
        uint32_t flags = world->pairs.links[row].flags;
        status = (flags & PAIR_LIMITED) && has_fresh_impulse(flags) ? report_breaks_of_pair(world, row) : TP_OK;
    }
    destroy_broken(world, first);
    return status;
}
