// Runs what `topple plot` is to draw, and gathers the measures as a chart.
#ifndef TOPPLE_COMMAND_PLOT_DATA_H
#define TOPPLE_COMMAND_PLOT_DATA_H

#include "command/engine_list.h"
#include "command/selection.h"
#include "report/chart.h"

typedef struct plot_request {
    const selection *chosen; // the points of the sweeps of one file
    run_options running;
    engine_list engines;
    const argument_list *only; // the names of the measures to draw; none means all
    bool against_time;         // otherwise against the first swept name
    uint32_t jobs;
} plot_request;

// Reports its own failure. Free the chart either way.
exit_status plot_gather(const plot_request *request, chart *out);

#endif
