#include "base/base.h"
#include "query/query.h"

#include <string.h>

typedef struct ray_search {
    const tp_world *world;
    const query_filter *filter;
    vec2 origin, direction;
    float length;
    beam beam;
    /* Only a ray that starts in a grid or an outline can meet a seam inside it, so only that ray pays to look. */
    bool starts_inside, minds_seams;
    uint32_t nearest; /* a piece */
    crossing entry;   /* into that */
    key_list *all;
    uint32_t shape; /* the only one that counts, for keep_if_of_shape */
} ray_search;

static tp_status check_ray(const tp_ray *ray) {
    TP_TRY(tpi_check_length("origin", ray->origin));
    TP_TRY(tpi_check_vector("direction", ray->direction));
    TP_REQUIRE(!is_zero(ray->direction), "direction must not be (0, 0)");
    TP_REQUIRE(ray->length >= 0, "length must be 0 or more, got %g", ray->length);
    return TP_OK;
}

static ray_search aim(const tp_world *world, const query_filter *filter, const tp_ray *ray) {
    return (ray_search){world, filter, ray->origin, unit_or(ray->direction, (vec2){1, 0}), ray->length};
}

static bool comes_from_inside(const ray_search *ray, uint32_t piece_index, crossing entry) {
    const tp_world *world = ray->world;
    float rounding = tpi_rounding_of_piece(world, piece_index);
    vec2 before = add_scaled(ray->origin, ray->direction, entry.distance - world->measures.tolerance - 4 * rounding);
    return may_have_inner_faces(world, piece_index) &&
           tpi_shape_holds(world, world->pieces.records[piece_index].shape, before, rounding / 2);
}

/* For a piece that the ray starts in, or on, or has left behind. */
static bool starts_inside(ray_search *ray, uint32_t piece_index, hull part, vec2 local_origin) {
    bool has_seams = may_have_inner_faces(ray->world, piece_index);
    if (!has_seams && !ray->filter->hit_inside) {
        return false;
    }
    float gap = tpi_hull_clearance(part, local_origin).gap;
    bool is_near = has_seams && gap <= tpi_rounding_of_piece(ray->world, piece_index);
    ray->starts_inside |= is_near;
    return ray->filter->hit_inside && (gap < 0 || (is_near && tpi_is_surrounded(ray->world, piece_index, ray->origin)));
}

/* An outline's faces say whether they are inner ones, which leaves only the ends of those in doubt. An outer face must
 * win the tie there. Any face of a grid's block may be partly inside. */
static bool is_seam(const ray_search *ray, uint32_t piece_index, hull part, crossing *entry) {
    uint32_t inner = inner_faces_of(ray->world, piece_index);
    if (inner != 0) {
        for (uint32_t face = 0; face < part.count; face++) {
            if (!(inner >> face & 1) && same_vector(part.corners[face].normal, entry->normal)) {
                return false;
            }
        }
        float rounding = 2 * (tpi_rounding_of_piece(ray->world, piece_index) + FLT_EPSILON * entry->distance);
        entry->distance += rounding;
        if (entry->from_corner > rounding || entry->distance > ray->beam.reach) {
            return true;
        }
    }
    return ray->minds_seams && comes_from_inside(ray, piece_index, *entry);
}

/* Gives the normal in the world's frame. */
static bool ray_hits(ray_search *ray, uint32_t piece_index, crossing *entry) {
    const tp_world *world = ray->world;
    prefetch_owners(world, piece_index);
    posed_hull target = posed_piece(world, piece_index);
    vec2 origin = to_local(target.pose, ray->origin);
    vec2 direction = unrotate(target.pose.rotation, ray->direction);
    if (!tpi_hull_cross(target.hull, origin, direction, entry) || entry->distance > ray->beam.reach ||
        !filter_admits(world, ray->filter, shape_of_piece(world, piece_index))) {
        return false;
    }
    if (entry->distance < 0) {
        *entry = (crossing){0, negate(ray->direction)};
        return starts_inside(ray, piece_index, target.hull, origin);
    }
    if (is_seam(ray, piece_index, target.hull, entry)) {
        return false;
    }
    if (world->pieces.records[piece_index].sides == SOLID_FROM_FIRST_FACE &&
        dot(direction, target.hull.corners[0].normal) > 0) {
        return false;
    }
    *entry = (crossing){fabsf(entry->distance), rotate(target.pose.rotation, entry->normal)};
    return true;
}

static tp_hit report(const ray_search *ray, uint32_t piece_index, crossing entry) {
    vec2 point = add_scaled(ray->origin, ray->direction, entry.distance);
    return (tp_hit){.target = tpi_party_of_piece(ray->world, piece_index),
                    .point = point,
                    .normal = entry.normal,
                    .distance = entry.distance,
                    .fraction = ray->length > 0 ? entry.distance / ray->length : 0,
                    .hit = true,
                    .part = tpi_piece_part(ray->world, piece_index, point)};
}

