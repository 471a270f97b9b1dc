/* What lies in a flight's way. */
#include "step/workspace.h"

#include "world/surfaces.h"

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

/* Two pieces, from the later of their bodies' last impacts. */
typedef struct encounter {
    moving_hull own, other;
    float begin;
    approach state;
} encounter;

static encounter begin_encounter(const piece_sweep *sweep, uint32_t other) {
    const workspace *ws = sweep->ws;
    uint32_t other_body = ws->world->pieces.records[other].body;
    const flight *others = flight_of(&ws->flights, other_body);
    encounter made = {.begin = maxf(sweep->flight->since, others != NULL ? others->since : 0)};
    made.own = (moving_hull){solid_hull(ws->world, sweep->piece), path_from(ws, sweep->flight->body, made.begin)};
    made.other = (moving_hull){solid_hull(ws->world, other), path_from(ws, other_body, made.begin)};
    return made;
}

static void take_first_look(const piece_sweep *sweep, encounter *of) {
    of->state = approach_at(&of->own, &of->other, 0, sweep->ws->world->measures.tolerance);
    sweep->flight->sweeps++;
}

/* The boxes of two moving bodies hold much that their paths do not. This goes by the circles round them. */
static bool pass_wide(const piece_sweep *sweep, uint32_t other, const encounter *of) {
    const tp_world *world = sweep->ws->world;
    uint32_t other_body = world->pieces.records[other].body;
    if (type_of(world, other_body) != TP_DYNAMIC || (flags_of(world, other_body) & BODY_RESHAPED)) {
        return false;
    }
    const motion *a = &of->own.motion;
    const motion *b = &of->other.motion;
    vec2 apart = sub(to_world(b->start, b->pivot), to_world(a->start, a->pivot));
    vec2 drift = sub(b->shift, a->shift);
    float nearest = clampf(-dot(apart, drift) * inverse_or_zero(dot(drift, drift)), 0, 1 - of->begin);
    float radii = world->bodies.drags[sweep->flight->body].z + of->own.hull.radius + world->bodies.drags[other_body].z +
                  of->other.hull.radius;
    return length(add_scaled(apart, drift, nearest)) > radii + world->measures.margin;
}

static bool advance(const tp_world *world, encounter *of, float target, float until) {
    return advance_to_gap(&of->own, &of->other, &of->state, target, until - of->begin, world->measures.tolerance);
}

static vec2 speed_at(const moving_hull *of, float time, vec2 point) {
    vec2 pivot = add_scaled(to_world(of->motion.start, of->motion.pivot), of->motion.shift, time);
    return add_scaled(of->motion.shift, left_of(sub(point, pivot)), of->motion.turn);
}

/* The least gap that would be left at the end of the step, were the points to go straight on. */
static float final_gap(const encounter *of, const manifold *met) {
    float time = of->state.time;
    float least = FAR;
    for (uint32_t i = 0; i < manifold_count(met); i++) {
        vec2 opening = sub(speed_at(&of->other, time, met->points[i]), speed_at(&of->own, time, met->points[i]));
        least = minf(least, met->gaps[i] + dot(met->normal, opening) * (1 - of->begin - time));
    }
    return least;
}

typedef enum finding { NO_IMPACT, FROM_BEHIND, AT_A_SEAM, GRAZE, IMPACT_FOUND } finding;

/* An impact counts if the rest of the step would take the pieces past `least_gap`. */
static finding look_for_impact(const piece_sweep *sweep, uint32_t other, encounter *of, float target, float least_gap) {
    const tp_world *world = sweep->ws->world;
    if (!advance(world, of, target, 1)) {
        return NO_IMPACT;
    }
    float time = of->state.time;
    meeting at = {sweep->piece,  other, motion_pose(&of->own.motion, time), motion_pose(&of->other.motion, time),
                  of->state.met, true};
    verdict found = review_seam(world, &at);
    if (found == CONTACT_VOID) {
        return AT_A_SEAM;
    }
    if (passes_one_way(world, &at)) {
        return FROM_BEHIND;
    }
    if (final_gap(of, &at.met) >= minf(least_gap, at.met.separation - world->measures.tolerance)) {
        return found == CONTACT_AMENDED ? AT_A_SEAM : GRAZE;
    }
    of->state.met = at.met;
    return IMPACT_FOUND;
}

/* A flyer hits where it touches. Any other body had speculative contacts, so it hits only where those have failed.
 * Pieces that already touch, or that graze, hit only once they are so deep that they might pass through; or
 * sooner in what may be a hollow corner, where they would wedge. */
