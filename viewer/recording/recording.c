#include "recording/recording.h"

static const double unknown_step_seconds = 1.0 / 60;

static exit_status open_one(viewed_run *source, cursor *opened, const char *path, const playback_options *options,
                            const viewed_run *edits, text_buffer *problems) {
    exit_status status = viewed_run_load(source, path, &options->viewed, problems);
    if (status != EXIT_OK) return status;
    if (edits) viewed_run_inherit(source, edits);
    cursor_open(opened, source, options->history_bytes);
    if (opened->pass->status != EXIT_OK) text_printf(problems, "%s\n", opened->pass->problem);
    return opened->pass->status;
}

static void inherit_ghost(recording *self, viewed_run *ghost, uint64_t history_bytes) {
    viewed_run_move(&self->ghost_source, ghost);
    cursor_open(&self->ghost, &self->ghost_source, history_bytes);
    self->ghost_is_inherited = true;
}

exit_status recording_open(const char *path, const char *ghost_path, const playback_options *options, inheritance from,
                           recording **out, text_buffer *problems) {
    recording *self = memory_zeroed(1, sizeof *self);
    self->curves = options->curves;
    playback_options own = *options;
    uint64_t *limit = &own.viewed.running.max_bytes; // the engine's snapshots count against it
    if (*limit) *limit += own.history_bytes;
    if (ghost_path || from.ghost) own.history_bytes /= 2;
    exit_status status = open_one(&self->source, &self->main, path, &own, from.edits, problems);
    own.viewed = (viewed_run_options){.running = run_options_default()};
    own.viewed.running.steps = options->viewed.running.steps;
    if (from.ghost && status == EXIT_OK) inherit_ghost(self, from.ghost, own.history_bytes);
    if (ghost_path && !from.ghost)
        status = worse_status(status, open_one(&self->ghost_source, &self->ghost, ghost_path, &own, NULL, problems));
    if (status == EXIT_OK)
        recording_restart_lookahead(self);
    else
        recording_close(self);
    *out = status == EXIT_OK ? self : NULL;
    return status;
}

void recording_close(recording *self) {
    if (!self) return;
    lookahead_free(&self->ahead);
    cursor_close(&self->main);
    cursor_close(&self->ghost);
    viewed_run_free(&self->source);
    viewed_run_free(&self->ghost_source);
    free(self);
}

bool recording_seek(recording *self, int32_t step, double deadline) {
    bool arrived = cursor_seek(&self->main, step, deadline);
    if (!recording_has_ghost(self)) return arrived;
    int32_t last = viewed_run_last_step(&self->ghost_source, self->ghost.pass);
    return cursor_seek(&self->ghost, step < last ? step : last, deadline) && arrived;
}

// A trace may have fewer steps than its header says, and a run may fail. The lookahead usually finds either first.
int32_t recording_last_step(const recording *self) {
    const trace *ahead = self->ahead.walk.actual, *played = self->main.pass;
    bool is_further = self->ahead.done || lookahead_step(&self->ahead) > played->scene.step;
    return viewed_run_last_step(&self->source, is_further && played->status == EXIT_OK ? ahead : played);
}

double recording_step_seconds(const recording *self) {
    double dt = self->source.file.setup ? self->source.file.setup->world.dt : self->main.pass->header.dt;
    return dt > 0 ? dt : unknown_step_seconds;
}

bool recording_has_debug_geometry(const recording *self) {
    return cursor_run(&self->main) && !backend_lacks(self->source.file.running.engine, CAN(CAP_DEBUG_GEOMETRY));
}

void recording_pull(recording *self, body_index body, tp_vec2 grip, tp_vec2 target) {
    int32_t now = self->main.after->step;
    pull_log_add(&self->source.hand.pulls, (hand_pull){now + 1, body, grip, target});
    snapshots_drop_after(&self->main.snapshots, now);
}

void recording_hold_keys(recording *self, key_set down) {
    viewed_run *source = &self->source;
    int32_t now = self->main.after->step;
    source->keys_until = now + 2;
    if (!source->keys_from || source->keys_from > source->keys_until) source->keys_from = source->keys_until;
    key_log_add(&source->hand.keys, (key_change){source->keys_until, down});
    key_log_add(&source->hand.keys, (key_change){source->keys_until + 1, 0});
    snapshots_drop_after(&self->main.snapshots, now);
}

void recording_set_editing(recording *self, bool is_editing) {
    if (self->source.is_open_ended == is_editing) return;
    self->source.is_open_ended = is_editing;
    recording_restart_lookahead(self);
}

void recording_look_ahead(recording *self, double deadline) {
    lookahead_continue(&self->ahead, self->source.is_open_ended ? self->main.after->step : FOREVER, deadline);
}

void recording_restart_lookahead(recording *self) {
    lookahead_free(&self->ahead);
    lookahead_begin(&self->ahead, &self->source, recording_has_ghost(self) ? &self->ghost_source : NULL, self->curves);
}
