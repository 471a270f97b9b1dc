// The geometry keys, which shapes and queries share.
#ifndef TOPPLE_SCENARIO_OUTLINE_H
#define TOPPLE_SCENARIO_OUTLINE_H

#include "geometry/arrays.h"
#include "scenario/values.h"

// Empty when zeroed. The def's arrays are in the reader's scratch.
typedef struct outline_draft {
    const node *given; // the value of the geometry key, or NULL
    bool valid;
    tp_geometry_def def;
    float rounding; // this and the rest may come from the body, so they join the def only when it is finished
    bool loop, one_sided;
    const node *holes_given, *materials_given; // the values of `holes` and `edge_materials`, or NULL
    tp_geometry_def holes, materials;          // as they were read
    bool is_spoiled;                           // one of those two was refused
} outline_draft;

extern const value_type outline_type;

// `mapping` is the one that gave the geometry key. False, with no new problem, if that was invalid.
bool finish_outline(const reader *in, const node *mapping, const outline_draft *draft, tp_geometry_def *out);

// The draft that finishes as `def`.
outline_draft outline_of(const tp_geometry_def *def);

static inline bool is_level_geometry(const tp_geometry_def *def) {
    return def->kind == TP_CHAIN || def->kind == TP_EDGES || def->kind == TP_TILES;
}

static inline bool is_convex_geometry(const tp_geometry_def *def) {
    return !is_level_geometry(def) && def->kind != TP_OUTLINE;
}

#endif
