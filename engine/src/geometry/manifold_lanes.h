/* How two hulls meet, for any two kinds: the face that parts them best, and the other hull's face clipped to it. */
#ifndef TOPPLE_GEOMETRY_MANIFOLD_LANES_H
#define TOPPLE_GEOMETRY_MANIFOLD_LANES_H

#include "base/base.h"
#include "geometry/hull.h"

#include <topple/geometry.h>

/* Hulls in a frame that they share. Corners past a lane's own count repeat its first, as does the one after `most`. */
typedef struct wide_hull {
    wide4 corners[TP_MAX_POLYGON_POINTS + 1];
    wide radius;
    wide_mask round; /* a lone corner */
    uint32_t most;
} wide_hull;

/* Gaps are negative where the hulls overlap. Points lie midway between the two surfaces. */
typedef struct wide_manifold {
    wide2 normal; /* from a to b */
    wide2 points[2];
    wide gaps[2];       /* with one point, the second repeats the first, and its gap is FAR */
    wide separation;    /* along the normal, over the whole of both hulls */
    wide_mask on_faces; /* the normal is that of a face, and the two faces are side by side */
} wide_manifold;

typedef struct wide_face {
    wide2 normal, from, to;
    wide score;
} wide_face;

INLINE wide_face pick_face(wide_mask mask, wide_face yes, wide_face no) {
    return (wide_face){pick2(mask, yes.normal, no.normal), pick2(mask, yes.from, no.from), pick2(mask, yes.to, no.to),
                       pick(mask, yes.score, no.score)};
}

INLINE wide_face face_of(const wide_hull *of, uint32_t i, wide score) {
    return (wide_face){zw_of(of->corners[i]), xy_of(of->corners[i]), xy_of(of->corners[i + 1]), score};
}

INLINE wide lowest_along(const wide_hull *of, wide2 direction) {
    wide lowest = wide_dot(direction, xy_of(of->corners[0]));
    for (uint32_t i = 1; i < of->most; i++) {
        lowest = wide_min(wide_dot(direction, xy_of(of->corners[i])), lowest);
    }
    return lowest;
}

INLINE wide_face face_scored_against(const wide_hull *of, uint32_t i, const wide_hull *other) {
    wide2 normal = zw_of(of->corners[i]);
    return face_of(of, i, lowest_along(other, normal) - wide_dot(normal, xy_of(of->corners[i])));
}

/* The score is the gap that the face leaves, radii aside. */
INLINE wide_face parting_face(const wide_hull *of, const wide_hull *other) {
    wide_face best = face_scored_against(of, 0, other);
    for (uint32_t i = 1; i < of->most; i++) {
        wide_face face = face_scored_against(of, i, other);
        best = pick_face(face.score > best.score, face, best);
    }
    best.score = pick(of->round, splat(-FAR), best.score);
    return best;
}

INLINE wide_face face_against(const wide_hull *of, wide2 normal) {
    wide_face best = face_of(of, 0, wide_dot(normal, zw_of(of->corners[0])));
    for (uint32_t i = 1; i < of->most; i++) {
        wide_face face = face_of(of, i, wide_dot(normal, zw_of(of->corners[i])));
        best = pick_face(face.score < best.score, face, best);
    }
    return best;
}

INLINE wide2 closest_on_face(wide_face face, wide2 point) {
    wide2 along = wide_sub(face.to, face.from);
    wide share = wide_dot(wide_sub(point, face.from), along) * wide_inverse_or_zero(wide_dot(along, along));
    return wide_add_scaled(face.from, along, wide_clamp(share, ZERO, splat(1)));
}

