/* What lies in a swept body's way. */
#include "ccd/time_of_impact.h"

enum { MOST_CANDIDATES = 24 };

typedef struct candidate {
    float earliest, tolerated;
    uint32_t own_piece, other_piece;
} candidate;

typedef struct piece_sweep {
    step_context *step;
    swept_body *swept;
    uint32_t piece, worker;
    tp_bounds start; /* holds the piece however it turns */
    vec2 shift;
    float from, until;
    candidate *candidates; /* by rising time */
    uint32_t candidate_count;
} piece_sweep;

/* Spares a long diagonal path most of what its box holds. */
static bool may_reach(const piece_sweep *sweep, tp_bounds box, float until) {
    vec2 times = {sweep->from - sweep->swept->since, until - sweep->swept->since};
    narrow_interval(box.min.x - sweep->start.max.x, box.max.x - sweep->start.min.x, sweep->shift.x, &times);
    narrow_interval(box.min.y - sweep->start.max.y, box.max.y - sweep->start.min.y, sweep->shift.y, &times);
    return times.x <= times.y;
}

static void sweep_pieces(piece_sweep *sweep, uint32_t forests, item_visitor *visit) {
    const tp_world *world = sweep->step->world;
    const swept_body *of = sweep->swept;
    float length = sweep->until - of->since;
    FOR_EACH_PIECE (each, world, of->body) {
        moving_hull turning = {solid_hull(world, each), of->path};
        turning.motion.shift = (vec2){0, 0};
        sweep->piece = each;
        sweep->start = tpi_swept_bounds(&turning, length);
        sweep->shift = of->path.shift;
        vec2 skipped = mul(of->path.shift, sweep->from - of->since);
        tp_bounds first = {add(sweep->start.min, skipped), add(sweep->start.max, skipped)};
        tpi_indexes_visit(world, forests, bounds_swept(first, mul(of->path.shift, sweep->until - sweep->from)), visit,
                          sweep);
    }
}

/* A body that has been held back meets only what cannot move. One that has been held twice is being crushed, and the
 * static world has the last word. */
static bool minds(const tp_world *world, const swept_body *of, uint32_t other) {
    tp_body_type type = type_of(world, other);
    return type == TP_STATIC || of->holds < (type == TP_KINEMATIC ? 2 : 1);
}

/* Two pieces have a pair if the broad phase saw their boxes overlap. */
static bool was_left_to_pair(const piece_sweep *sweep, uint32_t other) {
    const tp_bounds *seen = sweep->step->world->pieces.old_boxes;
    return sweep->from > sweep->swept->since && bounds_overlap(seen[sweep->piece], seen[other]);
}

static bool may_strike(const piece_sweep *sweep, uint32_t other) {
    const step_context *step = sweep->step;
    const tp_world *world = step->world;
    uint32_t own = sweep->swept->body, body = body_of_piece(world, other);
    if (body == own || !may_reach(sweep, world->pieces.boxes[other], sweep->until)) {
        return false;
    }
    const swept_body *struck = type_of(world, own) == TP_KINEMATIC ? swept_of(step, body) : NULL;
    return minds(world, sweep->swept, body) && (struck == NULL || minds(world, struck, own));
}

static bool comes_first(const tp_world *world, const coming_impact *first, candidate found, float time) {
    const uint32_t *serials = world->pieces.serials;
    return time < first->time ||
           (time == first->time && join_key(serials[found.own_piece], serials[found.other_piece]) <
                                       join_key(serials[first->own_piece], serials[first->other_piece]));
}

/* A ball is found to touch an edge a little before it is over it, so no impact counts as sooner than its bound. */
static void keep_if_first(piece_sweep *sweep, candidate found) {
    swept_pair pair;
    tpi_swept_pair_begin(&pair, sweep->step, sweep->swept, found.own_piece, found.other_piece, sweep->until);
    pair.tolerated = found.tolerated;
    if (!tpi_swept_pair_strikes(&pair)) {
        return;
    }
    float time = clampf(pair.begin + pair.state.time, found.earliest, sweep->until);
    if (comes_first(sweep->step->world, &sweep->swept->next, found, time)) {
        sweep->swept->next = (coming_impact){time, found.own_piece, found.other_piece,
                                             pair.others != NULL ? pair.others->turns : 0, pair.state.met};
    }
}

static void try_candidates(piece_sweep *sweep) {
    for (uint32_t i = 0; i < sweep->candidate_count && sweep->candidates[i].earliest <= sweep->swept->next.time; i++) {
        keep_if_first(sweep, sweep->candidates[i]);
    }
    sweep->candidate_count = 0;
}

static bool list_candidate(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    swept_pair pair;
    if (was_left_to_pair(sweep, other) || !may_strike(sweep, other) ||
        !tpi_swept_pair_begin(&pair, sweep->step, sweep->swept, sweep->piece, other, sweep->until)) {
        return true;
    }
    float earliest = tpi_swept_pair_earliest(&pair);
    if (earliest <= minf(sweep->swept->next.time, 1)) {
        uint32_t place = sweep->candidate_count++;
        for (; place > 0 && sweep->candidates[place - 1].earliest > earliest; place--) {
            sweep->candidates[place] = sweep->candidates[place - 1];
        }
        sweep->candidates[place] = (candidate){earliest, pair.tolerated, sweep->piece, other};
    }
    if (sweep->candidate_count == MOST_CANDIDATES) {
        try_candidates(sweep);
    }
    return true;
}

void tpi_find_next_impact(step_context *step, swept_body *of) {
    bool minds_movers = meets_movers(of) && (of->holds == 0 || step->world->kinematic.count > 0);
    uint32_t statics = type_of(step->world, of->body) == TP_DYNAMIC ? IN_STATIC : 0;
    uint32_t movers = minds_movers ? IN_ASLEEP | IN_MOVING : 0;
    bool starts_later = minds_movers && of->paired_until > of->since;
    candidate candidates[MOST_CANDIDATES];
    piece_sweep sweep = {step, of, .from = of->since, .until = of->until, .candidates = candidates};
    of->next.time = NEVER;
    of->sweeps++;
    sweep_pieces(&sweep, starts_later ? statics : statics | movers, list_candidate);
    if (starts_later) {
        sweep.from = of->paired_until;
        sweep_pieces(&sweep, movers, list_candidate);
    }
    try_candidates(&sweep);
}

static bool note_if_crossed(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    tp_world *world = sweep->step->world;
    swept_pair pair;
    if (may_reach(sweep, world->pieces.boxes[other], sweep->until) &&
        (tpi_pair_wants(world, sweep->piece, other) & PAIR_SENSES) &&
        tpi_swept_pair_begin(&pair, sweep->step, sweep->swept, sweep->piece, other, sweep->until) &&
        tpi_swept_pair_enters(&pair)) {
        tpi_keys_add(&world->memory, &sweep->step->ccd->keys, sweep->worker, pair_key(sweep->piece, other));
    }
    return true;
}

void tpi_note_sensors_crossed(step_context *step, uint32_t worker, swept_body *of, float until) {
    if (step->world->sensor_count > 0 && until > of->since) {
        sweep_pieces(&(piece_sweep){step, of, .worker = worker, .from = of->since, .until = minf(until, of->until)},
                     step->ccd->has_moving_sensors ? IN_ALL : IN_STATIC | IN_ASLEEP, note_if_crossed);
    }
}
