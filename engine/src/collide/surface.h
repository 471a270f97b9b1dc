/* Which surface a piece meets, and from which side. Contacts, sweeps and characters all ask tpi_find_surface. */
#ifndef TOPPLE_COLLIDE_SURFACE_H
#define TOPPLE_COLLIDE_SURFACE_H

#include "world/world.h"

/* How two pieces meet, now or at a time that a sweep has found. */
typedef struct piece_manifold {
    uint32_t piece_a, piece_b;
    tp_pose pose_a, pose_b;
    manifold met;
    bool swept;   /* they were brought here from where they were apart */
    vec2 carried; /* how far a forecast has moved b against a, with no notice of what was in the way */
    bool strikes; /* they are closing fast, so flush pieces count as one surface */
    bool widened; /* over several faces, which holds for this step alone */
} piece_manifold;

/* What is known of how the two came to be where they are. Zero says that they were apart. */
typedef struct remembered_side {
    uint32_t flags; /* of a pair: NEAR, TOUCHING and STALE are read, and PAIR_SIDES are brought up to date */
    vec2 normal;    /* of their last contact, or of the plane that last parted them */
} remembered_side;

typedef enum surface_verdict {
    SURFACE_AS_FOUND,
    SURFACE_REPLACED, /* the manifold is now that of the real surface */
    SURFACE_HIDDEN,   /* by a neighbour, whose surface is the real one */
    SURFACE_PASSED,   /* it is one-way, and lets the other through */
} surface_verdict;

/* It changes only its arguments. The static index must be prepared. */
surface_verdict tpi_find_surface(const tp_world *world, piece_manifold *at, remembered_side *side);

static inline bool is_solid_verdict(surface_verdict verdict) {
    return verdict <= SURFACE_REPLACED;
}

/* belts.c: the speed at which the two surfaces run past each other while their bodies stand still. */
float tpi_belt_speed(const tp_world *world, const piece_manifold *at);

/* drops.c */
/* For a pair that is filtered anew after an edit, which may have been a drop_through. */
void tpi_begin_drop(tp_world *world, uint32_t pair);
/* Before a step's contacts. */
tp_status tpi_spread_drops(tp_world *world);
/* Whether the body of one piece is dropping through the other, or through a piece of its shape near it. */
bool tpi_is_dropping_past(const tp_world *world, uint32_t piece_a, uint32_t piece_b);

#endif
