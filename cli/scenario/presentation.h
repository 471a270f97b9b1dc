// `golden` and `view`: how a run is recorded and shown.
#ifndef TOPPLE_SCENARIO_PRESENTATION_H
#define TOPPLE_SCENARIO_PRESENTATION_H

#include "scenario/values.h"

extern const value_type golden_type, view_type;

// The bodies and the script must have been read.
void read_presentation(const reader *in, scenario *scene, const node *const *roots, size_t root_count);

#endif
