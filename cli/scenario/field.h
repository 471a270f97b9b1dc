// A sensor's `field`.
#ifndef TOPPLE_SCENARIO_FIELD_H
#define TOPPLE_SCENARIO_FIELD_H

#include "scenario/shape.h"

extern const value_type field_type; // tp_field

// Refuses what would be ignored: a field on a solid shape, or a `flow` with no `drag`.
bool check_field(const reader *in, const node *mapping, const tp_shape_def *shape);

#endif
