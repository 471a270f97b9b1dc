/* The visitor's boundary, of lines and arcs, is clipped by each face of the region (Sutherland and Hodgman, 1974), and
 * Green's theorem gives the area within it. A disc is not clipped by: whatever is outside it is projected onto its rim,
 * which encloses the same area with no case that rounding could get wrong. A rounded region is its polygon with the
 * corners cut off, and a slice of a disc at each corner. */
#include "geometry/intersection.h"

#include <topple/geometry.h>

/* The edge from `point` to the next is straight, or a counter-clockwise arc of at most a quarter turn about `center`.
 */
typedef struct edge {
    vec2 point, center;
    bool is_arc;
} edge;

/* A corner gives up to three edges, and each of a rounded region's faces adds at most two more. */
enum { MOST_EDGES = 7 * TP_MAX_POLYGON_POINTS };

typedef struct boundary {
    uint32_t count;
    float radius; /* of its arcs */
    edge edges[MOST_EDGES];
} boundary;

/* The points p with dot(normal, p) <= offset. */
typedef struct half_plane {
    vec2 normal;
    float offset;
} half_plane;

typedef struct disc {
    vec2 center;
    float radius;
} disc;

static inline void add_edge(boundary *to, edge added) {
    if (to->count < MOST_EDGES) {
        to->edges[to->count++] = added;
    }
}

static inline vec2 end_of(const boundary *of, uint32_t i) {
    return of->edges[i + 1 < of->count ? i + 1 : 0].point;
}

static void trace_corner(boundary *to, vec2 center, vec2 from, vec2 until) {
    add_edge(to, (edge){add_scaled(center, from, to->radius), center, true});
    if (dot(from, until) < 0) {
        vec2 bisector = left_of(unit_or(sub(from, until), from));
        add_edge(to, (edge){add_scaled(center, bisector, to->radius), center, true});
    }
    add_edge(to, (edge){add_scaled(center, until, to->radius)});
}

static inline void trace(hull of, tp_pose pose, boundary *out) {
    out->count = 0;
    out->radius = of.radius;
    if (of.radius == 0) {
        for (uint32_t i = 0; i < of.count; i++) {
            out->edges[out->count++] = (edge){to_world(pose, of.corners[i].point)};
        }
    } else if (of.count == 1) {
        vec2 center = to_world(pose, of.corners[0].point);
        for (vec2 spoke = {of.radius, 0}; out->count < 4; spoke = left_of(spoke)) {
            out->edges[out->count++] = (edge){add(center, spoke), center, true};
        }
    } else {
        for (uint32_t i = 0, before = of.count - 1; i < of.count; before = i++) {
            trace_corner(out, to_world(pose, of.corners[i].point), rotate(pose.rotation, of.corners[before].normal),
                         rotate(pose.rotation, of.corners[i].normal));
        }
    }
}

/* Between a chord and its arc, which turns by `angle`. About the centre, the moment is the chord cubed over 12. */
static void add_segment(patch *sum, vec2 from, vec2 to, disc of, float angle) {
    float x = square(angle); /* the series is of angle - sin(angle), which would cancel */
    float excess = x < 1 ? angle * x / 6 * (1 - x / 20 * (1 - x / 42 * (1 - x / 72 * (1 - x / 110))))
                         : angle - tpi_rotation_of(angle).sin;
    float area = square(of.radius) * excess / 2;
    vec2 chord = sub(to, from);
    sum->area += area;
    sum->moment = add(sum->moment, add_scaled(mul(of.center, area), left_of(chord), -dot(chord, chord) / 12));
}

static float angle_about(vec2 center, vec2 from, vec2 to) {
    vec2 arm = sub(from, center);
    return tpi_angle_of((tp_rotation){dot(arm, sub(to, center)), cross(arm, sub(to, from))});
}

static inline void add_own_edge(patch *sum, edge from, vec2 to, float radius) {
    add_triangle(sum, from.point, to);
    if (from.is_arc) {
        add_segment(sum, from.point, to, (disc){from.center, radius}, angle_about(from.center, from.point, to));
    }
}

static inline patch patch_within(const boundary *of) {
    patch sum = {0};
    for (uint32_t i = 0; i < of->count; i++) {
        add_own_edge(&sum, of->edges[i], end_of(of, i), of->radius);
    }
    return sum;
}

static vec2 middle_of(edge from, vec2 to, float radius) {
    vec2 middle = mul(add(from.point, to), 0.5f);
    return from.is_arc ? add_scaled(from.center, unit_or(sub(middle, from.center), (vec2){0, 0}), radius) : middle;
}

