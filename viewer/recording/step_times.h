// How long the engine's recent steps took.
#ifndef TOPPLE_RECORDING_STEP_TIMES_H
#define TOPPLE_RECORDING_STEP_TIMES_H

#include "backend/backend.h"

enum { TIMED_STEPS = 120, MOST_TIMED_PHASES = 64 };

// Empty when zeroed.
typedef struct step_times {
    float seconds[TIMED_STEPS]; // a ring
    size_t added;
    float phase_seconds[MOST_TIMED_PHASES]; // smoothed over some ten steps, so that they can be read while playing
} step_times;

// Call it just after the step.
void step_times_add(step_times *times, backend_world *world, double seconds);

// Age 0 is the latest, and must be below step_times_count.
float step_times_at(const step_times *times, size_t age);
size_t step_times_count(const step_times *times);

#endif
