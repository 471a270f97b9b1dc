// This folder owns warnings: what is legal in a scenario and probably a mistake.
#ifndef TOPPLE_LINT_LINT_H
#define TOPPLE_LINT_LINT_H

#include "scenario/scenario.h"
#include "text/json.h"

typedef struct scenario_warning {
    const char *kind; // as `allow` takes it
    char *place;      // "file:line:column"
    char *message;
    char *text; // for terminal_write: all of those, the line itself and a caret
} scenario_warning;
typedef ARRAY(scenario_warning) warning_list;

// In file order, without the kinds that the scenario allows. It costs about as much as a step.
warning_list lint_scenario(const scenario *scene);

json_t *warnings_json(const warning_list *warnings); // objects with kind, place and message
void warnings_free(warning_list *warnings);

#endif