static finding meet_outline(const piece_sweep *sweep, uint32_t other, encounter *of) {
    const tp_world *world = sweep->ws->world;
    float slop = world->settings.slop;
    float first_gap = of->state.met.separation;
    float thickness = maxf(world->bodies.drags[sweep->flight->body].w, world->measures.margin / 4);
    bool exact = (flags_of(world, sweep->flight->body) & BODY_FLYING) || sweep->flight->turns > 0;
    float touch = exact ? 0 : -minf(world->measures.margin, thickness / 4);
    float deep = maxf(minf(first_gap, 0) - thickness / 2, -0.75f * thickness);
    bool apart = first_gap > (exact && of->begin > 0 ? 2 * world->measures.tolerance : exact ? slop : 0);
    finding found = apart ? look_for_impact(sweep, other, of, touch, touch - slop / 4) : GRAZE;
    float shallow = maxf(minf(first_gap, touch) - slop, deep);
    bool in_a_corner = found == AT_A_SEAM || (found == GRAZE && sweep->flight->turns > 0);
    if (in_a_corner && look_for_impact(sweep, other, of, shallow, shallow) == IMPACT_FOUND) {
        return IMPACT_FOUND;
    }
    bool may_sink = found == AT_A_SEAM || found == GRAZE;
    return may_sink && look_for_impact(sweep, other, of, deep, deep) == IMPACT_FOUND ? IMPACT_FOUND : found;
}

/* The last defence of a piece that is pressed deep into a wall, where its outline may meet only hidden corners, or be
 * pushed out of the wrong side: its middle crosses no surface. */
static bool meets_middle(const piece_sweep *sweep, uint32_t other, encounter *of, float until) {
    const tp_world *world = sweep->ws->world;
    enum { LOOKS = 3 };
    float tolerance = world->measures.tolerance;
    corner middle = {.point = hull_middle(of->own.hull)};
    encounter core = {{{&middle, 1, 0}, of->own.motion}, of->other, of->begin};
    core.state = approach_at(&core.own, &core.other, 0, tolerance);
    float target = minf(world->settings.slop, core.state.met.separation / 2);
    for (int look = 0; look < LOOKS && target > 0 && advance(world, &core, target, until); look++) {
        if (final_gap(&core, &core.state.met) < tolerance &&
            blocks_from(world, other, core.other.motion.start.rotation, negate(core.state.met.normal))) {
            of->state = core.state;
            return true;
        }
        target /= 4; /* it only brushed a corner, and may yet cross a face */
    }
    return false;
}

/* What stands on a platform as the step begins may be dropping through it, which only its pair knows. */
static bool meets(const piece_sweep *sweep, uint32_t other, encounter *of) {
    const tp_world *world = sweep->ws->world;
    float gap = of->state.met.separation;
    if (is_platform(world, sweep->piece) || is_platform(world, other)) {
        float slop = world->settings.slop;
        return gap > (of->begin > 0 ? -slop : slop) && meet_outline(sweep, other, of) == IMPACT_FOUND;
    }
    meeting first = {sweep->piece, other, of->own.motion.start, of->other.motion.start, of->state.met};
    finding found = gap < 0 && passes_one_way(world, &first) ? FROM_BEHIND : meet_outline(sweep, other, of);
    if (found != IMPACT_FOUND) {
        bool came_close = found != NO_IMPACT || of->state.met.separation < world->settings.slop;
        return came_close && meets_middle(sweep, other, of, 1);
    }
    if (of->state.met.separation < -2 * world->measures.tolerance) {
        meets_middle(sweep, other, of, of->begin + of->state.time);
    }
    return true;
}

/* A body that has stopped is in the way only of bullets that have not. */
static bool may_strike(const piece_sweep *sweep, uint32_t other) {
    const workspace *ws = sweep->ws;
    uint32_t body = ws->world->pieces.records[other].body;
    bool flying_bullet = type_of(ws->world, body) == TP_DYNAMIC && (flags_of(ws->world, body) & BODY_BULLET) &&
                         !has_stopped(flight_of(&ws->flights, body));
    return (!has_stopped(sweep->flight) || flying_bullet) && may_reach(sweep, ws->world->pieces.boxes[other]) &&
           pair_wants(ws->world, sweep->piece, other) == PAIR_SOLID;
}

static bool keep_if_first(void *context, uint32_t other) {
    piece_sweep *sweep = context;
    flight *own = sweep->flight;
    if (!may_strike(sweep, other)) {
        return true;
    }
    encounter found = begin_encounter(sweep, other);
    if (pass_wide(sweep, other, &found)) {
        return true;
    }
    take_first_look(sweep, &found);
    float time = meets(sweep, other, &found) ? minf(found.begin + found.state.time, 1) : NEVER;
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
        encounter found = begin_encounter(sweep, other);
        take_first_look(sweep, &found);
        bool was_inside = found.begin == 0 && found.state.met.separation < 0;
        if (!was_inside && advance(world, &found, -2 * world->measures.tolerance, sweep->until)) {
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
