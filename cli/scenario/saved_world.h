// A world that was saved through the library, as a scenario with no script.
#ifndef TOPPLE_SCENARIO_SAVED_WORLD_H
#define TOPPLE_SCENARIO_SAVED_WORLD_H

#include "scenario/scenario.h"

bool is_saved_world(const void *bytes, size_t size);

// Keeps the bytes, and fills in the settings, bodies and joints. The bodies list no shapes.
tp_status read_saved_world(scenario *scene, const void *bytes, size_t size);

#endif
