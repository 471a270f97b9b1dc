// Lists of points, and `holes`, which is a list of those.
#ifndef TOPPLE_SCENARIO_POINTS_H
#define TOPPLE_SCENARIO_POINTS_H

#include "scenario/values.h"

extern const value_type point_type;  // for the schema: [x, y], or a mapping that repeats one
extern const value_type points_type; // the `points` and `point_count` of a tp_geometry_def

bool read_points(reader *in, const node *value, tp_geometry_def *out);
// Each item takes `stride` points.
json_t *write_points(const tp_vec2 *points, uint32_t count, const value_type *item, uint32_t stride);

// Those before the first hole.
static inline uint32_t outer_point_count(const tp_geometry_def *def) {
    return def->hole_count ? def->holes[0] : def->point_count;
}

// `holes` gets their points alone, with the place where each begins.
bool read_holes(reader *in, const node *value, tp_geometry_def *holes);
// In place of any that the outline had.
void join_holes(arena *pool, const tp_geometry_def *holes, tp_geometry_def *outline);
json_t *write_holes(const tp_geometry_def *outline);

#endif
