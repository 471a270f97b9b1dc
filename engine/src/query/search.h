/* What rays, casts and overlaps share: the filter, the search of the indexes, and a list of what was found. */
#ifndef TOPPLE_QUERY_SEARCH_H
#define TOPPLE_QUERY_SEARCH_H

#include "broadphase/broadphase.h"
#include "geometry/geometry.h"
#include "query/read.h"

/* A tp_query_filter that was checked. */
typedef struct query_filter {
    uint64_t mask, layer;
    uint32_t ignored; /* a body */
    bool sensors, hit_inside;
} query_filter;

#define ANY_SOLID ((query_filter){.mask = UINT64_MAX})

/* Checks a filter, which may be null, and makes the indexes ready to search. */
tp_status tpi_begin_query(const tp_world *world, const tp_query_filter *given, query_filter *out);
tp_status tpi_check_query_pose(const char *name, tp_pose pose);
/* Checks a convex geometry and its pose, which is called `name`. */
tp_status tpi_place_query_shape(const tp_geometry_def *geometry, const char *name, tp_pose pose,
                                corner corners[TP_MAX_POLYGON_POINTS], posed_hull *out);

static inline bool filter_admits(const tp_world *world, const query_filter *filter, const shape_record *of) {
    return (filter->mask & of->layer) && of->body != filter->ignored &&
           (filter->sensors || of->sensor == TP_SENSOR_OFF) &&
           (filter->layer == 0 || ((of->mask & filter->layer) && tpi_layers_may_meet(world, filter->layer, of->layer)));
}

/* As tpi_forest_cast, over the indexes that `which` names. */
void tpi_indexes_cast(const tp_world *world, uint32_t which, const beam *along, beam_visitor *visit, void *context);

/* In a large world a query mostly waits for memory. These ask early for what testing a piece reads: first its own
 * rows, and then what those point to, as far as a report of it. */
static inline void prefetch_piece(const tp_world *world, uint32_t piece_index) {
    prefetch(&world->pieces.records[piece_index]);
    prefetch(&world->pieces.hulls[piece_index]);
    prefetch(&world->pieces.boxes[piece_index]);
}

static inline void prefetch_owners(const tp_world *world, uint32_t piece_index) {
    const piece *of = &world->pieces.records[piece_index];
    prefetch(hull_of_piece(world, piece_index).corners);
    prefetch(&world->bodies.poses[of->body]);
    prefetch(&world->shapes.records[of->shape]);
    prefetch(&world->shapes.records[of->shape].sensor);
    prefetch(&world->shapes.table.rows[of->shape]);
    prefetch(&world->bodies.table.rows[of->body]);
    prefetch(&world->bodies.tags[of->body]);
}

/* Whether the piece is one of several solid ones in its shape, which is a grid or an outline. */
static inline bool may_have_inner_faces(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].level && world->pieces.hulls[piece_index].count > 2 &&
           shape_of_piece(world, piece_index)->piece_count > 1;
}

/* Whether the point is within `reach` of one of the shape's solid pieces. */
bool tpi_shape_holds(const tp_world *world, uint32_t shape_index, vec2 point, float reach);
/* Whether a point on the edge of a piece is inside its shape all the same, since other pieces surround it. */
bool tpi_is_surrounded(const tp_world *world, uint32_t piece_index, vec2 point);
/* The most by which rounding may have misplaced the piece. */
float tpi_rounding_of_piece(const tp_world *world, uint32_t piece_index);

enum { FEW_KEYS_LISTED = 256 };

/* Keys, with room for as many again. Queries share no scratch, so a long list borrows memory until it ends. */
typedef struct key_list {
    memory *from;
    uint64_t *keys;
    uint32_t count, capacity;
    tp_status status; /* once it is a failure, keys are dropped */
    uint64_t *borrowed;
    uint64_t few[2 * FEW_KEYS_LISTED];
} key_list;

void tpi_key_list_begin(key_list *found, const tp_world *world);
void tpi_key_list_add(key_list *found, uint64_t key);
/* Leaves the list empty if it has failed. */
void tpi_key_list_sort(key_list *found);
tp_status tpi_key_list_end(key_list *found);

#endif
