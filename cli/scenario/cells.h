// `cells`, with which a script digs and fills a grid.
#ifndef TOPPLE_SCENARIO_CELLS_H
#define TOPPLE_SCENARIO_CELLS_H

#include "scenario/script.h"

extern const value_type cells_type;

// While the scenario loads, for an entry that has the key.
void prepare_cells(const reader *in, scenario *scene, script_entry *entry);
// Once the script is read: refuses what does not fit a grid that the script never replaces.
void check_cell_edits(const reader *in);

typedef struct cell_edits {
    uint32_t shape;
    tp_cell_edit *items; // in the evaluation's scratch
    uint32_t count;
} cell_edits;

// Reads an entry at a step, for the body's grid as it is then.
bool script_read_cells(evaluation *now, const script_entry *entry, const backend_world *world, body_index body,
                       cell_edits *out);

#endif
