#include "geometry/manifold.h"

#include "geometry/manifold_lanes.h"

/* Measuring from a's position keeps the precision of hulls that are far from the world's origin. */
static void load_hull(wide_hull *into, posed_hull from, vec2 origin) {
    wide2 position = {from.pose.position.x - origin.x, from.pose.position.y - origin.y};
    wide2 rotation = {from.pose.rotation.cos, from.pose.rotation.sin};
    for (uint32_t i = 0; i < from.hull.count; i++) {
        corner local = from.hull.corners[i];
        into->corners[i] =
            place_corner((wide4){local.point.x, local.point.y, local.normal.x, local.normal.y}, position, rotation);
    }
    into->corners[from.hull.count] = into->corners[0];
    into->radius = from.hull.radius;
    into->round = from.hull.count == 1;
    into->most = from.hull.count;
}

static vec2 narrowed(wide2 a) {
    return (vec2){a.x, a.y};
}

static manifold moved_to(wide_manifold met, vec2 origin) {
    return (manifold){narrowed(met.normal),
                      {add(origin, narrowed(met.points[0])), add(origin, narrowed(met.points[1]))},
                      {met.gaps[0], met.gaps[1]},
                      met.separation,
                      met.on_faces};
}

manifold collide(posed_hull a, posed_hull b, float tolerance) {
    wide_hull first;
    wide_hull second;
    load_hull(&first, a, a.pose.position);
    load_hull(&second, b, a.pose.position);
    return moved_to(wide_collide(&first, &second, tolerance), a.pose.position);
}

manifold collide_along(posed_hull a, posed_hull b, vec2 normal, float tolerance) {
    wide_hull first;
    wide_hull second;
    load_hull(&first, a, a.pose.position);
    load_hull(&second, b, a.pose.position);
    wide2 axis = {normal.x, normal.y};
    wide top = -lowest_along(&first, wide_negate(axis));
    /* a's leading face, laid flat on the plane that a reaches */
    wide_face reference = face_against(&first, wide_negate(axis));
    reference.from = wide_add_scaled(reference.from, axis, top - wide_dot(axis, reference.from));
    reference.to = wide_add_scaled(reference.to, axis, top - wide_dot(axis, reference.to));
    reference.normal = axis;
    reference.score = lowest_along(&second, axis) - top;
    wide_manifold met = clip_to_face(reference, face_against(&second, axis), tolerance);
    add_radii(&met, first.radius + second.radius, second.radius);
    return moved_to(met, a.pose.position);
}

manifold manifold_flipped(manifold met) {
    met.normal = negate(met.normal);
    return met;
}
