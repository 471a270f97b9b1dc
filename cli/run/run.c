#include "run/state.h"

#include "base/clock.h"
#include "text/number.h"

run_options run_options_default(void) {
    return (run_options){.engine = backend_at(0), .threads = 1, .steps = SCENARIO_STEPS};
}

capability_set run_lacks(const scenario *scene, const run_options *options) {
    return backend_lacks(options->engine, scene->needs | options->extra_needs | (options->resume ? CAN(CAP_SAVES) : 0));
}

exit_status check_engine(const run *self, tp_status status, const char *format, ...) {
    if (status == TP_OK) return EXIT_OK;
    text_buffer deed = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&deed, format, values);
    va_end(values);
    text_printf(&deed, ": %s", backend_error());
    if (status == TP_ERROR_MEMORY && self->options.max_bytes)
        text_printf(&deed, " (--max-memory is %s)", format_bytes((double)self->options.max_bytes).chars);
    complain(EXIT_INVALID, "%s: cannot %s", self->scene->path, deed.chars);
    text_free(&deed);
    return exit_status_of(status);
}

exit_status report_evaluation(evaluation *now) {
    problems_report(&now->problems, NULL);
    return EXIT_INVALID;
}

exit_status open_world(const run *self, backend_world **out) {
    const run_options *options = &self->options;
    backend_options wanted = {.settings = self->scene->world.settings,
                              .layer_matrix = self->scene->layer_matrix,
                              .needs = self->scene->needs | options->extra_needs,
                              .threads = options->threads,
                              .simd = options->simd,
                              .max_bytes = options->max_bytes,
                              .detailed_profile = options->detailed_profile};
    return check_engine(self, backend_open(options->engine, &wanted, out), "create the world");
}

static exit_status refuse_engine(const scenario *scene, const run_options *options) {
    char *names = capability_names(run_lacks(scene, options));
    complain(EXIT_INVALID, "%s needs what the engine %s lacks: %s", scene->path, options->engine->name, names);
    free(names);
    return EXIT_INVALID;
}

// The settings are the save's own, but for what --set changed.
static exit_status load_saved_world(run *self) {
    const scenario *scene = self->scene;
    tp_status status = backend_load(self->world, scene->save.chars, scene->save.length, SAVED_BY_GAME);
    if (status == TP_OK) status = backend_set_settings(self->world, &scene->world.settings, TP_EDIT_DEFAULT);
    if (status == TP_OK) list_loaded_world(self);
    return check_engine(self, status, "load the world");
}

exit_status build_world(run *self) {
    exit_status status = apply_lifetimes(self, 0);
    return status == EXIT_OK ? check_engine(self, backend_finish_loading(self->world), "build the world") : status;
}

// The judge runs the scene afresh, so once is enough, however often this run goes back.
static exit_status test_laws(run *self) {
    run_options options = self->options;
    bool is_due = self->progress.step == self->scene->steps && !self->first_step && !self->has_verdicts;
    if (!is_due || !self->scene->laws.count || !options.judge_laws || options.skip_expectations) return EXIT_OK;
    law_set wanted = 0;
    for (size_t i = 0; i < self->scene->laws.count; i++) wanted |= LAW_BIT(self->scene->laws.items[i].law);
    options.steps = SCENARIO_STEPS;
    self->has_verdicts = true;
    return options.judge_laws(self->scene, &options, wanted, self->verdicts);
}

static void note_broken_shapes(run *self) {
    size_t count = 0;
    bool may_break = self->scene->needs & (CAN(CAP_BREAKING_SHAPES) | CAN(CAP_SAVES));
    const backend_event *events = may_break ? backend_events(self->world, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_SHAPE_BREAK && events[i].a < self->progress.bodies.count)
            self->progress.bodies.items[events[i].a].shape_revision++;
}

exit_status observe_step(run *self) {
    int32_t step = self->progress.step;
    evaluation_start_step(&self->now, step);
    evaluation_start_step(&self->script_now, step);
    note_blow_ups(self);
    note_broken_shapes(self);
    event_index_match(&self->events, self->scene, self->world);
    count_events(self);
    exit_status status = test_expectations(self);
    if (status == EXIT_OK) status = test_laws(self);
    if (status == EXIT_OK) status = take_measures(self);
    return status == EXIT_OK ? find_firings(self, SECTION_SCRIPT, step + 1, &self->progress.next_script) : status;
}

