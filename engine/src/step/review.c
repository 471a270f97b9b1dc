#include "step/review.h"

#include "world/surfaces.h"

static posed_hull hull_a(const tp_world *world, const meeting *at) {
    return (posed_hull){solid_hull(world, at->piece_a), at->pose_a};
}

static posed_hull hull_b(const tp_world *world, const meeting *at) {
    return (posed_hull){solid_hull(world, at->piece_b), at->pose_b};
}

static tp_body_type type_of_piece(const tp_world *world, uint32_t index) {
    return type_of(world, world->pieces.records[index].body);
}

bool passes_one_way(const tp_world *world, const meeting *at) {
    return !blocks_from(world, at->piece_a, at->pose_a.rotation, at->met.normal) ||
           !blocks_from(world, at->piece_b, at->pose_b.rotation, negate(at->met.normal));
}

bool has_platform(const tp_world *world, const meeting *at) {
    return is_platform(world, at->piece_a) || is_platform(world, at->piece_b);
}

bool is_inside_platform(const tp_world *world, const meeting *at, float gap) {
    return has_platform(world, at) && at->met.gaps[deeper_point(&at->met)] < gap - world->measures.margin;
}

static bool has_level(const tp_world *world, const meeting *at) {
    return type_of_piece(world, at->piece_a) != TP_DYNAMIC || type_of_piece(world, at->piece_b) != TP_DYNAMIC;
}

static level_meeting seen_from_level(const tp_world *world, const meeting *at) {
    if (type_of_piece(world, at->piece_a) != TP_DYNAMIC) {
        return (level_meeting){at->piece_a, at->pose_a, at->piece_b, hull_b(world, at), at->swept, at->carried};
    }
    return (level_meeting){at->piece_b, at->pose_b, at->piece_a, hull_a(world, at), at->swept, negate(at->carried)};
}

verdict review_seam(const tp_world *world, meeting *at) {
    if (!has_level(world, at)) {
        return CONTACT_STANDS;
    }
    level_meeting seen = seen_from_level(world, at);
    bool level_is_a = seen.level_piece == at->piece_a;
    manifold met = level_is_a ? at->met : manifold_flipped(at->met);
    vec2 normal = met.normal;
    if (!smooth_seam(world, &seen, &met)) {
        return CONTACT_VOID;
    }
    at->widened = at->strikes && span_surface(world, &seen, &met);
    at->met = level_is_a ? met : manifold_flipped(met);
    return same_vector(normal, met.normal) ? CONTACT_STANDS : CONTACT_AMENDED;
}

/* How fast the piece's surface runs clockwise, where `clockwise` is that direction. */
static float surface_speed_of(const tp_world *world, uint32_t index, vec2 point, vec2 clockwise) {
    uint32_t body = world->pieces.records[index].body;
    float speed = shape_of_piece(world, index)->surface_speed;
    if (type_of(world, body) != TP_STATIC) {
        return speed;
    }
    vec2 arm = sub(point, world->bodies.poses[body].position);
    return speed + dot(clockwise, add_scaled(velocity_of(world, body), left_of(arm), world->bodies.velocities[body].z));
}

float belt_speed(const tp_world *world, const meeting *at) {
    vec2 tangent = left_of(at->met.normal);
    return surface_speed_of(world, at->piece_a, at->met.points[0], negate(tangent)) +
           surface_speed_of(world, at->piece_b, at->met.points[0], tangent);
}

/* A pair comes out on the side that it was on, when an edit has buried it or a load has pressed it past the middle of
 * something thin that cannot move. */
static verdict hold_side(const tp_world *world, uint32_t *flags, vec2 old_normal, meeting *at) {
    const float same_side = 0.9f;
    float agreement = dot(old_normal, at->met.normal);
    bool touched = (*flags & (PAIR_TOUCHING | PAIR_NEAR)) == (PAIR_TOUCHING | PAIR_NEAR);
    bool buried = touched && (*flags & PAIR_STALE) && at->met.separation < -world->measures.margin;
    bool pressed = touched && (*flags & PAIR_REVIEWED) && agreement < -same_side;
    bool holds = (buried || pressed || (*flags & PAIR_HELD)) && at->met.separation < 0 && agreement < same_side;
    *flags &= ~(uint32_t)PAIR_HELD;
    if (!holds) {
        return CONTACT_STANDS;
    }
    manifold held = collide_along(hull_a(world, at), hull_b(world, at), old_normal, world->measures.tolerance);
    if (minf(held.gaps[0], held.gaps[1]) > at->met.separation / 2) {
        return CONTACT_STANDS; /* they overlap beside the old face, and not through it */
    }
    *flags |= PAIR_HELD;
    at->met = held;
    return CONTACT_AMENDED;
}

