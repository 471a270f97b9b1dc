#include "query/mover.h"
#include "query/query.h"

#include <string.h>

typedef struct shape_cast {
    corner corners[TP_MAX_POLYGON_POINTS];
    posed_hull shape;
    mover bare;
    vec2 direction;
    float reach;
} shape_cast;

static tp_status begin_cast(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                            const tp_query_filter *filter, shape_cast *out) {
    query_filter admitted;
    TP_TRY(tpi_place_query_shape(geometry, "start", start, out->corners, &out->shape));
    TP_TRY(tpi_check_length("motion", shift));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    out->bare = tpi_mover_of(world, NONE, start, admitted);
    out->direction = unit_or(shift, shift);
    out->reach = length(shift);
    return TP_OK;
}

static tp_hit report_cast(const shape_cast *cast, mover_hit at) {
    const tp_world *world = cast->bare.world;
    if (at.piece == NONE) {
        return (tp_hit){0};
    }
    posed_hull there = {cast->shape.hull, {at.position, cast->shape.pose.rotation}};
    vec2 point = tpi_touching_point(posed_piece(world, at.piece), there, world->measures.tolerance);
    return tpi_report_hit(world, &at, point, at.distance, cast->reach);
}

tp_status tpi_world_cast_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                               const tp_query_filter *filter, tp_hit *out) {
    shape_cast cast;
    TP_TRY(begin_cast(world, geometry, start, shift, filter, &cast));
    *out = is_zero(shift) ? (tp_hit){0}
                          : report_cast(&cast, tpi_mover_cast(&cast.bare, cast.shape.hull, cast.direction, cast.reach));
    return TP_OK;
}

typedef struct pieces_on_path {
    const tp_world *world;
    key_list list;
} pieces_on_path;

static void note_piece(void *context, uint32_t piece_index) {
    pieces_on_path *found = context;
    tpi_key_list_add(&found->list, join_key(found->world->pieces.records[piece_index].shape, piece_index));
}

static mover_hit cast_among(const shape_cast *cast, const uint64_t *pieces, uint32_t count) {
    return tpi_mover_cast_among(&cast->bare, cast->shape.hull, cast->direction, cast->reach, pieces, count);
}

/* Replaces each shape's pieces with the one that is hit first, keyed by the bits of its distance, which sort as it
 * does. */
static void keep_first_of_each_shape(const shape_cast *cast, key_list *found) {
    uint32_t count = found->count;
    found->count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && key_high(found->keys[end]) == key_high(found->keys[first])) {
            end++;
        }
        mover_hit at = cast_among(cast, found->keys + first, end - first);
        uint32_t bits;
        memcpy(&bits, &at.distance, sizeof bits);
        found->keys[found->count] = join_key(bits, at.piece);
        found->count += at.piece != NONE;
    }
}

tp_status tpi_world_cast_shape_all(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                                   const tp_query_filter *filter, tp_hit *hits, uint32_t capacity, uint32_t *count) {
    shape_cast cast;
    TP_TRY(begin_cast(world, geometry, start, shift, filter, &cast));
    if (is_zero(shift)) {
        return TP_OK;
    }
    pieces_on_path found;
    found.world = world;
    tpi_key_list_begin(&found.list, world);
    beam path = tpi_beam_from(hull_bounds(cast.shape.hull, start), cast.direction, cast.reach);
    tpi_indexes_cast(world, IN_ALL, &path, note_piece, &found);
    tpi_key_list_sort(&found.list);
    keep_first_of_each_shape(&cast, &found.list);
    tpi_key_list_sort(&found.list);
    for (uint32_t i = 0; i < found.list.count; i++) {
        LIST_ITEM(hits, capacity, count, report_cast(&cast, cast_among(&cast, found.list.keys + i, 1)));
    }
    return tpi_key_list_end(&found.list);
}

static tp_status check_sweep(const tp_sweep_def *sweep) {
    REQUIRE_GIVEN(sweep);
    TP_TRY(tpi_check_reserved("tp_sweep_def", sweep->reserved, sizeof sweep->reserved));
    TP_TRY(tpi_check_length("motion", sweep->motion));
    TP_TRY(tpi_check_finite("skin", sweep->skin));
    return sweep->use_start ? tpi_check_query_pose("start", sweep->start) : TP_OK;
}

tp_status tpi_body_sweep(const tp_world *world, tp_body handle, const tp_sweep_def *sweep,
                         const tp_query_filter *filter, tp_hit *out) {
    RESOLVE(body, index, world, handle)
    query_filter admitted;
    TP_TRY(check_sweep(sweep));
    TP_TRY(tpi_check_movable(world, index));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    mover swept = tpi_mover_of(world, index, sweep->use_start ? sweep->start : world->bodies.poses[index], admitted);
    swept.dropped = find_piece(world, extra_of(world, index)->ground_state.dropped);
    float skin = sweep->skin >= 0 ? sweep->skin : world->settings.skin;
    vec2 shift = sweep->motion;
    mover_hit at =
        is_zero(shift) ? (mover_hit){NONE} : tpi_mover_sweep(&swept, unit_or(shift, shift), length(shift) + skin);
    *out = (tp_hit){0};
    if (at.piece != NONE) {
        *out = tpi_report_hit(world, &at, tpi_hit_point(&swept, &at), maxf(at.distance - skin, 0), length(shift));
    }
    return TP_OK;
}
