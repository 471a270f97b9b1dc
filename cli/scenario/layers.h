// `layers` and `collide`.
#ifndef TOPPLE_SCENARIO_LAYERS_H
#define TOPPLE_SCENARIO_LAYERS_H

#include "scenario/values.h"

extern const value_type collide_type;

void read_layer_sections(const reader *in, scenario *scene, const node *const *roots, size_t root_count);

#endif
