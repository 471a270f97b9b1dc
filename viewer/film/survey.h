// A second pass over the footage, made in spare time, which finds what the timeline shows before the playhead is there.
#ifndef TOPPLE_FILM_SURVEY_H
#define TOPPLE_FILM_SURVEY_H

#include "compare/comparison.h"
#include "film/digest.h"
#include "film/take.h"

// Empty when zeroed.
typedef struct survey {
    const take *source;
    comparison walk; // `walk.found` is how the footage differs from the ghost so far
    bool done;
    digest summary;
    run_outcome outcome; // all zero for a trace
    tp_bounds focus;     // where the action is, over as much of the run as leaves the bodies large enough to see
    float widest_focus;
} survey;

// `ghost` may be NULL. Both must outlast the survey.
void survey_begin(survey *self, const take *source, const take *ghost);

// Takes at least one step, and stops at `deadline`, a time of clock_seconds.
void survey_continue(survey *self, double deadline);

static inline int32_t survey_step(const survey *self) {
    return self->walk.actual->scene.step;
}

// Why the footage or the ghost ended early, or NULL.
const char *survey_problem(const survey *self);

void survey_free(survey *self);

#endif
