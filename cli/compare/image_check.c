#include "compare/image_check.h"

#include "compare/golden.h"
#include "compare/pixels.h"
#include "file/path.h"
#include "picture/camera.h"

enum { MOST_PICTURE_SETS = 4 };

// Under a loose tolerance or a close view, a pose that the trace allows may be pixels away from the golden's. So that
// the image does not overrule the tolerance, the run is painted again with the golden's poses.
static bool matches_in_golden_poses(comparison *walk, const image *expected, tp_bounds focus) {
    trace_scene posed = {0};
    scene_copy(&posed, &walk->actual->scene);
    for (size_t i = 0; i < posed.live_bodies.count; i++) {
        const scene_body *old = comparison_counterpart(walk, posed.live_bodies.items[i]);
        if (old) scene_body_set_motion(&posed.bodies.items[posed.live_bodies.items[i]], &old->motion);
    }
    image painted = golden_paint(&posed, &walk->actual->header.view, focus);
    bool matches = pixels_match(pixels_compare(expected, &painted));
    image_free(&painted);
    scene_free(&posed);
    return matches;
}

static void record_failure(image_check *images, int32_t step, const char *problem) {
    verdict_find(images->result, VERDICT_IMAGE_DIFFERS, "step %d, %s", step, problem);
    describe_line(&images->findings, "image", "step %d, %s", step, problem);
}

static void record_difference(image_check *images, int32_t step, const image *expected, const image *actual) {
    text_buffer problem = {0};
    pixels_describe(expected, actual, pixels_compare(expected, actual), &problem);
    record_failure(images, step, problem.chars);
    text_free(&problem);
    if (!images->request->illustrated || images->result->pictures.count >= MOST_PICTURE_SETS) return;
    image marked = pixels_show_difference(expected, actual);
    verdict_add_pictures(images->result, step, MOMENT_GOLDEN_IMAGE, (image[]){*expected, *actual, marked});
    image_free(&marked);
}

// The golden's own framing is used, so that one stray body does not move every pixel.
static void compare_with(image_check *images, comparison *walk, const image *expected) {
    const trace_scene *old = &walk->expected->scene, *new = &walk->actual->scene;
    tp_bounds focus = old->step == new->step &&scene_has_image(old) ? old->focus : camera_focus(new);
    image actual = golden_paint(new, &walk->actual->header.view, focus);
    bool matches = pixels_match(pixels_compare(expected, &actual)) ||
                   (walk->latest <= 1 && matches_in_golden_poses(walk, expected, focus));
    if (!matches) record_difference(images, new->step, expected, &actual);
    image_free(&actual);
}

static void check_image(image_check *images, comparison *walk) {
    int32_t step = walk->actual->scene.step;
    char *path = golden_image_path(images->request->place, step), *problem = NULL;
    image expected;
    exit_status status = image_load(path, &expected, &problem);
    if (status == EXIT_OK)
        compare_with(images, walk, &expected);
    else if (path_exists(path))
        verdict_error(images->result, status, problem);
    else
        record_failure(images, step, problem);
    image_free(&expected);
    free(problem);
    free(path);
}

void image_check_step(image_check *images, comparison *walk) {
    if (!walk->expected || walk->expected->status != EXIT_OK) return;
    const trace_scene *old = &walk->expected->scene;
    int32_t step = walk->actual->scene.step;
    bool wanted = golden_wants_image(images->request->setup, step);
    if (old->step == step && scene_has_image(old) != wanted) images->result->settings_changed = true;
    if (wanted) check_image(images, walk);
}

void image_check_end(image_check *images) {
    text_append(&images->result->explanation, text_string(&images->findings));
    text_free(&images->findings);
}
