#include "film/reel.h"

#include "text/plane.h"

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

// A golden's samples are far enough apart for a straight line to cut visibly across a flight. Where the velocities at
// both ends agree with a steady acceleration, this moves the body from that line to the parabola.
static void follow_arcs(trace_scene *blended, const reel *self, float amount) {
    float seconds = (float)(self->after->step - self->before->step) * self->pass->header.dt;
    for (size_t i = 0; i < self->before->bodies.count; i++) {
        const body_motion *from = &self->before->bodies.items[i].motion, *to = &self->after->bodies.items[i].motion;
        tp_vec2 bend = plane_scale(plane_subtract(from->velocity, to->velocity), 0.5f * seconds);
        tp_vec2 foreseen = plane_along(from->position, plane_add(from->velocity, to->velocity), 0.5f * seconds);
        tp_vec2 *position = &blended->bodies.items[i].motion.position;
        if (self->before->bodies.items[i].form &&
            plane_length(plane_subtract(foreseen, to->position)) < 0.25f * plane_length(bend))
            *position = plane_along(*position, bend, amount * (1 - amount));
    }
}

const trace_scene *reel_show(const reel *self, double position, trace_scene *scratch) {
    int32_t gap = self->after->step - self->before->step;
    if (!gap || position >= self->after->step || position < self->before->step) return self->after;
    float amount = (float)((position - self->before->step) / gap);
    scene_copy(scratch, self->after);
    scene_blend(scratch, self->before, amount);
    if (gap > 1) follow_arcs(scratch, self, amount);
    return scratch;
}
