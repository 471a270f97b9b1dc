/* Contact modification, for: one-way shapes, seams, deep overlaps and belts. */
#ifndef TOPPLE_COLLIDE_MODIFICATION_H
#define TOPPLE_COLLIDE_MODIFICATION_H

#include "world/world.h"

typedef enum modification { CONTACT_UNCHANGED, CONTACT_MODIFIED, CONTACT_DISABLED } modification;

/* How two pieces meet, now or at a time that a sweep has found. */
typedef struct piece_manifold {
    uint32_t piece_a, piece_b;
    tp_pose pose_a, pose_b;
    manifold met;
    bool swept;
    vec2 carried; /* how far a forecast has moved b against a */
    bool strikes; /* they are closing fast, so flush pieces count as one surface */
    bool widened; /* by that, which holds for this step alone */
} piece_manifold;

/* For a live pair whose flags and contact are still the old ones. It may change those flags, and the contact's surface
 * speed, and nothing else of the world. */
modification tpi_modify_contact(tp_world *world, uint32_t pair, piece_manifold *at);

/* The parts of that which need no pair. */
bool tpi_passes_one_way(const tp_world *world, const piece_manifold *at);
bool tpi_has_platform(const tp_world *world, const piece_manifold *at);
/* Of a manifold that a seam has modified: whether it is with a platform, and more than a margin deeper than `gap`. */
bool tpi_is_inside_platform(const tp_world *world, const piece_manifold *at, float gap);
modification tpi_modify_at_seam(const tp_world *world, piece_manifold *at);
float tpi_belt_speed(const tp_world *world, const piece_manifold *at);

/* drops.c */
/* For a pair that is filtered anew after an edit, which may have been a drop_through. */
void tpi_begin_drop(tp_world *world, uint32_t pair);
/* Before a step's contacts. */
tp_status tpi_spread_drops(tp_world *world);
/* Whether the body of one piece is dropping through the other, or through a piece of its shape near it. */
bool tpi_is_dropping_past(const tp_world *world, uint32_t piece_a, uint32_t piece_b);

#endif
