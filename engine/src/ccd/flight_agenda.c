/* Flights that may meet each other take their impacts one at a time, in the order of their times. */
#include "ccd/flight.h"

#include "world/world.h"

#include <string.h>

enum { MOST_UNSORTED = 64 }; /* of the boxes that impacts have changed */

/* Lets others find the flight anywhere along its path. The next bounds phase shrinks the boxes again. */
static void box_path(step_context *step, const flight *of) {
    tp_world *world = step->world;
    FOR_EACH_PIECE (each, world, of->body) {
        tp_bounds swept = tpi_swept_bounds(&(moving_hull){hull_of_piece(world, each), of->path}, 1 - of->since);
        swept = bounds_grown(swept, world->measures.margin / 2);
        if (of->turns == 0) {
            world->pieces.boxes[each] = swept;
        } else if (margin_within(world->pieces.boxes[each], swept) < 0) {
            world->pieces.boxes[each] = bounds_union(world->pieces.boxes[each], swept);
            tpi_indexes_update(world, each, SET_AWAKE);
        }
    }
    expire_bounds(world, of->body);
    flag_raise(&world->dirty.boxes);
}

static void box_paths(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        box_path(step, &step->ccd->flights.all.items[i]);
    }
}

static void foresee_impacts(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        tpi_foresee_impact(step, &step->ccd->flights.all.items[i]);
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
        tpi_key_heap_push(&in_air->agenda, agenda_key(in_air, of));
    }
}

static void look_ahead_again(step_context *step, flight *of) {
    tpi_foresee_impact(step, of);
    put_on_agenda(&step->ccd->flights, of);
}

static tp_status flight_for_struck(step_context *step, uint32_t body, flight **out) {
    *out = flight_of(&step->ccd->flights, body);
    if (type_of(step->world, body) != TP_DYNAMIC) {
        *out = NULL;
    } else if (*out == NULL) {
        tpi_wake_island(step->world, body);
        TP_TRY(tpi_pairs_wake(step->world, body));
        *out = tpi_add_flight(step, body);
    }
    return TP_OK;
}

static void strike_and_look_again(step_context *step, flight *own, flight *other) {
    tpi_strike(step, 0, own, other);
    box_path(step, own);
    if (other != NULL) {
        box_path(step, other);
    }
    if (step->world->indexes.forests[INDEX_MOVING].newcomers.count > MOST_UNSORTED) {
        tpi_indexes_prepare(step->world, IN_ALL);
    }
    look_ahead_again(step, own);
    if (other != NULL) {
        look_ahead_again(step, other);
    }
}

static tp_status take_next_impact(step_context *step) {
    flights *in_air = &step->ccd->flights;
    TP_TRY(tpi_reserve_flights(step, 1));
    TP_TRY(array_reserve_more(&step->world->memory, &in_air->agenda, 2));
    uint64_t key = tpi_key_heap_pop(&in_air->agenda);
    flight *own = &in_air->all.items[key_low(key)];
    if (key != agenda_key(in_air, own)) {
        return TP_OK;
    }
    uint32_t body = step->world->pieces.records[own->other_piece].body;
    flight *other = flight_of(in_air, body);
    if (other != NULL && other->turns != own->others_turns) {
        look_ahead_again(step, own);
        return TP_OK;
    }
    TP_TRY(flight_for_struck(step, body, &other));
    strike_and_look_again(step, own, other);
    return TP_OK;
}

static tp_status take_impacts(step_context *step) {
    flights *in_air = &step->ccd->flights;
    in_air->agenda.count = 0;
    TP_TRY(array_reserve(&step->world->memory, &in_air->agenda, in_air->all.count));
    for (uint32_t i = 0; i < in_air->all.count; i++) {
        put_on_agenda(in_air, &in_air->all.items[i]);
    }
    while (in_air->agenda.count > 0) {
        TP_TRY(take_next_impact(step));
    }
    return TP_OK;
}

tp_status tpi_fly_in_order(step_context *step) {
    for_each(step, step->ccd->flights.all.count, 4 * FLIGHTS_PER_TASK, box_paths);
    tpi_indexes_note_moved_boxes(step->world);
    tpi_indexes_prepare(step->world, IN_ALL);
    for_each(step, step->ccd->flights.all.count, FLIGHTS_PER_TASK, foresee_impacts);
    return take_impacts(step);
}
