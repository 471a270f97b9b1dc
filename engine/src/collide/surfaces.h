/* What a piece's surroundings make of its surface: one-way rules, and seams between flush pieces. */
#ifndef TOPPLE_COLLIDE_SURFACES_H
#define TOPPLE_COLLIDE_SURFACES_H

#include "world/world.h"

bool tpi_is_one_way(const tp_world *world, uint32_t piece_index);
/* A platform lets through what is already inside it. An edge of a one-sided chain, which is one-way too, does not. */
bool tpi_is_platform(const tp_world *world, uint32_t piece_index);
/* Whether the piece stops what meets it along `outward`, which points out of it. `rotation` is its body's. */
bool tpi_blocks_from(const tp_world *world, uint32_t piece_index, tp_rotation rotation, vec2 outward);

/* A piece that meets a part of the level, which is a piece of a static or a kinematic body. */
typedef struct level_manifold {
    uint32_t level_piece;
    tp_pose level_pose;
    uint32_t visitor_piece; /* whose filter decides which neighbours count */
    posed_hull visitor;
    bool swept;   /* the visitor may have been carried into the level, so that even the middle of a face is in doubt */
    vec2 carried; /* how far, by a forecast that took no notice of what was in the way */
} level_manifold;

/* For all of these, `met` runs from the level to the visitor, and the static index must be prepared. */

/* A normal that a flush neighbour hides is replaced by that of the surface which they share. Returns false if there is
 * then no contact. */
bool tpi_smooth_seam(const tp_world *world, const level_manifold *at_level, manifold *met);
/* Whether a flush neighbour carries on the face that `met` is on, past the end of it that lies towards `way`. */
bool tpi_surface_goes_on(const tp_world *world, const level_manifold *at_level, const manifold *met, vec2 way);
/* Moves the points out to the ends of all the flush pieces that the visitor's face is over, and tells whether it did.
 * That holds only for the moment of an impact, since nothing renews it when a neighbour is edited. */
bool tpi_span_surface(const tp_world *world, const level_manifold *at_level, manifold *met);

/* inner_faces.c, for a piece of an outline on any body. If it holds the visitor's middle, the first makes `met` the
 * shortest way out of the whole outline, and returns true. */
bool tpi_unbury(const tp_world *world, const level_manifold *at_level, manifold *met);
/* The same for a corner of the visitor, when the seams have left no contact although the two overlap. */
bool tpi_pull_out_tip(const tp_world *world, const level_manifold *at_level, manifold *met);
bool tpi_is_by_inner_face(const tp_world *world, const level_manifold *at_level, const manifold *met);

#endif
