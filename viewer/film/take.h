// Footage as the viewer plays it: a trace, which is read, or a scenario or saved world, which is simulated along with
// the user's pulls.
#ifndef TOPPLE_FILM_TAKE_H
#define TOPPLE_FILM_TAKE_H

#include "command/footage.h"
#include "film/pull.h"
#include "trace/live.h"

typedef struct take_options {
    const char *const *overrides; // as for --set
    size_t override_count;
    run_options running;
} take_options;

// Empty when zeroed.
typedef struct take {
    char *path;
    footage file;
    pull_log pulls;
} take;

// Appends what is wrong with the file to `problems`. Either way it is to be freed.
exit_status take_load(take *out, const char *path, const take_options *options, text_buffer *problems);
void take_free(take *self);

// A new pass over it, not yet advanced. Whoever steps a simulated one applies the pulls.
trace *take_play(const take *self);

// Steps a simulated pass, with the pulls, and leaves its scene behind until it is refreshed. False after a failure.
bool take_step(const take *self, trace *pass);

// As far as this pass can tell. An edited run goes on long enough to show what became of the last pull.
int32_t take_last_step(const take *self, const trace *pass);

#endif
