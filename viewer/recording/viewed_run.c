#include "recording/viewed_run.h"

#include <math.h>

static const double aftermath_seconds = 5;

static exit_status check_engine(const playable *file, text_buffer *problems) {
    capability_set lacking = run_lacks(file->setup, &file->running);
    if (!lacking) return EXIT_OK;
    char *names = capability_names(lacking);
    text_printf(problems, "%s: %s lacks what this scenario needs: %s\n", file->path, file->running.engine->name, names);
    free(names);
    return EXIT_INVALID;
}

exit_status viewed_run_load(viewed_run *out, const char *path, const viewed_run_options *options,
                            text_buffer *problems) {
    *out = (viewed_run){.path = string_copy(path)};
    for (size_t i = 0; i < options->override_count; i++)
        ARRAY_PUSH(&out->overrides, string_copy(options->overrides[i]));
    load_options loading = {
        .overrides = options->overrides, .override_count = options->override_count, .messages = problems};
    exit_status status = playable_load(&out->file, out->path, &loading, &options->running);
    out->file.running.hand = &out->hand;
    if (out->file.setup) ARRAY_ASSIGN(&out->hand.keys, &out->file.setup->key_presses);
    return status == EXIT_OK && out->file.setup ? check_engine(&out->file, problems) : status;
}

void viewed_run_free(viewed_run *self) {
    playable_close(&self->file);
    free(self->path);
    string_list_free(&self->overrides);
    ARRAY_FREE(&self->hand.pulls);
    ARRAY_FREE(&self->hand.keys);
}

void viewed_run_move(viewed_run *to, viewed_run *from) {
    *to = *from;
    *from = (viewed_run){0};
    to->file.running.hand = &to->hand;
    to->is_open_ended = false;
}

void viewed_run_inherit(viewed_run *self, const viewed_run *earlier) {
    if (!self->file.setup || !earlier->file.setup) return;
    if (earlier->keys_from) ARRAY_ASSIGN(&self->hand.keys, &earlier->hand.keys);
    self->keys_from = earlier->keys_from;
    self->keys_until = earlier->keys_until;
    for (size_t i = 0; i < earlier->hand.pulls.count; i++) {
        hand_pull kept = earlier->hand.pulls.items[i];
        const char *name = earlier->file.setup->bodies.items[kept.body].name;
        kept.body = scenario_find_body(self->file.setup, name);
        if (kept.body != NO_BODY && strcmp(self->file.setup->bodies.items[kept.body].name, name) == 0)
            ARRAY_PUSH(&self->hand.pulls, kept);
    }
}

int32_t viewed_run_first_edit(const viewed_run *self) {
    int32_t pulled = self->hand.pulls.count ? self->hand.pulls.items->step : FOREVER;
    return self->keys_from && self->keys_from < pulled ? self->keys_from : pulled;
}

int32_t viewed_run_length(const viewed_run *self) {
    const playable *file = &self->file;
    double last = file->running.steps == SCENARIO_STEPS ? file->setup->steps : file->running.steps;
    double edited = fmax(self->keys_until, self->hand.pulls.count ? ARRAY_LAST(&self->hand.pulls).step : 0);
    if (edited > 0) last = fmax(last, edited + round(aftermath_seconds / file->setup->world.dt));
    return (int32_t)fmin(last, MOST_STEPS);
}

trace *viewed_run_play(const viewed_run *self) {
    playable lengthened = self->file;
    if (self->file.setup) lengthened.running.steps = self->is_open_ended ? MOST_STEPS : viewed_run_length(self);
    return playable_start(&lengthened, 1);
}

bool viewed_run_step(const viewed_run *self, trace *pass) {
    if (pass->status != EXIT_OK) return false;
    run *simulated = trace_run(pass);
    int32_t step = run_step_number(simulated);
    exit_status status = run_step(simulated);
    return status == EXIT_OK ||
           trace_fail(pass, status, "%s: the run stopped after step %d: %s", self->path, step, backend_error());
}

int32_t viewed_run_last_step(const viewed_run *self, const trace *pass) {
    if (pass->status != EXIT_OK) return pass->scene.step;
    if (self->file.setup) return viewed_run_length(self);
    return pass->ended || pass->scene.step > pass->header.steps ? pass->scene.step : pass->header.steps;
}
