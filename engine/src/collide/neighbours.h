/* The pieces of the level that lie beside one that is met. */
#ifndef TOPPLE_COLLIDE_NEIGHBOURS_H
#define TOPPLE_COLLIDE_NEIGHBOURS_H

#include "collide/level.h"

/* Whether another piece is solid to the visitor. */
static inline bool is_neighbour(const tp_world *world, const level_manifold *at_level, uint32_t other) {
    const shape_record *owner = shape_of_piece(world, other);
    return other != at_level->level_piece && owner->sensor == TP_SENSOR_OFF &&
           tpi_filters_agree(world, owner, shape_of_piece(world, at_level->visitor_piece));
}

static inline posed_hull posed_neighbour(const tp_world *world, const level_manifold *at_level, uint32_t other) {
    bool same_body = world->pieces.records[other].body == world->pieces.records[at_level->level_piece].body;
    return same_body ? (posed_hull){hull_of_piece(world, other), at_level->level_pose} : posed_piece(world, other);
}

/* A static piece's neighbours are all the static ones, and a kinematic piece's are those of its own body. */
static inline void visit_neighbours(const tp_world *world, const level_manifold *at_level, tp_bounds within,
                                    item_visitor *visit, void *context) {
    uint32_t owner = world->pieces.records[at_level->level_piece].body;
    if (type_of(world, owner) == TP_STATIC) {
        tpi_indexes_visit(world, IN_STATIC, within, visit, context);
        return;
    }
    FOR_EACH_PIECE (each, world, owner) {
        if (bounds_overlap(world->pieces.boxes[each], within)) {
            visit(context, each);
        }
    }
}

static inline vec2 point_on_level(const manifold *met, uint32_t i) {
    return add_scaled(met->points[i], met->normal, -met->gaps[i] / 2);
}

#endif