/* The part of `incident` that lies over `reference`, with its points still on `incident`, and radii aside. */
INLINE wide_manifold clip_to_face(wide_face reference, wide_face incident, float tolerance) {
    wide2 normal = reference.normal;
    wide2 start = wide_sub(incident.to, reference.from);
    wide2 along = wide_sub(incident.from, incident.to);
    wide width = wide_cross(normal, wide_sub(reference.to, reference.from));
    wide begin = wide_cross(normal, start);
    wide span = wide_cross(normal, along);
    wide per_span = 1 / wide_max(span, splat(1e-3f * tolerance));
    wide first = wide_clamp(-begin * per_span, ZERO, splat(1));
    wide last = wide_clamp((width - begin) * per_span, ZERO, splat(1));
    wide first_gap = wide_dot(normal, wide_add_scaled(start, along, first));
    wide last_gap = wide_dot(normal, wide_add_scaled(start, along, last));
    wide_mask single = (last - first) * span < 2 * tolerance;
    first = pick(single & (last_gap < first_gap), last, first);
    last = pick(single, first, last);
    return (wide_manifold){
        .normal = normal,
        .points = {wide_add_scaled(incident.to, along, first), wide_add_scaled(incident.to, along, last)},
        .gaps = {pick(single, wide_min(first_gap, last_gap), first_gap), pick(single, splat(FAR), last_gap)},
        .separation = reference.score,
        .on_faces = (begin <= width) & (begin + span >= 0),
    };
}

/* Where corners are nearer to each other than the faces are, the normal runs between the corners. */
INLINE void prefer_corners(wide_manifold *met, wide_face reference, wide_face incident, float tolerance) {
    wide_mask from_is_deeper = wide_dot(reference.normal, wide_sub(incident.from, incident.to)) < 0;
    wide2 on_reference = closest_on_face(reference, pick2(from_is_deeper, incident.from, incident.to));
    wide2 on_incident = closest_on_face(incident, on_reference);
    wide2 apart = wide_sub(on_incident, on_reference);
    wide distance = wide_length(apart);
    wide_mask nearer = (reference.score >= 0) & (distance + tolerance < wide_min(met->gaps[0], met->gaps[1]));
    wide_mask corners = (wide_not(met->on_faces) & (reference.score > -tolerance)) | nearer | (reference.score == -FAR);
    /* Between corners that all but coincide, the line may run any way, so a face's normal is kept if there is one. */
    wide_mask outward = (wide_dot(apart, reference.normal) > -0.5f * distance) & (distance > tolerance);
    wide_mask aimed = corners & (outward | ((reference.score == -FAR) & (distance > 0.01f * tolerance)));
    met->normal = pick2(aimed, wide_mul(apart, 1 / distance), met->normal);
    met->points[0] = pick2(corners, on_incident, met->points[0]);
    met->points[1] = pick2(corners, on_incident, met->points[1]);
    met->gaps[0] = pick(corners, distance, met->gaps[0]);
    met->gaps[1] = pick(corners, splat(FAR), met->gaps[1]);
    met->separation = pick(corners, distance, met->separation);
    met->on_faces &= wide_not(corners);
}

INLINE void add_radii(wide_manifold *met, wide both_ends, wide incident) {
    wide depth = incident + 0.5f * (met->gaps[0] - both_ends);
    met->points[0] = wide_add_scaled(met->points[0], met->normal, -depth);
    depth = pick(met->gaps[1] < FAR, incident + 0.5f * (met->gaps[1] - both_ends), depth);
    met->points[1] = wide_add_scaled(met->points[1], met->normal, -depth);
    met->gaps[0] -= both_ends;
    met->gaps[1] -= both_ends;
    met->separation -= both_ends;
}

/* `tolerance` is the length below which two answers are equally good; a's face then wins, so that none flickers. */
INLINE wide_manifold wide_collide(const wide_hull *a, const wide_hull *b, float tolerance) {
    wide_face of_a = parting_face(a, b);
    wide_face of_b = parting_face(b, a);
    wide_mask flipped = of_b.score > of_a.score + tolerance;
    wide_face reference = pick_face(flipped, of_b, of_a);
    wide_face incident = pick_face(flipped, face_against(a, reference.normal), face_against(b, reference.normal));
    wide_manifold met = clip_to_face(reference, incident, tolerance);
    prefer_corners(&met, reference, incident, tolerance);
    add_radii(&met, a->radius + b->radius, pick(flipped, a->radius, b->radius));
    met.normal = pick2(flipped, wide_negate(met.normal), met.normal);
    return met;
}

INLINE wide4 place_corner(wide4 local, wide2 position, wide2 rotation) {
    wide2 point = wide_add(position, wide_rotate(rotation, xy_of(local)));
    wide2 normal = wide_rotate(rotation, zw_of(local));
    return (wide4){point.x, point.y, normal.x, normal.y};
}

#endif
