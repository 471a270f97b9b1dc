// The steps that the timeline marks, for jumping between them. Each gives NO_STEP when it finds none.
#ifndef TOPPLE_STATE_LANDMARKS_H
#define TOPPLE_STATE_LANDMARKS_H

#include "recording/lookahead.h"

// The nearest event, script action or failure after `from` if `direction` is 1, or before it if it is -1.
int32_t landmark_next(const lookahead *known, int32_t from, int direction);

// After the last it comes round to the first.
int32_t landmark_next_failure(const lookahead *known, int32_t from);

#endif
