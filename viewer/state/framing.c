#include "state/viewer.h"

#include "geometry/plane.h"

static const float least_clear_width = 320;

window_layout viewer_layout(const viewer *self) {
    const camera *eye = &self->view.eye;
    tp_vec2 size = {(float)eye->width / eye->density, (float)eye->height / eye->density};
    return layout_window(size, (window_parts){recording_has_ghost(self->recording), self->folder.is_open,
                                              self->shows_sliders, self->curves.count});
}

area viewer_clear_stage(const viewer *self) {
    window_layout layout = viewer_layout(self);
    area clear = layout.stage;
    if (self->shows_profiler || self->shows_sliders)
        area_cut_left(&clear, area_right(self->shows_profiler ? layout.profiler : layout.sliders) - clear.x);
    if (self->selected.name || self->shows_curves) area_cut_right(&clear, area_right(clear) - layout.inspector.x);
    return clear.width < least_clear_width ? layout.stage : clear;
}

void viewer_resize(viewer *self, int width, int height, float density) {
    view_camera_resize(&self->view, width, height, density);
    view_camera_refit(&self->view, viewer_clear_stage(self));
    viewer_aim(self);
}

// A `view` that gives a centre or a height means the picture that `topple render` would make.
static tp_bounds asked_for(const trace_view *view, const trace_scene *shown, tp_bounds focus) {
    if (isnan(view->center.x) && !(view->height > 0)) return focus;
    camera asked = camera_for_view(view, shown, focus);
    return camera_fitted_focus(&asked);
}

void viewer_frame_as_asked(viewer *self) {
    const trace_view *view = &self->recording->main.pass->header.view;
    self->view.eye.y_down = view->y_down;
    self->view.framed =
        asked_for(view, self->shown, view->follow ? camera_focus(self->shown) : self->recording->ahead.focus);
    view_camera_refit(&self->view, viewer_clear_stage(self));
    choice_of_body_named(&self->followed, view->follow);
}

void viewer_fit(viewer *self) {
    viewer_choose(self, &self->followed, (subject){0});
    self->view.framed = camera_focus(self->shown);
    view_camera_refit(&self->view, viewer_clear_stage(self));
}

void viewer_zoom(viewer *self, tp_vec2 point, float factor) {
    view_camera_zoom(&self->view, point, factor);
    viewer_aim(self);
}

static tp_vec2 selected_point(const viewer *self) {
    const scene_body *body = subject_body(self->shown, self->selected.which);
    const scene_joint *joint = subject_joint(self->shown, self->selected.which);
    if (body && body->type != TP_STATIC) return body->motion.position; // scenery may be far from its origin
    return joint ? joint_anchor(self->shown, joint, 1) : (tp_vec2){NAN, NAN};
}

// The camera moves only if the selection is out of view, or under the inspector that has opened for it.
static void reveal_selection(viewer *self) {
    area clear = viewer_clear_stage(self);
    tp_vec2 world = selected_point(self);
    self->reveals_selection = false;
    if (isnan(world.x) || area_holds(clear, view_camera_to_window(&self->view, world))) return;
    view_camera_refit(&self->view, clear);
    if (!area_holds(clear, view_camera_to_window(&self->view, world)))
        view_camera_pin(&self->view, world, area_center(clear));
}

// Following pauses during a drag: the camera would move the pointer's target, and the body would chase it for ever.
void viewer_aim(viewer *self) {
    if (self->reveals_selection && !self->head.seeking) reveal_selection(self);
    const scene_body *body = subject_body(self->shown, self->followed.which);
    if (body && self->pointer.doing != GESTURE_DRAG)
        view_camera_pin(&self->view, body->motion.position, area_center(viewer_layout(self).stage));
}
