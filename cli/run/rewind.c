// Snapshots, saves and resuming.
#include "run/state.h"

#include "backend/replay.h"
#include "file/output.h"
#include "file/path.h"
#include "run/origin.h"

#include <string.h>

struct run_snapshot {
    backend_snapshot *world;
    run_progress progress;
};

static void progress_copy(run_progress *to, const run_progress *from) {
    run_progress copy = *from;
#define COPY(array)                                                                                                    \
    copy.array = to->array;                                                                                            \
    ARRAY_ASSIGN(&copy.array, &from->array);
    PROGRESS_ARRAYS(COPY)
    *to = copy;
}

void progress_free(run_progress *progress) {
#define FREE(array) ARRAY_FREE(&progress->array);
    PROGRESS_ARRAYS(FREE)
}

exit_status run_take_snapshot(run *self, run_snapshot **snapshot) {
    if (!*snapshot) *snapshot = memory_zeroed(1, sizeof **snapshot);
    tp_status status = backend_take_snapshot(self->world, &(*snapshot)->world);
    if (status == TP_OK) progress_copy(&(*snapshot)->progress, &self->progress);
    return check_engine(self, status, "take a snapshot");
}

exit_status run_restore_snapshot(run *self, const run_snapshot *snapshot) {
    tp_status status = backend_restore_snapshot(self->world, snapshot->world);
    if (status == TP_OK) progress_copy(&self->progress, &snapshot->progress);
    return check_engine(self, status, "restore a snapshot");
}

uint64_t run_snapshot_bytes(const run_snapshot *snapshot) {
    const run_progress *progress = &snapshot->progress;
    uint64_t bytes = backend_snapshot_bytes(snapshot->world);
#define ADD_BYTES(array) bytes += ARRAY_BYTES(&progress->array);
    PROGRESS_ARRAYS(ADD_BYTES)
    return bytes;
}

void run_free_snapshot(run_snapshot *snapshot) {
    if (!snapshot) return;
    backend_free_snapshot(snapshot->world);
    progress_free(&snapshot->progress);
    free(snapshot);
}

exit_status run_save(run *self, const char *path) {
    void *bytes = NULL;
    size_t size = 0;
    exit_status status = check_engine(self, backend_save(self->world, &bytes, &size), "save the world");
    text_buffer save = {bytes, size, size};
    if (status == EXIT_OK && !self->scene->save.length) origin_stamp(self->scene, &save);
    if (status == EXIT_OK) status = output_write_whole(path, save.chars, save.length);
    text_free(&save);
    return status;
}

static save_origin origin_of(const run *self) {
    return self->scene->save.length ? SAVED_BY_GAME : SAVED_BY_HARNESS;
}

exit_status run_reload_world(run *self) {
    void *bytes = NULL;
    size_t size = 0;
    backend_world *fresh = NULL;
    exit_status status = check_engine(self, backend_save(self->world, &bytes, &size), "save the world");
    if (status == EXIT_OK) status = open_world(self, &fresh);
    if (status == EXIT_OK)
        status = check_engine(self, backend_load(fresh, bytes, size, origin_of(self)), "load a save");
    free(bytes);
    if (status == EXIT_OK && self->scene->recording) backend_move_replay(self->world, fresh);
    backend_close(status == EXIT_OK ? self->world : fresh);
    if (status == EXIT_OK) self->world = fresh;
    return status;
}

static exit_status load_from(run *self, const char *path, text_buffer *bytes) {
    int cause = path_read(path, self->options.max_bytes ? (size_t)self->options.max_bytes : SIZE_MAX, bytes);
    if (cause) return complain(path_failure_status(cause), "cannot read %s: %s", path, strerror(cause));
    return check_engine(self, backend_load(self->world, text_string(bytes), bytes->length, SAVED_BY_HARNESS),
                        "resume from %s", path);
}

static exit_status adopt_save(run *self, const char *path, const text_buffer *bytes) {
    tp_world_info info;
    tp_world_get_info(backend_topple_world(self->world), &info);
    text_buffer cause = {0};
    self->first_step = self->progress.step = info.steps <= MOST_STEPS ? (int32_t)info.steps : 0;
    if (info.steps > MOST_STEPS)
        text_append(&cause, "it has taken more steps than a scenario can");
    else
        origin_describe_mismatch(self->scene, bytes, self->world, self->first_step, &cause);
    exit_status status =
        cause.length ? complain(EXIT_INVALID, "%s is not a save of %s: %s", path, self->scene->path, cause.chars)
                     : EXIT_OK;
    text_free(&cause);
    return status;
}

static exit_status recall_to_save(run *self) {
    exit_status status = recall_script(self);
    list_loaded_world(self);
    return status == EXIT_OK ? observe_step(self) : status;
}

// A save holds the world alone. What conditions have seen, and how fast characters rise, come from running up to it.
static exit_status replay_to_save(run *self, const char *path) {
    backend_world *saved = self->world;
    int32_t step = self->first_step;
    self->world = NULL;
    self->first_step = self->progress.step = 0;
    exit_status status = open_world(self, &self->world);
    if (status == EXIT_OK) status = build_world(self);
    if (status == EXIT_OK) status = observe_step(self);
    while (status == EXIT_OK && self->progress.step < step) status = run_step(self);
    if (status == EXIT_OK && backend_hash(self->world) != backend_hash(saved))
        complain(EXIT_OK, "running %s to step %d does not give the world in %s, so its script may react differently",
                 self->scene->path, step, path);
    backend_close(self->world);
    self->world = saved;
    list_loaded_world(self);
    return status;
}

exit_status resume_from(run *self, const char *path) {
    if (self->scene->save.length)
        return complain(EXIT_INVALID, "%s is a saved world, which needs no --resume", self->scene->path);
    text_buffer bytes = {0};
    exit_status status = load_from(self, path, &bytes);
    if (status == EXIT_OK) status = adopt_save(self, path, &bytes);
    text_free(&bytes);
    if (status != EXIT_OK) return status;
    return scenario_reacts(self->scene) ? replay_to_save(self, path) : recall_to_save(self);
}
