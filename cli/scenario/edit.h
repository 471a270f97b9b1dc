// `set`, which reads the keys of a body, a joint or the world over the values that they have.
#ifndef TOPPLE_SCENARIO_EDIT_H
#define TOPPLE_SCENARIO_EDIT_H

#include "scenario/script.h"

extern const value_type edit_type;

// Tries the entry's `set` on its subjects as the file creates them, to find its problems and what it needs.
void prepare_edit(const reader *in, scenario *scene, script_entry *entry);

#endif
