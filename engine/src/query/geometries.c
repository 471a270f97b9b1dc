/* Questions about geometries that are in no world. */
#include "query/query.h"

static void add_piece_mass(void *context, const tp_piece *given) {
    corner corners[TP_MAX_POLYGON_POINTS];
    for (uint32_t i = 0; i < given->point_count; i++) {
        corners[i].point = given->points[i];
    }
    mass_data *sum = context;
    *sum = tpi_add_masses(*sum, tpi_hull_mass(tpi_hull_from_points(corners, given->point_count, given->radius), 1));
}

tp_status tpi_geometry_mass(const tp_geometry_def *def, float density, tp_mass *out) {
    mass_data sum = {0};
    TP_TRY(tpi_check_not_negative("density", density));
    TP_TRY(tpi_geometry_cut(def, add_piece_mass, &sum));
    *out = (tp_mass){density * sum.mass, sum.center, density * sum.inertia};
    return TP_OK;
}

/* With no world there is no unit of length, so the tolerance follows from their size. */
tp_status tpi_geometry_separation(const tp_geometry_def *a, tp_pose pose_a, const tp_geometry_def *b, tp_pose pose_b,
                                  tp_separation *out) {
    corner corners[2][TP_MAX_POLYGON_POINTS];
    posed_hull first, second;
    TP_TRY(tpi_place_query_shape(a, "pose_a", pose_a, corners[0], &first));
    TP_TRY(tpi_place_query_shape(b, "pose_b", pose_b, corners[1], &second));
    clearance apart = tpi_clearance_between(first, second);
    second.pose.position = add_scaled(second.pose.position, apart.normal, -apart.gap);
    float size = minf(tpi_hull_max_extent(first.hull, tpi_hull_middle(first.hull)) + first.hull.radius,
                      tpi_hull_max_extent(second.hull, tpi_hull_middle(second.hull)) + second.hull.radius);
    vec2 point = tpi_touching_point(first, second, 2e-4f * size);
    *out = (tp_separation){apart.gap, apart.normal, point, add_scaled(point, apart.normal, apart.gap)};
    return TP_OK;
}
