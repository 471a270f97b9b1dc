/* The rules, in the order in which they are tried:
 *   1. Faces of one piece that are nearly in line count as one.
 *   2. A pair that was touching, and is now deep, stays on the side that it was on.
 *   3. What is buried comes out by the nearest real surface.
 *   4. A face or a corner that a flush neighbour hides gives way to the surface that they share.
 *   5. A one-way surface stops only what came from its solid side. */
#include "collide/level.h"

/* Without the corners that stand under half a slop proud of a line between their neighbours. */
static posed_hull flattened(const tp_world *world, posed_hull of, corner *kept) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < of.hull.count; i++) {
        vec2 before = count > 0 ? kept[count - 1].point : of.hull.corners[of.hull.count - 1].point;
        vec2 after =
            i + 1 < of.hull.count || count == 0 ? of.hull.corners[next_corner(of.hull, i)].point : kept[0].point;
        vec2 chord = sub(after, before);
        float height = cross(sub(of.hull.corners[i].point, before), chord);
        if (!is_flat_corner(of.hull, i) || height > world->settings.slop / 2 * length(chord)) {
            kept[count++].point = of.hull.corners[i].point;
        }
    }
    return count < 3 ? of : (posed_hull){tpi_hull_from_points(kept, count, of.hull.radius), of.pose};
}

/* A manifold clips one face, so it would rock between two that are nearly in line. */
static bool meet_flat_faces(const tp_world *world, piece_manifold *at) {
    if (!world->pieces.records[at->piece_a].has_flat_corners && !world->pieces.records[at->piece_b].has_flat_corners) {
        return false;
    }
    corner of_a[TP_MAX_POLYGON_POINTS], of_b[TP_MAX_POLYGON_POINTS];
    at->met = tpi_collide(flattened(world, hull_a(world, at), of_a), flattened(world, hull_b(world, at), of_b),
                          world->measures.tolerance);
    return true;
}

/* That is when an edit has buried one, or a load has pressed it past the middle of something thin. */
static bool holds_side(const tp_world *world, piece_manifold *at, remembered_side *side) {
    const float same_side = 0.9f;
    uint32_t flags = side->flags;
    float agreement = dot(side->normal, at->met.normal);
    bool touched = (flags & (PAIR_TOUCHING | PAIR_NEAR)) == (PAIR_TOUCHING | PAIR_NEAR);
    bool buried = touched && (flags & PAIR_STALE) && at->met.separation < -world->measures.margin;
    bool pressed = touched && (flags & PAIR_MODIFIABLE) && agreement < -same_side;
    side->flags &= ~(uint32_t)PAIR_HELD;
    if (!(buried || pressed || (flags & PAIR_HELD)) || at->met.separation >= 0 || agreement >= same_side) {
        return false;
    }
    manifold held = tpi_collide_along(hull_a(world, at), hull_b(world, at), side->normal, world->measures.tolerance);
    if (minf(held.gaps[0], held.gaps[1]) > at->met.separation / 2) {
        return false; /* they overlap beside the old face, and not through it */
    }
    side->flags |= PAIR_HELD;
    at->met = held;
    return true;
}

static bool meet_level(const tp_world *world, const level_manifold *seen, bool is_new, manifold *met) {
    surface_verdict buried = tpi_unbury(world, seen, is_new, met);
    if (buried != SURFACE_AS_FOUND) {
        return buried == SURFACE_REPLACED;
    }
    manifold smoothed = *met;
    if (!tpi_smooth_seam(world, seen, &smoothed) || tpi_is_by_inner_face(world, seen, &smoothed)) {
        return tpi_pull_out_tip(world, seen, met);
    }
    *met = smoothed;
    return true;
}

/* The level has seams, and so has an outline on any body. Returns false if there is then no contact. */
static bool meet_one_side(const tp_world *world, piece_manifold *at, const remembered_side *side, bool level_is_a) {
    uint32_t own = level_is_a ? at->piece_a : at->piece_b;
    bool is_level = is_level_piece(world, own);
    if (!is_level && inner_faces_of(world, own) == 0) {
        return true;
    }
    level_manifold seen = seen_from(world, at, level_is_a);
    manifold met = level_is_a ? at->met : tpi_manifold_flipped(at->met);
    if (!meet_level(world, &seen, !(side->flags & PAIR_NEAR), &met)) {
        return false;
    }
    at->widened |= is_level && at->strikes && tpi_span_surface(world, &seen, &met);
    at->met = level_is_a ? met : tpi_manifold_flipped(met);
    return true;
}

/* What meets the hidden side of a platform's piece, well under its top, came in from the side of its neighbour. */
static surface_verdict meet_seams(const tp_world *world, piece_manifold *at, const remembered_side *side) {
    manifold before = at->met;
    if (!meet_one_side(world, at, side, true) || !meet_one_side(world, at, side, false)) {
        return SURFACE_HIDDEN;
    }
    if (same_vector(before.normal, at->met.normal) && before.gaps[0] == at->met.gaps[0]) {
        return SURFACE_AS_FOUND;
    }
    float deepest = minf(before.separation, 0) - world->settings.slop - world->measures.margin;
    bool is_new = !(side->flags & PAIR_NEAR) && same_vector(at->carried, (vec2){0, 0});
    bool is_under = is_new && at->met.gaps[deeper_point(&at->met)] < deepest && has_platform(world, at);
    return is_under ? SURFACE_PASSED : SURFACE_REPLACED;
}

surface_verdict tpi_find_surface(const tp_world *world, piece_manifold *at, remembered_side *side) {
    float separation = at->met.separation;
    surface_verdict verdict = SURFACE_AS_FOUND;
    at->widened = meet_flat_faces(world, at);
    if (holds_side(world, at, side)) {
        verdict = SURFACE_REPLACED;
    } else if (!(side->flags & (PAIR_PASSING | PAIR_DROPPING))) {
        verdict = meet_seams(world, at, side);
        side->flags |= verdict == SURFACE_PASSED ? PAIR_PASSING : 0;
    }
    if (!tpi_is_one_way(world, at->piece_a) && !tpi_is_one_way(world, at->piece_b)) {
        side->flags &= ~(uint32_t)(PAIR_PASSING | PAIR_DROPPING);
        return verdict;
    }
    return tpi_lets_through(world, at, separation, side) && verdict != SURFACE_HIDDEN ? SURFACE_PASSED : verdict;
}