/* The points that cut an edge into parts, with its own two ends. */
typedef struct cuts {
    vec2 points[4];
    uint32_t count;
} cuts;

/* Each of the two is on the edge's line or circle, and is taken if it is between the ends. */
static cuts cut_at(edge from, vec2 to, vec2 one, vec2 other) {
    vec2 chord = sub(to, from.point);
    bool in_order = dot(chord, sub(other, one)) >= 0;
    cuts found = {{from.point}, 1};
    for (int i = 0; i < 2; i++) {
        vec2 point = (i == 0) == in_order ? one : other;
        float along = dot(chord, sub(point, from.point));
        bool is_on_its_side = !from.is_arc || cross(sub(point, from.center), chord) > 0;
        if (along > 0 && along < dot(chord, chord) && is_on_its_side) {
            found.points[found.count++] = point;
        }
    }
    found.points[found.count++] = to;
    return found;
}

/* `height` is that of the line above the arc's centre, along the unit `normal`. */
static cuts cut_arc(edge from, vec2 to, float radius, vec2 normal, float height) {
    if (!(fabsf(height) < radius)) {
        return (cuts){{from.point, to}, 2};
    }
    vec2 foot = add_scaled(from.center, normal, height);
    vec2 half_chord = mul(left_of(normal), sqrtf((radius - height) * (radius + height)));
    return cut_at(from, to, sub(foot, half_chord), add(foot, half_chord));
}

/* Each part that is dropped leaves its start behind if that is on the line, so that the gap is closed along it. */
static void clip_arc(edge from, vec2 to, half_plane by, boundary *out) {
    cuts parts = cut_arc(from, to, out->radius, by.normal, by.offset - dot(by.normal, from.center));
    for (uint32_t i = 0; i + 1 < parts.count; i++) {
        from.point = parts.points[i];
        float above = dot(by.normal, from.point) - by.offset;
        if (dot(by.normal, middle_of(from, parts.points[i + 1], out->radius)) <= by.offset) {
            add_edge(out, from);
        } else {
            add_edge(out, (edge){add_scaled(from.point, by.normal, -above)});
        }
    }
}

static inline void clip(const boundary *in, half_plane by, boundary *out) {
    out->count = 0;
    out->radius = in->radius;
    for (uint32_t i = 0; i < in->count; i++) {
        edge from = in->edges[i];
        vec2 to = end_of(in, i);
        float above = dot(by.normal, from.point) - by.offset;
        float next = dot(by.normal, to) - by.offset;
        if (from.is_arc) {
            clip_arc(from, to, by, out);
            continue;
        }
        if (above <= 0 || in->radius > 0) { /* an arc may end here, a rounding error above the line */
            add_edge(out, (edge){add_scaled(from.point, by.normal, -maxf(above, 0))});
        }
        if ((above <= 0) != (next <= 0)) {
            add_edge(out, (edge){add_scaled(from.point, sub(to, from.point), above / (above - next))});
        }
    }
}

/* Negative inside. In doubles, since the disc may be a planet. */
static double power_of(disc of, vec2 point) {
    double x = (double)point.x - of.center.x, y = (double)point.y - of.center.y;
    return x * x + y * y - (double)of.radius * of.radius;
}

static vec2 onto_disc(disc of, vec2 point) {
    double power = power_of(of, point);
    double distance = sqrt(power + (double)of.radius * of.radius);
    return power > 0 ? add_scaled(point, sub(of.center, point), (float)(power / (distance * (distance + of.radius))))
                     : point;
}

static cuts cut_by_disc(edge from, vec2 to, float radius, disc by) {
    if (from.is_arc) {
        vec2 apart = sub(by.center, from.center);
        float distance = length(apart);
        float height = distance > 0 ? (float)((power_of(by, from.center) + square(radius)) / (2.0 * distance)) : FAR;
        return cut_arc(from, to, radius, unit_or(apart, apart), height);
    }
    vec2 along = unit_or(sub(to, from.point), (vec2){1, 0});
    double ahead = ((double)by.center.x - from.point.x) * along.x + ((double)by.center.y - from.point.y) * along.y;
    double power = power_of(by, from.point);
    if (!(ahead * ahead > power)) {
        return (cuts){{from.point, to}, 2};
    }
    double further = ahead + copysign(sqrt(ahead * ahead - power), ahead);
    return cut_at(from, to, add_scaled(from.point, along, (float)(power / further)),
                  add_scaled(from.point, along, (float)further));
}

