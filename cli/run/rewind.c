// Snapshots, saves and resuming.
#include "run/state.h"

#include "file/output.h"
#include "file/path.h"

#include <string.h>

struct run_snapshot {
    backend_snapshot *world;
    run_progress progress;
};

static void progress_copy(run_progress *to, const run_progress *from) {
    run_progress copy = *from;
    copy.looks = to->looks;
    copy.tallies = to->tallies;
    copy.extremes = to->extremes;
    ARRAY_ASSIGN(&copy.looks, &from->looks);
    ARRAY_ASSIGN(&copy.tallies, &from->tallies);
    ARRAY_ASSIGN(&copy.extremes, &from->extremes);
    *to = copy;
}

void progress_free(run_progress *progress) {
    ARRAY_FREE(&progress->looks);
    ARRAY_FREE(&progress->tallies);
    ARRAY_FREE(&progress->extremes);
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
    return backend_snapshot_bytes(snapshot->world) + ARRAY_BYTES(&progress->looks) + ARRAY_BYTES(&progress->tallies) +
           ARRAY_BYTES(&progress->extremes);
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
    if (status == EXIT_OK) status = output_write_whole(path, bytes, size);
    free(bytes);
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
    backend_close(status == EXIT_OK ? self->world : fresh);
    if (status == EXIT_OK) self->world = fresh;
    return status;
}

static bool is_alive_at(lifetime life, int32_t step) {
    return life.from <= step && step < life.until;
}

// The script may destroy bodies and edit them, but never changes how many shapes one has.
static bool world_fits_scenario(const run *self) {
    const scenario *scene = self->scene;
    const backend_world *world = self->world;
    if (backend_body_limit(world) > scene->bodies.count || backend_joint_limit(world) > scene->joints.count)
        return false;
    for (body_index i = 0; i < scene->bodies.count; i++) {
        const scenario_body *body = &scene->bodies.items[i];
        bool alive = is_alive_at(body->life, self->progress.step), exists = backend_has_body(world, i);
        if (exists ? !alive || backend_shape_count(world, i) != body->shape_count : alive && !scene->script.count)
            return false;
    }
    for (joint_index i = 0; i < scene->joints.count; i++)
        if (backend_has_joint(world, i) && !is_alive_at(scene->joints.items[i].life, self->progress.step)) return false;
    return true;
}

static exit_status load_from(run *self, const char *path) {
    text_buffer bytes = {0};
    int cause = path_read(path, self->options.max_bytes ? (size_t)self->options.max_bytes : SIZE_MAX, &bytes);
    exit_status status =
        cause ? complain(path_failure_status(cause), "cannot read %s: %s", path, strerror(cause))
              : check_engine(self, backend_load(self->world, text_string(&bytes), bytes.length, SAVED_BY_HARNESS),
                             "resume from %s", path);
    text_free(&bytes);
    return status;
}

exit_status resume_from(run *self, const char *path) {
    if (self->scene->save.length)
        return complain(EXIT_INVALID, "%s is a saved world, which needs no --resume", self->scene->path);
    exit_status status = load_from(self, path);
    if (status != EXIT_OK) return status;
    tp_world_info info;
    tp_world_get_info(backend_topple_world(self->world), &info);
    self->first_step = self->progress.step = info.steps <= MOST_STEPS ? (int32_t)info.steps : 0;
    if (info.steps > MOST_STEPS || !world_fits_scenario(self))
        return complain(EXIT_INVALID, "%s is not a save of %s", path, self->scene->path);
    return recall_script(self);
}
