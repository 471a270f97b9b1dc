/* character/ owns the moves that a game makes by hand, and what the step does for them: rides, pushes, weights and
 * shoves. It writes characters' poses, ground states, motions and flags, the bounds of their contacts, and the loads of
 * what they stand on. Only the solver moves a dynamic body. It sweeps with query/'s `mover`, which the public casts
 * share. */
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
tp_status tpi_press_weights(step_context *step);
tp_status tpi_plan_courses(step_context *step);
tp_status tpi_bound_character_contacts(step_context *step);
tp_status tpi_finish_courses(step_context *step);
tp_status tpi_take_blows(step_context *step);
tp_status tpi_count_strides(step_context *step);

#endif
