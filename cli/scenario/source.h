// What a scenario keeps of its files, since the script, expectations and measures are read again at each step.
#ifndef TOPPLE_SCENARIO_SOURCE_H
#define TOPPLE_SCENARIO_SOURCE_H

#include "keys/reader.h"
#include "scenario/names.h"
#include "scenario/scenario.h"
#include "yaml/document.h"

// Properties from one file, over those that the same name was given in earlier files.
typedef struct material {
    const char *name;
    const node *properties;
    const struct material *earlier;
} material;

typedef struct scenario_source {
    document_set documents;
    arena pool; // holds all that the scenario points to
    param_table params;
    string_map materials;
    ARRAY(const material *) material_order;
    string_map measure_names;
    name_tree names;
    ARRAY(const node *) worlds;             // each `world` that a file or --set gives
    const node *key_presses[KEYBOARD_KEYS]; // the latest under `keys`
    bool all_can_move;                      // every body has been marked so
    problem_list warnings;                  // those that show while the file is read
    uint32_t allowed_warnings;              // a bit for each word of `allow`
    uint64_t layer_matrix[MOST_LAYERS];
} scenario_source;

#endif
