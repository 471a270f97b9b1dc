// The rays, casts and overlaps that an expectation can make.
#ifndef TOPPLE_SCENARIO_QUERY_H
#define TOPPLE_SCENARIO_QUERY_H

#include "scenario/outline.h"

typedef struct query_values {
    outline_draft outline;
    tp_geometry_def geometry;
    tp_vec2 from, to; // an overlap's position is `from`
    float angle;
    query_filter filter;
} query_values;

// Each is for a query_values. The filter's keys may be inside a query or beside it.
extern const value_type ray_type, cast_type, overlap_type, query_filter_type;

#endif
