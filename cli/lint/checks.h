// The checks that need the whole scenario. For this folder alone.
#ifndef TOPPLE_LINT_CHECKS_H
#define TOPPLE_LINT_CHECKS_H

#include "scenario/scenario.h"
#include "yaml/problem.h"

// Bodies that start inside each other, and joints that start apart.
void check_start(const scenario *scene, problem_list *warnings);

// Entries and keys that can do nothing.
void check_effects(const scenario *scene, problem_list *warnings);

#endif
