// Which scenario a save came from, so that --resume never runs one scenario's script on another's world.
#ifndef TOPPLE_RUN_ORIGIN_H
#define TOPPLE_RUN_ORIGIN_H

#include "run/run.h"

// Adds a note that names the scenario to the bytes of a save.
void origin_stamp(const scenario *scene, text_buffer *save);

// `save` is loaded into `world` already, and is at `step`. Appends the first sign that it is of another scenario, if
// there is one. A save with no note is judged by what the world holds alone.
void origin_describe_mismatch(const scenario *scene, const text_buffer *save, const backend_world *world, int32_t step,
                              text_buffer *cause);

#endif
