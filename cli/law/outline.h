// A body's solid shapes as convex pieces in its own frame, and what the laws ask of them.
#ifndef TOPPLE_LAW_OUTLINE_H
#define TOPPLE_LAW_OUTLINE_H

#include "backend/backend.h"
#include "base/memory.h"
#include "run/depth.h"

typedef struct outline_piece {
    tp_bounds bounds;
    tp_filter filter;
    uint32_t shape; // of the body
    uint32_t first_point, point_count;
    float radius;
    tp_vec2 one_way_normal; // in the world; zero is `up`
    bool one_way, one_sided;
    bool in_loop; // it is an edge of a closed chain
} outline_piece;

// Empty when zeroed.
typedef struct body_outline {
    ARRAY(outline_piece) pieces;
    ARRAY(tp_vec2) points;
    float reach;               // from the centre of mass to the farthest point
    const outline_piece *core; // the one that holds the centre of mass, or NULL
    bool evades_sensors;       // a shape has no `sensor_events`
    bool has_belt;
    bool has_field, has_fluid;
    bool is_lossless;  // no shape has friction, and all have a restitution of 1
    bool is_explosive; // a shape has a restitution above 1
} body_outline;

void outline_read(body_outline *self, const backend_world *world, body_index body);
void outline_read_sensors(body_outline *self, const backend_world *world, body_index body); // in place of those
void outline_free(body_outline *self);

static inline rounded_hull outline_hull(const body_outline *self, const outline_piece *piece) {
    return (rounded_hull){&self->points.items[piece->first_point], piece->point_count, piece->radius};
}

// Whether a one-sided piece is solid to what is at `point`, in the outline's frame. Any other piece is.
bool outline_faces(const body_outline *self, const outline_piece *piece, tp_vec2 point);

// How deeply a hull, in the outline's frame, overlaps the pieces that its filter meets and that face `seen_from`.
// One-way pieces are left out. `matrix` is the scenario's.
float outline_depth(const body_outline *self, rounded_hull hull, tp_vec2 seen_from, tp_filter filter,
                    const uint64_t *matrix);
// The same, with one-way and one-sided pieces solid from every side.
float outline_depth_all_round(const body_outline *self, rounded_hull hull, tp_filter filter, const uint64_t *matrix);

bool filters_meet(tp_filter a, tp_filter b, const uint64_t *matrix);

#endif
