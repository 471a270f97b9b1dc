// A file that can be watched from its start any number of times: a trace, a scenario or a saved world.
#ifndef TOPPLE_COMMAND_PLAYABLE_H
#define TOPPLE_COMMAND_PLAYABLE_H

#include "command/command.h"
#include "trace/trace.h"

typedef struct playable {
    const char *path;
    scenario *setup; // NULL for a trace
    run_options running;
} playable;

// Takes --set and the options of a run from `line`, and reports its own failure. Close it either way.
exit_status playable_open(playable *input, const char *path, const command_line *line);
void playable_close(playable *input);

// The two halves of playable_open, for the viewer, which shows a scenario's problems and expectations itself.
exit_status playable_load(playable *input, const char *path, const load_options *loading, const run_options *running);
exit_status playable_check_options(const playable *input, const command_line *line);

// A new trace. A scenario is sampled every `every` steps, and wherever trace_sample asks.
trace *playable_start(const playable *input, int32_t every);

#endif
