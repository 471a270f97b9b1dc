/* The parts of tpi_find_surface: one-way rules, seams between flush pieces, and what is buried. */
#ifndef TOPPLE_COLLIDE_LEVEL_H
#define TOPPLE_COLLIDE_LEVEL_H

#include "collide/surface.h"

bool tpi_is_one_way(const tp_world *world, uint32_t piece_index);
/* A platform lets through what is already inside it. An edge of a one-sided chain, which is one-way too, does not. */
bool tpi_is_platform(const tp_world *world, uint32_t piece_index);
/* Whether the piece stops what meets it along `outward`, which points out of it. `rotation` is its body's. */
bool tpi_blocks_from(const tp_world *world, uint32_t piece_index, tp_rotation rotation, vec2 outward);

/* For pieces of which one is one-way: whether it lets the other through. `separation` is the one first found. */
bool tpi_lets_through(const tp_world *world, const piece_manifold *at, float separation, remembered_side *side);

/* A piece that meets a part of the level, which is a piece of a static or a kinematic body. */
typedef struct level_manifold {
    uint32_t level_piece;
    tp_pose level_pose;
    uint32_t visitor_piece; /* whose filter decides which neighbours count */
    posed_hull visitor;
    bool swept;   /* the visitor may have been carried into the level, so that even the middle of a face is in doubt */
    vec2 carried; /* how far, by a forecast that took no notice of what was in the way */
} level_manifold;

static inline posed_hull hull_a(const tp_world *world, const piece_manifold *at) {
    return (posed_hull){solid_hull(world, at->piece_a), at->pose_a};
}

static inline posed_hull hull_b(const tp_world *world, const piece_manifold *at) {
    return (posed_hull){solid_hull(world, at->piece_b), at->pose_b};
}

static inline bool is_level_piece(const tp_world *world, uint32_t index) {
    return type_of(world, world->pieces.records[index].body) != TP_DYNAMIC;
}

static inline level_manifold seen_from(const tp_world *world, const piece_manifold *at, bool level_is_a) {
    if (level_is_a) {
        return (level_manifold){at->piece_a, at->pose_a, at->piece_b, hull_b(world, at), at->swept, at->carried};
    }
    return (level_manifold){at->piece_b, at->pose_b, at->piece_a, hull_a(world, at), at->swept, negate(at->carried)};
}

static inline bool has_platform(const tp_world *world, const piece_manifold *at) {
    return tpi_is_platform(world, at->piece_a) || tpi_is_platform(world, at->piece_b);
}

/* For all of these, `met` runs from the level to the visitor, and the static index must be prepared. */

/* A normal that a flush neighbour hides is replaced by that of the surface which they share. Returns false if there is
 * then no contact. */
bool tpi_smooth_seam(const tp_world *world, const level_manifold *at_level, manifold *met);
/* Whether a flush neighbour carries on the face that `met` is on, past the end of it that lies towards `way`. */
bool tpi_surface_goes_on(const tp_world *world, const level_manifold *at_level, const manifold *met, vec2 way);
/* Moves the points out to the ends of all the flush pieces that the visitor's face is over, and tells whether it did.
 * That holds only for the moment of an impact, since nothing renews it when a neighbour is edited. */
bool tpi_span_surface(const tp_world *world, const level_manifold *at_level, manifold *met);

/* buried.c. If the visitor's middle is inside the level, the piece that holds it leads it out by the nearest real
 * surface, and the other pieces are hidden. Otherwise the verdict is SURFACE_AS_FOUND. Only a contact that `is_new`, or
 * deep, looks at the other pieces. */
surface_verdict tpi_unbury(const tp_world *world, const level_manifold *at_level, bool is_new, manifold *met);
/* Whether a solid neighbour of the piece holds the point. */
bool tpi_is_inside_level(const tp_world *world, const level_manifold *at_level, vec2 point);
/* Leads a corner of the visitor out of an outline, when the seams have left no contact although the two overlap. */
bool tpi_pull_out_tip(const tp_world *world, const level_manifold *at_level, manifold *met);
bool tpi_is_by_inner_face(const tp_world *world, const level_manifold *at_level, const manifold *met);

#endif
