// Variations of a scenario that someone wrote.
#ifndef TOPPLE_INVENT_VARY_H
#define TOPPLE_INVENT_VARY_H

#include "text/json.h"

#include <stdint.h>

// Appends a plain scenario with other masses, frictions and starting speeds, and with no `expect`. Every body stays
// where it was, so what fitted still fits. Seed 0 changes nothing.
void vary_scene(const json_t *plain, uint64_t seed, text_buffer *out);

#endif
