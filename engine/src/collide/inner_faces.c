/* An outline's pieces need not reach its surface, so what is deep inside one is met by the outline as a whole. */
#include "collide/surfaces.h"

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

bool tpi_unbury(const tp_world *world, const level_manifold *at_level, manifold *met) {
    if (at_level->swept || met->separation >= 0 || inner_faces_of(world, at_level->level_piece) == 0) {
        return false;
    }
    posed_hull visitor = at_level->visitor;
    vec2 own_middle = tpi_hull_middle(visitor.hull);
    vec2 middle = to_world(visitor.pose, own_middle);
    vec2 local = to_local(at_level->level_pose, middle);
    if (tpi_hull_clearance(hull_of_piece(world, at_level->level_piece), local).gap > world->measures.tolerance) {
        return false;
    }
    way_out out = nearest_way_out(world, world->pieces.records[at_level->level_piece].shape, local, NULL);
    vec2 normal = rotate(at_level->level_pose.rotation, out.direction);
    vec2 back = unrotate(visitor.pose.rotation, negate(normal));
    float gap = -(out.distance + tpi_hull_extent(visitor.hull, back) - dot(own_middle, back));
    *met = (manifold){normal, {middle, middle}, {gap, FAR}, gap, true};
    return true;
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
