// One scene before the laws: its run under observation, and what several laws share once that has ended.
#ifndef TOPPLE_LAW_HEARING_H
#define TOPPLE_LAW_HEARING_H

#include "law/observer.h"

// The most that any point of a dynamic body moved from where it was.
typedef struct movement {
    float distance;
    body_index body;
} movement;

// What became of the scene once nothing drove it. See settle.h.
typedef struct settling {
    bool is_known;
    bool asleep;      // every dynamic body fell asleep
    bool still;       // or, though some stayed awake, none moved
    body_index awake; // one of those
    seen_overlap deepest;
    // Once it was woken and kept awake:
    movement at_first, in_all;
    float peak_speed;
} settling;

// The states of every body after each of the first steps, by step and then by body. One that is absent is zeroed.
typedef struct track {
    tp_body_state *states;
    int32_t steps;
} track;

// It must not move once it is open. After a failure, `status` says so and its calls do nothing.
typedef struct hearing {
    const scenario *scene;
    run_options options; // with the engine that is being judged
    exit_status status;
    proxy listener;
    run *main;
    observer seen;
    settling settled;
    track reference; // see twin.h
} hearing;

void hearing_open(hearing *self, const scenario *scene, const run_options *options);
exit_status hearing_close(hearing *self);

// False once the run has ended.
bool hearing_step(hearing *self);

// Notes a call that the engine refused.
void hearing_require(hearing *self, tp_status status);

// The scene's steps in so many seconds: at least one, and no more than 240 a second.
int32_t steps_in(const hearing *self, double seconds);

#endif
