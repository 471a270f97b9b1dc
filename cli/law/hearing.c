#include "law/hearing.h"

enum { MOST_STEPS_A_SECOND = 240 };

void hearing_open(hearing *self, const scenario *scene, const run_options *options) {
    *self = (hearing){.scene = scene, .options = *options};
    self->options.skip_expectations = true;
    self->options.resume = NULL;
    self->options.extra_needs |= CAN(CAP_CONTACT_EVENTS) | CAN(CAP_JOINT_ANGLES);
    self->listener = proxy_for(options->engine, (variation){.hooks = observer_open(&self->seen, scene)});
    run_options watched = self->options;
    watched.engine = &self->listener.engine;
    self->status = run_open(scene, &watched, &self->main);
    if (self->main) observer_start(&self->seen, self->main);
}

exit_status hearing_close(hearing *self) {
    run_close(self->main);
    observer_close(&self->seen);
    free(self->reference.states);
    return self->status;
}

bool hearing_step(hearing *self) {
    if (self->status != EXIT_OK || run_is_finished(self->main)) return false;
    if (self->seen.step) observer_forget_step(&self->seen);
    self->status = run_step(self->main);
    if (self->status == EXIT_OK) observer_read_step(&self->seen);
    return self->status == EXIT_OK;
}

void hearing_require(hearing *self, tp_status status) {
    if (status == TP_OK || self->status != EXIT_OK) return;
    self->status = complain(exit_status_of(status), "%s: cannot test a law: %s", self->scene->path, backend_error());
}

int32_t steps_in(const hearing *self, double seconds) {
    return (int32_t)fmax(1, round(fmin(seconds / self->scene->world.dt, seconds * MOST_STEPS_A_SECOND)));
}
