// Where a scenario's golden is kept: scenarios/a/b.yaml pairs with golden/a/b.trace and golden/a/b.STEP.png.
#ifndef TOPPLE_COMPARE_PLACE_H
#define TOPPLE_COMPARE_PLACE_H

#include "text/text.h"

#include <stdint.h>

typedef struct golden_place {
    char *scenarios, *goldens; // the two folders that mirror each other
    char *name;                // within both, with no extension: "a/b"
} golden_place;

// It depends on where the file is, and not on how its path is written. `goldens` is the --golden folder, or NULL.
golden_place golden_place_of(const char *scenario_path, const char *goldens);
void golden_place_free(golden_place *place);

// Paths, to be freed. A trace that exists only gzipped stays so.
char *golden_trace_path(const golden_place *place);
char *golden_image_path(const golden_place *place, int32_t step);

// A path without its ".trace" or ".trace.gz", to be freed; NULL if it has neither.
char *golden_stem_of(const char *path);

#endif