static void add_part_in_disc(patch *sum, edge from, vec2 to, float radius, disc by) {
    if (power_of(by, middle_of(from, to, radius)) <= 0) {
        add_own_edge(sum, from, to, radius);
        return;
    }
    float angle = angle_about(by.center, from.point, to);
    bool goes_round = from.is_arc && angle < 0 && length(sub(by.center, from.center)) < radius;
    vec2 start = onto_disc(by, from.point), end = onto_disc(by, to);
    add_triangle(sum, start, end);
    add_segment(sum, start, end, by, goes_round ? angle + TAU : angle);
}

static patch patch_in_disc(const boundary *of, disc by) {
    patch sum = {0};
    for (uint32_t i = 0; i < of->count; i++) {
        edge from = of->edges[i];
        cuts parts = cut_by_disc(from, end_of(of, i), of->radius, by);
        for (uint32_t k = 0; k + 1 < parts.count; k++) {
            from.point = parts.points[k];
            add_part_in_disc(&sum, from, parts.points[k + 1], of->radius, by);
        }
    }
    return sum;
}

/* The visitor is clipped back and forth between two boundaries. */
typedef struct clipping {
    boundary *now, *spare;
    float reach; /* of the visitor, from the origin */
} clipping;

static inline void clip_if_near(clipping *job, half_plane by) {
    if (by.offset < -job->reach) {
        job->now->count = 0;
    } else if (by.offset < job->reach) {
        boundary *clipped = job->spare;
        clip(job->now, by, clipped);
        job->spare = job->now;
        job->now = clipped;
    }
}

/* The line that cuts the rounding off a corner. */
static half_plane chamfer_of(hull region, uint32_t before, uint32_t i, vec2 center) {
    vec2 from = region.corners[before].normal, until = region.corners[i].normal;
    vec2 normal = dot(from, until) < 0 ? left_of(unit_or(sub(from, until), from)) : unit_or(add(from, until), from);
    return (half_plane){normal, dot(normal, add_scaled(center, until, region.radius))};
}

static void add_rounded_corners(patch *sum, clipping *job, hull region, vec2 shift) {
    for (uint32_t i = 0, before = region.count - 1; i < region.count; before = i++) {
        disc round = {add(region.corners[i].point, shift), region.radius};
        half_plane chamfer = chamfer_of(region, before, i, round.center);
        if (chamfer.offset < job->reach && length(round.center) < job->reach + round.radius) {
            clip(job->now, (half_plane){negate(chamfer.normal), -chamfer.offset}, job->spare);
            patch slice = patch_in_disc(job->spare, round);
            *sum = (patch){sum->area + slice.area, add(sum->moment, slice.moment)};
        }
        clip_if_near(job, chamfer);
    }
}

static inline float reach_of(const boundary *of) {
    float most = 0;
    for (uint32_t i = 0; i < of->count; i++) {
        vec2 point = of->edges[i].is_arc ? of->edges[i].center : of->edges[i].point;
        most = maxf(most, dot(point, point));
    }
    return sqrtf(most) + of->radius;
}

patch tpi_hull_intersection(hull visitor, tp_pose pose, hull region, vec2 shift) {
    boundary room[2];
    trace(visitor, pose, room);
    clipping job = {room, room + 1, reach_of(room)};
    if (region.count == 1) {
        disc round = {add(region.corners[0].point, shift), region.radius};
        float depth = round.radius - length(round.center);
        return depth < -job.reach ? (patch){0} : depth > job.reach ? patch_within(room) : patch_in_disc(room, round);
    }
    patch sum = {0};
    if (region.radius > 0) {
        add_rounded_corners(&sum, &job, region, shift);
    }
    for (uint32_t i = 0; i < region.count; i++) {
        corner face = region.corners[i];
        clip_if_near(&job, (half_plane){face.normal, dot(face.normal, add(face.point, shift)) + region.radius});
    }
    patch core = patch_within(job.now);
    return (patch){sum.area + core.area, add(sum.moment, core.moment)};
}

patch tpi_hull_patch(hull of) {
    boundary whole;
    vec2 origin = of.corners[0].point;
    trace(of, (tp_pose){negate(origin), NO_ROTATION}, &whole);
    patch found = patch_within(&whole);
    return (patch){found.area, add_scaled(found.moment, origin, found.area)};
}
