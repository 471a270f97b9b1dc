// What `check` and `accept` work on: the selected scenarios, each with the place of its golden and a verdict.
#ifndef TOPPLE_COMMAND_SUITE_H
#define TOPPLE_COMMAND_SUITE_H

#include "command/selection.h"
#include "compare/place.h"
#include "report/report.h"

// The three lists go side by side.
typedef struct suite {
    selection chosen;
    ARRAY(golden_place) places;
    verdict_list results;
} suite;

// `goldens` is the --golden folder, or NULL. Two scenarios that would share a golden are refused. Close it either way.
exit_status suite_open(suite *tests, const command_line *line, const char *goldens);
void suite_close(suite *tests);

// NULL if it cannot be loaded, and then its verdict says why.
scenario *suite_load(suite *tests, size_t index);

// Points out, on standard error, the goldens whose scenario is gone. It is silent when only files were named.
void suite_note_orphans(const suite *tests, const command_line *line);

json_t *suite_result_json(const suite *tests, size_t index);

#endif
