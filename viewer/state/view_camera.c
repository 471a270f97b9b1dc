#include "state/view_camera.h"

#include "geometry/plane.h"

static const float least_zoom = 1e-5f, greatest_zoom = 1e6f;

tp_vec2 view_camera_to_world(const view_camera *self, tp_vec2 point) {
    return camera_to_world(&self->eye, tp_mul(point, self->eye.density));
}

tp_vec2 view_camera_to_window(const view_camera *self, tp_vec2 world) {
    return tp_mul(camera_to_pixels(&self->eye, world), 1 / self->eye.density);
}

float view_camera_length(const view_camera *self, float points) {
    return points * self->eye.density / self->eye.zoom;
}

void view_camera_resize(view_camera *self, int width, int height, float density) {
    self->eye.zoom *= density / self->eye.density;
    self->eye.width = width;
    self->eye.height = height;
    self->eye.density = density;
}

static void place(view_camera *self, tp_vec2 world, tp_vec2 point) {
    self->eye.center = (tp_vec2){0};
    self->eye.center = tp_sub(world, view_camera_to_world(self, point));
}

void view_camera_refit(view_camera *self, area stage) {
    if (!plane_bounds_are_real(self->framed)) return;
    camera fitted = {.width = (int)fmaxf(1, stage.width * self->eye.density),
                     .height = (int)fmaxf(1, stage.height * self->eye.density)};
    camera_fit(&fitted, self->framed);
    self->eye.zoom = fminf(fitted.zoom, greatest_zoom);
    place(self, fitted.center, area_center(stage));
}

void view_camera_pin(view_camera *self, tp_vec2 world, tp_vec2 point) {
    self->framed = NO_BOUNDS;
    if (isfinite(world.x + world.y)) place(self, world, point);
}

void view_camera_zoom(view_camera *self, tp_vec2 point, float factor) {
    tp_vec2 world = view_camera_to_world(self, point);
    self->eye.zoom = fmaxf(least_zoom, fminf(self->eye.zoom * factor, greatest_zoom));
    view_camera_pin(self, world, point);
}
