#include "query/mover.h"
#include "query/query.h"

tp_status tpi_world_cast_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                               const tp_query_filter *filter, tp_hit *out) {
    corner corners[TP_MAX_POLYGON_POINTS];
    posed_hull cast;
    query_filter admitted;
    TP_TRY(tpi_place_query_shape(geometry, "start", start, corners, &cast));
    TP_TRY(tpi_check_length("motion", shift));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    mover bare = tpi_mover_of(world, NONE, start, admitted);
    mover_hit at =
        is_zero(shift) ? (mover_hit){NONE} : tpi_mover_cast(&bare, cast.hull, unit_or(shift, shift), length(shift));
    *out = (tp_hit){0};
    if (at.piece != NONE) {
        cast.pose.position = at.position;
        vec2 point = tpi_touching_point(posed_piece(world, at.piece), cast, world->measures.tolerance);
        *out = tpi_report_hit(world, &at, point, at.distance, length(shift));
    }
    return TP_OK;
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
