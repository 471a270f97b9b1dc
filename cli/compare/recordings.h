// Finds the first call or step at which two recordings of a game part.
#ifndef TOPPLE_COMPARE_RECORDINGS_H
#define TOPPLE_COMPARE_RECORDINGS_H

#include "text/json.h"

typedef struct recording_difference {
    bool matches;
    text_buffer headline, explanation;
    json_t *details;
} recording_difference;

// Problems have been reported if it fails. The result is to be freed either way.
exit_status compare_recordings(const char *expected, const char *actual, recording_difference *out);
void recording_difference_free(recording_difference *found);

#endif
