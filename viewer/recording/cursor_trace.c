// Seeking in a trace. Samples are kept as they are read; past the budget the oldest go, and going back to one of those
// reads the file again.
#include "recording/cursor.h"

#include "base/clock.h"

#include <string.h>

static void drop_oldest(cursor *self) {
    size_t dropped = 0;
    while (dropped + 2 < self->samples.count && self->sample_bytes > self->budget / 4 * 3) {
        self->sample_bytes -= packed_bytes(&self->samples.items[dropped]);
        packed_free(&self->samples.items[dropped++]);
    }
    self->samples.count -= dropped;
    memmove(self->samples.items, self->samples.items + dropped, self->samples.count * sizeof(packed_scene));
}

static void keep_sample(cursor *self) {
    ARRAY_PUSH(&self->samples, scene_pack(&self->pass->scene));
    self->sample_bytes += packed_bytes(&ARRAY_LAST(&self->samples));
    if (self->sample_bytes > self->budget) drop_oldest(self);
}

static bool read_up_to(cursor *self, int32_t step, double deadline) {
    if (!self->samples.count) keep_sample(self);
    while (ARRAY_LAST(&self->samples).live.step < step && trace_next(self->pass)) {
        if (self->pass->scene.sampled) keep_sample(self);
        if (clock_seconds() >= deadline) return ARRAY_LAST(&self->samples).live.step >= step;
    }
    return true;
}

// The first that is not before `step`, or else the last.
static size_t find_sample(const cursor *self, int32_t step) {
    size_t low = 0, high = self->samples.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (self->samples.items[middle].live.step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const trace_scene *unpack(cursor *self, scene_mirror *into, size_t place) {
    return mirror_unpack(into, &self->samples.items[place], &self->pass->scene);
}

static void lay_trails(cursor *self, int32_t step) {
    body_trails *trails = &self->trails;
    if (step <= trails->last_step || step - trails->last_step > TRAIL_STEPS) trails->added = 0;
    size_t next = find_sample(self, trails->added ? trails->last_step + 1 : step - TRAIL_STEPS);
    for (; next < self->samples.count && self->samples.items[next].live.step < step; next++)
        trails_add(trails, unpack(self, &self->earlier, next));
}

bool cursor_seek_trace(cursor *self, int32_t step, double deadline) {
    int32_t oldest = self->samples.count ? self->samples.items[0].live.step : self->first_step;
    if (step <= oldest && oldest > self->first_step) cursor_restart(self);
    bool arrived = read_up_to(self, step, deadline);
    size_t found = find_sample(self, step);
    if (self->keeps_trails) lay_trails(self, step);
    self->after = unpack(self, &self->later, found);
    self->before = found ? unpack(self, &self->earlier, found - 1) : self->after;
    return arrived;
}
