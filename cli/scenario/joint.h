// Joints.
#ifndef TOPPLE_SCENARIO_JOINT_H
#define TOPPLE_SCENARIO_JOINT_H

#include "keys/loop.h"
#include "scenario/values.h"

// The first is all that `set` takes. Both are for a scenario_joint.
extern const value_type joint_edit_type, joint_entry_type;

// Reads the keys that a joint of its type takes, over what `joint` holds.
bool read_joint_keys(const reader *in, const node *mapping, const value_type *type, scenario_joint *joint);

entry_visitor add_joint; // its context is a scene_builder

#endif
