/* Reads the stamps that tell what has changed since some moment. */
#ifndef TOPPLE_STATE_CHANGES_H
#define TOPPLE_STATE_CHANGES_H

#include "state/description.h"

/* Zero is before anything. */
typedef struct moment {
    uint64_t history; /* as in change_tracker */
    uint32_t clock;
} moment;

/* Stamps what the step writes without stamping, and starts a new tick. Whatever changes from here on has a stamp above
 * the returned clock. */
moment tpi_close_moment(tp_world *world);

/* The stamp above which a row has changed between two moments. All have, unless both are of one world. */
static inline uint32_t changed_above(moment then, moment now) {
    return then.history == now.history ? then.clock : 0;
}

/* The first page from `page` on that has changed, or `end`. */
uint32_t tpi_changed_page(const uint32_t *stamps, uint32_t above, uint32_t page, uint32_t end);

typedef struct row_run {
    uint32_t first, end;
} row_run;

/* The first run of changed rows within `range`; empty if there is none. Rows that are not in use yet have changed. */
row_run tpi_changed_run(const tp_world *world, const section *of, uint32_t above, row_run range);

#define FOR_EACH_CHANGED_RUN(run, world, of, above, count)                                                             \
    for (row_run run = {0, section_start(of)};                                                                         \
         (run) = tpi_changed_run(world, of, above, (row_run){(run).end, count}), (run).first < (run).end;)

/* copy.c. Both copy only what has changed by the world's stamps, and change nothing if they fail. */
tp_status tpi_state_copy_out(tp_world *copy, const tp_world *world, uint32_t above);
/* `then` is when the copy was made. This also brings all that the world derives from its state up to date. */
tp_status tpi_state_copy_in(tp_world *world, const tp_world *copy, moment then);

#endif
