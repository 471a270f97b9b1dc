// Saved baselines hold times of this very work, so it must never change.
#include "timing/yardstick.h"

#include "base/clock.h"

enum { BEADS = 1 << 14, PASSES = 6, STRIDE = 7919 };

static volatile float beads[BEADS];

// Like a solver, it reads two scattered values, does a little arithmetic, and writes both.
static void relax(void) {
    for (unsigned i = 0; i < BEADS; i++) {
        unsigned other = i * STRIDE % BEADS;
        float a = beads[i], b = beads[other], pull = 0.25f * (b - a + 1);
        beads[i] = 0.5f * a + pull + 1;
        beads[other] = 0.5f * b - pull + 1;
    }
}

double yardstick_seconds(void) {
    relax(); // to warm the cache
    double start = clock_seconds();
    for (int pass = 0; pass < PASSES; pass++) relax();
    return clock_seconds() - start;
}
