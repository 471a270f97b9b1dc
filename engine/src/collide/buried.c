/* A piece of the level need not reach its surface, so what is deep inside one is met by the level as a whole. */
#include "collide/neighbours.h"

typedef struct way_out {
    float distance;
    vec2 direction;
} way_out;

static void consider_face(hull part, uint32_t face, vec2 point, way_out *best) {
    corner from = part.corners[face];
    vec2 along = left_of(from.normal);
    float size = dot(along, sub(part.corners[next_corner(part, face)].point, from.point));
    vec2 way = sub(add_scaled(from.point, along, clampf(dot(along, sub(point, from.point)), 0, size)), point);
    float distance = length(way);
    if (distance < best->distance) {
        *best = (way_out){distance, from.normal};
    }
}

/* From a point inside the shape, by the nearest outer face; but by none that has `outside` behind it, unless that is
 * null. All are in the body's frame. */
static way_out nearest_way_out(const tp_world *world, uint32_t shape_index, vec2 point, const vec2 *outside) {
    way_out best = {FLT_MAX};
    FOR_EACH_SHAPE_PIECE (each, world, shape_index) {
        hull part = hull_of_piece(world, each);
        for (uint32_t face = 0; face < part.count; face++) {
            corner from = part.corners[face];
            if (!(inner_faces_of(world, each) >> face & 1) &&
                (outside == NULL || dot(from.normal, sub(*outside, from.point)) > 0)) {
                consider_face(part, face, point, &best);
            }
        }
    }
    return best;
}

typedef struct probe {
    const tp_world *world;
    const level_manifold *at_level;
    vec2 point, direction;
    bool is_inside;
    float depth; /* along `direction`, to the furthest face of the pieces that hold the point */
} probe;

/* How far a line goes from a point inside the hull. */
static float depth_along(posed_hull of, vec2 point, vec2 direction) {
    crossing back;
    bool crosses =
        tpi_hull_cross(of.hull, to_local(of.pose, point), unrotate(of.pose.rotation, negate(direction)), &back);
    return crosses ? maxf(-back.distance, 0) : 0;
}

static bool probe_piece(void *context, uint32_t other) {
    probe *at = context;
    const tp_world *world = at->world;
    posed_hull neighbour = posed_neighbour(world, at->at_level, other);
    if (neighbour.hull.count > 2 && is_neighbour(world, at->at_level, other) && !tpi_is_one_way(world, other) &&
        tpi_hull_clearance(neighbour.hull, to_local(neighbour.pose, at->point)).gap <= 0) {
        at->is_inside = true;
        at->depth = maxf(depth_along(neighbour, at->point, at->direction), at->depth);
    }
    return true;
}

static probe probe_level(const tp_world *world, const level_manifold *at_level, vec2 point, vec2 direction) {
    probe at = {world, at_level, point, direction};
    visit_neighbours(world, at_level, (tp_bounds){point, point}, probe_piece, &at);
    return at;
}

bool tpi_is_inside_level(const tp_world *world, const level_manifold *at_level, vec2 point) {
    return probe_level(world, at_level, point, world->measures.up).is_inside;
}

/* Goes straight out through each face of the piece, and on through whatever lies against it. */
static way_out shortest_march(const tp_world *world, const level_manifold *at_level, vec2 point) {
    enum { MOST_PIECES = 32 };
    posed_hull own = posed_neighbour(world, at_level, at_level->level_piece);
    float gap = world->measures.margin / 2; /* no wider one is a seam */
    way_out best = {FLT_MAX};
    for (uint32_t face = 0; face < own.hull.count; face++) {
        way_out way = {.direction = rotate(own.pose.rotation, own.hull.corners[face].normal)};
        way.distance = depth_along(own, point, way.direction);
        for (int i = 0; i < MOST_PIECES && way.distance < best.distance; i++) {
            probe ahead =
                probe_level(world, at_level, add_scaled(point, way.direction, way.distance + gap), way.direction);
            if (!ahead.is_inside) {
                break;
            }
            way.distance += gap + ahead.depth;
        }
        best = way.distance < best.distance ? way : best;
    }
    return best;
}

