#include "state/pointer.h"

#include "geometry/plane.h"

static const float click_points = 4; // a press that moves further is no click
static const float pick_radius_points = 5;
static const float wheel_zoom = 1.2f, wheel_points = 40;

static double recording_length(const viewer *self) {
    return fmax(recording_last_step(self->recording) - self->recording->main.first_step, 1);
}

float track_x(const viewer *self, area track, double step) {
    return track.x + track.width * (float)((step - self->recording->main.first_step) / recording_length(self));
}

int32_t track_step(const viewer *self, area track, float x) {
    double share = fmin(fmax((x - track.x) / track.width, 0), 1);
    return self->recording->main.first_step + (int32_t)round(share * recording_length(self));
}

subject pointer_subject(const viewer *self) {
    return subject_at(self->shown, view_camera_to_world(&self->view, self->pointer.at),
                      view_camera_length(&self->view, pick_radius_points));
}

static void begin_pan(viewer *self) {
    self->pointer.doing = GESTURE_PAN;
    self->pointer.grip = view_camera_to_world(&self->view, self->pointer.pressed_at);
    viewer_choose(self, &self->followed, (subject){0});
}

// A paused run plays for as long as the body is held, or nothing would move.
static void begin_drag(viewer *self) {
    self->pointer.doing = GESTURE_DRAG;
    self->pointer.was_playing = self->head.playing;
    viewer_set_playing(self, true);
}

// The body is taken hold of at the press, since it may have moved on by the time that the press becomes a drag.
static void begin_click(viewer *self) {
    tp_vec2 point = view_camera_to_world(&self->view, self->pointer.at);
    subject touched = subject_body_at(self->shown, point, view_camera_length(&self->view, pick_radius_points));
    const scene_body *body = subject_body(self->shown, touched);
    bool can_drag = body && body->type == TP_DYNAMIC && cursor_run(&self->recording->main);
    self->pointer.doing = GESTURE_CLICK;
    self->pointer.clicked = pointer_subject(self);
    self->pointer.held = can_drag ? touched : (subject){0};
    if (can_drag) self->pointer.grip = tp_to_local(scene_body_pose(body), point);
}

static void begin_scrub(viewer *self, area track) {
    self->pointer.doing = GESTURE_SCRUB;
    self->pointer.track = track;
    self->pointer.was_playing = self->head.playing;
    viewer_set_playing(self, false);
    pointer_move(self, self->pointer.at);
}

static void begin_slide(viewer *self, hot_spot under) {
    viewer_take_slider(self, under.item);
    self->pointer.doing = GESTURE_SLIDE;
    self->pointer.track = under.bounds;
    pointer_move(self, self->pointer.at);
}

static void slide(viewer *self) {
    area track = self->pointer.track;
    self->tuning.wanted =
        slider_value_at(&self->sliders.items[self->tuning.index], (self->pointer.at.x - track.x) / track.width);
}

void pointer_move(viewer *self, tp_vec2 to) {
    pointer_state *pointer = &self->pointer;
    pointer->at = to;
    if (pointer->doing == GESTURE_CLICK && tp_length(tp_sub(to, pointer->pressed_at)) > click_points)
        (pointer->held.kind ? begin_drag : begin_pan)(self);
    if (pointer->doing == GESTURE_PAN) view_camera_pin(&self->view, pointer->grip, to);
    if (pointer->doing == GESTURE_SLIDE) slide(self);
    if (pointer->doing == GESTURE_SCRUB) viewer_seek(self, track_step(self, pointer->track, to.x));
}

void pointer_leave(viewer *self) {
    if (self->pointer.doing == GESTURE_NONE) self->pointer.at = (tp_vec2){NAN, NAN};
}

static void press_on(viewer *self, hot_spot under) {
    switch (under.kind) {
    case SPOT_STAGE: begin_click(self); break;
    case SPOT_BUTTON: viewer_do(self, (command_id)under.what); break;
    case SPOT_TRACK: begin_scrub(self, under.bounds); break;
    case SPOT_LINK: viewer_select(self, under.link); break;
    case SPOT_SLIDER: begin_slide(self, under); break;
    case SPOT_CURVE: viewer_toggle_curve(self, under.item); break;
    case SPOT_UNPLOT: viewer_unplot(self, under.item); break;
    case SPOT_LISTING: viewer_open_found(self, under.item); break;
    default: break;
    }
}

void pointer_press(viewer *self, hot_spot under, bool primary) {
    if (self->pointer.doing != GESTURE_NONE) return;
    if (under.kind == SPOT_SLIDER && under.item >= self->sliders.count) return; // another file has just opened
    self->pointer.pressed_at = self->pointer.at;
    if (under.kind == SPOT_STAGE && self->shows_menu)
        self->shows_menu = false;
    else if (primary)
        press_on(self, under);
    else if (under.kind == SPOT_STAGE)
        begin_pan(self);
    else if (under.kind == SPOT_SLIDER)
        viewer_reset_slider(self, under.item);
}

void pointer_release(viewer *self) {
    gesture ended = self->pointer.doing;
    self->pointer.doing = GESTURE_NONE;
    if (ended == GESTURE_CLICK) viewer_select(self, self->pointer.clicked);
    if (ended == GESTURE_SLIDE) viewer_release_slider(self);
    if ((ended == GESTURE_DRAG && !self->driving.is_on) || ended == GESTURE_SCRUB)
        viewer_set_playing(self, self->pointer.was_playing);
}

void pointer_scroll(viewer *self, hot_spot under, float notches) {
    if (under.kind == SPOT_STAGE) viewer_zoom(self, self->pointer.at, powf(wheel_zoom, notches));
    if (under.kind == SPOT_TRACK) viewer_do(self, notches > 0 ? DO_STEP_BACK : DO_STEP_ON);
    if (under.kind < SPOT_PANEL) return;
    float *scroll = &self->scroll[under.what];
    *scroll = fmaxf(0, fminf(fminf(*scroll, under.overflow) - notches * wheel_points, under.overflow));
}
