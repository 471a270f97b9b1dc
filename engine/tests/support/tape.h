// Recordings in memory, and tampering with them. It follows docs/recordings.md, and shares no code with the engine.
#ifndef TOPPLE_TESTS_TAPE_H
#define TOPPLE_TESTS_TAPE_H

#include "forgery.h"

enum { TAPE_FORMAT_AT = 8, TAPE_SIMULATION_AT = 12, TAPE_HEADER_BYTES = 20, CHUNK_HEADER_BYTES = 20 };

// Appends to `tape`, which starts as zeros.
tp_sink sink_into(saved *tape);
// Where the chunk that begins at `start` ends, which may be past the end of the tape.
size_t chunk_end(saved tape, size_t start);
// Makes every checksum right again, those of its saves too.
void reseal_tape(saved tape);

#endif
