/* The step's context, and its profile. */
#ifndef TOPPLE_STEP_WORKSPACE_H
#define TOPPLE_STEP_WORKSPACE_H

#include "step/step.h"

typedef enum timer {
    TIME_EDITS,
    TIME_BOUNDS,
    TIME_PAIRS,
    TIME_CONTACTS,
    TIME_SCHEDULE,
    TIME_SOLVE,
    TIME_DIRECT, /* a part of the solve */
    TIME_CONTINUOUS,
    TIME_EVENTS,
    TIME_SLEEP,
    TIMER_COUNT,
    TIME_CHARACTERS, /* TIME_EDITS, if the world could have any */
} timer;

typedef struct profile {
    tp_phase_time times[TIMER_COUNT];
    ARRAY(tp_time_slice) slices;
    uint64_t began, elapsed, parallel_before;
    timer open;
} profile;

typedef struct first_pose {
    uint32_t body;
    tp_pose pose;
} first_pose;

typedef struct workspace {
    step_context step;
    ARRAY(first_pose) first_poses; /* of a step that is cut into slices */
    profile profile;
} workspace;

/* profile.c */
void tpi_profile_begin(workspace *ws);
void tpi_profile_switch(workspace *ws, timer which);
void tpi_profile_end(workspace *ws);

#endif
