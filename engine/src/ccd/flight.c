/* Takes a step's flights from their roster, through their impacts, to their landings. */
#include "ccd/flight.h"

static bool has_moving_sensors(const tp_world *world) {
    for (uint32_t i = 0; world->sensor_count > 0 && i < world->movers.count; i++) {
        if (shape_of_piece(world, world->movers.items[i])->sensor != TP_SENSOR_OFF) {
            return true;
        }
    }
    return false;
}

/* Tells whether the flight may go on. A body that a bullet strikes is not charged for it, unless it is a bullet too. */
static bool charge_impact(step_context *step, uint32_t worker, flight *of, float time) {
    if (has_stopped(of) || ++of->impacts <= MOST_IMPACTS) {
        return true;
    }
    tally(step, worker, TP_COUNTER_IMPACT_STOPS, 1);
    tpi_change_path(of, time, (quad){0});
    return false;
}

static void note_impact(step_context *step, uint32_t worker, impact made) {
    step->ccd->keys.by_worker.items[worker].incomplete |=
        array_append(&step->world->memory, &step->ccd->impacts[worker].list, made) != TP_OK;
    tpi_keys_add(&step->world->memory, &step->ccd->keys, worker, pair_key(made.piece_a, made.piece_b));
    tally(step, worker, TP_COUNTER_IMPACTS, 1);
}

void tpi_strike(step_context *step, uint32_t worker, flight *own, flight *other) {
    float time = own->due;
    tpi_note_sensors_crossed(step, worker, own, time);
    bool goes_on = charge_impact(step, worker, own, time);
    if (other != NULL) {
        tpi_note_sensors_crossed(step, worker, other, time);
        goes_on &= !(flags_of(step->world, other->body) & BODY_BULLET) || charge_impact(step, worker, other, time);
    }
    if (goes_on) {
        note_impact(step, worker, tpi_resolve_impact(step, worker, own, other));
    }
}

/* Flights that can meet only the static world need not wait for each other. */
static void fly_apart(void *context, task part) {
    step_context *step = context;
    for (flight *each = step->ccd->flights.all.items + part.first; each < step->ccd->flights.all.items + part.end;
         each++) {
        for (tpi_foresee_impact(step, each); each->due <= 1; tpi_foresee_impact(step, each)) {
            tpi_strike(step, part.worker, each, NULL);
        }
    }
}

static void land(tp_world *world, const flight *of) {
    body_table *bodies = &world->bodies;
    tp_pose end = tpi_motion_pose(&of->path, 1 - of->since);
    if (!is_finite_pose(end)) { /* its velocity is spoilt too, which the next step finds */
        return;
    }
    bodies->poses[of->body] = end;
    vec2 shift = sub(center_of(world, of->body), to_world(bodies->last_poses[of->body], of->path.pivot));
    bodies->moves[of->body] = (displacement){shift.x, shift.y, of->turned + of->path.turn * (1 - of->since),
                                             bodies->traits[of->body].max_extent};
    expire_bounds(world, of->body);
}

static void finish_flights(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        flight *each = &step->ccd->flights.all.items[i];
        tpi_note_sensors_crossed(step, part.worker, each, 1);
        if (each->turns > 0) {
            land(step->world, each);
        }
        tally(step, part.worker, TP_COUNTER_SWEEPS, each->sweeps);
    }
}

tp_status tpi_sweep_fast_bodies(step_context *step) {
    flights *in_air = &step->ccd->flights;
    for (uint32_t worker = 0; worker < step->world->workers; worker++) {
        step->ccd->impacts[worker].list.count = 0;
    }
    in_air->all.count = 0;
    in_air->searches_movers = false;
    if (!step->moved) {
        return TP_OK;
    }
    TP_TRY(tpi_enlist_flights(step));
    if (in_air->all.count == 0) {
        return TP_OK;
    }
    in_air->searches_movers |= in_air->has_moving_sensors = has_moving_sensors(step->world);
    tp_status status = TP_OK;
    if (in_air->searches_movers) {
        status = tpi_fly_in_order(step);
    } else {
        tpi_indexes_prepare(step->world, IN_STATIC | IN_ASLEEP);
        for_each(step, in_air->all.count, FLIGHTS_PER_TASK, fly_apart);
    }
    for_each(step, in_air->all.count, 4 * FLIGHTS_PER_TASK, finish_flights);
    return status;
}

tp_status tpi_ccd_create(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(tpi_memory_zeroed(&world->memory, &step->ccd, sizeof *step->ccd));
    TP_TRY(tpi_memory_zeroed(&world->memory, &step->ccd->impacts, world->workers * sizeof *step->ccd->impacts));
    return tpi_keys_init(&world->memory, &step->ccd->keys, world->workers);
}

uint32_t tpi_count_sweeps(const step_context *step, uint32_t body) {
    const flight *flown = flight_of(&step->ccd->flights, body);
    return flown != NULL ? flown->sweeps : 0;
}
