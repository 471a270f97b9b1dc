/* Names of bodies and joints. Snapshots and saves keep them, but they change no result and no hash. A name is any
 * text, and several objects may share one. */
#ifndef TOPPLE_NAME_H
#define TOPPLE_NAME_H

#include "base.h"

TP_BEGIN_C

/* Each copies the text. An empty one takes the name away. MEMORY. */
TP_API tp_status tp_body_set_name(tp_world *world, tp_body body, const char *name);
TP_API tp_status tp_joint_set_name(tp_world *world, tp_joint joint, const char *name);

/* The text lasts until the world is next changed. It is empty for what has no name, or does not exist. */
TP_API const char *tp_body_name(const tp_world *world, tp_body body);
TP_API const char *tp_joint_name(const tp_world *world, tp_joint joint);

/* Each gives the oldest live object of that name, or null, in time linear in the world. */
TP_API tp_status tp_world_find_named_body(const tp_world *world, const char *name, tp_body *out);
TP_API tp_status tp_world_find_named_joint(const tp_world *world, const char *name, tp_joint *out);

TP_END_C

#endif
