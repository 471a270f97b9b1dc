// Seeking in a trace. Samples are kept as they are read; past the budget the oldest go, and going back to one of those
// reads the file again.
#include "recording/cursor.h"

#include "base/clock.h"

#include <string.h>

static uint64_t bytes_of(const trace_scene *sample) {
    return sizeof *sample + sample->bodies.capacity * sizeof(scene_body) +
           sample->joints.capacity * sizeof(scene_joint) + sample->events.capacity * sizeof(scene_event);
}

static void drop_oldest(cursor *self) {
    size_t dropped = 0;
    while (dropped + 2 < self->samples.count && self->sample_bytes > self->budget / 4 * 3) {
        self->sample_bytes -= bytes_of(&self->samples.items[dropped]);
        scene_free(&self->samples.items[dropped++]);
    }
    self->samples.count -= dropped;
    memmove(self->samples.items, self->samples.items + dropped, self->samples.count * sizeof(trace_scene));
}

static void keep_sample(cursor *self) {
    ARRAY_PUSH(&self->samples, (trace_scene){0});
    scene_copy(&ARRAY_LAST(&self->samples), &self->pass->scene);
    self->sample_bytes += bytes_of(&ARRAY_LAST(&self->samples));
    if (self->sample_bytes > self->budget) drop_oldest(self);
}

static bool read_up_to(cursor *self, int32_t step, double deadline) {
    if (!self->samples.count) keep_sample(self);
    while (ARRAY_LAST(&self->samples).step < step && trace_next(self->pass)) {
        if (self->pass->scene.sampled) keep_sample(self);
        if (clock_seconds() >= deadline) return ARRAY_LAST(&self->samples).step >= step;
    }
    return true;
}

// The first that is not before `step`, or else the last.
static size_t find_sample(const cursor *self, int32_t step) {
    size_t low = 0, high = self->samples.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (self->samples.items[middle].step < step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void lay_trails(cursor *self, int32_t step) {
    body_trails *trails = &self->trails;
    if (step <= trails->last_step || step - trails->last_step > TRAIL_STEPS) trails->added = 0;
    size_t next = find_sample(self, trails->added ? trails->last_step + 1 : step - TRAIL_STEPS);
    for (; next < self->samples.count && self->samples.items[next].step < step; next++)
        trails_add(trails, &self->samples.items[next]);
}

bool cursor_seek_trace(cursor *self, int32_t step, double deadline) {
    int32_t oldest = self->samples.count ? self->samples.items[0].step : self->first_step;
    if (step <= oldest && oldest > self->first_step) cursor_restart(self);
    bool arrived = read_up_to(self, step, deadline);
    size_t found = find_sample(self, step);
    self->after = &self->samples.items[found];
    self->before = found ? self->after - 1 : self->after;
    if (self->keeps_trails) lay_trails(self, step);
    return arrived;
}
