/* Which bodies are swept, and against what. Contacts are planes that were found from a forecast, so they fail a body
 * that strays from its forecast, outruns its box, or turns far. */
#include "ccd/scratch.h"

#include <string.h>

tp_status tpi_reserve_swept(step_context *step, size_t more) {
    tp_world *world = step->world;
    index_array *by_body = &step->ccd->by_body;
    TP_TRY(array_reserve(&world->memory, by_body, world->bodies.table.head.used));
    while (by_body->count < world->bodies.table.head.used) {
        array_push(by_body, 0);
    }
    return array_reserve_more(&world->memory, &step->ccd->swept, more);
}

swept_body *tpi_swept_body_for(step_context *step, uint32_t body) {
    ccd_scratch *own = step->ccd;
    if (swept_of(step, body) == NULL) {
        own->by_body.items[body] = own->swept.count;
        array_push(&own->swept,
                   (swept_body){.body = body,
                                .path = tpi_solved_path(step->world, body),
                                .until = 1,
                                .paired_until = 1,
                                .is_crowded = tpi_is_crowded(step, body) && type_of(step->world, body) == TP_DYNAMIC,
                                .next = {NEVER}});
    }
    return &own->swept.items[own->by_body.items[body]];
}

/* A leg costs about as much as a substep of the Newton solve, which is dear in a heap, and which a soft island was
 * spared. */
bool tpi_is_crowded(const step_context *step, uint32_t body) {
    enum { MOST_NEWTON_BODIES = 512, MOST_SOFT_BODIES = 32 };
    island_view whole = tpi_island_of(step, body);
    return whole.count == 0 ||
           whole.count > (whole.is_newton && !whole.is_dense ? MOST_NEWTON_BODIES : MOST_SOFT_BODIES);
}

/* Its contacts were found for the one, and the solve may have made the other. */
static float greater_turn(const tp_world *world, uint32_t body) {
    return maxf(fabsf(world->bodies.forecasts[body].angle), fabsf(world->bodies.moves[body].angle));
}

/* Twice the most by which its outline's arcs leave their tangents; 0 if they are shorter than it is thick. */
static float bend_of(const tp_world *world, uint32_t body) {
    float arc = greater_turn(world, body) * world->bodies.traits[body].max_extent;
    return arc > world->bodies.traits[body].min_extent ? arc * greater_turn(world, body) : 0;
}

/* What a kinematic body meets may be far thinner than itself. */
static bool turns_far(const tp_world *world, uint32_t body) {
    float thin = type_of(world, body) == TP_DYNAMIC ? world->bodies.traits[body].min_extent : 0;
    return bend_of(world, body) > maxf(thin, world->settings.slop);
}

bool tpi_outturns_contacts(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    return (flags_of(world, body) & BODY_JOINTED) && world->bodies.statuses[body].colours != 0 &&
           bend_of(world, body) > world->measures.margin && tpi_island_of(step, body).is_newton &&
           !tpi_is_crowded(step, body);
}

/* Two bodies that each stray by less than their least extent cannot have changed sides. Among a few loose bodies it is
 * worth looking sooner, and at a late blow too, since a substep takes its impacts in no order. */
static bool strays(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    displacement move = world->bodies.moves[body];
    displacement ahead = world->bodies.forecasts[body];
    float way = travel((displacement){move.x - ahead.x, move.y - ahead.y, move.angle - ahead.angle, move.max_extent});
    body_velocity start = starting_velocity(step, body);
    float jolt = length(sub(velocity_of(world, body), (vec2){start.x, start.y})) * step->tuning.h;
    float min_extent = world->bodies.traits[body].min_extent;
    if (way <= min_extent / 2 && jolt <= min_extent) {
        return false;
    }
    bool is_among_few = tpi_island_of(step, body).count > 1 && !tpi_is_crowded(step, body);
    return way > min_extent ||
           (is_among_few && (jolt > min_extent || (way > min_extent / 2 && !(flags_of(world, body) & BODY_JOINTED))));
}

static bool may_be_pressed_through_a_mover(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    return step->solved.depths.items[world->bodies.slots[body]] > world->bodies.traits[body].min_extent / 2 &&
           !tpi_is_crowded(step, body);
}

