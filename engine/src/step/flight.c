/* Takes a step's flights from their roster, through their impacts, to their landings. */
#include "step/workspace.h"

static bool has_moving_sensors(const tp_world *world) {
    for (uint32_t i = 0; world->sensor_count > 0 && i < world->movers.count; i++) {
        if (shape_of_piece(world, world->movers.items[i])->sensor != TP_SENSOR_OFF) {
            return true;
        }
    }
    return false;
}

/* Tells whether the flight may go on. A body that a bullet strikes is not charged for it, unless it is a bullet too. */
static bool charge_impact(workspace *ws, uint32_t worker, flight *of, float time) {
    if (has_stopped(of) || ++of->impacts <= MOST_IMPACTS) {
        return true;
    }
    tally(ws, worker, TP_COUNTER_IMPACT_STOPS, 1);
    change_path(of, time, (quad){0});
    return false;
}

static void note_impact(workspace *ws, uint32_t worker, impact made) {
    worker_notes *notes = &ws->notes[worker];
    notes->starved |= array_append(&ws->world->memory, &notes->impacts, made) != TP_OK;
    note_key(ws, worker, pair_key(made.piece_a, made.piece_b));
    tally(ws, worker, TP_COUNTER_IMPACTS, 1);
}

void strike(workspace *ws, uint32_t worker, flight *own, flight *other) {
    float time = own->due;
    note_sensors_crossed(ws, worker, own, time);
    bool goes_on = charge_impact(ws, worker, own, time);
    if (other != NULL) {
        note_sensors_crossed(ws, worker, other, time);
        goes_on &= !(flags_of(ws->world, other->body) & BODY_BULLET) || charge_impact(ws, worker, other, time);
    }
    if (goes_on) {
        note_impact(ws, worker, resolve_impact(ws, worker, own, other));
    }
}

/* Flights that can meet only the static world need not wait for each other. */
static void fly_apart(void *context, task part) {
    workspace *ws = context;
    for (flight *each = ws->flights.all.items + part.first; each < ws->flights.all.items + part.end; each++) {
        for (foresee_impact(ws, each); each->due <= 1; foresee_impact(ws, each)) {
            strike(ws, part.worker, each, NULL);
        }
    }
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
    for (uint32_t worker = 0; worker < ws->world->workers; worker++) {
        ws->notes[worker].impacts.count = 0;
    }
    in_air->searches_movers = false;
    if (!ws->moved) {
        return TP_OK;
    }
    TP_TRY(enlist_flights(ws));
    if (in_air->all.count == 0) {
        return TP_OK;
    }
    in_air->searches_movers |= in_air->has_moving_sensors = has_moving_sensors(ws->world);
    tp_status status = TP_OK;
    if (in_air->searches_movers) {
        status = fly_in_order(ws);
    } else {
        indexes_prepare(ws->world, IN_STATIC | IN_ASLEEP);
        for_each(ws, in_air->all.count, FLIGHTS_PER_TASK, fly_apart);
    }
    for_each(ws, in_air->all.count, 4 * FLIGHTS_PER_TASK, finish_flights);
    return status;
}
