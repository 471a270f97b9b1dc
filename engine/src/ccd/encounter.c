#include "ccd/encounter.h"

#include "collide/collide.h"

encounter tpi_encounter_begin(const step_context *step, flight *own, uint32_t own_piece, uint32_t other_piece) {
    const tp_world *world = step->world;
    uint32_t other_body = world->pieces.records[other_piece].body;
    const flight *others = flight_of(&step->ccd->flights, other_body);
    float begin = maxf(own->since, others != NULL ? others->since : 0);
    return (encounter){world,
                       own,
                       own_piece,
                       other_piece,
                       begin,
                       .own = {solid_hull(world, own_piece), tpi_path_from(step, own->body, begin)},
                       .other = {solid_hull(world, other_piece), tpi_path_from(step, other_body, begin)}};
}

static void take_first_look(encounter *of) {
    of->state = tpi_approach_at(&of->own, &of->other, 0, of->world->measures.tolerance);
    of->flight->sweeps++;
}

/* The boxes of two moving bodies hold much that their paths do not. This goes by the circles round them. */
static bool pass_wide(const encounter *of) {
    const tp_world *world = of->world;
    uint32_t other_body = world->pieces.records[of->other_piece].body;
    if (type_of(world, other_body) != TP_DYNAMIC || (flags_of(world, other_body) & BODY_RESHAPED)) {
        return false;
    }
    const rigid_motion *a = &of->own.motion;
    const rigid_motion *b = &of->other.motion;
    vec2 apart = sub(to_world(b->start, b->pivot), to_world(a->start, a->pivot));
    vec2 drift = sub(b->shift, a->shift);
    float nearest = clampf(-dot(apart, drift) * inverse_or_zero(dot(drift, drift)), 0, 1 - of->begin);
    float radii = world->bodies.traits[of->flight->body].max_extent + of->own.hull.radius +
                  world->bodies.traits[other_body].max_extent + of->other.hull.radius;
    return length(add_scaled(apart, drift, nearest)) > radii + world->measures.margin;
}

