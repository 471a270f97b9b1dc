/* Which bodies fly in this step. */
#include "ccd/flight.h"

flight *tpi_add_flight(step_context *step, uint32_t body) {
    flights *in_air = &step->ccd->flights;
    in_air->by_body.items[body] = in_air->all.count;
    array_push(&in_air->all, tpi_flight_as_solved(step->world, body));
    in_air->searches_movers |= (flags_of(step->world, body) & BODY_BULLET) != 0;
    return &in_air->all.items[in_air->all.count - 1];
}

tp_status tpi_reserve_flights(step_context *step, size_t more) {
    tp_world *world = step->world;
    index_array *by_body = &step->ccd->flights.by_body;
    TP_TRY(array_reserve(&world->memory, by_body, world->bodies.table.head.used));
    while (by_body->count < world->bodies.table.head.used) {
        array_push(by_body, 0);
    }
    return array_reserve_more(&world->memory, &step->ccd->flights.all, more);
}

static bool is_fast(const tp_world *world, uint32_t body) {
    return travel(world->bodies.moves[body]) > world->bodies.traits[body].min_extent / 2;
}

/* However slowly it moves, a load may be pressing its middle through a thin wall. One that an edit has buried must
 * cross surfaces to get out, so it is left to its contacts. A slow bullet flies only if something may go through it. */
static bool needs_flight(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    uint32_t slot = world->bodies.slots[body];
    if (step->solved.escaping.items[slot]) {
        return flags_of(world, body) & BODY_FAST;
    }
    return step->solved.depths.items[slot] > world->bodies.traits[body].min_extent / 2 || is_fast(world, body) ||
           flag_is_up(&step->solved.any_fast);
}

/* A kinematic body flies only to find the sensors that it crosses. A character finds its own. */
static tp_status add_fast_kinematics(step_context *step) {
    const tp_world *world = step->world;
    for (uint32_t i = 0; world->sensor_count > 0 && world->settings.continuous && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (is_fast(world, body) && !extra_of(world, body)->motion.is_led) {
            TP_TRY(tpi_reserve_flights(step, 1));
            tpi_add_flight(step, body);
        }
    }
    return TP_OK;
}

static tp_status add_marked_body(step_context *step, uint32_t body) {
    if (needs_flight(step, body)) {
        TP_TRY(tpi_reserve_flights(step, 1));
        tpi_add_flight(step, body);
    }
    return TP_OK;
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

static void unmark_bodies_in_the_open(void *context, task part) {
    step_context *step = context;
    bool has_statics = step->world->indexes.forests[INDEX_STATIC].count > 0;
    FOR_EACH_MARKED (slot, &step->solved.to_sweep, part.first, part.end) {
        uint32_t body = step->solved.bodies->items[slot];
        if (!(has_statics && passes_near_statics(step->world, body))) {
            unmark(&step->solved.to_sweep, slot);
        }
    }
}

static tp_status add_marked_bodies(step_context *step) {
    if (step->world->sensor_count == 0 && !flag_is_up(&step->solved.any_bullet)) {
        for_each(step, step->solved.bodies->count, BODIES_PER_TASK, unmark_bodies_in_the_open);
    }
    FOR_EACH_MARKED (slot, &step->solved.to_sweep, 0, step->solved.bodies->count) {
        TP_TRY(add_marked_body(step, step->solved.bodies->items[slot]));
    }
    return TP_OK;
}

tp_status tpi_enlist_flights(step_context *step) {
    TP_TRY(add_marked_bodies(step));
    return add_fast_kinematics(step);
}
