/* Moving a body by hand without passing through anything. See tp_character for a body's settings. */
#ifndef TOPPLE_CHARACTER_H
#define TOPPLE_CHARACTER_H

#include "query.h"

TP_BEGIN_C

/* Sweeps the body along `motion`, in m, and teleports it as far as it got. `out` may be null. INVALID: a body with
 * solid level geometry. MEMORY. */
TP_API tp_status tp_body_move_and_collide(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                                          tp_hit *out);

enum { TP_MAX_MOVE_CONTACTS = 8 };

typedef struct tp_move_result {
    tp_vec2 moved;                /* m; by the call itself, without the ride on a platform */
    tp_hit ground, wall, ceiling; /* judged by the world's `up` and the body's `max_slope` */
    tp_hit contacts[TP_MAX_MOVE_CONTACTS];
    uint32_t contact_count;
    uint8_t reserved[36];
} tp_move_result;

/* Collide-and-slide by `motion`, in m. The body moves at once, and through the next step it rides the body that it
 * ends up standing on. `out` may be null. INVALID: a body that is not kinematic, or has solid level geometry.
 * MEMORY. */
TP_API tp_status tp_body_move(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                              tp_move_result *out);

TP_END_C

#endif
