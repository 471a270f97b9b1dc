// The playhead moves by real time, not by frames. Between two steps the picture is a blend of both.
#include "state/viewer.h"

#include "base/clock.h"

#include <math.h>

static const double pace_seconds = 0.5; // over which the pace is averaged

int32_t viewer_step(const viewer *self) {
    return (int32_t)ceil(self->head.position);
}

static double within_recording(const viewer *self, double position) {
    return fmax(self->recording->main.first_step, fmin(position, recording_last_step(self->recording)));
}

void viewer_seek(viewer *self, int32_t step) {
    self->head.position = within_recording(self, step);
    self->head.seeking = true;
    self->driving.is_on = false;
}

void viewer_set_playing(viewer *self, bool playing) {
    self->head.playing = playing;
    self->head.pace = 1;
    if (!playing) viewer_seek(self, viewer_step(self));
}

static void find_again(const viewer *self, choice *slot) {
    if (!slot->name || slot->which.index != UNRESOLVED) return;
    subject found = subject_named(self->shown, slot->which.kind, slot->name);
    if (found.kind) slot->which = found;
}

void viewer_show(viewer *self) {
    recording *open = self->recording;
    double position = fmin(self->head.position, open->main.after->step);
    self->shown = cursor_show(&open->main, position);
    bool has_ghost =
        recording_has_ghost(open) && position >= open->ghost.first_step && position <= open->ghost.after->step;
    self->ghost = has_ghost && !self->hides_ghost ? cursor_show(&open->ghost, position) : NULL;
    find_again(self, &self->selected);
    find_again(self, &self->followed);
}

// While the user edits the run, every step needs its own entry in the log.
static bool seek(viewer *self, int32_t step, double deadline) {
    const cursor *main = &self->recording->main;
    while (viewer_is_editing(self) && main->after->step < step && main->pass->status == EXIT_OK) {
        viewer_log_edits(self);
        recording_seek(self->recording, main->after->step + 1, INFINITY);
        if (clock_seconds() > deadline) return main->after->step == step;
    }
    return recording_seek(self->recording, step, deadline);
}

static double next_position(viewer *self, double steps) {
    double first = self->recording->main.first_step, last = recording_last_step(self->recording),
           wanted = self->head.position + steps;
    if (wanted <= last || viewer_is_editing(self)) return wanted;
    if (self->head.looping && last > first) return first + fmod(wanted - last, last - first);
    self->head.playing = false;
    return last;
}

// When the machine cannot keep up, the playhead moves back to the step that was reached, so no backlog grows.
static void play(viewer *self, double elapsed, double deadline) {
    playhead *head = &self->head;
    double from = head->position, steps = ldexp(elapsed, head->speed) / recording_step_seconds(self->recording),
           kept = 1;
    head->position = next_position(self, steps);
    if (!seek(self, viewer_step(self), deadline)) {
        head->seeking = head->position < from;
        head->position = fmin(head->position, fmax(self->recording->main.after->step, from));
        if (!head->seeking && steps > 0) kept = (head->position - from) / steps;
    }
    if (!head->playing && head->position < recording_last_step(self->recording)) head->playing = true;
    head->pace += (kept - head->pace) * fmin(1, elapsed / pace_seconds);
}

void viewer_play_on(viewer *self, double elapsed, double deadline) {
    if (self->head.playing && !self->head.seeking)
        play(self, elapsed, deadline);
    else
        self->head.seeking = !recording_seek(self->recording, viewer_step(self), deadline);
    self->head.position = within_recording(self, self->head.position);
    viewer_show(self);
}
