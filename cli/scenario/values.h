// The types of value that many keys of a scenario share.
#ifndef TOPPLE_SCENARIO_VALUES_H
#define TOPPLE_SCENARIO_VALUES_H

#include "keys/types.h"
#include "scenario/entry.h"
#include "scenario/source.h"

extern const value_type step_type, step_count_type;   // int32_t, from 0 and from 1
extern const value_type color_type;                   // uint32_t
extern const value_type layers_type, own_layers_type; // uint64_t

// Left to whoever reads the mapping.
extern const value_type name_type, patterns_type, loop_type;

// `name` and `for`, and then `from` and `until`, which fill a `lifetime`.
extern const value_type identity_type, lifetime_type;

// A layer's number, from its name.
bool read_layer(const reader *in, const node *value, uint32_t *out);

#endif