static bool advance(encounter *of, float target, float until) {
    return tpi_advance_to_gap(&of->own, &of->other, &of->state, target, until - of->begin,
                              of->world->measures.tolerance);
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
static finding look_for_impact(encounter *of, float target, float least_gap) {
    const tp_world *world = of->world;
    if (!advance(of, target, 1)) {
        return NO_IMPACT;
    }
    float time = of->state.time;
    piece_manifold at = {of->own_piece,
                         of->other_piece,
                         tpi_motion_pose(&of->own.motion, time),
                         tpi_motion_pose(&of->other.motion, time),
                         of->state.met,
                         .swept = true,
                         .strikes = true};
    modification found = tpi_modify_at_seam(world, &at);
    if (found == CONTACT_DISABLED) {
        return AT_A_SEAM;
    }
    if ((found == CONTACT_MODIFIED && tpi_is_inside_platform(world, &at, target)) || tpi_passes_one_way(world, &at)) {
        return FROM_BEHIND;
    }
    if (final_gap(of, &at.met) >= minf(least_gap, at.met.separation - world->measures.tolerance)) {
        return found == CONTACT_MODIFIED ? AT_A_SEAM : GRAZE;
    }
    of->state.met = at.met;
    return IMPACT_FOUND;
}

/* A flyer hits where it touches. Any other body had speculative contacts, so it hits only where those have failed.
 * Pieces that already touch, or that graze, hit only once they are so deep that they might pass through; or
 * sooner in what may be a hollow corner, where they would wedge. */
static finding meet_outline(encounter *of) {
    const tp_world *world = of->world;
    float slop = world->settings.slop;
    float first_gap = of->state.met.separation;
    float min_extent = maxf(world->bodies.traits[of->flight->body].min_extent, world->measures.margin / 4);
    bool exact = (flags_of(world, of->flight->body) & BODY_FAST) || of->flight->turns > 0;
    float touch = exact ? 0 : -minf(world->measures.margin, min_extent / 4);
    float deep = maxf(minf(first_gap, 0) - min_extent / 2, -0.75f * min_extent);
    bool apart = first_gap > (exact && of->begin > 0 ? 2 * world->measures.tolerance : exact ? slop : 0);
    finding found = apart ? look_for_impact(of, touch, touch - slop / 4) : GRAZE;
    float shallow = maxf(minf(first_gap, touch) - slop, deep);
    bool in_a_corner = found == AT_A_SEAM || (found == GRAZE && of->flight->turns > 0);
    if (in_a_corner && look_for_impact(of, shallow, shallow) == IMPACT_FOUND) {
        return IMPACT_FOUND;
    }
    bool may_sink = found == AT_A_SEAM || found == GRAZE;
    return may_sink && look_for_impact(of, deep, deep) == IMPACT_FOUND ? IMPACT_FOUND : found;
}

/* The last defence of a piece that is pressed deep into a wall, where its outline may meet only hidden corners, or be
 * pushed out of the wrong side: its middle crosses no surface. */
static bool meets_middle(encounter *of, float until) {
    const tp_world *world = of->world;
    enum { LOOKS = 3 };
    float tolerance = world->measures.tolerance;
    corner middle = {.point = tpi_hull_middle(of->own.hull)};
    encounter core = *of;
    core.own.hull = (hull){&middle, 1, 0};
    core.state = tpi_approach_at(&core.own, &core.other, 0, tolerance);
    float target = minf(world->settings.slop, core.state.met.separation / 2);
    for (int look = 0; look < LOOKS && target > 0 && advance(&core, target, until); look++) {
        if (final_gap(&core, &core.state.met) < tolerance &&
            tpi_blocks_from(world, of->other_piece, core.other.motion.start.rotation, negate(core.state.met.normal))) {
            of->state = core.state;
            return true;
        }
        target /= 4; /* it only brushed a corner, and may yet cross a face */
    }
    return false;
}

/* Of a piece that is inside a platform after an impact: whether the step found it clear, and on the solid side. */
static bool has_landed(const encounter *of) {
    const tp_world *world = of->world;
    piece_manifold start = {of->own_piece, of->other_piece, world->bodies.last_poses[of->flight->body],
                            world->bodies.last_poses[world->pieces.records[of->other_piece].body]};
    start.met = tpi_collide((posed_hull){of->own.hull, start.pose_a}, (posed_hull){of->other.hull, start.pose_b},
                            world->measures.tolerance);
    return start.met.separation > world->settings.slop && !tpi_passes_one_way(world, &start);
}

/* What is already inside a platform may be on its way through, which only its pair knows. */
static bool meets(encounter *of) {
    const tp_world *world = of->world;
    float gap = of->state.met.separation;
    float slop = world->settings.slop;
    piece_manifold first = {of->own_piece, of->other_piece, of->own.motion.start, of->other.motion.start,
                            of->state.met};
    if (tpi_has_platform(world, &first) && !(of->begin > 0 && gap < slop && has_landed(of))) {
        return (gap > slop || (gap > -slop && !tpi_passes_one_way(world, &first))) && meet_outline(of) == IMPACT_FOUND;
    }
    finding found = gap < 0 && tpi_passes_one_way(world, &first) ? FROM_BEHIND : meet_outline(of);
    if (found != IMPACT_FOUND) {
        bool came_close = found != NO_IMPACT || of->state.met.separation < slop;
        return came_close && meets_middle(of, 1);
    }
    if (of->state.met.separation < -2 * world->measures.tolerance) {
        meets_middle(of, of->begin + of->state.time);
    }
    return true;
}

bool tpi_encounter_strikes(encounter *of) {
    if (pass_wide(of) || tpi_is_dropping_past(of->world, of->own_piece, of->other_piece)) {
        return false;
    }
    take_first_look(of);
    return meets(of);
}

bool tpi_encounter_enters(encounter *of, float until) {
    take_first_look(of);
    bool was_inside = of->begin == 0 && of->state.met.separation < 0;
    return !was_inside && advance(of, -2 * of->world->measures.tolerance, until);
}
