// A scenario as it was understood, for people to read.
#ifndef TOPPLE_SCENARIO_EXPAND_H
#define TOPPLE_SCENARIO_EXPAND_H

#include "scenario/scenario.h"

#include <stdio.h>

// YAML with a line for each entry, which leaves out the keys that have their defaults.
void scenario_print_expanded(FILE *out, const scenario *scene);

#endif
