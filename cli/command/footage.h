// A file that can be watched from its start any number of times: a trace, a scenario or a saved world.
#ifndef TOPPLE_COMMAND_FOOTAGE_H
#define TOPPLE_COMMAND_FOOTAGE_H

#include "command/command.h"
#include "trace/trace.h"

typedef struct footage {
    const char *path;
    scenario *setup; // NULL for a trace
    run_options running;
} footage;

// Takes --set and the options of a run from `line`, and reports its own failure. Close it either way.
exit_status footage_open(footage *input, const char *path, const command_line *line);
void footage_close(footage *input);

// The two halves of footage_open, for the viewer, which shows a scenario's problems and expectations itself.
exit_status footage_load(footage *input, const char *path, const load_options *loading, const run_options *running);
exit_status footage_check_options(const footage *input, const command_line *line);

// A new trace. A scenario is sampled every `every` steps, and wherever trace_sample asks.
trace *footage_play(const footage *input, int32_t every);

#endif