static way_out way_out_of_level(const tp_world *world, const level_manifold *at_level, vec2 point) {
    if (inner_faces_of(world, at_level->level_piece) == 0) {
        return shortest_march(world, at_level, point);
    }
    uint32_t outline = world->pieces.records[at_level->level_piece].shape;
    way_out out = nearest_way_out(world, outline, to_local(at_level->level_pose, point), NULL);
    return (way_out){out.distance, rotate(at_level->level_pose.rotation, out.direction)};
}

surface_verdict tpi_unbury(const tp_world *world, const level_manifold *at_level, bool is_new, manifold *met) {
    hull own = hull_of_piece(world, at_level->level_piece);
    if (at_level->swept || (met->separation >= 0 && !is_new) || own.count <= 2 ||
        tpi_is_one_way(world, at_level->level_piece)) {
        return SURFACE_AS_FOUND;
    }
    posed_hull visitor = at_level->visitor;
    vec2 own_middle = tpi_hull_middle(visitor.hull);
    vec2 middle = to_world(visitor.pose, own_middle);
    if (tpi_hull_clearance(own, to_local(at_level->level_pose, middle)).gap > 0) {
        bool is_in_doubt = is_new || met->separation < -world->measures.margin;
        return is_in_doubt && tpi_is_inside_level(world, at_level, middle) ? SURFACE_HIDDEN : SURFACE_AS_FOUND;
    }
    way_out out = way_out_of_level(world, at_level, middle);
    vec2 back = unrotate(visitor.pose.rotation, negate(out.direction));
    float gap = -(out.distance + tpi_hull_extent(visitor.hull, back) - dot(own_middle, back));
    if (dot(out.direction, met->normal) > SAME_NORMAL && met->separation < gap + world->measures.tolerance) {
        return SURFACE_AS_FOUND;
    }
    *met = (manifold){out.direction, {middle, middle}, {gap, FAR}, gap, true};
    return SURFACE_REPLACED;
}

bool tpi_pull_out_tip(const tp_world *world, const level_manifold *at_level, manifold *met) {
    if (at_level->swept || met->separation >= -world->settings.slop ||
        inner_faces_of(world, at_level->level_piece) == 0) {
        return false;
    }
    posed_hull visitor = at_level->visitor;
    hull own = hull_of_piece(world, at_level->level_piece);
    vec2 middle = to_local(at_level->level_pose, to_world(visitor.pose, tpi_hull_middle(visitor.hull)));
    float deepest = 0;
    for (uint32_t i = 0; i < visitor.hull.count; i++) {
        vec2 tip = to_world(visitor.pose, visitor.hull.corners[i].point);
        vec2 local = to_local(at_level->level_pose, tip);
        if (tpi_hull_clearance(own, local).gap > 0) {
            continue;
        }
        way_out out = nearest_way_out(world, world->pieces.records[at_level->level_piece].shape, local, &middle);
        if (out.distance > deepest && out.distance < length(sub(middle, local))) {
            float gap = -(out.distance + visitor.hull.radius);
            *met = (manifold){rotate(at_level->level_pose.rotation, out.direction), {tip, tip}, {gap, FAR}, gap, true};
            deepest = out.distance;
        }
    }
    return deepest > 0;
}

/* A corner between two inner faces is left to the pieces whose outer faces meet there. */
bool tpi_is_by_inner_face(const tp_world *world, const level_manifold *at_level, const manifold *met) {
    uint32_t inner = inner_faces_of(world, at_level->level_piece);
    if (inner == 0) {
        return false;
    }
    hull part = hull_of_piece(world, at_level->level_piece);
    vec2 normal = unrotate(at_level->level_pose.rotation, met->normal);
    for (uint32_t i = 0; i < part.count; i++) {
        if (!(inner >> i & 1) && dot(part.corners[i].normal, normal) > SAME_NORMAL) {
            return false; /* an inner face that is nearly in line with this one must not hide it */
        }
    }
    uint32_t face = tpi_hull_face_towards(part, normal);
    vec2 own = part.corners[face].normal;
    uint32_t beside = cross(own, normal) > 0 ? next_corner(part, face) : (face + part.count - 1) % part.count;
    return (inner >> face & 1) && (dot(own, normal) > SAME_NORMAL || (inner >> beside & 1));
}
