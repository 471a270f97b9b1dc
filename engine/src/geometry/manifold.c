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

/* A ball and a hull with faces, worked out in the hull's frame. Sweeps and seams mostly ask for this. */
static manifold collide_with_ball(posed_hull faced, posed_hull ball, float tolerance) {
    hull of = faced.hull;
    vec2 offset =
        add(sub(ball.pose.position, faced.pose.position), rotate(ball.pose.rotation, ball.hull.corners[0].point));
    vec2 center = unrotate(faced.pose.rotation, offset);
    uint32_t face = 0;
    float distance = -FLT_MAX;
    for (uint32_t i = 0; i < of.count; i++) {
        float height = dot(of.corners[i].normal, sub(center, of.corners[i].point));
        face = height > distance ? i : face;
        distance = maxf(height, distance);
    }
    vec2 normal = of.corners[face].normal;
    vec2 past_start = sub(center, of.corners[face].point);
    vec2 past_end = sub(center, of.corners[next_corner(of, face)].point);
    bool on_face = cross(normal, past_start) >= 0 && cross(normal, past_end) <= 0;
    if (!on_face && distance > -tolerance) {
        vec2 apart = cross(normal, past_start) < 0 ? past_start : past_end;
        distance = length(apart);
        normal =
            distance > 0.01f * tolerance && dot(apart, normal) > -0.5f * distance ? mul(apart, 1 / distance) : normal;
    }
    float gap = distance - (of.radius + ball.hull.radius);
    normal = rotate(faced.pose.rotation, normal);
    vec2 point = add(faced.pose.position, add_scaled(offset, normal, -(ball.hull.radius + gap / 2)));
    return (manifold){normal, {point, point}, {gap, FAR}, gap, on_face};
}

manifold tpi_collide(posed_hull a, posed_hull b, float tolerance) {
    if ((a.hull.count == 1) != (b.hull.count == 1)) {
        return b.hull.count == 1 ? collide_with_ball(a, b, tolerance)
                                 : tpi_manifold_flipped(collide_with_ball(b, a, tolerance));
    }
    wide_hull first;
    wide_hull second;
    load_hull(&first, a, a.pose.position);
    load_hull(&second, b, a.pose.position);
    return moved_to(wide_collide(&first, &second, tolerance), a.pose.position);
}

manifold tpi_collide_along(posed_hull a, posed_hull b, vec2 normal, float tolerance) {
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

manifold tpi_manifold_flipped(manifold met) {
    met.normal = negate(met.normal);
    return met;
}
