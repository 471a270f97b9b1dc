/* Whether and when one piece of a swept body meets one other piece. */
#ifndef TOPPLE_CCD_TIME_OF_IMPACT_H
#define TOPPLE_CCD_TIME_OF_IMPACT_H

#include "ccd/scratch.h"

typedef struct swept_pair {
    const step_context *step;
    const swept_body *swept, *others; /* the second is null if that body is not swept */
    uint32_t own_piece, other_piece;
    float begin, length; /* of the time that both of their legs cover; the rest is timed from `begin` */
    moving_hull own, other;
    approach state;
    remembered_side side;
} swept_pair;

/* Returns false if the two have no time in common before `until`. */
bool tpi_swept_pair_begin(swept_pair *of, const step_context *step, const swept_body *swept, uint32_t own_piece,
                          uint32_t other_piece, float until);
/* Leaves `state` at the impact, if there is one. */
bool tpi_swept_pair_strikes(swept_pair *of);
/* Whether they come to overlap, having been apart as the step began. */
bool tpi_swept_pair_enters(swept_pair *of);
/* The side that two pieces are on at `time`, where they meet as in `at`. */
remembered_side tpi_side_at(const step_context *step, const piece_manifold *at, float time);

#endif