/* The lower row wins a tie, so that the order of the search does not matter. */
static void keep_nearest(void *context, uint32_t piece_index) {
    ray_search *ray = context;
    crossing entry;
    if (ray_hits(ray, piece_index, &entry) &&
        (ray->nearest == NONE || entry.distance < ray->entry.distance || piece_index < ray->nearest)) {
        ray->nearest = piece_index;
        ray->entry = entry;
        ray->beam.reach = entry.distance;
    }
}

static void keep_each(void *context, uint32_t piece_index) {
    ray_search *ray = context;
    crossing entry;
    if (ray_hits(ray, piece_index, &entry)) {
        uint32_t bits; /* floats that are not negative sort as their bits do */
        memcpy(&bits, &entry.distance, sizeof bits);
        tpi_key_list_add(ray->all, join_key(bits, piece_index));
    }
}

static void search_once(ray_search *ray, beam_visitor *visit) {
    ray->nearest = NONE;
    if (ray->all != NULL) {
        ray->all->count = 0;
    }
    ray->beam = tpi_beam_from((tp_bounds){ray->origin, ray->origin}, ray->direction, ray->length);
    tpi_indexes_cast(ray->world, IN_ALL, &ray->beam, visit, ray);
}

static void search(ray_search *ray, beam_visitor *visit) {
    search_once(ray, visit);
    if (ray->starts_inside) {
        ray->minds_seams = true;
        search_once(ray, visit);
    }
}

tp_hit tpi_nearest_along_ray(const tp_world *world, const tp_ray *ray, const query_filter *filter) {
    ray_search aimed = aim(world, filter, ray);
    search(&aimed, keep_nearest);
    return aimed.nearest != NONE ? report(&aimed, aimed.nearest, aimed.entry) : (tp_hit){0};
}

static void keep_if_of_shape(void *context, uint32_t piece_index) {
    const ray_search *ray = context;
    if (ray->world->pieces.records[piece_index].shape == ray->shape) {
        keep_nearest(context, piece_index);
    }
}

tp_status tpi_shape_cast_ray(const tp_world *world, uint32_t shape_index, const tp_ray *ray, tp_hit *out) {
    TP_TRY(check_ray(ray));
    tpi_indexes_prepare_shared(world);
    query_filter any = {.mask = UINT64_MAX, .sensors = true};
    ray_search aimed = aim(world, &any, ray);
    aimed.shape = shape_index;
    search(&aimed, keep_if_of_shape);
    *out = aimed.nearest != NONE ? report(&aimed, aimed.nearest, aimed.entry) : (tp_hit){0};
    return TP_OK;
}

static tp_status check_rays(const tp_ray *rays, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tp_status status = check_ray(&rays[i]);
        if (status != TP_OK && count > 1) {
            char cause[ERROR_CAPACITY];
            memcpy(cause, tpi_last_error(), strlen(tpi_last_error()) + 1);
            return tpi_fail(status, "rays[%u].%s", i, cause);
        }
        TP_TRY(status);
    }
    return TP_OK;
}

tp_status tpi_world_cast_rays(const tp_world *world, const tp_ray *rays, uint32_t count, const tp_query_filter *filter,
                              tp_hit *out) {
    query_filter admitted;
    TP_TRY(check_rays(rays, count));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    for (uint32_t i = 0; i < count; i++) {
        out[i] = tpi_nearest_along_ray(world, &rays[i], &admitted);
    }
    return TP_OK;
}

/* Notes each shape of several pieces in `seen`, the first time that it is asked about. */
static bool is_first_of_shape(const tp_world *world, uint32_t piece_index, key_array *seen) {
    uint32_t shape_index = world->pieces.records[piece_index].shape;
    if (world->shapes.records[shape_index].piece_count == 1) {
        return true;
    }
    for (uint32_t i = seen->count; i > 0; i--) {
        if (seen->items[i - 1] == shape_index) {
            return false;
        }
    }
    array_push(seen, shape_index);
    return true;
}

tp_status tpi_world_cast_ray_all(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter, tp_hit *hits,
                                 uint32_t capacity, uint32_t *count) {
    query_filter admitted;
    TP_TRY(check_ray(ray));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    key_list all;
    tpi_key_list_begin(&all, world);
    ray_search aimed = aim(world, &admitted, ray);
    aimed.all = &all;
    search(&aimed, keep_each);
    tpi_key_list_sort(&all);
    key_array seen = {all.keys + all.count};
    for (uint32_t i = 0; i < all.count; i++) {
        uint32_t piece_index = key_low(all.keys[i]);
        crossing entry;
        if (is_first_of_shape(world, piece_index, &seen) && ray_hits(&aimed, piece_index, &entry)) {
            LIST_ITEM(hits, capacity, count, report(&aimed, piece_index, entry));
        }
    }
    return tpi_key_list_end(&all);
}
