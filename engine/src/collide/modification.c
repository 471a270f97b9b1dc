#include "collide/modification.h"

#include "collide/surfaces.h"

static posed_hull hull_a(const tp_world *world, const piece_manifold *at) {
    return (posed_hull){solid_hull(world, at->piece_a), at->pose_a};
}

static posed_hull hull_b(const tp_world *world, const piece_manifold *at) {
    return (posed_hull){solid_hull(world, at->piece_b), at->pose_b};
}

static tp_body_type type_of_piece(const tp_world *world, uint32_t index) {
    return type_of(world, world->pieces.records[index].body);
}

bool tpi_passes_one_way(const tp_world *world, const piece_manifold *at) {
    return !tpi_blocks_from(world, at->piece_a, at->pose_a.rotation, at->met.normal) ||
           !tpi_blocks_from(world, at->piece_b, at->pose_b.rotation, negate(at->met.normal));
}

bool tpi_has_platform(const tp_world *world, const piece_manifold *at) {
    return tpi_is_platform(world, at->piece_a) || tpi_is_platform(world, at->piece_b);
}

bool tpi_is_inside_platform(const tp_world *world, const piece_manifold *at, float gap) {
    return tpi_has_platform(world, at) && at->met.gaps[deeper_point(&at->met)] < gap - world->measures.margin;
}

static bool has_level(const tp_world *world, const piece_manifold *at) {
    return type_of_piece(world, at->piece_a) != TP_DYNAMIC || type_of_piece(world, at->piece_b) != TP_DYNAMIC;
}

static level_manifold seen_from(const tp_world *world, const piece_manifold *at, bool level_is_a) {
    if (level_is_a) {
        return (level_manifold){at->piece_a, at->pose_a, at->piece_b, hull_b(world, at), at->swept, at->carried};
    }
    return (level_manifold){at->piece_b, at->pose_b, at->piece_a, hull_a(world, at), at->swept, negate(at->carried)};
}

static level_manifold seen_from_level(const tp_world *world, const piece_manifold *at) {
    return seen_from(world, at, type_of_piece(world, at->piece_a) != TP_DYNAMIC);
}

static bool meet_surface(const tp_world *world, const level_manifold *seen, manifold *met) {
    manifold smoothed = *met;
    if (!tpi_smooth_seam(world, seen, &smoothed) || tpi_is_by_inner_face(world, seen, &smoothed)) {
        return tpi_pull_out_tip(world, seen, met);
    }
    *met = smoothed;
    return true;
}

/* The level has seams, and so has an outline on any body. Returns false if there is then no contact. */
static bool smooth_side(const tp_world *world, piece_manifold *at, bool level_is_a) {
    uint32_t own = level_is_a ? at->piece_a : at->piece_b;
    bool is_level = type_of_piece(world, own) != TP_DYNAMIC;
    if (!is_level && inner_faces_of(world, own) == 0) {
        return true;
    }
    level_manifold seen = seen_from(world, at, level_is_a);
    manifold met = level_is_a ? at->met : tpi_manifold_flipped(at->met);
    if (!tpi_unbury(world, &seen, &met) && !meet_surface(world, &seen, &met)) {
        return false;
    }
    at->widened |= is_level && at->strikes && tpi_span_surface(world, &seen, &met);
    at->met = level_is_a ? met : tpi_manifold_flipped(met);
    return true;
}

modification tpi_modify_at_seam(const tp_world *world, piece_manifold *at) {
    manifold before = at->met;
    at->widened = false;
    if (!smooth_side(world, at, true) || !smooth_side(world, at, false)) {
        return CONTACT_DISABLED;
    }
    return same_vector(before.normal, at->met.normal) ? CONTACT_UNCHANGED : CONTACT_MODIFIED;
}

/* How fast the piece's surface runs clockwise, where `clockwise` is that direction. */
static float surface_speed_of(const tp_world *world, uint32_t index, vec2 point, vec2 clockwise) {
    uint32_t body = world->pieces.records[index].body;
    float speed = tpi_piece_material(world, index).surface_speed;
    if (type_of(world, body) != TP_STATIC) {
        return speed;
    }
    vec2 arm = sub(point, world->bodies.poses[body].position);
    return speed +
           dot(clockwise, add_scaled(velocity_of(world, body), left_of(arm), world->bodies.velocities[body].spin));
}

float tpi_belt_speed(const tp_world *world, const piece_manifold *at) {
    vec2 tangent = left_of(at->met.normal);
    return surface_speed_of(world, at->piece_a, at->met.points[0], negate(tangent)) +
           surface_speed_of(world, at->piece_b, at->met.points[0], tangent);
}

/* A pair comes out on the side that it was on, when an edit has buried it or a load has pressed it past the middle of
 * something thin that cannot move. */
