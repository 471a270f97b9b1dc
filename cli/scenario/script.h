// `script`, what happens.
#ifndef TOPPLE_SCENARIO_SCRIPT_H
#define TOPPLE_SCENARIO_SCRIPT_H

#include "scenario/body.h"
#include "scenario/schedule.h"

typedef enum script_subject { SCRIPT_WORLD, SCRIPT_BODY, SCRIPT_JOINT } script_subject;

// Within an entry, spawning comes first, then `set`, `cells` and the actions, and destruction last.
typedef struct script_entry {
    kept_entry source;
    schedule when;
    script_subject subject;
    index_list subjects;
    index_list partners; // of `contact`
    const node *set;     // or NULL
    tp_edit_flags flags;
    bool sets_body, sets_shapes, sets_geometry; // which parts of a body `set` reaches
    bool replaces_geometry;                     // `set` has a geometry key
    bool sets_cells;
    const struct marked_cell *first_cells; // its `cells` at its first step
    uint32_t first_cell_count;
    bool acts, spawns, destroys;
    bool drives;    // it has `walk` or `jump`
    bool is_random; // so each subject gets its own values
} script_entry;

enum { MOST_ACTIONS = 7 };

typedef struct script_actions {
    body_action items[MOST_ACTIONS];
    size_t count;
    bool keeps_position, keeps_angle; // `move_to` left it out, so it is each body's own
    bool walks, jumps;
    float walk, jump; // speeds
    bool pulls;
    tp_vec2 grip, pulled_to;
    bool explodes, shifts;
    tp_explosion blast;
    tp_vec2 origin;
    contact_change contact; // if the entry has partners
} script_actions;

extern const value_type script_type;

entry_visitor add_script_entry; // its context is the scenario

// Once the script is read: refuses a joint on a body that it spawns.
void check_spawned_bodies(const reader *in);

// These read an entry at a step. The edits change only what `set` names.
bool script_read_actions(evaluation *now, const script_entry *entry, script_actions *out);
bool script_edit_body(evaluation *now, const script_entry *entry, tp_body_def *def, uint32_t *color);
bool script_edit_joint(evaluation *now, const script_entry *entry, tp_joint_def *def);
bool script_edit_world(evaluation *now, const script_entry *entry, world_settings *world);

// `geometry` is the shape's present one, and is changed only if the entry `sets_geometry`.
bool script_edit_shape(evaluation *now, const script_entry *entry, tp_shape_def *def, tp_geometry_def *geometry);

#endif
