// What an engine declares, and what a piece of a scenario needs. A scenario needs the union over all that it creates,
// does and tests; it runs on an engine only if nothing is missing.
#ifndef TOPPLE_BACKEND_CAPABILITY_H
#define TOPPLE_BACKEND_CAPABILITY_H

#include "backend/kinds.h"

#include <topple/topple.h>

typedef enum capability { CAPABILITIES(AS_CONSTANT) CAPABILITY_COUNT } capability;

typedef uint64_t capability_set;
#define CAN(capability) ((capability_set)1 << (capability))
#define EVERY_CAPABILITY (CAN(CAPABILITY_COUNT) - 1)

const char *capability_name(capability which); // in snake_case
char *capability_names(capability_set set);    // "bullets, one_way"; to be freed

bool field_acts(const tp_field *field);

// Give these every def that the scenario creates, and every def as a `set` leaves it.
capability_set needs_of_settings(const tp_settings *settings);
capability_set needs_of_body(const tp_body_def *body);
capability_set needs_of_geometry(const tp_geometry_def *geometry); // a query's, too
capability_set needs_of_shape(const tp_shape_def *shape);          // its inline geometry included
capability_set needs_of_joint(const tp_joint_def *joint);

#endif
