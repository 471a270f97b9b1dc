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
    for (size_t i = 0; i < shown->live_bodies.count; i++)
        ARRAY_PUSH(&trails->moments[newest].positions,
                   (trail_point){shown->live_bodies.items[i], scene_live_body(shown, i)->motion.position});
}

static int by_body(const void *first, const void *second) {
    body_index a = ((const trail_point *)first)->body, b = ((const trail_point *)second)->body;
    return (a > b) - (a < b);
}

// From the body backwards, fading. Points too close to tell apart are passed over.
static void draw_trail(draw_list *list, const body_trails *trails, const scene_body *body, body_index index) {
    tp_vec2 later = body->motion.position;
    float shortest = draw_points_to_world(list, 4);
    for (size_t age = 0; age < TRAIL_POINTS && age < trails->added; age++) {
        size_t moment = (trails->added - 1 - age) % TRAIL_POINTS;
        size_t count = trails->moments[moment].positions.count;
        const trail_point wanted = {.body = index}, *points = trails->moments[moment].positions.items;
        const trail_point *found = count ? bsearch(&wanted, points, count, sizeof wanted, by_body) : NULL;
        if (!found) return;
        tp_vec2 earlier = found->position;
        if (!(tp_length(tp_sub(later, earlier)) > shortest)) continue;
        uint32_t fade = (uint32_t)(64 + 176 * age / TRAIL_POINTS);
        draw_line(list, later, earlier, 1.5f, color_mix(picture_body_color(body), COLOR_BACKGROUND, fade));
        later = earlier;
    }
}

void trails_draw(draw_list *list, const body_trails *trails, const trace_scene *shown) {
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(shown, i);
        if (body->type != TP_STATIC) draw_trail(list, trails, body, shown->live_bodies.items[i]);
    }
}

void trails_free(body_trails *trails) {
    for (size_t i = 0; i < TRAIL_POINTS; i++) ARRAY_FREE(&trails->moments[i].positions);
    trails->added = 0;
}
