// Moving a slider: the run is made again with the new value, and the one from before the press becomes its ghost.
#include "state/viewer.h"

#include <math.h>

static exit_status replay_with(viewer *self, double value, bool is_moved, text_buffer *problems) {
    slider *moved = &self->sliders.items[self->tuning.index], was = *moved;
    moved->value = value;
    moved->is_moved = is_moved;
    text_truncate(problems, 0);
    exit_status status = viewer_load(self, self->tuning.has_replayed ? KEEP_EDITS : KEEP_AS_GHOST, problems);
    if (status != EXIT_OK) *moved = was;
    self->tuning.has_replayed |= status == EXIT_OK;
    return status;
}

// A problem is "file:line:column: cause", and further lines that quote the file.
static void report_refusal(viewer *self, double value, const char *problems) {
    const char *cause = strstr(problems, ": ");
    cause = cause ? cause + 2 : problems;
    viewer_notify(self, "%s cannot be %g: %.*s", self->sliders.items[self->tuning.index].title, value,
                  (int)strcspn(cause, "\n"), cause);
}

// Only the scenario knows whether a param is a count, and it tells by refusing a fraction.
void viewer_tune(viewer *self) {
    double value = self->tuning.wanted;
    self->tuning.wanted = NAN;
    if (isnan(value) || value == self->sliders.items[self->tuning.index].value) return;
    text_buffer problems = {0};
    exit_status status = replay_with(self, value, true, &problems);
    const slider *tried = &self->sliders.items[self->tuning.index];
    bool may_count = tried->is_param && tried->written == round(tried->written) && value != round(value);
    if (status != EXIT_OK && may_count && strstr(text_string(&problems), "whole number")) {
        self->sliders.items[self->tuning.index].is_whole = true;
        value = round(value);
        status = value == tried->value ? EXIT_OK : replay_with(self, value, true, &problems);
    }
    if (status != EXIT_OK) report_refusal(self, value, text_string(&problems));
    text_free(&problems);
}

void viewer_take_slider(viewer *self, size_t index) {
    int32_t step = viewer_step(self);
    bool is_midway = step > self->recording->main.first_step && step < recording_last_step(self->recording);
    self->tuning = (slider_hold){index, NAN, .was_playing = self->head.playing, .was_midway = is_midway};
    if (self->head.playing) viewer_set_playing(self, false);
}

void viewer_release_slider(viewer *self) {
    viewer_tune(self);
    const slider_hold *held = &self->tuning;
    slider_widen(&self->sliders.items[held->index]);
    bool starts_again = held->has_replayed && (held->was_playing || !held->was_midway);
    if (starts_again) viewer_seek(self, 0);
    viewer_set_playing(self, starts_again || held->was_playing);
}

void viewer_reset_slider(viewer *self, size_t index) {
    if (!self->sliders.items[index].is_moved) return;
    viewer_take_slider(self, index);
    text_buffer problems = {0};
    double written = self->sliders.items[index].written;
    if (replay_with(self, written, false, &problems) != EXIT_OK) report_refusal(self, written, text_string(&problems));
    text_free(&problems);
    viewer_release_slider(self);
}