static bool faces_middle(const tp_world *world, uint32_t index, posed_hull own, posed_hull visitor) {
    vec2 way = sub(to_world(visitor.pose, hull_middle(visitor.hull)), to_world(own.pose, own.hull.corners[0].point));
    return blocks_from(world, index, own.pose.rotation, unit_or(way, world->measures.up));
}

static bool came_over_a_seam(const tp_world *world, vec2 old_normal, const meeting *at) {
    level_meeting seen = seen_from_level(world, at);
    bool level_is_a = seen.level_piece == at->piece_a;
    manifold met = level_is_a ? at->met : manifold_flipped(at->met);
    return has_level(world, at) && surface_goes_on(world, &seen, &met, level_is_a ? old_normal : negate(old_normal));
}

/* A body may be a little way inside before any contact holds it: when a corner swings in from the solid side, or when
 * a load has sunk it into the piece beside this one. `old_normal` is that of the plane which last parted the two. */
static bool came_over_the_top(const tp_world *world, vec2 old_normal, const meeting *at) {
    quad a = world->bodies.moves[world->pieces.records[at->piece_a].body];
    quad b = world->bodies.moves[world->pieces.records[at->piece_b].body];
    float deepest = world->measures.margin + world->settings.slop + fabsf(a.z) * a.w + fabsf(b.z) * b.w;
    meeting before = *at;
    before.met.normal = old_normal;
    return -at->met.separation < deepest &&
           (!passes_one_way(world, &before) || came_over_a_seam(world, old_normal, at));
}

/* A platform lets out whatever begins inside it. A one-sided chain lets out only what is more behind it than not. */
static bool is_on_its_way_through(const tp_world *world, uint32_t pair, const meeting *at) {
    uint32_t flags = world->pairs.links[pair].flags;
    if (has_platform(world, at)) {
        if (passes_one_way(world, at) || (flags & PAIR_NEAR)) {
            return passes_one_way(world, at);
        }
        return (flags & (PAIR_STALE | PAIR_PASSING)) ||
               !came_over_the_top(world, world->pairs.contacts[pair].normal, at);
    }
    return passes_one_way(world, at) && !(faces_middle(world, at->piece_a, hull_a(world, at), hull_b(world, at)) &&
                                          faces_middle(world, at->piece_b, hull_b(world, at), hull_a(world, at)));
}

/* What a one-way shape already holds stays held, however deep a load presses it. */
static bool lets_through(tp_world *world, uint32_t pair, float separation, const meeting *at) {
    uint32_t *flags = &world->pairs.links[pair].flags;
    float slop = world->settings.slop;
    if (!is_one_way(world, at->piece_a) && !is_one_way(world, at->piece_b)) {
        *flags &= ~(uint32_t)(PAIR_PASSING | PAIR_DROPPING);
        return false;
    }
    bool passes = passes_one_way(world, at);
    bool has_dropped = separation > slop && !is_dropping_past(world, at->piece_a, at->piece_b);
    *flags &= ~(uint32_t)((separation >= 0 ? PAIR_PASSING : 0) | (has_dropped ? PAIR_DROPPING : 0));
    if (separation < -slop && !at->swept && is_on_its_way_through(world, pair, at)) {
        *flags |= PAIR_PASSING;
    }
    return passes || (*flags & (PAIR_PASSING | PAIR_DROPPING));
}

verdict review_contact(tp_world *world, uint32_t pair, meeting *at) {
    uint32_t *flags = &world->pairs.links[pair].flags;
    contact *kept = &world->pairs.contacts[pair];
    float separation = at->met.separation;
    verdict found = hold_side(world, flags, kept->normal, at);
    if (found == CONTACT_STANDS && !(*flags & (PAIR_PASSING | PAIR_DROPPING))) {
        found = review_seam(world, at);
        bool is_new = !at->swept && !(*flags & PAIR_NEAR);
        if (found == CONTACT_AMENDED && is_new && is_inside_platform(world, at, -world->settings.slop)) {
            found = CONTACT_VOID;
        }
    }
    if (lets_through(world, pair, separation, at) || found == CONTACT_VOID) {
        return CONTACT_VOID;
    }
    kept->surface_speed = belt_speed(world, at);
    return found;
}
