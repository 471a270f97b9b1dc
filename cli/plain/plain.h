// This folder owns plain scenarios: JSON trees with no includes, loops of bodies, groups or patterns, which a program
// can edit and a person can read.
//
// The keys are those of a scenario file. A name has '_' for each '.', and a reference is one name or a list of them.
// Bodies of a group with `collide: false` have its number under PASSING_GROUP, which plain_write turns back into a
// group.
#ifndef TOPPLE_PLAIN_PLAIN_H
#define TOPPLE_PLAIN_PLAIN_H

#include "scenario/scenario.h"
#include "text/json.h"

#define PASSING_GROUP "passes_through_group"

// It moves as the scene does, bit for bit, unless the script uses random(), which depends on names. Measures, goldens
// and views are left out. The scene must not be a saved world.
json_t *plain_from_scenario(const scenario *scene);

// The section `world`, and an entry of `joints` with the scene's own names. Defaults are left out.
json_t *plain_world(const world_settings *world);
json_t *plain_joint(const scenario *scene, const scenario_joint *joint);

// Appends it as YAML, with a line for each entry, shape or row of tiles. It may have `groups`. Params and materials
// that the script and the expectations do not mention are left out, except by plain_write_whole.
void plain_write(json_t *plain, text_buffer *out);
void plain_write_whole(json_t *plain, text_buffer *out);

// Removes the joints, and the entries of `script` and `expect`, that are left with nothing to refer to.
void plain_drop_dangling(json_t *plain);

// Whether `word` stands alone in any text within the value.
bool plain_mentions(json_t *value, const char *word);

#endif
