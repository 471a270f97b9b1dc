#include "geometry/cast.h"

static clearance clearance_of_corner(vec2 away, vec2 fallback, float radius) {
    float distance = length(away);
    return (clearance){distance - radius, distance > 1 / FAR ? mul(away, 1 / distance) : fallback};
}

/* The highest face would do for the inside of a polygon, but a hull may be flat, and then has no faces at its ends. */
clearance tpi_hull_clearance(hull of, vec2 point) {
    if (of.count == 1) {
        return clearance_of_corner(sub(point, of.corners[0].point), of.corners[0].normal, of.radius);
    }
    clearance highest = {-FLT_MAX};
    float nearest = FLT_MAX;
    float overhang = 0; /* of the point, past an end of the nearest face */
    vec2 away = {0, 0};
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 normal = of.corners[i].normal;
        vec2 from_start = sub(point, of.corners[i].point);
        vec2 from_end = sub(point, of.corners[next_corner(of, i)].point);
        float height = dot(normal, from_start);
        float before = -cross(normal, from_start);
        float past = maxf(maxf(before, cross(normal, from_end)), 0);
        if (height > highest.gap) {
            highest = (clearance){height, normal};
        }
        if (square(height) + square(past) < nearest) {
            nearest = square(height) + square(past);
            overhang = past;
            away = before > 0 ? from_start : from_end;
        }
    }
    if (overhang > maxf(-highest.gap, 0)) {
        return clearance_of_corner(away, highest.normal, of.radius);
    }
    return (clearance){highest.gap - of.radius, highest.normal};
}

static bool cross_face(hull of, uint32_t face, vec2 origin, vec2 direction, crossing *out) {
    vec2 normal = of.corners[face].normal;
    vec2 start = sub(of.corners[face].point, origin);
    vec2 end = sub(of.corners[next_corner(of, face)].point, origin);
    float shift = of.radius * cross(direction, normal);
    float left = cross(direction, start) + shift;
    float right = cross(direction, end) + shift;
    if (!((left >= 0) & (right <= 0) & (left > right))) {
        return false;
    }
    float facing = dot(normal, direction);
    float first = dot(direction, start) + of.radius * facing;
    float last = dot(direction, end) + of.radius * facing;
    /* The plane gives the most exact distance, and the face's ends keep it sane for a line that is nearly parallel. */
    float distance = facing < 0 ? (dot(normal, start) + of.radius) / facing : first;
    *out = (crossing){clampf(distance, minf(first, last), maxf(first, last)), normal,
                      of.radius > 0 ? FAR : minf(left, -right)};
    return true;
}

static bool cross_rounding(hull of, vec2 origin, vec2 direction, crossing *out) {
    *out = (crossing){FLT_MAX};
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 center = sub(of.corners[i].point, origin);
        float side = cross(direction, center) / of.radius;
        if (fabsf(side) > 1) {
            continue;
        }
        float facing = sqrtf((1 - side) * (1 + side));
        float distance = dot(direction, center) - facing * of.radius;
        if (distance < out->distance) {
            *out = (crossing){distance, add_scaled(mul(direction, -facing), left_of(direction), -side), FAR};
        }
    }
    return out->distance < FLT_MAX;
}

bool tpi_hull_cross(hull of, vec2 origin, vec2 direction, crossing *out) {
    for (uint32_t face = 0; of.count > 1 && face < of.count; face++) {
        if (cross_face(of, face, origin, direction, out)) {
            return true;
        }
    }
    return of.radius > 0 && cross_rounding(of, origin, direction, out);
}

float tpi_hull_extent(hull of, vec2 direction) {
    float most = dot(of.corners[0].point, direction);
    for (uint32_t i = 1; i < of.count; i++) {
        most = maxf(most, dot(of.corners[i].point, direction));
    }
    return most + of.radius;
}

/* Normals decide, not corners, since a face may be too short to tell its ends apart. */
static uint32_t first_face_after(hull of, vec2 direction) {
    vec2 before = of.corners[of.count - 1].normal;
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 after = of.corners[i].normal;
        if (cross(before, direction) >= 0 && cross(direction, after) > 0 && dot(add(before, after), direction) > -1) {
            return i;
        }
        before = after;
    }
    return tpi_hull_face_towards(of, direction); /* a segment that is square to it */
}

/* Of two normals that are both within half a turn after `last`. */
static bool comes_first(vec2 a, vec2 b, vec2 last) {
    return dot(a, b) > 0 ? cross(a, b) >= 0 : dot(a, last) >= dot(b, last);
}

/* The Minkowski sum of `a` and of `b` turned by `turn`: the faces of both, in the order of their normals. */
static uint32_t merge_faces(hull a, hull b, tp_rotation turn, corner *out) {
    uint32_t left_of_a = a.count > 1 ? a.count : 0;
    uint32_t left_of_b = b.count;
    uint32_t count = left_of_a + left_of_b;
    vec2 last = a.corners[0].normal;
    uint32_t i = 0;
    uint32_t j = first_face_after(b, unrotate(turn, last));
    for (uint32_t made = 0; made < count; made++) {
        corner turned = {rotate(turn, b.corners[j].point), rotate(turn, b.corners[j].normal)};
        bool from_a = left_of_a > 0 && (left_of_b == 0 || comes_first(a.corners[i].normal, turned.normal, last));
        last = from_a ? a.corners[i].normal : turned.normal;
        out[made] = (corner){add(a.corners[i].point, turned.point), last};
        if (from_a) {
            i = next_corner(a, i);
            left_of_a--;
        } else {
            j = next_corner(b, j);
            left_of_b--;
        }
    }
    return count;
}

void tpi_fold_pair(posed_hull obstacle, posed_hull visitor, folded_pair *out) {
    tp_rotation turn = rotation_between(obstacle.pose.rotation, visitor.pose.rotation);
    out->hull = (hull){obstacle.hull.corners, obstacle.hull.count, obstacle.hull.radius + visitor.hull.radius};
    out->origin = to_local(obstacle.pose, visitor.pose.position);
    if (visitor.hull.count == 1) {
        out->origin = add(out->origin, rotate(turn, visitor.hull.corners[0].point));
        return;
    }
    out->hull.count = merge_faces(obstacle.hull, visitor.hull, (tp_rotation){-turn.cos, -turn.sin}, out->corners);
    out->hull.corners = out->corners;
}

clearance tpi_clearance_between(posed_hull obstacle, posed_hull visitor) {
    folded_pair pair;
    tpi_fold_pair(obstacle, visitor, &pair);
    clearance found = tpi_hull_clearance(pair.hull, pair.origin);
    return (clearance){found.gap, rotate(obstacle.pose.rotation, found.normal)};
}

vec2 tpi_touching_point(posed_hull obstacle, posed_hull visitor, float tolerance) {
    manifold met = tpi_collide(obstacle, visitor, tolerance);
    bool level = fabsf(met.gaps[0] - met.gaps[1]) <= tolerance;
    uint32_t deeper = deeper_point(&met);
    vec2 midway = level ? mul(add(met.points[0], met.points[1]), 0.5f) : met.points[deeper];
    return add_scaled(midway, met.normal, -met.gaps[deeper] / 2);
}
