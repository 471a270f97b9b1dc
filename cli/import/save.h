// Writing what a world holds as entries of a scenario.
#ifndef TOPPLE_IMPORT_SAVE_H
#define TOPPLE_IMPORT_SAVE_H

#include "import/importer.h"
#include "scenario/scenario.h"

// An entry of `bodies` or `joints`, from defs as the engine gives them. What no key can say is named as left out.
json_t *import_body_entry(importer *self, const scenario_body *body);
json_t *import_joint_entry(const scenario *scene, const scenario_joint *joint);

#endif
