// `kinds` of tiles and `edge_materials`, which are both a geometry's kinds of cell.
#ifndef TOPPLE_SCENARIO_KINDS_H
#define TOPPLE_SCENARIO_KINDS_H

#include "scenario/values.h"

// A tp_geometry_def. The first sets its kinds and points; the second its kinds, and `columns` cells.
extern const value_type tile_kinds_type, edge_material_type;
bool read_edge_materials(reader *in, const node *value, tp_geometry_def *out);
json_t *write_edge_materials(const tp_geometry_def *def);

// A mark is the one character that stands for a cell, with its UTF-8 bytes packed in a word. A kind's tag is its mark.
typedef struct mark_text {
    char chars[5];
} mark_text;

uint32_t take_mark(const char **text); // the next one of a text that has not ended
bool read_mark(const reader *in, const node *value, uint32_t *out);
mark_text text_of_mark(uint32_t mark);
uint32_t mark_of_cell(const tp_geometry_def *grid, uint8_t cell);
bool find_mark(const tp_geometry_def *grid, uint32_t mark, uint8_t *cell);

#endif
