// Groups, and the walk that builds all that exists from them.
#ifndef TOPPLE_SCENARIO_GROUP_H
#define TOPPLE_SCENARIO_GROUP_H

#include "scenario/values.h"

// `bodies`, `joints` and `groups`.
extern const value_type contents_type;

// Within a file or a group, `bodies` are numbered before those of `groups`, and `joints` likewise.
void build_contents(const reader *in, scenario *scene, const node *const *roots, size_t root_count);

#endif
