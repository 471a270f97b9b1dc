// `world`, the settings.
#ifndef TOPPLE_SCENARIO_WORLD_H
#define TOPPLE_SCENARIO_WORLD_H

#include "scenario/values.h"

#define DEFAULT_DT (1.0 / 60)

extern const value_type world_type; // world_settings

// The defaults, at the last `units_per_meter` that the roots give.
world_settings default_world(const reader *in, const node *const *roots, size_t root_count);

#endif
