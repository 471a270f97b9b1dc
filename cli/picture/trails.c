#include "picture/trails.h"

#include "geometry/plane.h"
#include "picture/picture.h"

enum { STEPS_APART = 2 };

void trails_add(body_trails *trails, const trace_scene *shown) {
    if (shown->step < trails->last_step) trails->added = 0;
    if (!shown->sampled || (trails->added && shown->step - trails->last_step < STEPS_APART)) return;
    trails->last_step = shown->step;
    size_t newest = trails->added++ % TRAIL_POINTS;
    trails->moments[newest].positions.count = 0;
    for (size_t i = 0; i < shown->bodies.count; i++) {
        const scene_body *body = &shown->bodies.items[i];
        ARRAY_PUSH(&trails->moments[newest].positions, body->form ? body->motion.position : (tp_vec2){NAN, NAN});
    }
}

// From the body backwards, fading. Points too close to tell apart are passed over.
static void draw_trail(draw_list *list, const body_trails *trails, const scene_body *body, size_t index) {
    tp_vec2 later = body->motion.position;
    float shortest = draw_points_to_world(list, 4);
    for (size_t age = 0; age < TRAIL_POINTS && age < trails->added; age++) {
        size_t moment = (trails->added - 1 - age) % TRAIL_POINTS;
        if (index >= trails->moments[moment].positions.count) return;
        tp_vec2 earlier = trails->moments[moment].positions.items[index];
        if (!(plane_length(plane_subtract(later, earlier)) > shortest)) continue;
        uint32_t fade = (uint32_t)(64 + 176 * age / TRAIL_POINTS);
        draw_line(list, later, earlier, 1.5f, color_mix(picture_body_color(body), COLOR_BACKGROUND, fade));
        later = earlier;
    }
}

void trails_draw(draw_list *list, const body_trails *trails, const trace_scene *shown) {
    for (size_t i = 0; i < shown->bodies.count; i++) {
        const scene_body *body = &shown->bodies.items[i];
        if (body->form && body->type != TP_STATIC) draw_trail(list, trails, body, i);
    }
}

void trails_free(body_trails *trails) {
    for (size_t i = 0; i < TRAIL_POINTS; i++) ARRAY_FREE(&trails->moments[i].positions);
    trails->added = 0;
}
