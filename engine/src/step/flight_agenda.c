/* Flights that may meet each other take their impacts one at a time, in the order of their times. */
#include "step/workspace.h"

#include "world/sleep.h"

#include <string.h>

enum { MOST_UNSORTED = 64 }; /* of the boxes that impacts have changed */

/* Lets others find the flight anywhere along its path. The next bounds phase shrinks the boxes again. */
static void box_path(workspace *ws, const flight *of) {
    tp_world *world = ws->world;
    FOR_EACH_PIECE (each, world, of->body) {
        tp_bounds swept = swept_bounds(&(moving_hull){hull_of_piece(world, each), of->path}, 1 - of->since);
        swept = bounds_grown(swept, world->measures.margin / 2);
        if (of->turns == 0) {
            world->pieces.boxes[each] = swept;
        } else if (bounds_slack(world->pieces.boxes[each], swept) < 0) {
            world->pieces.boxes[each] = bounds_union(world->pieces.boxes[each], swept);
            indexes_update(world, each, HOME_AWAKE);
        }
    }
    world->bodies.statuses[of->body].slack = -1;
    flag_raise(&world->chores.boxes);
}

static void box_paths(void *context, task part) {
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        box_path(ws, &ws->flights.all.items[i]);
    }
}

static void foresee_impacts(void *context, task part) {
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        foresee_impact(ws, &ws->flights.all.items[i]);
    }
}

/* Times are not negative, so their bits sort as they do. */
static uint64_t agenda_key(const flights *in_air, const flight *of) {
    uint32_t bits;
    memcpy(&bits, &of->due, sizeof bits);
    return join_key(bits, (uint32_t)(of - in_air->all.items));
}

/* The agenda has room. */
static void put_on_agenda(flights *in_air, const flight *of) {
    if (of->due <= 1) {
        key_heap_push(&in_air->agenda, agenda_key(in_air, of));
    }
}

static void look_ahead_again(workspace *ws, flight *of) {
    foresee_impact(ws, of);
    put_on_agenda(&ws->flights, of);
}

static tp_status flight_for_struck(workspace *ws, uint32_t body, flight **out) {
    *out = flight_of(&ws->flights, body);
    if (type_of(ws->world, body) != TP_DYNAMIC) {
        *out = NULL;
    } else if (*out == NULL) {
        wake_island(ws->world, body);
        TP_TRY(pairs_rouse(ws->world, body));
        *out = add_flight(ws, body);
    }
    return TP_OK;
}

static void strike_and_look_again(workspace *ws, flight *own, flight *other) {
    strike(ws, 0, own, other);
    box_path(ws, own);
    if (other != NULL) {
        box_path(ws, other);
    }
    if (ws->world->indexes.forests[INDEX_MOVING].newcomers.count > MOST_UNSORTED) {
        indexes_prepare(ws->world, IN_ALL);
    }
    look_ahead_again(ws, own);
    if (other != NULL) {
        look_ahead_again(ws, other);
    }
}

static tp_status take_next_impact(workspace *ws) {
    flights *in_air = &ws->flights;
    TP_TRY(reserve_flights(ws, 1));
    TP_TRY(array_reserve_more(&ws->world->memory, &in_air->agenda, 2));
    uint64_t key = key_heap_pop(&in_air->agenda);
    flight *own = &in_air->all.items[key_low(key)];
    if (key != agenda_key(in_air, own)) {
        return TP_OK;
    }
    uint32_t body = ws->world->pieces.records[own->other_piece].body;
    flight *other = flight_of(in_air, body);
    if (other != NULL && other->turns != own->others_turns) {
        look_ahead_again(ws, own);
        return TP_OK;
    }
    TP_TRY(flight_for_struck(ws, body, &other));
    strike_and_look_again(ws, own, other);
    return TP_OK;
}

static tp_status take_impacts(workspace *ws) {
    flights *in_air = &ws->flights;
    in_air->agenda.count = 0;
    TP_TRY(array_reserve(&ws->world->memory, &in_air->agenda, in_air->all.count));
    for (uint32_t i = 0; i < in_air->all.count; i++) {
        put_on_agenda(in_air, &in_air->all.items[i]);
    }
    while (in_air->agenda.count > 0) {
        TP_TRY(take_next_impact(ws));
    }
    return TP_OK;
}

tp_status fly_in_order(workspace *ws) {
    for_each(ws, ws->flights.all.count, 4 * FLIGHTS_PER_TASK, box_paths);
    indexes_note_moved_boxes(ws->world);
    indexes_prepare(ws->world, IN_ALL);
    for_each(ws, ws->flights.all.count, FLIGHTS_PER_TASK, foresee_impacts);
    return take_impacts(ws);
}
