#include "film/film.h"

static const double unknown_step_seconds = 1.0 / 60;

static exit_status open_one(take *source, reel *wound, const char *path, const film_options *options,
                            text_buffer *problems) {
    exit_status status = take_load(source, path, &options->take, problems);
    if (status != EXIT_OK) return status;
    reel_open(wound, source, options->history_bytes);
    if (wound->pass->status != EXIT_OK) text_printf(problems, "%s\n", wound->pass->problem);
    return wound->pass->status;
}

exit_status film_open(const char *path, const char *ghost_path, const film_options *options, film **out,
                      text_buffer *problems) {
    film *self = memory_zeroed(1, sizeof *self);
    film_options own = *options;
    uint64_t *limit = &own.take.running.max_bytes; // the engine's snapshots count against it
    if (*limit) *limit += own.history_bytes;
    if (ghost_path) own.history_bytes /= 2;
    exit_status status = open_one(&self->source, &self->main, path, &own, problems);
    own.take = (take_options){.running = run_options_default()};
    own.take.running.steps = options->take.running.steps;
    if (ghost_path)
        status = worse_status(status, open_one(&self->ghost_source, &self->ghost, ghost_path, &own, problems));
    if (status == EXIT_OK)
        film_resurvey(self);
    else
        film_close(self);
    *out = status == EXIT_OK ? self : NULL;
    return status;
}

void film_close(film *self) {
    if (!self) return;
    survey_free(&self->ahead);
    reel_close(&self->main);
    reel_close(&self->ghost);
    take_free(&self->source);
    take_free(&self->ghost_source);
    free(self);
}

bool film_wind(film *self, int32_t step, double deadline) {
    bool arrived = reel_wind(&self->main, step, deadline);
    if (!film_has_ghost(self)) return arrived;
    int32_t last = take_last_step(&self->ghost_source, self->ghost.pass);
    return reel_wind(&self->ghost, step < last ? step : last, deadline) && arrived;
}

// A trace may stop short of its header's word, and a run may fail; the survey is the first to learn of either.
int32_t film_last_step(const film *self) {
    const trace *surveyed = self->ahead.walk.actual, *played = self->main.pass;
    bool knows_best = self->ahead.done || survey_step(&self->ahead) > played->scene.step;
    return take_last_step(&self->source, knows_best && played->status == EXIT_OK ? surveyed : played);
}

double film_step_seconds(const film *self) {
    double dt = self->source.file.setup ? self->source.file.setup->world.dt : self->main.pass->header.dt;
    return dt > 0 ? dt : unknown_step_seconds;
}

bool film_has_debug_geometry(const film *self) {
    return reel_run(&self->main) && !backend_lacks(self->source.file.running.engine, CAN(CAP_DEBUG_GEOMETRY));
}

void film_pull(film *self, body_index body, tp_vec2 grip, tp_vec2 target) {
    int32_t now = self->main.after->step;
    pull_log_add(&self->source.pulls, (pull){now + 1, body, grip, target});
    snapshots_drop_after(&self->main.snapshots, now);
}

void film_resurvey(film *self) {
    survey_free(&self->ahead);
    survey_begin(&self->ahead, &self->source, film_has_ghost(self) ? &self->ghost_source : NULL);
}
