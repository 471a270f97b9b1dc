// How many threads can run at once.
#ifndef TOPPLE_BASE_PROCESSORS_H
#define TOPPLE_BASE_PROCESSORS_H

#include <stdint.h>

// The processors that this process may use, which taskset or a container may make fewer than the machine has.
uint32_t processors_available(void);

#endif
