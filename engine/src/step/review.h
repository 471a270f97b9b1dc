/* The rules that may amend a contact: one-way shapes, seams, deep overlaps and belts. */
#ifndef TOPPLE_STEP_REVIEW_H
#define TOPPLE_STEP_REVIEW_H

#include "world/world.h"

typedef enum verdict { CONTACT_STANDS, CONTACT_AMENDED, CONTACT_VOID } verdict;

/* How two pieces meet, now or at a time that a sweep has found. */
typedef struct meeting {
    uint32_t piece_a, piece_b;
    tp_pose pose_a, pose_b;
    manifold met;
    bool swept;
    vec2 carried; /* how far a forecast has moved b against a */
    bool strikes; /* they are closing fast, so flush pieces count as one surface */
    bool widened; /* by that, which holds for this step alone */
} meeting;

/* For a live pair whose flags and contact are still the old ones. It may change those flags, and the contact's surface
 * speed, and nothing else of the world. */
verdict review_contact(tp_world *world, uint32_t pair, meeting *at);

/* The parts of that which need no pair. */
bool passes_one_way(const tp_world *world, const meeting *at);
bool has_platform(const tp_world *world, const meeting *at);
/* Of a meeting that a seam has amended: whether it is with a platform, and more than a margin deeper than `gap`. */
bool is_inside_platform(const tp_world *world, const meeting *at, float gap);
verdict review_seam(const tp_world *world, meeting *at);
float belt_speed(const tp_world *world, const meeting *at);

/* drops.c */
/* For a pair that is reviewed after an edit, which may have been a drop_through. */
void begin_drop(tp_world *world, uint32_t pair);
/* Before a step's contacts. */
tp_status spread_drops(tp_world *world);
/* Whether the body of one piece is dropping through the other, or through a piece of its shape near it. */
bool is_dropping_past(const tp_world *world, uint32_t piece_a, uint32_t piece_b);

#endif
