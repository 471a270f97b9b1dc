// Writing what a world holds as entries of a scenario.
#ifndef TOPPLE_IMPORT_SAVE_H
#define TOPPLE_IMPORT_SAVE_H

#include "import/importer.h"
#include "scenario/scenario.h"

// An entry of `bodies` or `joints`, from defs as the engine gives them. What no key can say is named as left out.
json_t *import_body_entry(importer *self, const scenario_body *body);
json_t *import_joint_entry(const scenario *scene, const scenario_joint *joint);

// The same for `body` with the shapes that it has in the world. Unless `layers` is NULL, theirs are added to it.
json_t *import_live_body(importer *self, const backend_world *world, body_index index, scenario_body body,
                         uint64_t *layers);

#endif
