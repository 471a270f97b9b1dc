// A clock for measuring durations.
#ifndef TOPPLE_TEXT_CLOCK_H
#define TOPPLE_TEXT_CLOCK_H

// Seconds since an arbitrary start. It never runs backwards.
double clock_seconds(void);

#endif
