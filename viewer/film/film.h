// This folder owns time: it turns a file into something that can be shown at any step. It knows nothing of windows.
// This header is all that is open at once: the footage, perhaps a ghost, and what is known of them.
#ifndef TOPPLE_FILM_FILM_H
#define TOPPLE_FILM_FILM_H

#include "film/reel.h"
#include "film/survey.h"

typedef struct film_options {
    take_options take;      // the ghost takes only its `steps`
    uint64_t history_bytes; // for going back
} film_options;

typedef struct film {
    take source, ghost_source;
    reel main, ghost; // the ghost is zeroed when there is none
    survey ahead;
} film;

// `ghost_path` may be NULL. On failure `*out` is NULL, and what is wrong has been appended to `problems`.
exit_status film_open(const char *path, const char *ghost_path, const film_options *options, film **out,
                      text_buffer *problems);
void film_close(film *self); // accepts NULL

// Winds both reels, as reel_wind does.
bool film_wind(film *self, int32_t step, double deadline);

int32_t film_last_step(const film *self);
double film_step_seconds(const film *self);

static inline bool film_has_ghost(const film *self) {
    return self->ghost.pass != NULL;
}

// Whether an engine is there to ask for contacts, islands and the like.
bool film_has_debug_geometry(const film *self);

// ---- Editing a simulated run

// Logs a pull for the step after the one that the reel is at, and forgets the future that it changes.
void film_pull(film *self, body_index body, tp_vec2 grip, tp_vec2 target);

// Surveys the run afresh, once the pulling is over.
void film_resurvey(film *self);

static inline bool film_is_edited(const film *self) {
    return self->source.pulls.count > 0;
}

#endif
