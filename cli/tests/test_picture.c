// The rasteriser, and the comparison of what it paints.
#include "support/scratch_trace.h"

#include "base/map.h"
#include "compare/pixels.h"
#include "picture/raster.h"

#include <stdio.h>

static const camera eye = {.zoom = 20, .width = 200, .height = 120, .density = 1};

static image paint(const char *lines) {
    char *text = string_printf(TRACE_START "%send\n", lines);
    trace *source = trace_from_text(text);
    assert_true(trace_next(source));
    image painted = raster_scene(&source->scene, &eye, &(picture_options){.overlays = OVERLAY_GRID});
    trace_close(source);
    free(text);
    return painted;
}

static pixel_difference compare(const char *expected_lines, const char *actual_lines) {
    image expected = paint(expected_lines), actual = paint(actual_lines);
    pixel_difference found = pixels_compare(&expected, &actual);
    image_free(&expected);
    image_free(&actual);
    return found;
}

// In square pixels.
static double painted_area(const tp_vec2 *points, uint32_t count, float radius) {
    draw_list list = {.eye = eye};
    draw_pixels(&list, points, count, radius, draw_solid(0xffffffff));
    image painted = raster_paint(&list);
    double area = 0, dark = color_channel(COLOR_BACKGROUND, 0);
    for (int i = 0; i < eye.width * eye.height; i++)
        area += (color_channel(painted.pixels[i], 0) - dark) / (255 - dark);
    image_free(&painted);
    draw_list_free(&list);
    return area;
}

static void coverage_adds_up_to_the_true_area(void **state) {
    (void)state;
    assert_near(painted_area(&(tp_vec2){50.3f, 40.7f}, 1, 20), M_PI * 400, 2);
    assert_near(painted_area((tp_vec2[]){{20, 20}, {100, 80}}, 2, 3), 100 * 6 + M_PI * 9, 2);
    assert_near(painted_area((tp_vec2[]){{30, 10}, {70, 40}, {40, 80}, {0, 50}}, 4, 0), 2500, 2);
    assert_near(painted_area((tp_vec2[]){{-1e6f, 100.25f}, {1e6f, 100.25f}, {0, 1e6f}}, 3, 0), 200 * 19.75, 2);
}

#define BOX(x) "body crate dynamic\nshape box size 2 2\nat crate " #x " 0.3 0.2 0 0 0\n"
#define GRAIN(x) "body grain dynamic\nshape circle radius 0.01\nat grain " #x " 2 0 0 0 0\n"

static void a_faint_shift_is_tolerated_and_one_small_body_is_not(void **state) {
    (void)state;
    pixel_difference faint = compare(BOX(0) GRAIN(3), BOX(0.005) GRAIN(3.005));
    assert_true(pixels_match(faint) && faint.faint > 0);
    assert_false(pixels_match(compare(BOX(0), BOX(0.05))));
    assert_false(pixels_match(compare(BOX(0) GRAIN(3), BOX(0))));
    pixel_difference stray = compare(BOX(0) GRAIN(3), BOX(0) GRAIN(3.1));
    assert_false(pixels_match(stray));
    assert_between(stray.left, 157, 160);
    assert_between(stray.bottom, 20, 22);
}

static void each_kind_of_body_and_joint_looks_different(void **state) {
    (void)state;
#define SLAB(type, shape, motion) "body a " type "\nshape box size 3 1 " shape "\nat a 1 0 0 0 0 0 " motion "\n"
#define HELD(type) SLAB("dynamic", "", "") "joint j " type " a anchors -3 2 0 0\n"
    static const char *const kinds[] = {SLAB("dynamic", "", ""),
                                        SLAB("dynamic", "", "asleep"),
                                        SLAB("dynamic", "", "disabled"),
                                        SLAB("kinematic", "", ""),
                                        SLAB("static", "", ""),
                                        SLAB("static", "sensor", ""),
                                        SLAB("static", "one_way", ""),
                                        HELD("hinge"),
                                        HELD("weld"),
                                        HELD("distance"),
                                        HELD("rope"),
                                        HELD("spring"),
                                        HELD("slider"),
                                        HELD("wheel")};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (size_t k = 0; k < i; k++)
            if (pixels_match(compare(kinds[i], kinds[k]))) fail_msg("%slooks like\n%s", kinds[i], kinds[k]);
}

static void a_png_file_keeps_every_pixel(void **state) {
    (void)state;
    image painted = paint(BOX(0)), loaded;
    char *problem = NULL;
    assert_int_equal(image_save(&painted, "kept.png"), EXIT_OK);
    assert_int_equal(image_load("kept.png", &loaded, &problem), EXIT_OK);
    assert_memory_equal(loaded.pixels, painted.pixels, sizeof(rgba) * eye.width * eye.height);
    image_free(&loaded);
    image_free(&painted);
    assert_int_equal(truncate("kept.png", 200), 0);
    assert_int_equal(image_load("kept.png", &loaded, &problem), EXIT_INVALID);
    assert_contains(problem, "kept.png: not a PNG image");
    free(problem);
    remove("kept.png");
}

// Users' golden images are pixels of this rasteriser, so they may not change, on any machine or in any release.
static void the_pixels_are_pinned(void **state) {
    (void)state;
    trace *source = trace_open(TOPPLE_SOURCE_DIR "/cli/tests/traces/format_1.trace");
    assert_true(trace_next(source));
    camera framed = camera_for_view(&source->header.view, &source->scene, camera_focus(&source->scene));
    image painted = raster_scene(&source->scene, &framed, &(picture_options){.overlays = OVERLAY_GRID});
    uint64_t hash = 0;
    for (int i = 0; i < painted.width * painted.height; i++) hash = hash_integer(hash, painted.pixels[i]);
    assert_int_equal(hash, 0xf417b57b8c203290);
    image_free(&painted);
    trace_close(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_adds_up_to_the_true_area),
        cmocka_unit_test(a_faint_shift_is_tolerated_and_one_small_body_is_not),
        cmocka_unit_test(each_kind_of_body_and_joint_looks_different),
        cmocka_unit_test(a_png_file_keeps_every_pixel),
        cmocka_unit_test(the_pixels_are_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
