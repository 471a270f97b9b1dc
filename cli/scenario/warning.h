// The kinds of warning, and `allow`, which silences them.
#ifndef TOPPLE_SCENARIO_WARNING_H
#define TOPPLE_SCENARIO_WARNING_H

#include "scenario/values.h"

extern const value_type allow_type; // a scenario

bool is_warning_allowed(const scenario *scene, const char *kind);

#endif
