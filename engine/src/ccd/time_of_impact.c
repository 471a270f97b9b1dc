#include "ccd/time_of_impact.h"

static void place_hulls(swept_pair *of) {
    const tp_world *world = of->step->world;
    of->own = (moving_hull){solid_hull(world, of->own_piece), tpi_path_from(of->step, of->swept->body, of->begin)};
    of->other = (moving_hull){solid_hull(world, of->other_piece),
                              tpi_path_from(of->step, body_of_piece(world, of->other_piece), of->begin)};
}

static bool advance(swept_pair *of, float target) {
    return tpi_advance_to_gap(&of->own, &of->other, &of->state, target, of->length,
                              of->step->world->measures.tolerance);
}

static piece_manifold manifold_now(const swept_pair *of) {
    return (piece_manifold){of->own_piece, of->other_piece, tpi_motion_pose(&of->own.motion, of->state.time),
                            tpi_motion_pose(&of->other.motion, of->state.time), of->state.met};
}

/* What is inside a platform later in the step is held only if the step found it held, or on the solid side. */
remembered_side tpi_side_at(const step_context *step, const piece_manifold *at, float time) {
    const tp_world *world = step->world;
    bool is_one_way = tpi_is_one_way(world, at->piece_a) || tpi_is_one_way(world, at->piece_b);
    if (at->met.separation > 0) {
        return (remembered_side){0, at->met.normal};
    }
    remembered_side side = tpi_side_at_start(step, at->piece_a, at->piece_b, at->met.normal);
    side.flags &= ~(uint32_t)(at->met.separation >= -world->settings.slop ? PAIR_NEAR : 0);
    if (time == 0 || !is_one_way) {
        return side;
    }
    piece_manifold start = {at->piece_a, at->piece_b, world->bodies.last_poses[body_of_piece(world, at->piece_a)],
                            world->bodies.last_poses[body_of_piece(world, at->piece_b)]};
    start.met = tpi_collide(hull_a(world, &start), hull_b(world, &start), world->measures.tolerance);
    remembered_side first = side;
    if (tpi_lets_through(world, &start, start.met.separation, &first) && at->met.separation < -world->settings.slop) {
        side.flags = PAIR_STALE;
    }
    return side;
}

static vec2 speed_at(const moving_hull *of, float time, vec2 point) {
    vec2 pivot = add_scaled(to_world(of->motion.start, of->motion.pivot), of->motion.shift, time);
    return add_scaled(of->motion.shift, left_of(sub(point, pivot)), of->motion.turn);
}

/* Whether a point that touches would pass `least_gap` by the end of the step if it went straight on, and at more than
 * this share of its speed. */
static bool closes_past(const swept_pair *of, const manifold *met, float least_gap, float steepness) {
    float time = of->state.time;
    for (uint32_t i = 0; i < manifold_count(met); i++) {
        vec2 opening = sub(speed_at(&of->other, time, met->points[i]), speed_at(&of->own, time, met->points[i]));
        float closing = -dot(met->normal, opening);
        bool touches = met->gaps[i] <= met->gaps[deeper_point(met)] + of->step->world->settings.slop;
        if (touches && met->gaps[i] - closing * (1 - of->begin - time) < least_gap &&
            closing > steepness * length(opening)) {
            return true;
        }
    }
    return false;
}

typedef enum finding { NOT_REACHED, PASSED, HIDDEN, AT_A_SEAM, GRAZE, IMPACT_FOUND } finding;

static finding look(swept_pair *of, float least_gap, float steepness) {
    const tp_world *world = of->step->world;
    piece_manifold at = manifold_now(of);
    at.swept = at.strikes = true;
    surface_verdict verdict = tpi_find_surface(world, &at, &of->side);
    if (!is_solid_verdict(verdict)) {
        return verdict == SURFACE_HIDDEN ? HIDDEN : PASSED;
    }
    if (!closes_past(of, &at.met, minf(least_gap, at.met.separation - world->measures.tolerance), steepness)) {
        return verdict == SURFACE_REPLACED ? AT_A_SEAM : GRAZE;
    }
    of->state.met = at.met;
    return IMPACT_FOUND;
}

/* A sliding body first touches a piece at its hidden corner. This goes on to where it has come over the face. */
static bool slide_onto_face(swept_pair *of) {
    float tolerance = of->step->world->measures.tolerance;
    const manifold *met = &of->state.met;
    if (of->other.hull.count == 1) {
        return false;
    }
    vec2 face = face_normal_towards((posed_hull){of->other.hull, tpi_motion_pose(&of->other.motion, of->state.time)},
                                    negate(met->normal));
    vec2 point = met->points[deeper_point(met)];
    vec2 closing = sub(speed_at(&of->own, of->state.time, point), speed_at(&of->other, of->state.time, point));
    float way = of->own.hull.radius * fabsf(cross(face, met->normal)) + 3 * tolerance;
    float speed = fabsf(cross(face, closing));
    bool slides = speed > fabsf(dot(face, closing)); /* or it would be through the piece by then */
    if (!(slides && dot(closing, met->normal) > 0 && way < speed * (of->length - of->state.time))) {
        return false;
    }
    of->state = tpi_approach_at(&of->own, &of->other, of->state.time + way / speed, tolerance);
    return of->state.met.separation <= tolerance;
}

static finding look_at_depth(swept_pair *of, float target, float least_gap, float steepness) {
    if (!advance(of, target)) {
        return NOT_REACHED;
    }
    finding found = look(of, least_gap, steepness);
    if (found != HIDDEN || !slide_onto_face(of)) {
        return found;
    }
    bool is_under = of->state.met.separation < target - of->step->world->measures.margin && meets_platform(of);
    return is_under ? PASSED : look(of, least_gap, steepness);
}

