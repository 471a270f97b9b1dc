/* What lies in a flight's way. */
#include "ccd/encounter.h"

#define NEVER 2.0f

flight tpi_flight_as_solved(const tp_world *world, uint32_t body) {
    displacement move = world->bodies.moves[body];
    return (flight){
        .body = body,
        .path = {world->bodies.last_poses[body], local_center_of(world, body), {move.x, move.y}, move.angle},
        .due = NEVER};
}

rigid_motion tpi_path_from(const step_context *step, uint32_t body, float time) {
    const flight *flown = flight_of(&step->ccd->flights, body);
    if (flown != NULL) {
        return tpi_motion_from(&flown->path, time - flown->since);
    }
    rigid_motion solved = tpi_flight_as_solved(step->world, body).path;
    return tpi_motion_from(&solved, time);
}

typedef struct piece_sweep {
    step_context *step;
    flight *flight;
    uint32_t piece, worker;
    tp_bounds start; /* holds the piece however it turns */
    float until;
} piece_sweep;

static void narrow_interval(float low, float high, float speed, vec2 *times) {
    if (speed == 0) {
        times->y = low <= 0 && high >= 0 ? times->y : -1;
        return;
    }
    times->x = maxf(times->x, (speed > 0 ? low : high) / speed);
    times->y = minf(times->y, (speed > 0 ? high : low) / speed);
}

/* Spares a long diagonal flight most of what its box holds. */
static bool may_reach(const piece_sweep *sweep, tp_bounds box) {
    vec2 shift = sweep->flight->path.shift;
    vec2 times = {0, sweep->until - sweep->flight->since};
    narrow_interval(box.min.x - sweep->start.max.x, box.max.x - sweep->start.min.x, shift.x, &times);
    narrow_interval(box.min.y - sweep->start.max.y, box.max.y - sweep->start.min.y, shift.y, &times);
    return times.x <= times.y;
}

static void sweep_pieces(piece_sweep *sweep, uint32_t forests, item_visitor *visit) {
    const tp_world *world = sweep->step->world;
    const flight *of = sweep->flight;
    float turning = minf(fabsf(of->path.turn), 2) * world->bodies.traits[of->body].max_extent;
    FOR_EACH_PIECE (each, world, of->body) {
        sweep->piece = each;
        sweep->start = bounds_grown(hull_bounds(solid_hull(world, each), of->path.start), turning);
        tpi_indexes_visit(world, forests, bounds_swept(sweep->start, mul(of->path.shift, 1 - of->since)), visit, sweep);
    }
}

static bool is_flying_bullet(const step_context *step, uint32_t body) {
    return type_of(step->world, body) == TP_DYNAMIC && (flags_of(step->world, body) & BODY_BULLET) &&
           !has_stopped(flight_of(&step->ccd->flights, body));
}

/* A body that has stopped is in the way only of bullets that have not. */
static bool may_strike(const piece_sweep *sweep, uint32_t other) {
    const tp_world *world = sweep->step->world;
    return other != sweep->piece && may_reach(sweep, world->pieces.boxes[other]) &&
           (!has_stopped(sweep->flight) || is_flying_bullet(sweep->step, world->pieces.records[other].body)) &&
           tpi_pair_wants(world, sweep->piece, other) == PAIR_SOLID;
}

static bool keep_if_first(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    flight *own = sweep->flight;
    if (!may_strike(sweep, other)) {
        return true;
    }
    encounter found = tpi_encounter_begin(sweep->step, own, sweep->piece, other);
    float time = tpi_encounter_strikes(&found) ? minf(found.begin + found.state.time, 1) : NEVER;
    if (time < own->due ||
        (time == own->due && time <= 1 && sweep->piece == own->own_piece && other < own->other_piece)) {
        const flight *others = flight_of(&sweep->step->ccd->flights, sweep->step->world->pieces.records[other].body);
        own->due = time;
        own->own_piece = sweep->piece;
        own->other_piece = other;
        own->others_turns = others != NULL ? others->turns : 0;
        own->met = found.state.met;
    }
    return true;
}

void tpi_foresee_impact(step_context *step, flight *of) {
    piece_sweep sweep = {step, of, .until = 1};
    of->due = NEVER;
    if (type_of(step->world, of->body) == TP_DYNAMIC) {
        sweep_pieces(&sweep, flags_of(step->world, of->body) & BODY_BULLET ? IN_ALL : IN_STATIC, keep_if_first);
    }
}

static bool note_if_crossed(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    const tp_world *world = sweep->step->world;
    if (may_reach(sweep, world->pieces.boxes[other]) && (tpi_pair_wants(world, sweep->piece, other) & PAIR_SENSES)) {
        encounter found = tpi_encounter_begin(sweep->step, sweep->flight, sweep->piece, other);
        if (tpi_encounter_enters(&found, sweep->until)) {
            tpi_keys_add(&sweep->step->world->memory, &sweep->step->ccd->keys, sweep->worker,
                         pair_key(sweep->piece, other));
        }
    }
    return true;
}

void tpi_note_sensors_crossed(step_context *step, uint32_t worker, flight *of, float until) {
    if (step->world->sensor_count > 0) {
        piece_sweep sweep = {step, of, .worker = worker, .until = until};
        sweep_pieces(&sweep, step->ccd->flights.has_moving_sensors ? IN_ALL : IN_STATIC | IN_ASLEEP, note_if_crossed);
    }
}
