#include "state/viewer.h"

#include "base/clock.h"
#include "geometry/plane.h"

static const double notice_seconds = 2.5, watch_seconds = 0.1;
static const double lookahead_share = 0.4; // of a frame's budget while playing

exit_status viewer_init(viewer *self, const char *path, const char *ghost_path, const playback_options *options) {
    *self = (viewer){.options = *options,
                     .path = string_copy(path),
                     .ghost_path = ghost_path ? string_copy(ghost_path) : NULL,
                     .head.pace = 1,
                     .view.eye = {.zoom = 1, .width = 1280, .height = 800, .density = 1},
                     .pointer.at = {NAN, NAN},
                     .overlays = OVERLAY_GRID};
    exit_status status = viewer_open_first(self, path);
    if (status == EXIT_OK) viewer_frame_as_asked(self);
    return status;
}

void viewer_free(viewer *self) {
    recording_close(self->recording);
    viewer_forget_curves(self);
    sliders_free(&self->sliders);
    browser_free(&self->folder);
    watch_free(&self->watch);
    text_free(&self->problems);
    free(self->path);
    free(self->ghost_path);
    free(self->selected.name);
    free(self->followed.name);
    free(self->notice);
}

static bool reload_if_saved(viewer *self) {
    if (self->time - self->watched_at < watch_seconds) return false;
    self->watched_at = self->time;
    if (!watch_poll(&self->watch)) return false;
    viewer_reload_saved(self);
    return true;
}

// The lookahead gets only the part of the frame's budget that playback did not use.
static void lookahead_in_spare_time(viewer *self, double deadline) {
    bool has_time = !self->head.playing || clock_seconds() < deadline;
    if (has_time && !self->head.seeking) recording_look_ahead(self->recording, deadline);
}

bool viewer_advance(viewer *self, double elapsed, double budget) {
    bool changed = viewer_is_busy(self);
    self->time += elapsed;
    if (self->notice && self->time > self->notice_until) {
        free(self->notice);
        self->notice = NULL;
        changed = true;
    }
    changed |= reload_if_saved(self);
    if (self->pointer.doing == GESTURE_SLIDE && !self->head.seeking) viewer_tune(self); // no faster than it replays
    recording_set_editing(self->recording, viewer_is_editing(self));
    double began = clock_seconds();
    self->recording->main.keeps_trails = self->overlays & OVERLAY_TRAILS;
    viewer_play_on(self, elapsed, began + budget);
    if (!self->recording->ahead.done)
        lookahead_in_spare_time(self, began + budget * (self->head.playing ? lookahead_share : 1));
    viewer_aim(self);
    return changed;
}

bool viewer_is_busy(const viewer *self) {
    bool awaits_tuning = self->pointer.doing == GESTURE_SLIDE && !isnan(self->tuning.wanted);
    return self->head.playing || self->head.seeking || awaits_tuning || !self->recording->ahead.done;
}

void viewer_choose(const viewer *self, choice *slot, subject which) {
    const char *name = subject_name(self->shown, which);
    free(slot->name);
    *slot = name ? (choice){which, string_copy(name)} : (choice){0};
}

void choice_of_body_named(choice *slot, const char *name) {
    free(slot->name);
    *slot = name ? (choice){{SUBJECT_BODY, UNRESOLVED}, string_copy(name)} : (choice){0};
}

void viewer_select(viewer *self, subject which) {
    viewer_choose(self, &self->selected, which);
    self->reveals_selection = true;
}

void viewer_notify(viewer *self, const char *format, ...) {
    text_buffer message = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&message, format, values);
    va_end(values);
    free(self->notice);
    self->notice = text_release(&message);
    self->notice_until = self->time + notice_seconds;
}

const char *viewer_problems(const viewer *self) {
    if (self->hides_problems) return NULL;
    if (self->problems.length) return self->problems.chars;
    const char *played = self->recording->main.pass->problem;
    return played ? played : lookahead_problem(&self->recording->ahead);
}
