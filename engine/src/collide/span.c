/* A face that lands across several flush pieces meets one surface. Taken piece by piece, the first impact would be off
 * centre, and would send the body tumbling. */
#include "collide/neighbours.h"

typedef struct span_search {
    const tp_world *world;
    const level_manifold *at_level;
    vec2 on_surface;
    manifold widest; /* its first point is the furthest back along the surface, and its second the furthest on */
} span_search;

static bool is_made_alike(const tp_world *world, uint32_t one, uint32_t other) {
    tp_material a = tpi_piece_material(world, one);
    tp_material b = tpi_piece_material(world, other);
    return a.friction == b.friction && a.restitution == b.restitution && a.surface_speed == b.surface_speed &&
           shape_of_piece(world, one)->one_way == shape_of_piece(world, other)->one_way;
}

static void take_point(manifold *widest, const manifold *met, uint32_t i) {
    for (int end = 0; end < 2; end++) {
        float beyond = cross(widest->normal, sub(met->points[i], widest->points[end]));
        if (end == 0 ? beyond < 0 : beyond > 0) {
            widest->points[end] = met->points[i];
            widest->gaps[end] = met->gaps[i];
        }
    }
}

static bool widen_by(void *context, uint32_t other) {
    span_search *search = context;
    const tp_world *world = search->world;
    const level_manifold *at_level = search->at_level;
    vec2 normal = search->widest.normal;
    posed_hull neighbour = posed_neighbour(world, at_level, other);
    if (!is_neighbour(world, at_level, other) || !tpi_blocks_from(world, other, neighbour.pose.rotation, normal) ||
        !is_made_alike(world, other, at_level->level_piece) ||
        dot(face_normal_towards(neighbour, normal), normal) < SAME_NORMAL) {
        return true;
    }
    manifold met = tpi_collide_along(neighbour, at_level->visitor, normal, world->measures.tolerance);
    float step_height = dot(normal, sub(point_on_level(&met, 0), search->on_surface));
    for (uint32_t i = 0;
         met.on_faces && fabsf(step_height) < world->measures.least_radius / 2 && i < manifold_count(&met); i++) {
        take_point(&search->widest, &met, i);
    }
    return true;
}

bool tpi_span_surface(const tp_world *world, const level_manifold *at_level, manifold *met) {
    const float nearly_flat = 0.9f, nearly_same = 0.9999f; /* cosines */
    posed_hull level = posed_neighbour(world, at_level, at_level->level_piece);
    posed_hull visitor = at_level->visitor;
    if (visitor.hull.count == 1 || level.hull.count == 1) {
        return false;
    }
    vec2 normal = face_normal_towards(level, met->normal);
    if (dot(normal, met->normal) < nearly_same ||
        -dot(face_normal_towards(visitor, negate(normal)), normal) < nearly_flat) {
        return false;
    }
    manifold own = tpi_collide_along(level, visitor, normal, world->measures.tolerance);
    span_search search = {world, at_level, point_on_level(&own, 0), own};
    search.widest.points[1] = own.points[0];
    search.widest.gaps[1] = own.gaps[0];
    take_point(&search.widest, &own, manifold_count(&own) - 1);
    visit_neighbours(world, at_level, bounds_grown(hull_bounds(visitor.hull, visitor.pose), world->measures.margin),
                     widen_by, &search);
    float gained =
        length(sub(search.widest.points[1], search.widest.points[0])) - length(sub(own.points[1], own.points[0]));
    if (gained <= world->measures.tolerance) {
        return false;
    }
    *met = search.widest;
    met->separation = minf(met->gaps[0], met->gaps[1]);
    return true;
}
