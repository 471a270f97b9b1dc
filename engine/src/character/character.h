/* character/ owns the moves that a game makes by hand: collide-and-slide, steps, pushing, dropping through platforms,
 * and riding them. It writes the poses of characters and of what they push, and characters' targets, ground states and
 * flags. It sweeps with query/'s `mover`, which the public casts share. */
#ifndef TOPPLE_CHARACTER_CHARACTER_H
#define TOPPLE_CHARACTER_CHARACTER_H

#include "world/world.h"

/* Each does what the public call of the same name does. */
tp_status tpi_body_move(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                        tp_move_result *out);
tp_status tpi_body_move_and_collide(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                                    tp_hit *out);
tp_status tpi_body_drop_through(tp_world *world, tp_body handle);

/* Phases. */
tp_status tpi_plan_rides(step_context *step);
tp_status tpi_finish_rides(step_context *step);

#endif
