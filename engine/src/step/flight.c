/* The order of a step's flights and impacts. */
#include "step/workspace.h"

#include "world/sleep.h"

#include <string.h>

enum { FLIGHTS_PER_TASK = 64, MOST_UNSORTED = 64 }; /* the latter of the boxes that impacts have changed */

static bool has_moving_sensors(const tp_world *world) {
    for (uint32_t i = 0; world->sensor_count > 0 && i < world->movers.count; i++) {
        if (shape_of_piece(world, world->movers.items[i])->sensor != TP_SENSOR_OFF) {
            return true;
        }
    }
    return false;
}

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

static void prepare_indexes(workspace *ws) {
    indexes_prepare(ws->world, ws->flights.searches_movers ? IN_ALL : IN_STATIC | IN_ASLEEP);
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

/* Tells whether the flight may go on. A body that a bullet strikes is not charged for it, unless it is a bullet too. */
static bool charge_impact(workspace *ws, flight *of, float time) {
    if (has_stopped(of) || ++of->impacts <= MOST_IMPACTS) {
        return true;
    }
    tally(ws, 0, TP_COUNTER_IMPACT_STOPS, 1);
    change_path(of, time, (quad){0});
    return false;
}

static void strike(workspace *ws, flight *own, flight *other) {
    float time = own->due;
    note_sensors_crossed(ws, 0, own, time);
    bool goes_on = charge_impact(ws, own, time);
    if (other != NULL) {
        note_sensors_crossed(ws, 0, other, time);
        goes_on &= !(flags_of(ws->world, other->body) & BODY_BULLET) || charge_impact(ws, other, time);
    }
    if (goes_on) {
        array_push(&ws->flights.impacts, resolve_impact(ws, own, other));
    }
    for (int i = 0; ws->flights.searches_movers && i < (other != NULL ? 2 : 1); i++) {
        box_path(ws, i == 0 ? own : other);
    }
    if (ws->world->indexes.forests[INDEX_MOVING].newcomers.count > MOST_UNSORTED) {
        prepare_indexes(ws);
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
    TP_TRY(array_reserve_more(&ws->world->memory, &in_air->impacts, 1));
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
    strike(ws, own, other);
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

static void land(tp_world *world, const flight *of) {
    body_table *bodies = &world->bodies;
    tp_pose end = motion_pose(&of->path, 1 - of->since);
    if (!is_finite_pose(end)) { /* its velocity is spoilt too, which the next step finds */
        return;
    }
    bodies->poses[of->body] = end;
    vec2 shift = sub(center_of(world, of->body), to_world(bodies->last_poses[of->body], of->path.pivot));
    bodies->moves[of->body] =
        (quad){shift.x, shift.y, of->turned + of->path.turn * (1 - of->since), bodies->drags[of->body].z};
    bodies->statuses[of->body].slack = -1;
}

static void finish_flights(void *context, task part) {
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        flight *each = &ws->flights.all.items[i];
        note_sensors_crossed(ws, part.worker, each, 1);
        if (each->turns > 0) {
            land(ws->world, each);
        }
        tally(ws, part.worker, TP_COUNTER_SWEEPS, each->sweeps);
    }
}

tp_status fly_fast_bodies(workspace *ws) {
    flights *in_air = &ws->flights;
    in_air->impacts.count = 0;
    in_air->searches_movers = false;
    if (!ws->moved) {
        return TP_OK;
    }
    TP_TRY(enlist_flights(ws));
    if (in_air->all.count == 0) {
        return TP_OK;
    }
    in_air->searches_movers |= in_air->has_moving_sensors = has_moving_sensors(ws->world);
    if (in_air->searches_movers) {
        for_each(ws, in_air->all.count, 4 * FLIGHTS_PER_TASK, box_paths);
        indexes_note_moved_boxes(ws->world);
    }
    prepare_indexes(ws);
    for_each(ws, in_air->all.count, FLIGHTS_PER_TASK, foresee_impacts);
    tp_status status = take_impacts(ws);
    for_each(ws, in_air->all.count, 4 * FLIGHTS_PER_TASK, finish_flights);
    tally(ws, 0, TP_COUNTER_IMPACTS, in_air->impacts.count);
    return status;
}
