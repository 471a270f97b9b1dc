// The keys that a scenario reads. They are its own while it plays and at its end. Paused anywhere else they are the
// viewer's, so that stepping through a run never replaces the rest of it.
#include "state/viewer.h"

key_set viewer_scenario_keys(const viewer *self) {
    const scenario *setup = self->recording->source.file.setup;
    return setup ? setup->keys_read : 0;
}

bool viewer_can_drive(const viewer *self) {
    if (self->folder.is_open || self->shows_help || self->pointer.doing == GESTURE_SLIDE ||
        self->pointer.doing == GESTURE_SCRUB)
        return false;
    return self->head.playing || viewer_step(self) >= recording_last_step(self->recording);
}

bool viewer_hold_key(viewer *self, const char *name, bool is_repeat) {
    key_set pressed = keyboard_key(name) & viewer_scenario_keys(self);
    if (is_repeat) return pressed & self->driving.held;
    if (!pressed || !viewer_can_drive(self)) return false;
    self->driving.held |= pressed;
    self->driving.tapped |= pressed;
    self->driving.is_on = true;
    if (!self->head.playing) viewer_set_playing(self, true);
    return true;
}

void viewer_lift_key(viewer *self, const char *name) {
    self->driving.held &= ~keyboard_key(name);
}

bool viewer_is_editing(const viewer *self) {
    return self->driving.is_on || self->pointer.doing == GESTURE_DRAG;
}

void viewer_log_edits(viewer *self) {
    const pointer_state *pointer = &self->pointer;
    if (pointer->doing == GESTURE_DRAG)
        recording_pull(self->recording, pointer->held.index, pointer->grip,
                       view_camera_to_world(&self->view, pointer->at));
    if (self->driving.is_on) recording_hold_keys(self->recording, self->driving.held | self->driving.tapped);
    self->driving.tapped = 0;
}
