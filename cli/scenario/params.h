// `params`, and the two other numbers that any expression may depend on: the seed and dt.
#ifndef TOPPLE_SCENARIO_PARAMS_H
#define TOPPLE_SCENARIO_PARAMS_H

#include "scenario/values.h"

extern const value_type params_type;

void read_params(const reader *in, scenario *scene, const node *const *roots, size_t root_count);

#endif
