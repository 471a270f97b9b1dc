#include "picture/camera.h"

#include "geometry/plane.h"

static const float margin = 1.12f;        // of a fitted picture, over what it must show
static const float scenery_margin = 0.5f; // beyond what moves, in its longer sides

tp_vec2 camera_to_world(const camera *eye, tp_vec2 pixel) {
    float down = (pixel.y - 0.5f * (float)eye->height) / eye->zoom;
    return (tp_vec2){eye->center.x + (pixel.x - 0.5f * (float)eye->width) / eye->zoom,
                     eye->center.y + (eye->y_down ? down : -down)};
}

tp_bounds camera_bounds(const camera *eye) {
    tp_vec2 half = tp_mul((tp_vec2){(float)eye->width, (float)eye->height}, 0.5f / eye->zoom);
    return (tp_bounds){tp_sub(eye->center, half), tp_add(eye->center, half)};
}

static float longer_side(tp_bounds bounds) {
    return fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

static tp_bounds grown(tp_bounds bounds, float by) {
    return plane_enclose(plane_enclose(NO_BOUNDS, bounds.min, by), bounds.max, by);
}

static tp_bounds clipped(tp_bounds bounds, tp_bounds to) {
    return (tp_bounds){{fmaxf(bounds.min.x, to.min.x), fmaxf(bounds.min.y, to.min.y)},
                       {fminf(bounds.max.x, to.max.x), fminf(bounds.max.y, to.max.y)}};
}

static tp_bounds bounds_of_bodies(const trace_scene *shown, bool fixed) {
    tp_bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(shown, i);
        if ((body->type == TP_STATIC) == fixed)
            bounds = plane_join(bounds, form_bounds(body->form, scene_body_pose(body)));
    }
    return bounds;
}

static tp_bounds with_joints(const trace_scene *shown, tp_bounds bounds) {
    for (size_t i = 0; i < shown->live_joints.count; i++) {
        const scene_joint *joint = scene_live_joint(shown, i);
        tp_pose frame = scene_frame(shown, joint->a);
        bounds = plane_enclose(bounds, tp_to_world(frame, joint->anchors[0]), 0);
        for (int end = 0; end < 2 && scene_joint_has_track(joint); end++)
            bounds = plane_enclose(bounds, tp_to_world(frame, joint->track[end]), 0);
    }
    return bounds;
}

tp_bounds camera_focus(const trace_scene *shown) {
    tp_bounds focus = with_joints(shown, bounds_of_bodies(shown, false)), scenery = bounds_of_bodies(shown, true);
    if (plane_bounds_are_real(focus)) {
        tp_bounds near = grown(focus, fmaxf(scenery_margin * longer_side(focus), 0.04f * longer_side(scenery)));
        scenery = clipped(scenery, near);
    }
    focus = plane_join(plane_join(NO_BOUNDS, focus), scenery);
    if (!plane_bounds_are_real(focus)) focus = (tp_bounds){0};
    float size = longer_side(focus), distance = fabsf(focus.min.x) + fabsf(focus.min.y);
    return grown(focus, fmaxf(size > 0 ? 0.001f * size : 1, 1e-5f * distance));
}

void camera_fit(camera *eye, tp_bounds focus) {
    tp_vec2 size = tp_mul(tp_sub(focus.max, focus.min), margin);
    eye->center = plane_mix(focus.min, focus.max, 0.5f);
    eye->zoom = fminf((float)eye->width / size.x, (float)eye->height / size.y);
}

tp_bounds camera_fitted_focus(const camera *eye) {
    camera closer = *eye;
    closer.zoom *= margin;
    return camera_bounds(&closer);
}

camera camera_for_view(const trace_view *view, const trace_scene *shown, tp_bounds focus) {
    camera eye = {.width = view->size[0] ? view->size[0] : DEFAULT_PICTURE_WIDTH,
                  .height = view->size[1] ? view->size[1] : DEFAULT_PICTURE_HEIGHT,
                  .y_down = view->y_down};
    eye.density = fmaxf(1, (float)eye.height / 600);
    camera_fit(&eye, focus);
    if (view->height > 0) eye.zoom = (float)eye.height / view->height;
    if (!isnan(view->center.x)) eye.center = view->center;
    body_index followed = view->follow ? scene_find_body(shown, view->follow) : NO_BODY;
    if (followed != NO_BODY) eye.center = shown->bodies.items[followed].motion.position;
    return eye;
}
