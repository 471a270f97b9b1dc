#include "query/search.h"

#include "base/base.h"

#include <string.h>

static tp_status check_filter(const tp_world *world, const tp_query_filter *given, query_filter *out) {
    TP_TRY(tpi_check_reserved("tp_query_filter", given->reserved, sizeof given->reserved));
    *out =
        (query_filter){given->mask, given->layer, find_body(world, given->ignore), given->sensors, given->hit_inside};
    /* A destroyed body is no error here, since a shot may outlive its shooter. */
    return out->ignored != NONE ? TP_OK : tpi_excuse_handle(world, "body", given->ignore.bits);
}

tp_status tpi_begin_query(const tp_world *world, const tp_query_filter *given, query_filter *out) {
    *out = ANY_SOLID;
    if (given != NULL) {
        TP_TRY(check_filter(world, given, out));
    }
    tpi_indexes_prepare_shared(world);
    return TP_OK;
}

tp_status tpi_check_query_pose(const char *name, tp_pose pose) {
    TP_TRY(tpi_check_length(name, pose.position));
    TP_REQUIRE(fabsf(square(pose.rotation.cos) + square(pose.rotation.sin) - 1) < 1e-3f,
               "%s.rotation must be a cosine and a sine, such as (1, 0), got (%g, %g)", name, pose.rotation.cos,
               pose.rotation.sin);
    return TP_OK;
}

tp_status tpi_place_query_shape(const tp_geometry_def *geometry, const char *name, tp_pose pose,
                                corner corners[TP_MAX_POLYGON_POINTS], posed_hull *out) {
    REQUIRE_GIVEN(geometry);
    TP_TRY(tpi_outline_check(geometry));
    TP_REQUIRE(is_convex_kind(geometry->kind), "geometry must be convex, not level geometry or an outline, got kind %d",
               geometry->kind);
    TP_TRY(tpi_check_query_pose(name, pose));
    *out = (posed_hull){tpi_outline_hull(geometry, IN_PLACE, corners), pose};
    return TP_OK;
}

void tpi_indexes_cast(const tp_world *world, uint32_t which, const beam *along, beam_visitor *visit, void *context) {
    for (int i = 0; i < INDEX_COUNT; i++) {
        const forest *woods = &world->indexes.forests[i];
        if ((which >> i & 1) && woods->count > 0) {
            tpi_forest_cast(woods, world->pieces.boxes, along, visit, context);
        }
    }
}

float tpi_rounding_of_piece(const tp_world *world, uint32_t piece_index) {
    return 2 * FLT_EPSILON * bounds_magnitude(world->pieces.boxes[piece_index]);
}

typedef struct shape_probe {
    const tp_world *world;
    uint32_t shape;
    vec2 point;
    float reach;
} shape_probe;

static bool misses_point(void *context, uint32_t piece_index) {
    const shape_probe *at = context;
    posed_hull block = posed_piece(at->world, piece_index);
    return at->world->pieces.records[piece_index].shape != at->shape || block.hull.count <= 2 ||
           tpi_hull_clearance(block.hull, to_local(block.pose, at->point)).gap > at->reach;
}

bool tpi_shape_holds(const tp_world *world, uint32_t shape_index, vec2 point, float reach) {
    return !tpi_indexes_visit(world, IN_ALL, (tp_bounds){point, point}, misses_point,
                              &(shape_probe){world, shape_index, point, reach});
}

bool tpi_is_surrounded(const tp_world *world, uint32_t piece_index, vec2 point) {
    float rounding = tpi_rounding_of_piece(world, piece_index);
    vec2 nudge = rotate(posed_piece(world, piece_index).pose.rotation, (vec2){4 * rounding, 4 * rounding});
    for (int side = 0; side < 4; side++, nudge = left_of(nudge)) {
        if (!tpi_shape_holds(world, world->pieces.records[piece_index].shape, add(point, nudge), rounding)) {
            return false;
        }
    }
    return true;
}

void tpi_key_list_begin(key_list *found, const tp_world *world) {
    found->from = (memory *)(uintptr_t)&world->memory; /* any thread may allocate */
    found->keys = found->few;
    found->borrowed = NULL;
    found->count = 0;
    found->capacity = FEW_KEYS_LISTED;
    found->status = TP_OK;
}

static tp_status grow(key_list *found) {
    size_t kept = found->count * sizeof *found->keys;
    size_t capacity = 4 * (size_t)found->capacity;
    TP_TRY(
        tpi_memory_grow(found->from, &found->borrowed, 2 * capacity * sizeof *found->keys, found->borrowed ? kept : 0));
    if (found->keys == found->few) {
        memcpy(found->borrowed, found->few, kept);
    }
    found->keys = found->borrowed;
    found->capacity = (uint32_t)capacity;
    return TP_OK;
}

void tpi_key_list_add(key_list *found, uint64_t key) {
    if (found->count == found->capacity && found->status == TP_OK) {
        found->status = grow(found);
    }
    if (found->status == TP_OK) {
        found->keys[found->count++] = key;
    }
}

void tpi_key_list_sort(key_list *found) {
    found->count = found->status == TP_OK ? found->count : 0;
    tpi_sort_keys(found->keys, found->keys + found->count, found->count, ALL_BITS);
}

tp_status tpi_key_list_end(key_list *found) {
    if (found->borrowed != NULL) {
        tpi_memory_release(found->from, &found->borrowed);
    }
    return found->status;
}