static float paired_until(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    if (type_of(world, body) == TP_KINEMATIC) {
        return turns_far(world, body) ? 0 : 1;
    }
    if (!is_marked(&step->solved.doubtful, world->bodies.slots[body])) {
        return 1;
    }
    float covered = tpi_covered_share(world, body);
    bool is_astray = covered == 0 || turns_far(world, body) || strays(step, body) ||
                     tpi_outturns_contacts(step, body) || may_be_pressed_through_a_mover(step, body);
    displacement ahead = world->bodies.forecasts[body];
    bool outruns = (1 - covered) * length((vec2){ahead.x, ahead.y}) > world->bodies.traits[body].min_extent;
    return is_astray ? 0 : outruns ? covered : 1;
}

/* A piece's box holds it as the step began. */
static bool passes_near_statics(const tp_world *world, uint32_t body) {
    displacement move = world->bodies.moves[body];
    FOR_EACH_PIECE (each, world, body) {
        tp_bounds swept = bounds_swept(world->pieces.boxes[each], (vec2){move.x, move.y});
        if (tpi_indexes_hold_any(world, IN_STATIC, bounds_grown(swept, minf(fabsf(move.angle), 2) * move.max_extent))) {
            return true;
        }
    }
    return false;
}

/* One that an edit has buried must cross surfaces to get out, so it is left to its contacts. */
static bool needs_sweep(const step_context *step, uint32_t slot) {
    const tp_world *world = step->world;
    uint32_t body = step->solved.bodies->items[slot];
    if (step->solved.escaping.items[slot] && !(flags_of(world, body) & BODY_FAST)) {
        return false;
    }
    return world->sensor_count > 0 || paired_until(step, body) < 1 ||
           (world->indexes.forests[INDEX_STATIC].count > 0 && passes_near_statics(world, body));
}

static void sift_marked_bodies(void *context, task part) {
    step_context *step = context;
    FOR_EACH_MARKED (slot, &step->solved.to_sweep, part.first, part.end) {
        if (!needs_sweep(step, slot)) {
            unmark(&step->solved.to_sweep, slot);
        }
    }
}

static tp_status list_body(step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    uint32_t first_piece = world->bodies.statuses[body].first_piece;
    return array_append(&step->world->memory, &step->ccd->sorting,
                        join_key(first_piece != NONE ? world->pieces.serials[first_piece] : 0, body));
}

/* The order of creation decides between impacts at one time, and is the same whatever else the world holds. */
static tp_status add_listed_bodies(step_context *step) {
    key_array *listed = &step->ccd->sorting;
    if (listed->count == 0) {
        return TP_OK;
    }
    TP_TRY(tpi_reserve_swept(step, listed->count));
    TP_TRY(tpi_sort_array(&step->world->memory, listed, HIGH_BITS));
    for (uint32_t i = 0; i < listed->count; i++) {
        tpi_swept_body_for(step, key_low(listed->items[i]));
    }
    return TP_OK;
}

tp_status tpi_sweep_in_order(step_context *step, const uint32_t *bodies, uint32_t count) {
    step->ccd->sorting.count = 0;
    for (uint32_t i = 0; i < count; i++) { /* one that blew up in the solve has been disabled since */
        TP_TRY(set_of_body(step->world, bodies[i]) == SET_AWAKE ? list_body(step, bodies[i]) : TP_OK);
    }
    return add_listed_bodies(step);
}

static tp_status list_bodies(step_context *step) {
    const tp_world *world = step->world;
    step->ccd->sorting.count = 0;
    FOR_EACH_MARKED (slot, &step->solved.to_sweep, 0, step->solved.bodies->count) {
        TP_TRY(list_body(step, step->solved.bodies->items[slot]));
    }
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        bool is_fast = travel(world->bodies.moves[body]) > world->bodies.traits[body].min_extent / 2;
        bool seeks_sensors =
            is_fast && world->sensor_count > 0 && !extra_of(world, body)->motion.is_led; /* a character finds its own */
        TP_TRY(turns_far(world, body) || seeks_sensors ? list_body(step, body) : TP_OK);
    }
    return TP_OK;
}

tp_status tpi_select_swept_bodies(step_context *step) {
    if (step->world->sensor_count == 0 && step->world->indexes.forests[INDEX_STATIC].count == 0) {
        memcpy(step->solved.to_sweep.items, step->solved.doubtful.items,
               step->solved.doubtful.count * sizeof *step->solved.doubtful.items);
    }
    for_each(step, step->solved.bodies->count, BODIES_PER_TASK, sift_marked_bodies);
    TP_TRY(list_bodies(step));
    TP_TRY(add_listed_bodies(step));
    FOR_EACH_IN_ARRAY (swept_body, each, &step->ccd->swept) {
        each->paired_until = paired_until(step, each->body);
    }
    return TP_OK;
}
