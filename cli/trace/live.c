#include "trace/live.h"

#include "run/measure.h"
#include "trace/capture.h"
#include "trace/interval.h"

#include <math.h>

typedef struct watcher {
    trace base;
    run *watched;
    bool owns_run, measured, started;
    scene_capture capture;
    interval_watch interval;
} watcher;

static trace_view view_of(const scenario *setup) {
    const view_settings *view = &setup->view;
    return (trace_view){.center = view->has_center ? view->center : default_trace_header.view.center,
                        .height = view->height,
                        .follow = view->follow == NO_BODY ? NULL : setup->bodies.items[view->follow].name,
                        .size = {view->size[0], view->size[1]},
                        .y_down = view->y_down};
}

static bool golden_is_partial(const scenario *setup) {
    for (body_index i = 0; i < setup->bodies.count; i++)
        if (setup->bodies.items[i].can_move && !index_list_has(setup->golden.bodies, i)) return true;
    return false;
}

static trace_header header_of(const run *watched, live_options options) {
    const scenario *setup = run_scenario(watched);
    bool is_topple = backend_topple_world(run_world(watched)) != NULL;
    return (trace_header){.format = options.intervals ? TRACE_FORMAT : PLAIN_TRACE_FORMAT,
                          .simulation = options.intervals && is_topple ? TP_SIMULATION_VERSION : 0,
                          .has_intervals = options.intervals,
                          .scenario = setup->path,
                          .engine = backend_engine(run_world(watched))->name,
                          .source = setup->source_hash,
                          .dt = (float)setup->world.dt,
                          .steps = run_last_step(watched),
                          .every = options.every ? options.every : 1,
                          .decimals = options.as_golden ? trace_decimals_for(setup->golden.tolerance) : TRACE_EXACT,
                          .partial = options.as_golden && golden_is_partial(setup),
                          .tolerance = setup->golden.tolerance,
                          .view = view_of(setup)};
}

static bool is_due(const watcher *self, int32_t every) {
    int32_t step = run_step_number(self->watched);
    return !self->started || step % every == 0 || step == run_last_step(self->watched) ||
           index_list_has(run_scenario(self->watched)->golden.images, (uint32_t)step);
}

// On the golden's own samples, however often this trace is sampled, so that old and new figures compare.
static void measure(watcher *self) {
    trace_summary *summary = &self->base.summary;
    world_totals totals = measure_totals(self->watched);
    summary->energy = (float)totals.energy;
    if (totals.awake || summary->asleep == NO_STEP)
        summary->asleep = totals.awake ? NO_STEP : run_step_number(self->watched);
    if (!is_due(self, run_scenario(self->watched)->golden.every)) return;
    summary->penetration = fmaxf(summary->penetration, (float)measure_penetration(self->watched));
    summary->joint_error = fmaxf(summary->joint_error, (float)measure_worst_joint_error(self->watched));
}

void trace_refresh(trace *live) {
    watcher *self = (watcher *)live;
    capture_step(&self->capture, self->watched, &live->scene);
    if (is_due(self, live->header.every)) capture_sample(&self->capture, self->watched, &live->scene);
    if (live->header.has_intervals) interval_step(&self->interval, self->watched, &live->scene);
    if (live->scene.sampled) interval_close(&self->interval, &live->header, &live->scene);
    if (self->measured) measure(self);
    self->started = true;
    live->ended = false;
}

void trace_refresh_picture(trace *live) {
    watcher *self = (watcher *)live;
    live->scene.step = run_step_number(self->watched);
    live->scene.hash = live->scene.events.count = 0;
    self->capture.is_raw = true;
    capture_sample(&self->capture, self->watched, &live->scene);
    self->capture.is_raw = false;
}

static bool advance(trace *live) {
    watcher *self = (watcher *)live;
    if (self->started) {
        if (run_is_finished(self->watched)) return false;
        exit_status status = run_step(self->watched);
        if (status != EXIT_OK) return trace_fail(live, status, "the run stopped after step %d", live->scene.step);
    }
    trace_refresh(live);
    return true;
}

static void release(trace *live) {
    watcher *self = (watcher *)live;
    if (self->owns_run) run_close(self->watched);
    capture_free(&self->capture);
    interval_free(&self->interval);
    free(self);
}

static watcher *watch(run *watched, live_options options) {
    watcher *self = memory_zeroed(1, sizeof *self);
    self->base = (trace){.header = watched ? header_of(watched, options) : default_trace_header,
                         .summary = default_trace_summary,
                         .advance = advance,
                         .release = release};
    self->watched = watched;
    self->measured = options.measured;
    self->capture = (scene_capture){.decimals = self->base.header.decimals, .only_golden_bodies = options.as_golden};
    return self;
}

trace *trace_watch(run *watched, live_options options) {
    return &watch(watched, options)->base;
}

trace *trace_simulate(const scenario *setup, const run_options *running, live_options options) {
    run_options with_events = *running;
    with_events.extra_needs |= CAN(CAP_CONTACT_EVENTS) & running->engine->capabilities;
    run *opened = NULL;
    exit_status status = run_open(setup, &with_events, &opened);
    watcher *self = watch(status == EXIT_OK ? opened : NULL, options);
    self->owns_run = true;
    if (status != EXIT_OK) trace_fail(&self->base, status, "the run did not start");
    return &self->base;
}

void trace_sample(trace *source) {
    run *watched = trace_run(source);
    if (!watched || source->scene.sampled) return;
    watcher *self = (watcher *)source;
    capture_sample(&self->capture, watched, &source->scene);
    interval_close(&self->interval, &source->header, &source->scene);
}

run *trace_run(const trace *source) {
    return source->advance == advance ? ((const watcher *)source)->watched : NULL;
}
