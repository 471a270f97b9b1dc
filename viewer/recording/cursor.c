#include "recording/cursor.h"

static void forget(cursor *self) {
    snapshots_free(&self->snapshots);
    mirror_free(&self->earlier);
    mirror_free(&self->later);
    mirror_free(&self->blended);
    for (size_t i = 0; i < self->samples.count; i++) packed_free(&self->samples.items[i]);
    ARRAY_FREE(&self->samples);
    self->sample_bytes = 0;
    trails_free(&self->trails);
    trace_close(self->pass);
}

void cursor_restart(cursor *self) {
    forget(self);
    self->pass = viewed_run_play(self->source);
    if (!trace_next(self->pass)) trace_fail(self->pass, EXIT_INVALID, "%s holds no steps", self->source->path);
    self->before = self->after = &self->pass->scene;
    self->first_step = self->after->step;
}

void cursor_open(cursor *self, const viewed_run *source, uint64_t budget) {
    *self = (cursor){.source = source, .budget = budget};
    cursor_restart(self);
}

void cursor_close(cursor *self) {
    forget(self);
    *self = (cursor){0};
}

bool cursor_seek(cursor *self, int32_t step, double deadline) {
    if (step < self->first_step) step = self->first_step;
    return self->source->file.setup ? cursor_seek_run(self, step, deadline) : cursor_seek_trace(self, step, deadline);
}

const trace_scene *cursor_show(cursor *self, double position) {
    int32_t gap = self->after->step - self->before->step;
    if (!gap || position >= self->after->step || position < self->before->step) return self->after;
    float amount = (float)((position - self->before->step) / gap);
    return blend_scenes(&self->blended, self->before, self->after, amount, self->pass->header.dt);
}
