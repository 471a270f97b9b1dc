/* What the files of collide/ share. */
#ifndef TOPPLE_COLLIDE_SCRATCH_H
#define TOPPLE_COLLIDE_SCRATCH_H

#include "collide/collide.h"

/* Nothing in it outlives a phase, but for the strips' grid and what the forecasts were made for. */
typedef struct collide_scratch {
    mark_array marks;
    key_collector keys;  /* of pairs */
    index_array indices; /* pieces */
    index_array rows;    /* pairs */
    strips strips;
    float forecast_dt, forecast_damping_dt;
} collide_scratch;

/* pair_search.c: leaves a pair_key in `keys` for each pair whose boxes have begun to overlap, and the pieces whose
 * boxes have changed in `indices`. */
tp_status tpi_find_new_pairs(step_context *step);

/* bounds.c: works a body's bounds margin out anew, and gives new boxes to the pieces that need them. */
void tpi_cover_body(step_context *step, uint32_t body);

/* The passes that run in lanes. Each takes the step as its context. */
typedef struct forecast_kernels {
    task_function *forecast; /* over the awake list */
} forecast_kernels;

typedef struct pair_kernels {
    task_function *over_pairs;
} pair_kernels;

typedef void pair_sieve(const tp_world *world, mark_array *marks, task part);

typedef struct sift_kernels {
    pair_sieve *solved, *with_events, *parted; /* the last marks those whose boxes have parted */
} sift_kernels;

DECLARE_KERNELS(sift_kernels, sift_kernels)
DECLARE_KERNELS(forecast_kernels, forecast_kernels)
DECLARE_KERNELS(pair_kernels, manifold_kernels)
DECLARE_KERNELS(pair_kernels, follow_kernels)

#endif
