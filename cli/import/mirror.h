// Keeps a scenario in step with a world that a recording is editing. It needs to know only which bodies and joints a
// call names, and finds what changed by comparing their keys, so it carries calls that it has never heard of.
#ifndef TOPPLE_IMPORT_MIRROR_H
#define TOPPLE_IMPORT_MIRROR_H

#include "import/save.h"
#include "import/timeline.h"

// A body or a joint of the world.
typedef struct image_of {
    json_t *entry; // in the scenario, or NULL if it has none
    json_t *known; // its keys as the script leaves them, apart from its name and motion
    json_t *start; // unless NULL, its motion at the start of the step that has just been taken
    int32_t from;
    bool is_dirty, is_replaced;
} image_of;

typedef struct image_list {
    ARRAY(image_of) all; // by the world's numbers
    ARRAY(uint32_t) dirty;
} image_list;

typedef struct mirror {
    importer *out;
    backend_world *world;
    timeline script;
    int32_t step;  // the next
    bool is_quiet; // no edit since the last update may wake a sleeper
    image_list bodies, joints;
    scenario names; // it has only the names of its bodies and joints
    world_settings settings;
} mirror;

// Imports the world as it stands, as the scenario's start.
void mirror_begin(mirror *self);
void mirror_free(mirror *self);

// It may have been edited or destroyed. What is new needs no touch.
void mirror_touch(mirror *self, bool is_joint, uint32_t number);
// With `replaced`, nothing of the earlier world counts.
void mirror_touch_all(mirror *self, bool replaced);
// Says where the body was before the step that a batch created or edited it in.
void mirror_set_start(mirror *self, body_index body, const tp_body_def *motion);

// Writes what has changed as entries of the script, and what is new as bodies and joints with `from`.
void mirror_update(mirror *self);
void mirror_update_settings(mirror *self, double dt);

// NULL if it has no entry.
const char *mirror_body_name(const mirror *self, body_index body);

#endif
