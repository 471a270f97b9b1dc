// Shapes, and the materials that name sets of their properties.
#ifndef TOPPLE_SCENARIO_SHAPE_H
#define TOPPLE_SCENARIO_SHAPE_H

#include "scenario/outline.h"

// The key `group` counts from here, and the groups with `collide: false` are numbered below it.
enum { NUMBERED_GROUP = 1 << 30 };

static inline bool is_implied_group(uint32_t group) {
    return group && group < NUMBERED_GROUP;
}

typedef struct shape_draft {
    tp_shape_def def;
    outline_draft outline;
} shape_draft;

// A geometry and its properties, and the same as an entry of `shapes`.
extern const value_type shape_type, shape_entry_type, materials_type;
extern const value_type surface_type; // tp_material

// Applies the mapping's `material`, if it has one. Call it first, so that the mapping's own keys win.
bool apply_material(const reader *in, const node *mapping, shape_draft *shape);
bool apply_named_material(const reader *in, const node *value, shape_draft *shape);

void read_materials(const reader *in, const node *root);

#endif
