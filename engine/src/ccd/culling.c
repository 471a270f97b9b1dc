/* Which pairs of pieces are worth a time of impact, and how soon that could be. */
#include "ccd/time_of_impact.h"

bool tpi_swept_pair_begin(swept_pair *of, const step_context *step, const swept_body *swept, uint32_t own_piece,
                          uint32_t other_piece, float until) {
    const tp_world *world = step->world;
    uint32_t other_body = body_of_piece(world, other_piece);
    const swept_body *others = type_of(world, other_body) != TP_STATIC ? swept_of(step, other_body) : NULL;
    of->step = step, of->swept = swept, of->others = others;
    of->own_piece = own_piece, of->other_piece = other_piece;
    of->begin = others != NULL ? maxf(swept->since, others->since) : swept->since;
    of->length = (others != NULL ? minf(until, others->until) : until) - of->begin;
    return of->length > 0;
}

static bool is_in_a_crowd(const swept_pair *of, uint32_t body, const swept_body *swept) {
    return swept != NULL ? swept->is_crowded && swept->replay == 0
                         : set_of_body(of->step->world, body) == SET_AWAKE && tpi_is_crowded(of->step, body);
}

/* Whether no contact of the solve stood for this meeting. */
static bool is_unforeseen(const swept_pair *of, const swept_body *swept, bool other_is_static) {
    const tp_world *world = of->step->world;
    return swept != NULL && (swept->turns > 0 || (other_is_static ? (flags_of(world, swept->body) & BODY_FAST) != 0
                                                                  : tpi_covered_share(world, swept->body) < 1));
}

/* How deep they may go with no impact. What the solve has seen to is given the benefit of the doubt, and bodies in a
 * crowd are stopped only from changing sides. */
static float tolerated_depth(const swept_pair *of) {
    const tp_world *world = of->step->world;
    uint32_t other = body_of_piece(world, of->other_piece);
    float own_extent = min_extent_of(world, of->own_piece), other_extent = min_extent_of(world, of->other_piece);
    bool both_move = maxf(own_extent, other_extent) < FAR;
    bool has_bullet = (flags_of(world, of->swept->body) | flags_of(world, other)) & BODY_BULLET;
    if (both_move && !has_bullet &&
        (is_in_a_crowd(of, of->swept->body, of->swept) || is_in_a_crowd(of, other, of->others))) {
        return 0.75f * (own_extent + other_extent);
    }
    bool is_static = type_of(world, other) == TP_STATIC;
    if (is_static && !has_bullet && is_in_a_crowd(of, of->swept->body, of->swept)) {
        return minf(world->measures.margin, own_extent / 4);
    }
    bool is_stirred = type_of(world, of->swept->body) == TP_KINEMATIC
                          ? !is_in_a_crowd(of, other, of->others)
                          : type_of(world, other) == TP_KINEMATIC && of->others != NULL && meets_movers(of->others) &&
                                !of->swept->is_crowded;
    return is_stirred || is_unforeseen(of, of->swept, is_static) || is_unforeseen(of, of->others, false)
               ? 0
               : minf(world->measures.margin, minf(own_extent, other_extent) / 4);
}

static rigid_motion leg_of(const swept_pair *of, uint32_t body, const swept_body *swept, vec2 *pivot) {
    rigid_motion path = swept != NULL ? swept->path : tpi_solved_path(of->step->world, body);
    *pivot = add_scaled(to_world(path.start, path.pivot), path.shift, of->begin - (swept != NULL ? swept->since : 0));
    return path;
}

/* The boxes of two dynamic bodies hold much that their paths do not. This goes by the circles round them, and by how
 * far they move against each other. */
static bool may_come_within(const swept_pair *of, float depth) {
    const tp_world *world = of->step->world;
    uint32_t own = of->swept->body, other = body_of_piece(world, of->other_piece);
    bool is_carried = of->swept->holds > 0 || (of->others != NULL && of->others->holds > 0);
    if (type_of(world, other) != TP_DYNAMIC || (flags_of(world, other) & BODY_RESHAPED) || is_carried) {
        return true;
    }
    vec2 from, to;
    rigid_motion a = leg_of(of, own, of->swept, &from), b = leg_of(of, other, of->others, &to);
    float own_extent = world->bodies.traits[own].max_extent, other_extent = world->bodies.traits[other].max_extent;
    vec2 apart = sub(to, from), drift = sub(b.shift, a.shift);
    float nearest = clampf(-dot(apart, drift) * inverse_or_zero(dot(drift, drift)), 0, of->length);
    float radii =
        own_extent + solid_hull(world, of->own_piece).radius + other_extent + solid_hull(world, of->other_piece).radius;
    return length(add_scaled(apart, drift, nearest)) <= radii - depth + world->measures.tolerance &&
           (length(drift) + fabsf(a.turn) * own_extent + fabsf(b.turn) * other_extent) * of->length >= depth;
}

