/* A normal is a true one of the level only where nothing of the level reaches further along it. So each point of a
 * contact is tested by a probe, a little way out along the normal: if a neighbour that touches the point holds the
 * probe, or faces it with another normal, then the surface goes on there and the point is hidden.
 *
 * Asking the index each time, rather than keeping each piece's neighbours, leaves nothing for edits to keep right. */
#include "collide/neighbours.h"

static const float SIMILAR = 0.7f; /* of two normals: the cosine of about 45 degrees */

typedef struct probe {
    const tp_world *world;
    const level_manifold *at_level;
    vec2 point, normal;
    bool is_own_face; /* which only the inside of a neighbour can hide */
    /* The hiding neighbour whose surface is nearest to the probe, or the oldest of several as near. */
    uint32_t neighbour;
    float height;
    vec2 surface;
} probe;

static manifold collide_point(const tp_world *world, posed_hull of, vec2 point) {
    return tpi_collide(of, (posed_hull){tpi_point_hull(), {point, NO_ROTATION}}, world->measures.tolerance);
}

static vec2 middle_of(posed_hull of) {
    return to_world(of.pose, tpi_hull_middle(of.hull));
}

static bool outranks(const probe *at, uint32_t other, float height) {
    return height > at->height || (height == at->height && is_older_piece(at->world, other, at->neighbour));
}

/* A one-way neighbour hides nothing of a solid piece from a visitor that is passing through it. */
static bool is_passed_through(const probe *at, uint32_t other, posed_hull neighbour) {
    const tp_world *world = at->world;
    if (!tpi_is_one_way(world, other) || tpi_is_one_way(world, at->at_level->level_piece)) {
        return false;
    }
    manifold met = tpi_collide(neighbour, at->at_level->visitor, world->measures.tolerance);
    float real_gap = met.separation + maxf(-dot(at->at_level->carried, met.normal), 0);
    return real_gap < -world->settings.slop || !tpi_blocks_from(world, other, neighbour.pose.rotation, met.normal);
}

/* The normal of an edge, on the side where the point is. */
static vec2 side_towards(posed_hull edge, vec2 point) {
    vec2 normal = rotate(edge.pose.rotation, edge.hull.corners[0].normal);
    return dot(normal, sub(point, middle_of(edge))) > 0 ? normal : negate(normal);
}

/* Whether the point is within the angle that two edges make. */
static bool is_between_edges(posed_hull one, posed_hull other, vec2 point) {
    return dot(side_towards(one, point), sub(middle_of(other), middle_of(one))) > 0 &&
           dot(side_towards(other, point), sub(middle_of(one), middle_of(other))) > 0;
}

/* The two edges are nearly in line, and the point is beside the second. */
static bool is_beside_next_edge(const tp_world *world, posed_hull one, posed_hull next, vec2 point) {
    return fabsf(dot(side_towards(one, point), side_towards(next, point))) > SIMILAR &&
           collide_point(world, next, point).on_faces;
}

/* A probe that lies on an edge, or that a tip has carried through a bend, takes the visitor's side. */
static vec2 surface_of(const probe *at, posed_hull neighbour, const manifold *met) {
    if (neighbour.hull.count != 2) {
        return met->normal;
    }
    posed_hull own = {hull_of_piece(at->world, at->at_level->level_piece), at->at_level->level_pose};
    vec2 middle = middle_of(at->at_level->visitor);
    if (own.hull.count == 2 &&
        (is_between_edges(own, neighbour, middle) || is_beside_next_edge(at->world, own, neighbour, middle))) {
        return side_towards(neighbour, middle);
    }
    bool on_edge = neighbour.hull.radius + met->separation < at->world->measures.margin / 4;
    return on_edge && dot(met->normal, sub(middle, at->point)) < 0 ? negate(met->normal) : met->normal;
}

