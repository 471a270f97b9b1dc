// How two games' worlds differ, in the words of a scenario.
#ifndef TOPPLE_COMPARE_WORLDS_H
#define TOPPLE_COMPARE_WORLDS_H

#include "backend/backend.h"
#include "text/text.h"

// Appends a line for each of the first few settings, and keys of bodies and joints, that differ. Bodies and joints are
// paired in the order of their creation.
void worlds_describe(const backend_world *expected, const backend_world *actual, text_buffer *out);

#endif
