// An edited run as a scenario, which includes the original and adds what was done by hand.
#ifndef TOPPLE_RECORDING_REPLAY_H
#define TOPPLE_RECORDING_REPLAY_H

#include "recording/viewed_run.h"

// `edited` is of a scenario file, and the text is for a file in the working folder.
void replay_write(const viewed_run *edited, text_buffer *out);

#endif
