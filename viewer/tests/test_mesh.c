// The ink of a mesh, summed over its triangles, must be the area of the shape that it stands for.
#include "assertions.h"

#include "geometry/plane.h"
#include "ui/mesh.h"

#define RED 0xff0000ffu

static double ink_of(const tp_vec2 *points, uint32_t count, float radius, draw_style style) {
    draw_list list = {.eye = {.width = 1000, .height = 1000, .density = 1}};
    mesh built = {0};
    draw_pixels(&list, points, count, radius, style);
    assert_int_equal(mesh_build(&built, &list, 0), 1);
    double ink = 0;
    for (const uint32_t *index = built.indices.items; index < built.indices.items + built.indices.count; index += 3) {
        tp_vec2 corners[3];
        double alpha = 0;
        for (int i = 0; i < 3; i++) {
            assert_in_range(index[i], 0, built.positions.count - 1);
            corners[i] = tp_sub(built.positions.items[index[i]], built.positions.items[index[0]]);
            alpha += built.colors.items[index[i]].alpha / (3 * 255.0);
        }
        ink += alpha * fabsf(tp_cross(corners[1], corners[2])) / 2;
    }
    mesh_free(&built);
    draw_list_free(&list);
    return ink;
}

static const tp_vec2 box[] = {{100, 100}, {140, 130}, {125, 150}, {85, 120}}; // 50 by 25, turned

static void a_polygon(void **state) {
    (void)state;
    assert_near(ink_of(box, 4, 0, draw_solid(RED)), 1250, 0.5);
    assert_near(ink_of(box, 4, 0, (draw_style){RED, RED, 1.25f}), 1250, 0.5);
    assert_near(ink_of(box, 4, 10, (draw_style){RED, RED, 14}), 1250 + 1500 + 100 * M_PI, 7);
}

static void a_disc_is_round_at_any_size(void **state) {
    (void)state;
    for (int radius = 3; radius < 5000; radius *= 4) { // to within a sixth of a pixel
        double ink = ink_of(box, 1, (float)radius, draw_solid(RED));
        assert_between(sqrt(ink / M_PI), radius - 0.16, radius + 0.02);
    }
}

static void a_line(void **state) {
    (void)state;
    assert_near(ink_of(box, 2, 0.5f, draw_solid(RED)), 50, 1);
    assert_near(ink_of(box, 2, 8, draw_solid(RED)), 800 + 64 * M_PI, 6);
}

static void an_outline_is_as_wide_as_its_edge(void **state) {
    (void)state;
    for (int quarters = 4; quarters <= 16; quarters++) {
        float width = (float)quarters / 4;
        assert_near(ink_of(box, 4, 0, (draw_style){COLOR_NONE, RED, width}), 150 * width - 4 * width * width, 2);
    }
}

static void an_edge_wider_than_its_shape_does_not_spill(void **state) {
    (void)state;
    assert_between(ink_of(box, 4, 0, (draw_style){RED, RED, 40}), 1249, 1251);
    assert_between(ink_of(box, 1, 2, (draw_style){RED, RED, 9}), 11, 13);
}

static void shapes_with_no_size_are_harmless(void **state) {
    (void)state;
    const tp_vec2 same[] = {{5, 5}, {5, 5}, {5, 5}, {5, 5}};
    for (uint32_t count = 1; count <= 4; count++) assert_between(ink_of(same, count, 0.75f, draw_solid(RED)), 0, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon),
        cmocka_unit_test(a_disc_is_round_at_any_size),
        cmocka_unit_test(a_line),
        cmocka_unit_test(an_outline_is_as_wide_as_its_edge),
        cmocka_unit_test(an_edge_wider_than_its_shape_does_not_spill),
        cmocka_unit_test(shapes_with_no_size_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
