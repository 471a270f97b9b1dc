// Geometry, mass, materials, filters and seams.
#include "scene.h"

static const tp_vec2 WEDGE[] = {{-0.5f, -0.25f}, {0.5f, -0.25f}, {0.3f, 0.25f}, {-0.3f, 0.25f}};
static const tp_vec2 BAR[] = {{-0.5f, 0}, {0.5f, 0}};

TEST(a_destroyed_geometry_leaves_its_shapes_working) {
    tp_shape_def def = tp_shape_def_default();
    def.geometry = add_geometry(tp_box(1, 1));
    assert_int_not_equal(add_geometry(tp_box(1, 1)).bits, def.geometry.bits);
    add_ground();
    tp_body crate = add_bare(TP_DYNAMIC, 0, 2);
    OK(tp_shape_create(world, crate, &def, NULL));
    OK(tp_geometry_destroy(world, def.geometry));
    FAILS(tp_shape_create(world, crate, &def, NULL), TP_ERROR_STALE, "geometry");
    OK(tp_body_set_scale(world, crate, V(2, 2), 0));
    EDIT_SHAPE(shape_of(crate), density = 2);
    settle();
    assert_near(position(crate).y, 1, 0.003);
    assert_near(state(crate).mass, 8, 1e-5);
}

TEST(every_pair_of_convex_kinds_collides) {
    // Each is half a metre high.
    tp_geometry_def kinds[] = {tp_circle(0.25f),    tp_box(1, 0.5f),      rounded(tp_box(1, 0.3f), 0.1f),
                               tp_capsule(1, 0.5f), tp_polygon(WEDGE, 4), rounded(tp_segment(BAR), 0.25f)};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(kinds); i++) {
        OK(tp_world_clear(world));
        add(TP_STATIC, kinds[i / COUNT_OF(kinds)], 0, 0);
        tp_body top = add(TP_DYNAMIC, kinds[i % COUNT_OF(kinds)], 0, 1);
        EDIT_BODY(top, fixed_rotation = true);
        run(45);
        assert_vector(position(top), 0, 0.5, 0.003);
    }
}

TEST(a_bare_segment_rests_on_another) {
    add(TP_STATIC, tp_segment(BAR), 0, 0);
    tp_body rod = add(TP_DYNAMIC, tp_segment(BAR), 0.1f, 1);
    weigh(rod, 1);
    settle();
    assert_between(position(rod).y, 0, 0.003);
}

TEST(level_geometry_is_never_on_a_dynamic_body) {
    tp_geometry_def chain = tp_chain(WEDGE, 4);
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &chain;
    tp_body crate = add_crate(0, 0), level = add(TP_STATIC, chain, 5, 0);
    REFUSED(tp_shape_create(world, crate, &def, NULL), "dynamic");
    REFUSED(tp_shape_replace(world, shape_of(crate), &def, 0), "dynamic");
    REFUSED(tp_body_set_type(world, level, TP_DYNAMIC, 0), "dynamic");
}

TEST(mass_follows_each_edit_of_the_shapes) {
    tp_body body = add(TP_DYNAMIC, tp_box(2, 1), 0, 0);
    assert_near(state(body).inertia, 2 * (4 + 1) / 12.0, 1e-6);
    tp_shape disc = add_shape_at(body, tp_circle(1), 3, 0), listed[2];
    double mass = 2 + PI, center = 3 * PI / mass;
    assert_near(state(body).mass, mass, 1e-5);
    assert_near(state(body).center.x, center, 1e-5);
    assert_near(state(body).inertia, 10 / 12.0 + PI / 2 + 9 * PI - mass * center * center, 1e-4);
    OK(tp_body_list_shapes(world, body, listed, 2, &(uint32_t){0}));
    assert_same(listed[1], disc);
    OK(tp_shape_destroy(world, listed[0]));
    EDIT_SHAPE(disc, density = 2);
    assert_near(state(body).mass, 2 * PI, 1e-5);
    assert_near(state(body).center.x, 3, 1e-5);
}

TEST(a_capsule_no_longer_than_its_width_is_a_circle) {
    tp_body_state disc = state(add(TP_DYNAMIC, tp_capsule(2, 2), 0, 0));
    assert_near(disc.mass, PI, 1e-5);
    assert_near(disc.inertia, PI / 2, 1e-5);
}

TEST(inertia_scales_with_a_given_mass_unless_it_is_given_too) {
    tp_body crate = add_crate(0, 0);
    weigh(crate, 12);
    assert_near(state(crate).inertia, 2, 1e-5);
    EDIT_BODY(crate, inertia = 5);
    assert_near(state(crate).inertia, 5, 1e-5);
}

