/* Moving a body by hand without passing through anything. See tp_character for a body's settings. */
#ifndef TOPPLE_CHARACTER_H
#define TOPPLE_CHARACTER_H

#include "query.h"

TP_BEGIN_C

/* Sweeps the body along `motion`, in m, and puts it as far as it got. For a kinematic body that counts as motion, as
 * tp_body_move does; any other is teleported. `out` may be null. INVALID: a body with solid level geometry. MEMORY. */
TP_API tp_status tp_body_move_and_collide(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                                          tp_hit *out);

enum { TP_MAX_MOVE_CONTACTS = 8 };

typedef struct tp_move_result {
    tp_vec2 moved;                /* m; by this call, and by the push that the last one began; not by rides or shoves */
    tp_hit ground, wall, ceiling; /* judged by the world's `up` and the body's `max_slope` */
    tp_hit contacts[TP_MAX_MOVE_CONTACTS];
    uint32_t contact_count;
    tp_vec2 ground_velocity; /* m/s, of the surface under its feet; a jump that is to keep it adds it */
    tp_vec2 shoved;          /* m; how far other bodies have moved it since its last move, rides apart */
    tp_vec2 gained_velocity; /* m/s, from blows since its last move; the game adds it to its own. It needs a `mass` */
    bool crushed;            /* something has pressed it against what will not give way */
    uint8_t reserved[11];
} tp_move_result;

/* Collide-and-slide by `motion`, in m. The body moves at once, and the next step reports that as its motion. Through
 * that step it rides the body that it ends up standing on, and a pusher goes the rest of its way, as far as what it
 * has met gives way. `out` may be null. INVALID: a body that is not kinematic, or has solid level geometry. MEMORY. */
TP_API tp_status tp_body_move(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                              tp_move_result *out);

TP_END_C

#endif
