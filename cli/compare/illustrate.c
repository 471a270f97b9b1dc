#include "compare/illustrate.h"

#include "compare/comparison.h"
#include "compare/golden.h"
#include "geometry/plane.h"
#include "picture/raster.h"

enum { MOST_PLOT_POINTS = 300 };

static const scene_body *body_named(const trace_scene *shown, const char *name) {
    for (size_t i = 0; i < shown->live_bodies.count; i++)
        if (strcmp(scene_live_body(shown, i)->name, name) == 0) return scene_live_body(shown, i);
    return NULL;
}

static body_motion motion_of(const trace_scene *shown, const char *name) {
    const scene_body *body = body_named(shown, name);
    return body ? body->motion : (body_motion){.quantities = {NAN, NAN, NAN, NAN, NAN, NAN}};
}

// However long the run, a stretch of steps has one point, which takes the stretch's worst error.
static void add_to_plot(const comparison *walk, verdict *result) {
    int32_t step = walk->actual->scene.step, stretch = result->steps / MOST_PLOT_POINTS + 1;
    plot_point *last = result->plot.count ? &ARRAY_LAST(&result->plot) : NULL;
    if (last && last->step / stretch == step / stretch) {
        last->error = fmax(last->error, walk->latest);
        return;
    }
    const char *body = result->difference.first.body;
    ARRAY_PUSH(&result->plot, (plot_point){step, walk->latest, motion_of(&walk->expected->scene, body),
                                           motion_of(&walk->actual->scene, body)});
}

// The run, with the golden as a ghost over it and the body at fault marked.
static image paint_overlaid(const comparison *walk, const camera *eye, const char *name) {
    draw_list list = {.eye = *eye};
    picture_draw(&list, &walk->actual->scene,
                 &(picture_options){.overlays = OVERLAY_GRID, .ghost = &walk->expected->scene, .tracked_only = true});
    const scene_body *body = body_named(&walk->actual->scene, name);
    if (!body) body = body_named(&walk->expected->scene, name);
    if (body) {
        picture_highlight_body(&list, body, COLOR_SENSOR);
        tp_bounds bounds = form_bounds(body->form, scene_body_pose(body));
        float gap = draw_points_to_world(&list, 14), above = eye->y_down ? bounds.min.y - gap : bounds.max.y + gap;
        draw_text(&list, (tp_vec2){body->motion.position.x, above}, name, COLOR_SENSOR);
    }
    image painted = raster_paint(&list);
    draw_list_free(&list);
    return painted;
}

// Scenery is framed only near what moves, and it may be what differs.
static tp_bounds focus_with(const trace_scene *shown, const char *name) {
    const scene_body *body = body_named(shown, name);
    return body ? plane_join(camera_focus(shown), form_bounds(body->form, scene_body_pose(body))) : camera_focus(shown);
}

static void add_pictures(const comparison *walk, picture_moment moment, const char *body, verdict *result) {
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    tp_bounds focus = plane_join(focus_with(expected, body), focus_with(actual, body));
    camera eye = camera_for_view(&walk->actual->header.view, expected, focus);
    picture_options plain = {.overlays = OVERLAY_GRID, .tracked_only = true};
    image pictures[] = {raster_scene(expected, &eye, &plain), raster_scene(actual, &eye, &plain),
                        paint_overlaid(walk, &eye, body)};
    verdict_add_pictures(result, actual->step, moment, pictures);
    for (int role = 0; role < PICTURE_ROLES; role++) image_free(&pictures[role]);
}

void illustrate_divergence(const check_request *request, verdict *result) {
    const trace_difference *found = &result->difference;
    if (found->first.step == NO_STEP || !found->first_bodies.count) return;
    bool moved = found->furthest.distance > found->tolerance.position;
    run_options running = request->running;
    running.skip_expectations = true;
    trace *golden = trace_open(result->golden), *live = golden_simulate(request->setup, &running, false);
    comparison walk = comparison_begin(golden, live, found->tolerance);
    while (comparison_next(&walk)) {
        if (isnan(walk.latest)) continue;
        add_to_plot(&walk, result);
        if (live->scene.step == found->first_bodies.step)
            add_pictures(&walk, MOMENT_FIRST, found->first_bodies.names.items[0], result);
        if (moved && live->scene.step == found->furthest.step)
            add_pictures(&walk, MOMENT_FURTHEST, found->furthest.body, result);
    }
    comparison_abandon(&walk);
    trace_close(live);
    trace_close(golden);
}
