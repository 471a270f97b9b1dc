#include "backend/meter.h"

#include "base/memory.h"

#include <stdatomic.h>

struct meter {
    _Atomic uint64_t held; // live bytes, plus one until it is closed
    _Atomic uint64_t peak;
    uint64_t limit;
};

meter *meter_open(uint64_t limit) {
    meter *self = memory_zeroed(1, sizeof *self);
    self->held = 1;
    self->limit = limit ? limit : UINT64_MAX;
    return self;
}

void meter_close(meter *self) {
    meter_subtract(self, 1);
}

void meter_add(meter *self, size_t bytes) {
    uint64_t live = atomic_fetch_add(&self->held, bytes) + bytes - 1, peak = self->peak;
    while (live > peak && !atomic_compare_exchange_weak(&self->peak, &peak, live)) continue;
}

void meter_subtract(meter *self, size_t bytes) {
    if (atomic_fetch_sub(&self->held, bytes) == bytes) free(self);
}

void *meter_allocate(meter *self, size_t bytes, size_t alignment) {
    void *block = NULL;
    if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, bytes) != 0) return NULL;
    meter_add(self, bytes);
    return block;
}

void meter_release(meter *self, void *block, size_t bytes) {
    if (!block) return;
    free(block);
    meter_subtract(self, bytes);
}

bool meter_allows(const meter *self, size_t more_bytes) {
    return more_bytes <= self->limit && self->held - 1 <= self->limit - more_bytes;
}

uint64_t meter_peak(const meter *self) {
    return self->peak;
}
