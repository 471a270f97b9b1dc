/* The nearest point on a shape. */
#include "query/query.h"

typedef struct nearest_search {
    const tp_world *world;
    query_filter filter;
    vec2 point;
    uint32_t piece; /* the nearest so far, or NONE */
    clearance away; /* from it, in its own frame; until there is one, the gap is the reach */
} nearest_search;

/* Of two that are equally near the older wins, whichever is found first. */
static void keep_if_nearer(nearest_search *search, uint32_t piece_index) {
    posed_hull target = posed_piece(search->world, piece_index);
    clearance away = tpi_hull_clearance(target.hull, to_local(target.pose, search->point));
    bool wins_tie = search->piece == NONE || is_older_piece(search->world, piece_index, search->piece);
    if (away.gap < search->away.gap || (away.gap == search->away.gap && wins_tie)) {
        search->piece = piece_index;
        search->away = away;
    }
}

static tp_hit report_nearest(const nearest_search *search) {
    if (search->piece == NONE) {
        return (tp_hit){0};
    }
    vec2 normal = rotate(posed_piece(search->world, search->piece).pose.rotation, search->away.normal);
    vec2 point = add_scaled(search->point, normal, -search->away.gap);
    return (tp_hit){
        tpi_party_of_piece(search->world, search->piece),           point, normal, search->away.gap, .hit = true,
        .part = tpi_piece_part(search->world, search->piece, point)};
}

tp_hit tpi_nearest_on_shape(const tp_world *world, uint32_t shape_index, vec2 point) {
    nearest_search search = {world, .point = point, .away.gap = INFINITY};
    FOR_EACH_SHAPE_PIECE (each, world, shape_index) {
        keep_if_nearer(&search, each);
    }
    return report_nearest(&search);
}

static bool visit_piece(void *context, uint32_t piece_index) {
    nearest_search *search = context;
    if (filter_admits(search->world, &search->filter, shape_of_piece(search->world, piece_index))) {
        keep_if_nearer(search, piece_index);
    }
    return true;
}

/* The box grows until it holds the nearest point, so a long reach costs nothing when something is near. */
tp_status tpi_world_find_nearest(const tp_world *world, vec2 point, float reach, const tp_query_filter *filter,
                                 tp_hit *out) {
    nearest_search search = {world, .point = point, .away.gap = reach};
    TP_TRY(tpi_check_length("point", point));
    TP_REQUIRE(reach >= 0, "reach must not be negative, got %g", reach);
    TP_TRY(tpi_begin_query(world, filter, &search.filter));
    float searched = -1;
    for (float size = world->settings.units_per_meter; searched < minf(search.away.gap, FAR) || searched < 0;) {
        searched = minf(size, maxf(search.away.gap, 0));
        tpi_indexes_visit(world, IN_ALL, bounds_grown((tp_bounds){point, point}, searched), visit_piece, &search);
        size *= 4;
    }
    *out = report_nearest(&search);
    return TP_OK;
}
