/* Whether and when one piece of a swept body meets one other piece. */
#ifndef TOPPLE_CCD_TIME_OF_IMPACT_H
#define TOPPLE_CCD_TIME_OF_IMPACT_H

#include "ccd/scratch.h"

/* In radians. A path that meets a surface at less is left until it is a slop deep. Turning a body by such angles loses
 * 1.6% of its speed in half a turn. */
#define LEAST_STEEPNESS 0.01f

typedef struct swept_pair {
    const step_context *step;
    const swept_body *swept, *others; /* the second is null if that body is not swept */
    uint32_t own_piece, other_piece;
    float begin, length; /* of the time that both of their legs cover; the rest is timed from `begin` */
    float tolerated;     /* the depth that they may reach with no impact */
    moving_hull own, other;
    approach state;
    remembered_side side;
} swept_pair;

static inline float min_extent_of(const tp_world *world, uint32_t piece_index) {
    uint32_t body = body_of_piece(world, piece_index);
    return type_of(world, body) == TP_DYNAMIC ? maxf(world->bodies.traits[body].min_extent, world->measures.margin / 4)
                                              : FAR;
}

/* Narrows `times` to those at which speed * time is from `low` to `high`. */
static inline void narrow_interval(float low, float high, float speed, vec2 *times) {
    if (speed == 0) {
        times->y = low <= 0 && high >= 0 ? times->y : -1;
        return;
    }
    times->x = maxf(times->x, (speed > 0 ? low : high) / speed);
    times->y = minf(times->y, (speed > 0 ? high : low) / speed);
}

/* culling.c */
/* Returns false if the two have no time in common before `until`. */
bool tpi_swept_pair_begin(swept_pair *of, const step_context *step, const swept_body *swept, uint32_t own_piece,
                          uint32_t other_piece, float until);
/* Sets `tolerated`, and returns a time before which they have no impact, or NEVER. It is cheap. */
float tpi_swept_pair_earliest(swept_pair *of);

/* time_of_impact.c */
/* Leaves `state` at the impact, if there is one. */
bool tpi_swept_pair_strikes(swept_pair *of);
/* Whether they come to overlap, having been apart as the step began. */
bool tpi_swept_pair_enters(swept_pair *of);
/* The side that two pieces are on at `time`, where they meet as in `at`. */
remembered_side tpi_side_at(const step_context *step, const piece_manifold *at, float time);

static inline bool meets_platform(const swept_pair *of) {
    return tpi_is_platform(of->step->world, of->own_piece) || tpi_is_platform(of->step->world, of->other_piece);
}

#endif
