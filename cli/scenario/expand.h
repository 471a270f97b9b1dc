// A scenario as it was understood, for people to read.
#ifndef TOPPLE_SCENARIO_EXPAND_H
#define TOPPLE_SCENARIO_EXPAND_H

#include "scenario/scenario.h"
#include "text/json.h"

#include <stdio.h>

// YAML with a line for each entry, which leaves out the keys that have their defaults.
void scenario_print_expanded(FILE *out, const scenario *scene);

// One entry of that, and a node as it was written.
json_t *expand_body(const scenario_body *body);
json_t *expand_joint(const scenario *scene, const scenario_joint *joint);
json_t *expand_node(const struct node *value);

#endif