TEST(a_body_with_no_mass_has_mass_1_and_does_not_turn) {
    tp_body bare = add_bare(TP_DYNAMIC, 0, 0);
    OK(tp_body_apply_impulse_at(world, bare, V(2, 0), V(0, 1)));
    assert_near(state(bare).velocity.x, 2, 0);
    assert_near(state(bare).spin, 0, 0);
}

TEST(a_negative_scale_mirrors_and_a_radius_needs_equal_magnitudes) {
    tp_body body = add_bare(TP_DYNAMIC, 0, 0), ball = add_ball(9, 0);
    add_shape_at(body, tp_box(1, 1), 1, 0);
    OK(tp_body_set_scale(world, body, V(-2, 3), 0));
    assert_near(state(body).mass, 6, 1e-5);
    assert_near(state(body).center.x, -2, 1e-5);
    OK(tp_body_set_scale(world, ball, V(-2, 2), 0));
    REFUSED(tp_body_set_scale(world, ball, V(1, 2), 0), "scale");
}

static double friction_between(tp_combine of_ground, tp_combine of_crate) {
    OK(tp_world_clear(world));
    OK(tp_shape_set_material(world, shape_of(add_ground()), &(tp_material){0.2f, 0, of_ground}));
    tp_body crate = add(TP_DYNAMIC, tp_box(2, 0.5f), 0, 0.25f);
    OK(tp_shape_set_material(world, shape_of(crate), &(tp_material){0.8f, 0, of_crate}));
    launch(crate, 10, 0);
    run(60);
    return (10 - state(crate).velocity.x) / G;
}

TEST(a_named_combine_mode_beats_the_default_and_the_later_of_two_wins) {
    assert_near(friction_between(TP_COMBINE_DEFAULT, TP_COMBINE_DEFAULT), 0.4, 0.003);
    assert_near(friction_between(TP_COMBINE_AVERAGE, TP_COMBINE_DEFAULT), 0.5, 0.003);
    assert_near(friction_between(TP_COMBINE_AVERAGE, TP_COMBINE_MIN), 0.2, 0.003);
    assert_near(friction_between(TP_COMBINE_MULTIPLY, TP_COMBINE_MIN), 0.16, 0.003);
    assert_near(friction_between(TP_COMBINE_MULTIPLY, TP_COMBINE_MAX), 0.8, 0.003);
}

static bool collide(tp_filter a, tp_filter b) {
    OK(tp_world_clear(world));
    OK(tp_shape_set_filter(world, shape_of(add_ground()), &a, 0));
    tp_body crate = add_crate(0, 0.5f);
    OK(tp_shape_set_filter(world, shape_of(crate), &b, 0));
    run(30);
    return position(crate).y > 0.49f;
}

TEST(shapes_collide_by_both_masks_the_matrix_and_groups) {
    const uint64_t top = 1ull << 63;
    assert_true(collide((tp_filter){1, top}, (tp_filter){top, 1}));
    assert_false(collide((tp_filter){1, top}, (tp_filter){top, 2}));
    assert_false(collide((tp_filter){1, 1, 5}, (tp_filter){1, 1, 5}));
    assert_true(collide((tp_filter){1, 1, 5}, (tp_filter){1, 1, 6}));
    uint64_t rows[64] = {[1] = top};
    REFUSED(tp_world_set_layer_matrix(world, rows, 0), "symmetric");
    rows[63] = 2;
    OK(tp_world_set_layer_matrix(world, rows, 0));
    assert_false(collide((tp_filter){1, top}, (tp_filter){top, 1}));
    assert_true(collide((tp_filter){3, top}, (tp_filter){top, 1}));
}

TEST(a_shape_outlives_the_geometry_that_an_identical_one_replaced) {
    tp_hit hit;
    tp_body crate = add_crate(0, 0);
    OK(tp_shape_set_geometry(world, shape_of(crate), add_geometry(tp_box(1, 1)), TP_EDIT_DEFAULT));
    add(TP_STATIC, tp_box(8, 8), 50, 0); // which takes the memory that the first geometry had
    OK(tp_world_cast_ray(world, &(tp_ray){{0.4f, 5}, {0, -1}, 9}, NULL, &hit));
    assert_near(hit.point.y, 0.5, 1e-6);
    EDIT_SHAPE(shape_of(crate), density = 2);
    assert_near(state(crate).mass, 2, 1e-6);
}
