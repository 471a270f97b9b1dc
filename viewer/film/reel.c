#include "film/reel.h"

static void forget(reel *self) {
    snapshots_free(&self->snapshots);
    scene_free(&self->previous);
    for (size_t i = 0; i < self->samples.count; i++) scene_free(&self->samples.items[i]);
    ARRAY_FREE(&self->samples);
    self->sample_bytes = 0;
    trails_free(&self->trails);
    trace_close(self->pass);
}

void reel_restart(reel *self) {
    forget(self);
    self->pass = take_play(self->source);
    if (!trace_next(self->pass)) trace_fail(self->pass, EXIT_INVALID, "%s holds no steps", self->source->path);
    self->before = self->after = &self->pass->scene;
    self->first_step = self->after->step;
}

void reel_open(reel *self, const take *source, uint64_t budget) {
    *self = (reel){.source = source, .budget = budget};
    reel_restart(self);
}

void reel_close(reel *self) {
    forget(self);
    *self = (reel){0};
}

bool reel_wind(reel *self, int32_t step, double deadline) {
    if (step < self->first_step) step = self->first_step;
    return self->source->file.setup ? reel_wind_run(self, step, deadline) : reel_wind_trace(self, step, deadline);
}

const trace_scene *reel_show(const reel *self, double position, blended_scene *scratch) {
    int32_t gap = self->after->step - self->before->step;
    if (!gap || position >= self->after->step || position < self->before->step) return self->after;
    float amount = (float)((position - self->before->step) / gap);
    return blend_scenes(scratch, self->before, self->after, amount, self->pass->header.dt);
}
