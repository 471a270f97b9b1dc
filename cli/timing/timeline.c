#include "timing/timeline.h"

#include "text/json.h"

#include <inttypes.h>

exit_status timeline_open(timeline *self, const char *path) {
    *self = (timeline){0};
    exit_status status = output_open(&self->file, path);
    if (status == EXIT_OK) fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", self->file.stream);
    return status;
}

static void write_name(timeline *self, const char *separator, const char *kind, uint32_t thread, char *name) {
    json_t *event = json_pack("{s:s, s:s, s:i, s:i, s:{s:o}}", "ph", "M", "name", kind, "pid", (int)self->process,
                              "tid", (int)thread + 1, "args", "name", json_from_string(name));
    fputs(separator, self->file.stream);
    json_dumpf(event, self->file.stream, JSON_COMPACT);
    json_decref(event);
    free(name);
}

void timeline_begin_run(timeline *self, run *running, const char *label) {
    if (!self->file.stream) return;
    const backend_world *world = run_world(running);
    *self = (timeline){.file = self->file, .process = self->process + 1, .engine_seconds = backend_seconds(world)};
    write_name(self, self->process > 1 ? ",\n" : "\n", "process_name", 0,
               string_printf("%s on %s", label, backend_engine(world)->name));
}

// Times are printed from whole nanoseconds, because a viewer drops slices that do not nest exactly.
static void write_time(const timeline *self, const char *key, uint64_t nanoseconds) {
    fprintf(self->file.stream, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000, nanoseconds % 1000);
}

// Leaves the event open, for more keys. `at` counts from the start of the step.
static void begin_event(const timeline *self, char kind, const char *name, uint32_t thread, uint64_t at) {
    fprintf(self->file.stream, ",\n{\"ph\":\"%c\",\"name\":\"%s\",\"pid\":%u,\"tid\":%u", kind, name, self->process,
            thread + 1);
    write_time(self, "ts", self->nanoseconds + at);
}

static void write_slice(timeline *self, const char *name, uint32_t thread, uint64_t begin, uint64_t end, int32_t step) {
    for (; self->threads_named <= thread; self->threads_named++)
        write_name(self, ",\n", "thread_name", self->threads_named, string_printf("worker %u", self->threads_named));
    begin_event(self, 'X', name, thread, begin);
    write_time(self, "dur", end - begin);
    fprintf(self->file.stream, ",\"args\":{\"step\":%d}}", step);
}

// Outer slices go before those that they contain.
static int compare_slices(const void *first, const void *second) {
    const tp_time_slice *a = first, *b = second;
    return a->begin != b->begin ? (a->begin > b->begin) - (a->begin < b->begin) : (a->end < b->end) - (a->end > b->end);
}

typedef ARRAY(tp_time_slice) slice_array;

// An engine that gives only durations has its phases laid end to end.
static slice_array list_slices(tp_profile profile) {
    slice_array slices = {0};
    for (uint32_t i = 0; i < profile.slice_count; i++) ARRAY_PUSH(&slices, profile.slices[i]);
    for (uint32_t i = 0; i < profile.phase_count && profile.slice_count == 0; i++) {
        uint64_t begin = slices.count ? ARRAY_LAST(&slices).end : 0;
        if (profile.phases[i].parent < 0)
            ARRAY_PUSH(&slices, (tp_time_slice){begin, begin + profile.phases[i].nanoseconds, i, 0});
    }
    ARRAY_SORT(&slices, compare_slices);
    return slices;
}

static void write_counters(const timeline *self, backend_world *world) {
    work_counter counters[MAX_WORK_COUNTERS];
    size_t count = backend_counters(world, counters);
    if (count == 0) return;
    begin_event(self, 'C', "work", 0, 0);
    for (size_t i = 0; i < count; i++)
        fprintf(self->file.stream, "%s\"%s\":%" PRIu64, i ? "," : ",\"args\":{", counters[i].name, counters[i].value);
    fputs("}}", self->file.stream);
}

void timeline_step(timeline *self, run *running) {
    if (!self->file.stream) return;
    backend_world *world = run_world(running);
    tp_profile profile = backend_profile(world);
    slice_array slices = list_slices(profile);
    uint64_t length = (uint64_t)(1e9 * (backend_seconds(world) - self->engine_seconds)), end = 0;
    for (size_t i = 0; i < slices.count; i++)
        if (slices.items[i].end > end) end = slices.items[i].end;
    if (length < end) length = end;
    uint64_t edits = length - end; // they come before the phases
    int32_t step = run_step_number(running);
    write_slice(self, "step", 0, 0, length, step);
    for (const tp_time_slice *slice = slices.items; slice < slices.items + slices.count; slice++)
        write_slice(self, profile.phases[slice->phase].name, slice->worker, edits + slice->begin, edits + slice->end,
                    step);
    write_counters(self, world);
    ARRAY_FREE(&slices);
    self->engine_seconds = backend_seconds(world);
    self->nanoseconds += length + 1;
}

exit_status timeline_commit(timeline *self) {
    if (self->file.stream) fputs("\n]}\n", self->file.stream);
    return output_commit(&self->file);
}