static bool test_neighbour(void *context, uint32_t other) {
    probe *at = context;
    const tp_world *world = at->world;
    if (!is_neighbour(world, at->at_level, other)) {
        return true;
    }
    posed_hull neighbour = posed_neighbour(world, at->at_level, other);
    float step_height = maxf(collide_point(world, neighbour, at->point).separation, 0);
    if (step_height > maxf(world->settings.slop, world->measures.margin / 8) ||
        is_passed_through(at, other, neighbour)) {
        return true;
    }
    float reach = world->measures.margin / 2;
    manifold met = collide_point(world, neighbour, add_scaled(at->point, at->normal, reach));
    bool covers = met.separation < reach / 2;
    bool goes_on =
        met.on_faces && met.separation < 1.1f * reach + step_height && dot(met.normal, at->normal) < SAME_NORMAL;
    bool hides = at->is_own_face ? covers && neighbour.hull.count != 2 : covers || goes_on;
    if (hides && outranks(at, other, met.separation)) {
        at->neighbour = other;
        at->height = met.separation;
        at->surface = surface_of(at, neighbour, &met);
    }
    return true;
}

/* A forecast may have carried one point under a thin neighbour, which in truth would have held it up. */
static bool was_carried_under(const probe *hidden, vec2 point) {
    float depth = dot(hidden->surface, sub(hidden->point, point));
    return depth > 0 && depth < -dot(hidden->surface, hidden->at_level->carried);
}

/* Whether every point is hidden. If so, `surface` is the normal of what hides them. */
static bool is_hidden(const tp_world *world, const level_manifold *at_level, const manifold *met, bool is_own_face,
                      vec2 *surface) {
    probe probes[2];
    uint32_t last = manifold_count(met) - 1;
    for (uint32_t i = 0; i <= last; i++) {
        vec2 point = point_on_level(met, i);
        probes[i] = (probe){world, at_level, point, met->normal, is_own_face, NONE, .height = -FLT_MAX};
        visit_neighbours(world, at_level, (tp_bounds){point, point}, test_neighbour, &probes[i]);
        if (probes[i].neighbour == NONE && same_vector(at_level->carried, (vec2){0, 0})) {
            return false;
        }
    }
    uint32_t top = probes[last].height > probes[0].height ? last : 0;
    const probe *other = &probes[last - top];
    if (other->neighbour == NONE && !was_carried_under(&probes[top], other->point)) {
        return false;
    }
    *surface = probes[top].surface;
    return true;
}

static bool is_at_corner(const tp_world *world, posed_hull level, const manifold *met) {
    float near = world->measures.margin / 2;
    for (uint32_t i = 0; i < manifold_count(met); i++) {
        vec2 core = to_local(level.pose, add_scaled(point_on_level(met, i), met->normal, -level.hull.radius));
        for (uint32_t j = 0; j < level.hull.count; j++) {
            vec2 apart = sub(core, level.hull.corners[j].point);
            if (dot(apart, apart) < near * near) {
                return true;
            }
        }
    }
    return false;
}

/* An edge that is met end on may have its points anywhere along it, yet only its tip is in question. */
static manifold as_probed(posed_hull level, manifold met) {
    if (level.hull.count == 1 || dot(face_normal_towards(level, met.normal), met.normal) >= SIMILAR) {
        return met;
    }
    vec2 towards = unrotate(level.pose.rotation, met.normal);
    vec2 tip = level.hull.corners[0].point;
    for (uint32_t i = 1; i < level.hull.count; i++) {
        tip = dot(level.hull.corners[i].point, towards) > dot(tip, towards) ? level.hull.corners[i].point : tip;
    }
    tip = add_scaled(to_world(level.pose, tip), met.normal, level.hull.radius);
    return (manifold){met.normal, {tip, tip}, {0, FAR}};
}

/* The shortest way out may lead through a thin piece, or round its end and so through the next one. A visitor whose
 * middle has not yet passed the piece leaves by the face that its middle is over. */
static void keep_to_side_of_middle(const tp_world *world, posed_hull level, posed_hull visitor, manifold *met) {
    if (met->separation >= -world->measures.least_radius / 2) {
        return;
    }
    manifold middle = collide_point(world, level, middle_of(visitor));
    float agreement = dot(middle.normal, met->normal);
    bool is_past = dot(met->normal, sub(middle_of(visitor), point_on_level(met, deeper_point(met)))) < 0;
    if (middle.on_faces && middle.separation > 0 && (agreement < -SIMILAR || (is_past && agreement < SIMILAR))) {
        *met = tpi_collide_along(level, visitor, middle.normal, world->measures.tolerance);
    }
}