static exit_status start(run *self) {
    const scenario *scene = self->scene;
    for (size_t i = 0; i < scene->probes.count; i++) ARRAY_PUSH(&self->progress.conditions, (condition_state){0});
    event_index_build(&self->events, scene, self->options.skip_expectations);
    plan_lifetimes(self);
    plan_script(self);
    if (!self->options.skip_expectations) {
        plan_expectations(self);
        plan_measures(self);
    }
    exit_status status = open_world(self, &self->world);
    if (status != EXIT_OK) return status;
    if (self->options.resume) return resume_from(self, self->options.resume);
    status = scene->recording ? start_replay(self) : scene->save.length ? load_saved_world(self) : build_world(self);
    return status == EXIT_OK ? observe_step(self) : status;
}

exit_status run_open(const scenario *scene, const run_options *options, run **out) {
    *out = NULL;
    if (run_lacks(scene, options)) return refuse_engine(scene, options);
    run *self = memory_zeroed(1, sizeof *self);
    *self = (run){.scene = scene,
                  .options = *options,
                  .last_step = options->steps == SCENARIO_STEPS ? scene->steps : options->steps,
                  .deadline = clock_seconds() + options->timeout,
                  .progress.dt = scene->world.dt,
                  .now.scene = scene,
                  .script_now.scene = scene};
    exit_status status = start(self);
    if (status == EXIT_OK)
        *out = self;
    else
        run_close(self);
    return status;
}

void run_close(run *self) {
    if (!self) return;
    backend_close(self->world);
    progress_free(&self->progress);
    agenda_free(&self->body_changes);
    agenda_free(&self->joint_changes);
    for (entry_section part = 0; part < SECTION_COUNT; part++) agenda_free(&self->entries[part]);
    event_index_free(&self->events);
    ARRAY_FREE(&self->due);
    ARRAY_FREE(&self->subjects);
    ARRAY_FREE(&self->firings);
    evaluation_free(&self->script_now);
    evaluation_free(&self->now);
    ARRAY_FREE(&self->failures);
    string_list_free(&self->failure_texts);
    text_free(&self->place);
    free(self);
}

// Past its end, a recording's world goes on by itself.
static exit_status take_step(run *self, int32_t step) {
    if (self->scene->recording && step <= self->scene->steps) return replay_step(self, step);
    return check_engine(self, backend_step(self->world, (float)self->progress.dt), "take step %d", step);
}

exit_status run_step(run *self) {
    int32_t step = self->progress.step + 1;
    if (self->options.timeout > 0 && clock_seconds() > self->deadline)
        return complain(EXIT_MACHINE, "%s: the --timeout of %s s passed before step %d", self->scene->path,
                        format_rounded(self->options.timeout, 6).chars, step);
    evaluation_start_step(&self->script_now, step);
    exit_status status = apply_lifetimes(self, step);
    if (status == EXIT_OK) status = apply_script(self);
    if (status == EXIT_OK) status = apply_hand(self, step);
    if (status == EXIT_OK) status = move_characters(self);
    tidy_live_lists(self);
    if (status == EXIT_OK) status = take_step(self, step);
    if (status != EXIT_OK) return status;
    self->progress.step = step;
    return observe_step(self);
}

exit_status run_to_end(run *self) {
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !run_is_finished(self)) status = run_step(self);
    return status;
}

const scenario *run_scenario(const run *self) {
    return self->scene;
}

run_options run_get_options(const run *self) {
    return self->options;
}

int32_t run_step_number(const run *self) {
    return self->progress.step;
}

int32_t run_last_step(const run *self) {
    return self->last_step;
}

bool run_is_finished(const run *self) {
    return self->progress.step >= self->last_step;
}

double run_time(const run *self) {
    const run_progress *progress = &self->progress;
    return progress->time_then + (progress->step - progress->dt_since) * progress->dt;
}

backend_world *run_world(const run *self) {
    return self->world;
}

uint32_t run_shape_revision(const run *self, body_index body) {
    return self->progress.bodies.items[body].shape_revision;
}

uint32_t run_body_color(const run *self, body_index body) {
    return self->progress.bodies.items[body].color;
}

const char *run_script_place(run *self) {
    if (!self->progress.script_place) return NULL;
    text_truncate(&self->place, 0);
    append_place(&self->place, self->progress.script_place);
    return self->place.chars;
}
