// The script's keys that turn one entry of a body or a joint into another.
#ifndef TOPPLE_IMPORT_CHANGES_H
#define TOPPLE_IMPORT_CHANGES_H

#include "text/json.h"

// Each gives a mapping with `set` or `cells`, which is empty if nothing differs, or NULL if a script cannot do it.
json_t *body_changes(json_t *old, json_t *new);
json_t *joint_changes(json_t *old, json_t *new);

#endif