static modification hold_side(const tp_world *world, uint32_t *flags, vec2 old_normal, piece_manifold *at) {
    const float same_side = 0.9f;
    float agreement = dot(old_normal, at->met.normal);
    bool touched = (*flags & (PAIR_TOUCHING | PAIR_NEAR)) == (PAIR_TOUCHING | PAIR_NEAR);
    bool buried = touched && (*flags & PAIR_STALE) && at->met.separation < -world->measures.margin;
    bool pressed = touched && (*flags & PAIR_MODIFIABLE) && agreement < -same_side;
    bool holds = (buried || pressed || (*flags & PAIR_HELD)) && at->met.separation < 0 && agreement < same_side;
    *flags &= ~(uint32_t)PAIR_HELD;
    if (!holds) {
        return CONTACT_UNCHANGED;
    }
    manifold held = tpi_collide_along(hull_a(world, at), hull_b(world, at), old_normal, world->measures.tolerance);
    if (minf(held.gaps[0], held.gaps[1]) > at->met.separation / 2) {
        return CONTACT_UNCHANGED; /* they overlap beside the old face, and not through it */
    }
    *flags |= PAIR_HELD;
    at->met = held;
    return CONTACT_MODIFIED;
}

static bool faces_middle(const tp_world *world, uint32_t index, posed_hull own, posed_hull visitor) {
    vec2 way =
        sub(to_world(visitor.pose, tpi_hull_middle(visitor.hull)), to_world(own.pose, own.hull.corners[0].point));
    return tpi_blocks_from(world, index, own.pose.rotation, unit_or(way, world->measures.up));
}

static bool came_over_a_seam(const tp_world *world, vec2 old_normal, const piece_manifold *at) {
    level_manifold seen = seen_from_level(world, at);
    bool level_is_a = seen.level_piece == at->piece_a;
    manifold met = level_is_a ? at->met : tpi_manifold_flipped(at->met);
    return has_level(world, at) &&
           tpi_surface_goes_on(world, &seen, &met, level_is_a ? old_normal : negate(old_normal));
}

/* A body may be a little way inside before any contact holds it: when a corner swings in from the solid side, or when
 * a load has sunk it into the piece beside this one. `old_normal` is that of the plane which last parted the two. */
static bool came_over_the_top(const tp_world *world, vec2 old_normal, const piece_manifold *at) {
    displacement a = world->bodies.moves[world->pieces.records[at->piece_a].body];
    displacement b = world->bodies.moves[world->pieces.records[at->piece_b].body];
    float deepest =
        world->measures.margin + world->settings.slop + fabsf(a.angle) * a.max_extent + fabsf(b.angle) * b.max_extent;
    piece_manifold before = *at;
    before.met.normal = old_normal;
    return -at->met.separation < deepest &&
           (!tpi_passes_one_way(world, &before) || came_over_a_seam(world, old_normal, at));
}

/* A platform lets out whatever begins inside it. A one-sided chain lets out only what is more behind it than not. */
static bool is_on_its_way_through(const tp_world *world, uint32_t pair, const piece_manifold *at) {
    uint32_t flags = world->pairs.links[pair].flags;
    if (tpi_has_platform(world, at)) {
        if (tpi_passes_one_way(world, at) || (flags & PAIR_NEAR)) {
            return tpi_passes_one_way(world, at);
        }
        return (flags & (PAIR_STALE | PAIR_PASSING)) ||
               !came_over_the_top(world, world->pairs.contacts[pair].normal, at);
    }
    return tpi_passes_one_way(world, at) && !(faces_middle(world, at->piece_a, hull_a(world, at), hull_b(world, at)) &&
                                              faces_middle(world, at->piece_b, hull_b(world, at), hull_a(world, at)));
}

/* What a one-way shape already holds stays held, however deep a load presses it. */
static bool lets_through(tp_world *world, uint32_t pair, float separation, const piece_manifold *at) {
    uint32_t *flags = &world->pairs.links[pair].flags;
    float slop = world->settings.slop;
    if (!tpi_is_one_way(world, at->piece_a) && !tpi_is_one_way(world, at->piece_b)) {
        *flags &= ~(uint32_t)(PAIR_PASSING | PAIR_DROPPING);
        return false;
    }
    bool passes = tpi_passes_one_way(world, at);
    bool has_dropped = separation > slop && !tpi_is_dropping_past(world, at->piece_a, at->piece_b);
    *flags &= ~(uint32_t)((separation >= 0 ? PAIR_PASSING : 0) | (has_dropped ? PAIR_DROPPING : 0));
    if (separation < -slop && !at->swept && is_on_its_way_through(world, pair, at)) {
        *flags |= PAIR_PASSING;
    }
    return passes || (*flags & (PAIR_PASSING | PAIR_DROPPING));
}

modification tpi_modify_contact(tp_world *world, uint32_t pair, piece_manifold *at) {
    uint32_t *flags = &world->pairs.links[pair].flags;
    contact *kept = &world->pairs.contacts[pair];
    float separation = at->met.separation;
    modification found = hold_side(world, flags, kept->normal, at);
    if (found == CONTACT_UNCHANGED && !(*flags & (PAIR_PASSING | PAIR_DROPPING))) {
        found = tpi_modify_at_seam(world, at);
        bool is_new = !at->swept && !(*flags & PAIR_NEAR);
        if (found == CONTACT_MODIFIED && is_new && tpi_is_inside_platform(world, at, -world->settings.slop)) {
            found = CONTACT_DISABLED;
        }
    }
    if (lets_through(world, pair, separation, at) || found == CONTACT_DISABLED) {
        return CONTACT_DISABLED;
    }
    kept->surface_speed = tpi_belt_speed(world, at);
    return found;
}
