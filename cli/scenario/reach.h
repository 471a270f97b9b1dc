// What a script entry does to more than one body: `explode` and `shift_origin` to the world, and `contact` to two.
#ifndef TOPPLE_SCENARIO_REACH_H
#define TOPPLE_SCENARIO_REACH_H

#include "scenario/shape.h"

extern const value_type explosion_type; // tp_explosion
extern const value_type contact_type;   // contact_change; whoever reads it resolves its `with`

#endif