/* The swept piece as a static one sees it. */
typedef struct approacher {
    hull hull;
    tp_pose pose;
    vec2 shift;
    float turning; /* the fastest that its outline moves by its turn */
} approacher;

static bool goes_on_from(const tp_world *world, hull edge, uint32_t end, uint32_t neighbour) {
    const float shallow = 0.9988f; /* the cosine of 0.05 radians */
    hull other = hull_of_piece(world, neighbour);
    return other.count == 2 && same_vector(other.corners[1 - end].point, edge.corners[end].point) &&
           dot(other.corners[0].normal, edge.corners[0].normal) > shallow;
}

/* Its chain goes on from both of its ends, nearly in line. */
static bool is_inner_edge(const tp_world *world, uint32_t index, hull edge) {
    list_node node = world->pieces.nodes[index];
    uint32_t shape = world->pieces.records[index].shape;
    if (edge.count != 2 || node.next == NONE || node.previous == NONE ||
        world->pieces.records[node.next].shape != shape || world->pieces.records[node.previous].shape != shape) {
        return false;
    }
    return (goes_on_from(world, edge, 0, node.next) && goes_on_from(world, edge, 1, node.previous)) ||
           (goes_on_from(world, edge, 1, node.next) && goes_on_from(world, edge, 0, node.previous));
}

/* A ball can meet such an edge only while it is over it. */
static vec2 times_over_edge(const approacher *ball, hull edge, float tolerance, vec2 times) {
    vec2 along = left_of(edge.corners[0].normal);
    float from = dot(along, sub(to_world(ball->pose, ball->hull.corners[0].point), edge.corners[0].point));
    float width = dot(along, sub(edge.corners[1].point, edge.corners[0].point));
    float beyond = 0.05f * ball->hull.radius + 4 * tolerance;
    narrow_interval(-beyond - from, width + beyond - from, dot(along, ball->shift), &times);
    return times;
}

/* They meet only once the path has crossed every face's plane, and only if it goes on deep enough to count. */
static float earliest_at_faces(const swept_pair *of, const approacher *own, hull level, vec2 times) {
    const tp_world *world = of->step->world;
    for (uint32_t i = 0; i < level.count && times.x <= times.y; i++) {
        corner face = level.corners[i];
        float gap = dot(face.normal, sub(own->pose.position, face.point)) - level.radius -
                    tpi_hull_extent(own->hull, unrotate(own->pose.rotation, negate(face.normal)));
        float closing = own->turning - dot(face.normal, own->shift);
        bool is_steep = closing > 0 && square(closing) > square(LEAST_STEEPNESS) * dot(own->shift, own->shift);
        float least = minf(world->settings.slop, min_extent_of(world, of->own_piece) / 8) / (is_steep ? -4.0f : -1.0f);
        if (gap - closing * (closing > 0 ? times.y : times.x) > least) {
            return NEVER;
        }
        times.x = closing > 0 ? maxf((gap - 4 * world->measures.tolerance) / closing, times.x) : times.x;
    }
    return times.x <= times.y ? of->begin + times.x : NEVER;
}

static float earliest_at_static(const swept_pair *of) {
    const tp_world *world = of->step->world;
    const rigid_motion *path = &of->swept->path;
    posed_hull level = posed_piece(world, of->other_piece);
    if (level.hull.count == 1 || of->swept->holds > 0) {
        return of->begin;
    }
    approacher own = {
        solid_hull(world, of->own_piece),
        {to_local(level.pose, path->start.position), rotation_between(level.pose.rotation, path->start.rotation)},
        unrotate(level.pose.rotation, path->shift),
        fabsf(path->turn) * world->bodies.traits[of->swept->body].max_extent};
    vec2 times = {0, of->length};
    bool is_clipped = own.hull.count == 1 && own.turning == 0 && is_inner_edge(world, of->other_piece, level.hull);
    return earliest_at_faces(of, &own, level.hull,
                             is_clipped ? times_over_edge(&own, level.hull, world->measures.tolerance, times) : times);
}

float tpi_swept_pair_earliest(swept_pair *of) {
    const tp_world *world = of->step->world;
    bool is_static = type_of(world, body_of_piece(world, of->other_piece)) == TP_STATIC;
    float earliest = is_static ? earliest_at_static(of) : of->begin;
    if (earliest == NEVER || (!is_static && !may_come_within(of, 0))) {
        return NEVER;
    }
    /* A platform lets through whatever is deeper than the slop when their pair begins. */
    of->tolerated = minf(tolerated_depth(of), meets_platform(of) ? world->settings.slop / 2 : FAR);
    return (is_static || of->tolerated == 0 || may_come_within(of, of->tolerated)) &&
                   tpi_pair_wants(world, of->own_piece, of->other_piece) == PAIR_SOLID
               ? earliest
               : NEVER;
}
