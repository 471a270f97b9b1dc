// An outline has no inner faces, on any type of body.
#include "scene.h"

enum { ARC_POINTS = 41 };
static const tp_body_type TYPES[] = {TP_STATIC, TP_KINEMATIC, TP_DYNAMIC};

// Too heavy to be moved by a visitor, if it is dynamic.
static tp_body add_slab(tp_body_type type, const tp_vec2 *points, uint32_t count) {
    renew_world(NULL);
    tp_body slab = add(type, tp_outline(points, count), 0, 0);
    EDIT_SHAPE(shape_of(slab), material.friction = 0);
    EDIT_BODY(slab, gravity_scale = 0);
    EDIT_BODY(slab, mass = 1e6f);
    return slab;
}

// Its top is an arc that rises by `bulge` over 20 m, and its underside is toothed, so that seams reach every corner.
static tp_body add_arc(tp_body_type type, float bulge) {
    tp_vec2 points[2 * ARC_POINTS];
    for (int i = 0; i < ARC_POINTS; i++) {
        float x = (float)i / 2 - 10;
        points[i] = V(x, bulge * (1 - x * x / 100));
        points[2 * ARC_POINTS - 1 - i] = V(x, i % 2 ? -1.5f : -2);
    }
    return add_slab(type, points, COUNT_OF(points));
}

// With no friction, the speed on the far side is the speed at the same height on the near one.
TEST(nothing_snags_where_a_seam_meets_the_surface) {
    const tp_geometry_def sliders[] = {tp_box(0.6f, 0.4f), tp_circle(0.2f), tp_capsule(0.8f, 0.4f)};
    const float bulges[] = {0.002f, 0.02f, -0.002f, -0.02f};
    for (size_t i = 0; i < COUNT_OF(TYPES) * COUNT_OF(sliders) * COUNT_OF(bulges); i++) {
        float bulge = bulges[i / 9];
        add_arc(TYPES[i % 3], bulge);
        tp_body slider = add(TP_DYNAMIC, sliders[i / 3 % 3], -8, 0.2f + 0.36f * bulge);
        EDIT_BODY(slider, gravity_scale = 5);
        launch(slider, 4, 0);
        for (int step = 0; step < 300 && position(slider).x < 8; step++) run(1);
        assert_between(state(slider).velocity.x, 3.95, 4.3);
        assert_near(state(slider).angle, 0, 0.03);
    }
}

static bool overlaps_slab(tp_body slab, tp_vec2 point) {
    tp_party found[2];
    uint32_t count;
    OK(tp_world_overlap_point(world, point, NULL, found, 2, &count));
    return count > 0 && found[0].body.bits == slab.bits;
}

TEST(what_is_buried_comes_out_and_does_not_lodge_in_a_seam) {
    const tp_geometry_def visitors[] = {tp_box(0.5f, 0.5f), tp_circle(0.25f)};
    int lodged = 0;
    for (size_t i = 0; i < COUNT_OF(TYPES) * COUNT_OF(visitors); i++) {
        for (int place = 0; place < 20; place++) {
            tp_body slab = add_arc(TYPES[i % 3], 0.3f);
            tp_vec2 start = V(-3 + 0.31f * (float)place, 0.25f - 0.03f * (float)place);
            tp_body visitor = add(TP_DYNAMIC, visitors[i / 3], start.x, start.y);
            run(40);
            tp_vec2 end = position(visitor);
            bool is_out = !overlaps_slab(slab, V(end.x, end.y - 0.2f)) && end.y > 0 && fabsf(end.x - start.x) < 0.2f;
            lodged += !is_out;
        }
    }
    assert_int_equal(lodged, 0);
}

// Each has seams, so each must be spared the other's.
TEST(a_sledge_slides_over_tiles) {
    const tp_vec2 sledge[] = {{-1, 0.001f}, {0, 0}, {1, 0.001f}, {1, 0.5f}, {0, 0.2f}, {-1, 0.5f}};
    uint8_t cells[2 * 40];
    for (size_t i = 0; i < COUNT_OF(cells); i++) cells[i] = i < 40 && i % 2 ? TP_CELL_KIND : TP_CELL_SOLID;
    tp_geometry_def floor = tp_tiles(cells, 40, 2, 0.5f);
    floor.kinds = &(tp_cell_kind){0};
    floor.kind_count = 1;
    add(TP_STATIC, floor, 0, -1);
    tp_body body = add(TP_DYNAMIC, tp_outline(sledge, COUNT_OF(sledge)), 2, 0);
    EDIT_SHAPE(shape_of(body), material.friction = 0);
    launch(body, 5, 0);
    assert_int_equal(run(180).begins, 1);
    assert_vector(state(body).velocity, 5, 0, 0.03);
}
