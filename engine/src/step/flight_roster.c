/* Which bodies fly in this step. */
#include "step/workspace.h"

flight *add_flight(workspace *ws, uint32_t body) {
    flights *in_air = &ws->flights;
    in_air->by_body.items[body] = in_air->all.count;
    array_push(&in_air->all, flight_as_solved(ws->world, body));
    in_air->searches_movers |= (flags_of(ws->world, body) & BODY_BULLET) != 0;
    return &in_air->all.items[in_air->all.count - 1];
}

tp_status reserve_flights(workspace *ws, size_t more) {
    tp_world *world = ws->world;
    index_array *by_body = &ws->flights.by_body;
    TP_TRY(array_reserve(&world->memory, by_body, world->bodies.table.head.used));
    while (by_body->count < world->bodies.table.head.used) {
        array_push(by_body, 0);
    }
    return array_reserve_more(&world->memory, &ws->flights.all, more);
}

static bool is_fast(const tp_world *world, uint32_t body) {
    return travel(world->bodies.moves[body]) > world->bodies.drags[body].w / 2;
}

/* However slowly it moves, a load may be pressing its middle through a thin wall. One that an edit has buried must
 * cross surfaces to get out, so it is left to its contacts. A slow bullet flies only if something may go through it. */
static bool needs_flight(const workspace *ws, uint32_t body) {
    const tp_world *world = ws->world;
    float depth = ws->slots.view.accelerations[world->bodies.slots[body]].w;
    if (depth == BEING_FREED) {
        return flags_of(world, body) & BODY_FLYING;
    }
    return depth > world->bodies.drags[body].w / 2 || is_fast(world, body) || flag_is_up(&ws->has_flyers);
}

/* A kinematic body flies only to find the sensors that it crosses. */
static tp_status add_fast_kinematics(workspace *ws) {
    const tp_world *world = ws->world;
    for (uint32_t i = 0; world->sensor_count > 0 && world->settings.continuous && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (is_fast(world, body)) {
            TP_TRY(reserve_flights(ws, 1));
            add_flight(ws, body);
        }
    }
    return TP_OK;
}

static tp_status add_marked_body(workspace *ws, uint32_t body) {
    if (isnan(ws->world->bodies.velocities[body].x)) {
        return quarantine(ws->world, body);
    }
    if (needs_flight(ws, body)) {
        TP_TRY(reserve_flights(ws, 1));
        add_flight(ws, body);
    }
    return TP_OK;
}

/* A piece's box holds it as the step began. */
static bool passes_near_statics(const tp_world *world, uint32_t body) {
    quad move = world->bodies.moves[body];
    FOR_EACH_PIECE (each, world, body) {
        tp_bounds swept = bounds_swept(world->pieces.boxes[each], (vec2){move.x, move.y});
        if (indexes_hold_any(world, IN_STATIC, bounds_grown(swept, minf(fabsf(move.z), 2) * move.w))) {
            return true;
        }
    }
    return false;
}

static void unmark_bodies_in_the_open(void *context, task part) {
    workspace *ws = context;
    bool has_statics = ws->world->indexes.forests[INDEX_STATIC].count > 0;
    FOR_EACH_MARKED (slot, &ws->marks, part.first, part.end) {
        uint32_t body = ws->schedule.bodies.items[slot];
        if (!isnan(ws->world->bodies.velocities[body].x) && !(has_statics && passes_near_statics(ws->world, body))) {
            unmark(&ws->marks, slot);
        }
    }
}

/* The solve has marked the slots of fast, crushed and spoilt bodies. The spoilt are dealt with even without memory. */
static tp_status add_marked_bodies(workspace *ws) {
    tp_status worst = TP_OK;
    if (ws->world->sensor_count == 0 && !flag_is_up(&ws->has_bullets)) {
        for_each(ws, ws->schedule.bodies.count, BODIES_PER_TASK, unmark_bodies_in_the_open);
    }
    FOR_EACH_MARKED (slot, &ws->marks, 0, ws->schedule.bodies.count) {
        tp_status status = add_marked_body(ws, ws->schedule.bodies.items[slot]);
        worst = status != TP_OK ? status : worst;
    }
    return worst;
}

tp_status enlist_flights(workspace *ws) {
    TP_TRY(add_marked_bodies(ws));
    return add_fast_kinematics(ws);
}
