// This folder owns the laws that any scene must obey, and that need no reference to judge. docs/fuzzing.md gives each
// with its tolerance.
#ifndef TOPPLE_LAW_LAW_H
#define TOPPLE_LAW_LAW_H

#include "run/run.h"

// Runs the scene as often as the laws need, and ignores its `expect`. A verdict does not depend on which other laws
// are wanted. A status other than EXIT_OK means that the scene could not be run, and the user has been told why.
law_judge judge_laws;

#endif
