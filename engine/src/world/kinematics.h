/* Where a kinematic body will go in one step. */
#ifndef TOPPLE_WORLD_KINEMATICS_H
#define TOPPLE_WORLD_KINEMATICS_H

#include "world/step_context.h"

bool tpi_kinematic_is_moving(const tp_world *world, uint32_t body);
/* How fast the last step moved a body of any type. */
body_velocity tpi_step_velocity(const tp_world *world, uint32_t body);
/* Its own velocity, within the world's caps. */
body_velocity tpi_capped_velocity(const step_context *step, uint32_t body);
/* To its target if it has one, and otherwise by its velocity and, for a character, its course. */
displacement tpi_planned_move(const step_context *step, uint32_t body);
tp_pose tpi_pose_after(tp_pose start, displacement move);
/* Where its own velocity takes it from `start`. */
tp_pose tpi_kinematic_coast(const step_context *step, uint32_t body, tp_pose start);

#endif
