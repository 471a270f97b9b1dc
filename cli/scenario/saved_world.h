// A world that was saved through the library, as a scenario with no script.
#ifndef TOPPLE_SCENARIO_SAVED_WORLD_H
#define TOPPLE_SCENARIO_SAVED_WORLD_H

#include "base/map.h"
#include "scenario/scenario.h"

bool is_saved_world(const void *bytes, size_t size);

// Keeps the bytes, and fills in the settings, bodies and joints. The bodies list no shapes.
tp_status read_saved_world(scenario *scene, const void *bytes, size_t size);

typedef struct content_names {
    string_map bodies, joints;
} content_names;

// Adds the bodies and joints of a game's world that the scene does not list yet. `taken` starts as zeros.
void list_new_contents(scenario *scene, const backend_world *world, content_names *taken);
void content_names_free(content_names *taken);

// The engine keeps a float, and `t` is reckoned in double precision, so 1/60 is recognised. 0 gives the default.
double recognised_dt(float dt);

#endif
