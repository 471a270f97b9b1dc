// The top level of a scenario, and the order in which its sections are read.
#ifndef TOPPLE_SCENARIO_SECTIONS_H
#define TOPPLE_SCENARIO_SECTIONS_H

#include "scenario/files.h"
#include "scenario/values.h"

extern const value_type scenario_type;

// The description, tags, params, steps and world. A saved world's own settings stand in for the defaults.
void read_header(const reader *in, scenario *scene, const root_list *roots);

// All the rest.
void read_scene(const reader *in, scenario *scene, const root_list *roots);

#endif
