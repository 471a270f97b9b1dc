// `tiles`, a grid drawn as text.
#ifndef TOPPLE_SCENARIO_TILES_H
#define TOPPLE_SCENARIO_TILES_H

#include "scenario/values.h"

extern const key tile_keys[];

bool read_tiles(reader *in, const node *value, tp_geometry_def *out);
json_t *write_tiles(const tp_geometry_def *grid);

#endif
