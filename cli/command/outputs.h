// The kinds of file that commands write, for an option's `writes` and for output_claim.
//
// A file that the user names may be replaced if it is an earlier output of that kind, or has that kind's own extension.
// A file whose name the program chose may be replaced only if the program wrote it. Goldens are for `accept` alone.
#ifndef TOPPLE_COMMAND_OUTPUTS_H
#define TOPPLE_COMMAND_OUTPUTS_H

#include "file/claim.h"

// The first line of a scenario that a command writes starts with this.
#define WRITTEN_SCENARIO_MARK "# Written by topple"

// Named by the user.
extern const output_kind csv_output, trace_output, save_output, png_output, junit_output, perfetto_output,
    baseline_output, scenario_output;

// Named by the program.
extern const output_kind report_output, rendered_output;

#endif
