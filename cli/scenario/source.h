// What a scenario keeps of its files, since the script and the expectations are read again at each step that uses them.
#ifndef TOPPLE_SCENARIO_SOURCE_H
#define TOPPLE_SCENARIO_SOURCE_H

#include "scenario/document.h"
#include "scenario/names.h"
#include "scenario/scenario.h"

typedef enum param_state { PARAM_PENDING, PARAM_BUSY, PARAM_READY, PARAM_BROKEN } param_state;

// Evaluated when first wanted, so that a file can override a param of an include in terms of its own.
typedef struct param {
    const char *name;
    const node *definition;
    double value;
    param_state state;
} param;

// Properties from one file, over those that the same name was given in earlier files.
typedef struct material {
    const char *name;
    const node *properties;
    const struct material *earlier;
} material;

typedef struct scenario_source {
    document_set documents;
    arena pool; // holds all that the scenario points to
    string_map params, materials;
    ARRAY(param *) param_order;
    ARRAY(const material *) material_order;
    param *dt, *seed;
    name_tree names;
    uint64_t layer_matrix[MOST_LAYERS];
} scenario_source;

#endif
