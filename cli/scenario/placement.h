// What a group passes on to all that is in it, and the state of a scene that is being built.
#ifndef TOPPLE_SCENARIO_PLACEMENT_H
#define TOPPLE_SCENARIO_PLACEMENT_H

#include "scenario/entry.h"
#include "scenario/source.h"

typedef struct placement {
    double x, y, angle, cos, sin;
    lifetime life;
    uint32_t filter_group; // shared by bodies that pass through each other, or 0
    const name_scope *scope;
} placement;

// A copy of a group, or a file's top level, whose joints wait until every body has its name.
typedef struct waiting_joints {
    kept_entry owner;
    placement place;
} waiting_joints;

typedef struct scene_builder {
    scenario *scene;
    placement place;                 // of the entry being read
    ARRAY(tp_shape_def) shapes;      // of the body being read
    const tp_geometry_def *geometry; // the last that was kept
    ARRAY(waiting_joints) waiting;
    uint32_t group_count;
    bool has_gears, adds_gears; // gears wait until every other joint has its name
} scene_builder;

tp_vec2 place_point(const placement *place, tp_vec2 point);
tp_vec2 place_direction(const placement *place, tp_vec2 direction);
placement place_inside(const placement *outer, tp_vec2 position, float angle);

// The part of an entry's own lifetime that is within its group's.
lifetime place_lifetime(const reader *in, const node *entry, const placement *place, lifetime own);
lifetime lifetime_overlap(lifetime a, lifetime b);

#endif