/* Meets the visitor with the level's face that is most like `surface`, and tells whether that face is exposed and
 * near. At the far end of a long wall it is not. */
static bool meet_by_face(const tp_world *world, const level_manifold *at_level, vec2 surface, manifold *met) {
    posed_hull level = {hull_of_piece(world, at_level->level_piece), at_level->level_pose};
    vec2 normal = face_normal_towards(level, surface);
    if (level.hull.count == 1 || dot(normal, surface) < SIMILAR) {
        return false;
    }
    *met = tpi_collide_along(level, at_level->visitor, normal, world->measures.tolerance);
    vec2 across = unrotate(at_level->visitor.pose.rotation, normal);
    float width =
        tpi_hull_extent(at_level->visitor.hull, across) + tpi_hull_extent(at_level->visitor.hull, negate(across));
    bool is_near = -met->separation < width + length(at_level->carried) + world->measures.margin;
    return met->on_faces && is_near && !is_hidden(world, at_level, met, true, &surface);
}

/* A probe cannot tell a corner's normal from a face's when they are this near, and a fast wheel would feel it. */
static void snap_to_face(const tp_world *world, posed_hull level, posed_hull visitor, manifold *met) {
    vec2 face = !met->on_faces && level.hull.count > 1 ? face_normal_towards(level, met->normal) : (vec2){0, 0};
    if (dot(face, met->normal) >= square(square(SAME_NORMAL))) {
        *met = tpi_collide_along(level, visitor, face, world->measures.tolerance);
    }
}

/* In a hollow corner the neighbour's surface is unlike any of this piece, which must still stop the visitor. It is one
 * if the visitor is over a face of the piece, or if the piece rises from the hidden point. */
static bool meet_in_hollow(const tp_world *world, const level_manifold *at_level, vec2 hidden, vec2 surface,
                           manifold *met) {
    posed_hull level = {hull_of_piece(world, at_level->level_piece), at_level->level_pose};
    manifold middle = collide_point(world, level, middle_of(at_level->visitor));
    float rise = tpi_hull_extent(level.hull, unrotate(level.pose.rotation, surface)) +
                 dot(surface, sub(level.pose.position, hidden));
    if (level.hull.count == 1 || middle.separation <= 0 || !(middle.on_faces || rise > world->measures.margin)) {
        return false;
    }
    vec2 face = face_normal_towards(level, middle.normal);
    return dot(face, surface) < SIMILAR && meet_by_face(world, at_level, face, met);
}

bool tpi_smooth_seam(const tp_world *world, const level_manifold *at_level, manifold *met) {
    posed_hull level = {hull_of_piece(world, at_level->level_piece), at_level->level_pose};
    posed_hull visitor = at_level->visitor;
    vec2 surface = {0, 0};
    keep_to_side_of_middle(world, level, visitor, met);
    snap_to_face(world, level, visitor, met);
    manifold probed = as_probed(level, *met);
    if (!(at_level->swept || is_at_corner(world, level, &probed)) ||
        !is_hidden(world, at_level, &probed, false, &surface) || meet_by_face(world, at_level, surface, met)) {
        return true;
    }
    return meet_in_hollow(world, at_level, point_on_level(&probed, 0), surface, met);
}

bool tpi_surface_goes_on(const tp_world *world, const level_manifold *at_level, const manifold *met, vec2 way) {
    posed_hull level = {hull_of_piece(world, at_level->level_piece), at_level->level_pose};
    if (level.hull.count == 1) {
        return false;
    }
    uint32_t face = tpi_hull_face_towards(level.hull, unrotate(level.pose.rotation, met->normal));
    vec2 top = rotate(level.pose.rotation, level.hull.corners[face].normal);
    bool forward = cross(top, way) > 0;
    vec2 end = to_world(level.pose, level.hull.corners[forward ? next_corner(level.hull, face) : face].point);
    end = add_scaled(end, top, level.hull.radius);
    manifold end_on = {forward ? left_of(top) : negate(left_of(top)), {end, end}, {0, FAR}};
    return is_hidden(world, at_level, &end_on, false, &top);
}
