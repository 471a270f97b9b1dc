// `topple run TRACE --csv FILE`, and the check of --body that it shares with a run's CSV.
#ifndef TOPPLE_COMMAND_EXPORT_H
#define TOPPLE_COMMAND_EXPORT_H

#include "command/recording.h"

// Writes the samples of a trace as `run --csv` writes a run.
exit_status export_trace(const char *path, const recording_options *options);

// Refuses a --body that matches none of the bodies that can move.
exit_status check_body_patterns(const scenario *scene, const argument_list *patterns);

#endif
