#include "collide/level.h"

bool tpi_is_one_way(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].sides != SOLID_ALL_ROUND || shape_of_piece(world, piece_index)->one_way;
}

bool tpi_is_platform(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].sides == SOLID_FROM_UP || shape_of_piece(world, piece_index)->one_way;
}

bool tpi_blocks_from(const tp_world *world, uint32_t piece_index, tp_rotation rotation, vec2 outward) {
    const float steepest = 0.35f; /* the cosine of about 70 degrees; anything steeper is met from the side */
    const shape_record *owner = shape_of_piece(world, piece_index);
    sidedness sides = world->pieces.records[piece_index].sides;
    if (sides == SOLID_FROM_FIRST_FACE &&
        dot(outward, rotate(rotation, hull_of_piece(world, piece_index).corners[0].normal)) < -0.01f) {
        return false;
    }
    vec2 up = world->measures.up;
    return owner->one_way ? dot(outward, unit_or(owner->one_way_normal, up)) > steepest
                          : sides != SOLID_FROM_UP || dot(outward, up) > steepest;
}

static bool is_on_open_side(const tp_world *world, const piece_manifold *at) {
    return !tpi_blocks_from(world, at->piece_a, at->pose_a.rotation, at->met.normal) ||
           !tpi_blocks_from(world, at->piece_b, at->pose_b.rotation, negate(at->met.normal));
}

static bool faces_middle(const tp_world *world, uint32_t index, posed_hull own, posed_hull visitor) {
    vec2 way =
        sub(to_world(visitor.pose, tpi_hull_middle(visitor.hull)), to_world(own.pose, own.hull.corners[0].point));
    return tpi_blocks_from(world, index, own.pose.rotation, unit_or(way, world->measures.up));
}

static bool came_over_a_seam(const tp_world *world, vec2 old_normal, const piece_manifold *at) {
    bool level_is_a = is_level_piece(world, at->piece_a);
    level_manifold seen = seen_from(world, at, level_is_a);
    manifold met = level_is_a ? at->met : tpi_manifold_flipped(at->met);
    return is_level_piece(world, seen.level_piece) &&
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
           (!is_on_open_side(world, &before) || came_over_a_seam(world, old_normal, at));
}

/* A platform lets out whatever begins inside it. A one-sided chain lets out only what is more behind it than not. */
static bool is_on_its_way_through(const tp_world *world, const piece_manifold *at, const remembered_side *side) {
    bool is_open = is_on_open_side(world, at);
    if (!has_platform(world, at)) {
        return is_open && !(faces_middle(world, at->piece_a, hull_a(world, at), hull_b(world, at)) &&
                            faces_middle(world, at->piece_b, hull_b(world, at), hull_a(world, at)));
    }
    if (is_open || (side->flags & PAIR_NEAR)) {
        return is_open;
    }
    return (side->flags & (PAIR_STALE | PAIR_PASSING)) || !came_over_the_top(world, side->normal, at);
}

/* What a one-way shape already holds stays held, however deep a load presses it. */
bool tpi_lets_through(const tp_world *world, const piece_manifold *at, float separation, remembered_side *side) {
    float slop = world->settings.slop;
    bool has_dropped = separation > slop && !tpi_is_dropping_past(world, at->piece_a, at->piece_b);
    side->flags &= ~(uint32_t)((separation >= 0 ? PAIR_PASSING : 0) | (has_dropped ? PAIR_DROPPING : 0));
    if (separation < -slop && !at->swept && is_on_its_way_through(world, at, side)) {
        side->flags |= PAIR_PASSING;
    }
    return is_on_open_side(world, at) || (side->flags & (PAIR_PASSING | PAIR_DROPPING));
}
