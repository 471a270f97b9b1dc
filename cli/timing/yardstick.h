// A fixed piece of work, timed between slices, that shows how fast the machine was when a baseline was made.
#ifndef TOPPLE_TIMING_YARDSTICK_H
#define TOPPLE_TIMING_YARDSTICK_H

// Does the work once, which takes a fraction of a millisecond. For one thread only.
double yardstick_seconds(void);

#endif
