// A clock for measuring durations.
#ifndef TOPPLE_BASE_CLOCK_H
#define TOPPLE_BASE_CLOCK_H

// Seconds since an arbitrary start. It never runs backwards.
double clock_seconds(void);

#endif
