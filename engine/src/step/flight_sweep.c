/* What lies in a flight's way. */
#include "step/encounter.h"

#define NEVER 2.0f

flight flight_as_solved(const tp_world *world, uint32_t body) {
    quad move = world->bodies.moves[body];
    return (flight){.body = body,
                    .path = {world->bodies.last_poses[body], local_center_of(world, body), {move.x, move.y}, move.z},
                    .due = NEVER};
}

motion path_from(const workspace *ws, uint32_t body, float time) {
    const flight *flown = flight_of(&ws->flights, body);
    if (flown != NULL) {
        return motion_from(&flown->path, time - flown->since);
    }
    motion solved = flight_as_solved(ws->world, body).path;
    return motion_from(&solved, time);
}

typedef struct piece_sweep {
    workspace *ws;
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
    const tp_world *world = sweep->ws->world;
    const flight *of = sweep->flight;
    float turning = minf(fabsf(of->path.turn), 2) * world->bodies.drags[of->body].z;
    FOR_EACH_PIECE (each, world, of->body) {
        sweep->piece = each;
        sweep->start = bounds_grown(hull_bounds(solid_hull(world, each), of->path.start), turning);
        indexes_visit(world, forests, bounds_swept(sweep->start, mul(of->path.shift, 1 - of->since)), visit, sweep);
    }
}

static bool is_flying_bullet(const workspace *ws, uint32_t body) {
    return type_of(ws->world, body) == TP_DYNAMIC && (flags_of(ws->world, body) & BODY_BULLET) &&
           !has_stopped(flight_of(&ws->flights, body));
}

/* A body that has stopped is in the way only of bullets that have not. */
static bool may_strike(const piece_sweep *sweep, uint32_t other) {
    const tp_world *world = sweep->ws->world;
    return other != sweep->piece && may_reach(sweep, world->pieces.boxes[other]) &&
           (!has_stopped(sweep->flight) || is_flying_bullet(sweep->ws, world->pieces.records[other].body)) &&
           pair_wants(world, sweep->piece, other) == PAIR_SOLID;
}

static bool keep_if_first(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    flight *own = sweep->flight;
    if (!may_strike(sweep, other)) {
        return true;
    }
    encounter found = encounter_begin(sweep->ws, own, sweep->piece, other);
    float time = encounter_strikes(&found) ? minf(found.begin + found.state.time, 1) : NEVER;
    if (time < own->due ||
        (time == own->due && time <= 1 && sweep->piece == own->own_piece && other < own->other_piece)) {
        const flight *others = flight_of(&sweep->ws->flights, sweep->ws->world->pieces.records[other].body);
        own->due = time;
        own->own_piece = sweep->piece;
        own->other_piece = other;
        own->others_turns = others != NULL ? others->turns : 0;
        own->met = found.state.met;
    }
    return true;
}

void foresee_impact(workspace *ws, flight *of) {
    piece_sweep sweep = {ws, of, .until = 1};
    of->due = NEVER;
    if (type_of(ws->world, of->body) == TP_DYNAMIC) {
        sweep_pieces(&sweep, flags_of(ws->world, of->body) & BODY_BULLET ? IN_ALL : IN_STATIC, keep_if_first);
    }
}

static bool note_if_crossed(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    const tp_world *world = sweep->ws->world;
    if (may_reach(sweep, world->pieces.boxes[other]) && (pair_wants(world, sweep->piece, other) & PAIR_SENSES)) {
        encounter found = encounter_begin(sweep->ws, sweep->flight, sweep->piece, other);
        if (encounter_enters(&found, sweep->until)) {
            note_key(sweep->ws, sweep->worker, pair_key(sweep->piece, other));
        }
    }
    return true;
}

void note_sensors_crossed(workspace *ws, uint32_t worker, flight *of, float until) {
    if (ws->world->sensor_count > 0) {
        piece_sweep sweep = {ws, of, .worker = worker, .until = until};
        sweep_pieces(&sweep, ws->flights.has_moving_sensors ? IN_ALL : IN_STATIC | IN_ASLEEP, note_if_crossed);
    }
}
