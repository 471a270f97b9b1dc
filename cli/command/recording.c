#include "command/recording.h"

#include "file/output.h"
#include "run/csv.h"
#include "timing/profile.h"
#include "timing/timeline.h"
#include "trace/live.h"
#include "trace/writer.h"

typedef struct recording {
    const recording_options *options;
    run *watched;
    output_file csv;
    state_csv states;
    trace *live;
    trace_writer *writer;
    timeline timeline;
    profiler *profiling;
} recording;

void prepare_recording(const recording_options *options, run_options *running) {
    if (options->trace) running->extra_needs |= CAN(CAP_CONTACT_EVENTS) & running->engine->capabilities;
    if (options->save) running->extra_needs |= CAN(CAP_SAVES);
    running->detailed_profile = options->profile || options->perfetto;
}

static exit_status open_files(recording *self) {
    const recording_options *options = self->options;
    exit_status status = options->csv ? output_open(&self->csv, options->csv) : EXIT_OK;
    self->states = (state_csv){self->csv.stream, options->bodies.items, options->bodies.count};
    if (self->csv.stream) csv_write_header(&self->states);
    if (status == EXIT_OK && options->perfetto) status = timeline_open(&self->timeline, options->perfetto);
    timeline_begin_run(&self->timeline, self->watched, run_scenario(self->watched)->path);
    if (options->profile) self->profiling = profiler_open(self->watched);
    if (status != EXIT_OK || !options->trace) return status;
    self->live = trace_watch(self->watched, (live_options){.every = options->every});
    self->writer = trace_writer_open(options->trace, &self->live->header);
    return self->writer ? EXIT_OK : EXIT_MACHINE;
}

static exit_status record_step(recording *self) {
    if (self->writer) {
        trace_refresh(self->live);
        trace_writer_add(self->writer, &self->live->scene);
    }
    if (!self->csv.stream || run_step_number(self->watched) % self->options->every) return EXIT_OK;
    csv_write_run(&self->states, self->watched);
    return ferror(self->csv.stream) ? output_commit(&self->csv) : EXIT_OK;
}

static exit_status close_files(recording *self, exit_status status) {
    if (status == EXIT_OK) status = output_commit(&self->csv);
    output_discard(&self->csv);
    csv_free(&self->states);
    if (status == EXIT_OK) status = timeline_commit(&self->timeline);
    output_discard(&self->timeline.file);
    profiler_close(self->profiling);
    if (status == EXIT_OK && self->writer)
        status = trace_writer_commit(self->writer, &self->live->summary);
    else
        trace_writer_discard(self->writer);
    trace_close(self->live);
    return status == EXIT_OK && self->options->save ? run_save(self->watched, self->options->save) : status;
}

exit_status record_run(const recording_options *options, run *watched, json_t **profile, double *step_seconds) {
    recording self = {.options = options, .watched = watched};
    exit_status status = open_files(&self);
    if (status == EXIT_OK) status = record_step(&self);
    int32_t start = run_step_number(watched), timed_from = start + (run_last_step(watched) - start > 1);
    double seconds_then = 0;
    while (status == EXIT_OK && !run_is_finished(watched)) {
        if (run_step_number(watched) == timed_from) seconds_then = backend_seconds(run_world(watched));
        status = run_step(watched);
        profiler_step(self.profiling);
        timeline_step(&self.timeline, watched);
        if (status == EXIT_OK) status = record_step(&self);
    }
    int32_t timed = run_step_number(watched) - timed_from;
    *step_seconds = timed > 0 ? (backend_seconds(run_world(watched)) - seconds_then) / timed : 0;
    if (status == EXIT_OK && self.profiling) *profile = profiler_report(self.profiling);
    return close_files(&self, status);
}
