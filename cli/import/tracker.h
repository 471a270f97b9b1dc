// Keeps a scenario in step with a world that a recording is editing. It needs to know only which bodies and joints a
// call names, and finds what changed by comparing their keys, so it carries calls that it has never heard of.
#ifndef TOPPLE_IMPORT_TRACKER_H
#define TOPPLE_IMPORT_TRACKER_H

#include "import/save.h"
#include "import/timeline.h"

// A body or a joint of the world.
typedef struct tracked {
    json_t *entry; // in the scenario, or NULL if it has none
    json_t *known; // its keys as the script leaves them, apart from its name and motion
    json_t *start; // unless NULL, its motion at the start of the step that has just been taken
    int32_t from;
    bool is_dirty, is_replaced;
} tracked;

typedef struct tracked_list {
    ARRAY(tracked) all; // by the world's numbers
    ARRAY(uint32_t) dirty;
} tracked_list;

typedef struct tracker {
    importer *out;
    backend_world *world;
    timeline script;
    int32_t step;  // the next
    bool is_quiet; // no edit since the last update may wake a sleeper
    tracked_list bodies, joints;
    scenario names; // it has only the names of its bodies and joints
    world_settings settings;
} tracker;

// Imports the world as it stands, as the scenario's start.
void tracker_begin(tracker *self);
void tracker_free(tracker *self);

// It may have been edited or destroyed. What is new needs no touch.
void tracker_touch(tracker *self, bool is_joint, uint32_t number);
// With `replaced`, nothing of the earlier world counts.
void tracker_touch_all(tracker *self, bool replaced);
// Says where the body was before the step that a batch created or edited it in.
void tracker_set_start(tracker *self, body_index body, const tp_body_def *motion);

// Writes what has changed as entries of the script, and what is new as bodies and joints with `from`.
void tracker_update(tracker *self);
void tracker_update_settings(tracker *self, double dt);

// NULL if it has no entry.
const char *tracker_body_name(const tracker *self, body_index body);

#endif