/* Pieces that only graze where they touch are looked at again when they are a little deeper, where a hollow corner
 * would wedge them, and again before they could pass through. */
static finding meet_outline(swept_pair *of, float tolerated) {
    float slop = of->step->world->settings.slop;
    float first = minf(of->state.met.separation, 0);
    float min_extent =
        minf(min_extent_of(of->step->world, of->own_piece), min_extent_of(of->step->world, of->other_piece));
    float little = minf(slop, min_extent / 8);
    float deep = minf(maxf(first - min_extent / 2, -0.75f * min_extent), minf(-tolerated, first - little));
    deep = tolerated > min_extent ? first - tolerated : deep;
    bool has_row =
        (of->swept->replay != 0 || (of->others != NULL && of->others->replay != 0)) && of->state.met.separation <= slop;
    bool looks_at_touch = tolerated == 0 ? !has_row : of->state.met.separation > 0;
    finding found =
        looks_at_touch ? look_at_depth(of, first - tolerated, first - tolerated - slop / 4, LEAST_STEEPNESS) : GRAZE;
    if (found == HIDDEN || found == AT_A_SEAM || (found == GRAZE && tolerated == 0)) {
        float shallow = maxf(minf(first, -tolerated) - little, deep);
        found = look_at_depth(of, shallow, shallow, 0);
    }
    return found == HIDDEN || found == AT_A_SEAM || found == GRAZE ? look_at_depth(of, deep, deep, 0) : found;
}

static bool middle_crosses(swept_pair *core) {
    enum { LOOKS = 3 };
    const tp_world *world = core->step->world;
    float tolerance = world->measures.tolerance;
    core->state = tpi_approach_at(&core->own, &core->other, 0, tolerance);
    float target = minf(world->settings.slop, core->state.met.separation / 2);
    for (int i = 0; i < LOOKS && target > 0 && advance(core, target); i++) {
        piece_manifold at = manifold_now(core);
        if (closes_past(core, &at.met, tolerance, 0) &&
            tpi_blocks_from(world, at.piece_b, at.pose_b.rotation, negate(at.met.normal))) {
            level_manifold seen = seen_from(world, &at, false);
            return !tpi_is_inside_level(world, &seen, to_world(at.pose_a, core->own.hull.corners[0].point));
        }
        target /= 4; /* it only brushed a corner, and may yet cross a face */
    }
    return false;
}

/* The last defence of a piece that is pressed deep into a wall, where its outline may meet only hidden corners, or be
 * pushed out of the wrong side: its middle crosses no surface, unless it is buried and on its way out. */
static bool meets_middle(swept_pair *of, float length) {
    bool is_level = is_level_piece(of->step->world, of->own_piece);
    swept_pair core = *of;
    if (is_level) {
        core.own = of->other, core.other = of->own;
        core.own_piece = of->other_piece, core.other_piece = of->own_piece;
    }
    corner middle = {.point = tpi_hull_middle(core.own.hull)};
    core.own.hull = (hull){&middle, 1, 0};
    core.length = length;
    if (!middle_crosses(&core)) {
        return false;
    }
    of->state = (approach){core.state.time, is_level ? tpi_manifold_flipped(core.state.met) : core.state.met};
    return true;
}

static bool is_passing(swept_pair *of) {
    const tp_world *world = of->step->world;
    piece_manifold at = manifold_now(of);
    of->side = tpi_side_at(of->step, &at, of->begin);
    return at.met.separation < 0 && (tpi_is_one_way(world, at.piece_a) || tpi_is_one_way(world, at.piece_b)) &&
           tpi_find_surface(world, &at, &of->side) == SURFACE_PASSED && (of->side.flags & PAIR_PASSING);
}

bool tpi_swept_pair_strikes(swept_pair *of) {
    const tp_world *world = of->step->world;
    if (tpi_is_dropping_past(world, of->own_piece, of->other_piece)) {
        return false;
    }
    place_hulls(of);
    of->state = tpi_approach_at(&of->own, &of->other, 0, world->measures.tolerance);
    if (is_passing(of)) {
        return false;
    }
    bool is_level = is_level_piece(world, of->other_piece) || is_level_piece(world, of->own_piece);
    bool is_held = of->state.met.separation < 0;
    /* Such a piece can cross a thin wall without getting any deeper in it. */
    bool is_sunk = of->state.met.separation <
                   -minf(min_extent_of(world, of->own_piece), min_extent_of(world, of->other_piece)) / 2;
    finding found = meet_outline(of, of->tolerated);
    if (found != IMPACT_FOUND) {
        bool came_close = is_sunk || found != NOT_REACHED || of->state.met.separation < world->settings.slop;
        bool may_cross = meets_platform(of) ? (is_held && found != PASSED) || found == GRAZE : came_close;
        if (!is_level || !may_cross || !meets_middle(of, of->length)) {
            return false;
        }
    } else if (is_level && of->state.met.separation < -2 * world->measures.tolerance) {
        meets_middle(of, of->state.time);
    }
    return tpi_impulse_left(of->step, of->own_piece, of->other_piece) > 0;
}

bool tpi_swept_pair_enters(swept_pair *of) {
    float tolerance = of->step->world->measures.tolerance;
    place_hulls(of);
    of->state = tpi_approach_at(&of->own, &of->other, 0, tolerance);
    return !(of->begin == 0 && of->state.met.separation < 0) && advance(of, -2 * tolerance);
}
