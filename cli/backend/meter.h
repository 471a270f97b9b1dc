// Counts the bytes that an engine holds. Any thread may allocate.
#ifndef TOPPLE_BACKEND_METER_H
#define TOPPLE_BACKEND_METER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct meter meter;

meter *meter_open(uint64_t limit); // 0: no limit

// The meter lasts until its last block is released too, since a snapshot may outlive its world.
void meter_close(meter *self);

void *meter_allocate(meter *self, size_t bytes, size_t alignment); // NULL only if the machine has no more
void meter_release(meter *self, void *block, size_t bytes);

// For an engine that allocates its blocks itself.
void meter_add(meter *self, size_t bytes);
void meter_subtract(meter *self, size_t bytes);

bool meter_allows(const meter *self, size_t more_bytes);
uint64_t meter_peak(const meter *self);

#endif
