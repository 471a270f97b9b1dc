// `key` in a condition, and `keys`, which presses them with no window.
#ifndef TOPPLE_SCENARIO_KEYBOARD_H
#define TOPPLE_SCENARIO_KEYBOARD_H

#include "keys/key.h"
#include "scenario/files.h"

extern const value_type key_condition_type; // fills a key_set
extern const value_type key_presses_type;

void read_key_presses(const reader *in, scenario *scene, const root_list *roots);

#endif
