// Running a game's recording, whose calls stand in for lifetimes and the script.
#include "run/state.h"

#include "backend/replay.h"
#include "scenario/saved_world.h"

static void note_difference(run *self, const replay_effects *effects, int32_t step) {
    if (effects->differs && self->progress.first_difference == 0) self->progress.first_difference = step;
}

// The game's hashes are of its own settings and calls alone.
static bool is_held_to_hashes(const run *self) {
    tp_recording_info info;
    tp_recording_get_info(self->scene->recording, &info);
    return info.simulation == tp_simulation_version() && !self->options.skip_expectations && !self->options.hand;
}

exit_status start_replay(run *self) {
    const scenario *scene = self->scene;
    replay_effects effects = {0};
    tp_status status = backend_begin_replay(self->world, scene->recording);
    if (status == TP_OK) status = backend_replay_to_step(self->world, &effects);
    ARRAY_FREE(&effects.edited);
    if (status != TP_OK) return check_engine(self, status, "replay its start");
    if (scene->world.dt != recognised_dt(backend_next_call(self->world).dt))
        return complain(EXIT_INVALID, "%s is a recording, whose steps have the game's own dt", scene->path);
    tp_settings recorded = backend_get_settings(self->world);
    bool is_tuned = !memory_matches(&recorded, &scene->world.settings, sizeof recorded);
    if (is_tuned) status = backend_set_settings(self->world, &scene->world.settings, TP_EDIT_DEFAULT);
    self->checks_hashes = !is_tuned && is_held_to_hashes(self);
    note_difference(self, &effects, 1);
    // Only the game knows why a joint has gone, so none counts as broken.
    for (size_t i = 0; i < scene->joints.count; i++) self->progress.joints.items[i].destroyed = true;
    list_loaded_world(self);
    return check_engine(self, status, "change its settings");
}

static void take_dt(run *self, double dt) {
    run_progress *progress = &self->progress;
    if (dt == progress->dt) return;
    progress->time_then = run_time(self);
    progress->dt_since = progress->step;
    progress->dt = dt;
}

static void note_edits(run *self, const replay_effects *effects) {
    body_status *bodies = self->progress.bodies.items;
    for (size_t i = 0; i < effects->edited.count; i++) bodies[effects->edited.items[i]].shape_revision++;
    for (size_t i = 0; effects->loaded && i < self->progress.bodies.count; i++) bodies[i].shape_revision++;
}

exit_status replay_step(run *self, int32_t step) {
    uint32_t bodies = backend_body_limit(self->world), joints = backend_joint_limit(self->world);
    replay_effects effects = {0};
    tp_status status = backend_replay_to_step(self->world, &effects);
    float dt = backend_next_call(self->world).dt;
    take_dt(self, dt > 0 ? recognised_dt(dt) : 0);
    if (status == TP_OK) status = backend_replay_call(self->world, &effects);
    bool is_listed = backend_body_limit(self->world) <= self->scene->bodies.count &&
                     backend_joint_limit(self->world) <= self->scene->joints.count;
    if (is_listed) {
        note_edits(self, &effects);
        list_new_in_world(self, bodies, joints);
    }
    note_difference(self, &effects, step);
    ARRAY_FREE(&effects.edited);
    if (status != TP_OK || is_listed) return check_engine(self, status, "replay step %d", step);
    return complain(EXIT_INVALID, "%s: step %d creates more than it did for the game", self->scene->path, step);
}
