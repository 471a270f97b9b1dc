// Rays, casts, overlaps and sweeps: rules 8.1 to 8.3.
#include "scene.h"

enum { FEW = 8 };
static tp_party found[FEW];
static const tp_vec2 POST[] = {{0, -1}, {0, 1}};

static tp_pose at(float x, float y) {
    return (tp_pose){{x, y}, {1, 0}};
}

static tp_hit ray_with(tp_vec2 origin, tp_vec2 direction, const tp_query_filter *filter) {
    tp_hit hit;
    OK(tp_world_cast_ray(world, &(tp_ray){origin, direction, INFINITY}, filter, &hit));
    return hit;
}

static tp_hit ray(tp_vec2 origin, tp_vec2 direction) {
    return ray_with(origin, direction, NULL);
}

static tp_hit cast(tp_geometry_def geometry, tp_pose start, tp_vec2 motion) {
    tp_hit hit;
    OK(tp_world_cast_shape(world, &geometry, start, motion, NULL, &hit));
    return hit;
}

static tp_hit sweep(tp_body body, float x, float y) {
    tp_sweep_def def = tp_sweep_def_default();
    def.motion = V(x, y);
    tp_hit hit;
    OK(tp_body_sweep(world, body, &def, NULL, &hit));
    return hit;
}

static uint32_t at_point(float x, float y) {
    uint32_t count;
    OK(tp_world_overlap_point(world, V(x, y), NULL, found, FEW, &count));
    return count;
}

static uint32_t in_box(float left, float bottom, float right, float top) {
    uint32_t count;
    OK(tp_world_overlap_box(world, (tp_bounds){{left, bottom}, {right, top}}, NULL, found, FEW, &count));
    return count;
}

static void add_tile_floor(void) {
    for (int i = -5; i < 20; i++) add(TP_STATIC, tp_box(1, 1), (float)i + 0.5f, -0.5f);
}

// Rows of 2 and 3 solid cells that cannot be merged, and a pillar apart from them.
static tp_body add_grid(void) {
    static const uint8_t cells[] = {1, 1, 0, 0, 1, 1, 1, 1, 0, 1};
    return add(TP_STATIC, tp_tiles(cells, 5, 2, 1), 0, 0);
}

TEST(a_hit_carries_all_that_names_and_places_it) {
    tp_body disc = add(TP_STATIC, tp_circle(1), 5, 0);
    EDIT_BODY(disc, tag = 7);
    EDIT_SHAPE(shape_of(disc), tag = 9);
    tp_hit hit;
    OK(tp_world_cast_ray(world, &(tp_ray){{0, 0.6f}, {1e-20f, 0}, 10}, NULL, &hit));
    assert_same(hit.target.body, disc);
    assert_same(hit.target.shape, shape_of(disc));
    assert_true(hit.hit && hit.target.body_tag == 7 && hit.target.shape_tag == 9);
    assert_vector(hit.point, 4.2, 0.6, 1e-5);
    assert_vector(hit.normal, -0.8, 0.6, 1e-5);
    assert_near(hit.distance, 4.2, 1e-5);
    assert_near(hit.fraction, 0.42, 1e-6);
}

TEST(an_endless_ray_finds_a_small_shape_far_away) {
    add(TP_STATIC, tp_circle(0.5f), 1e6f, 0);
    tp_hit hit = ray(V(0, 0.3f), V(1, 0));
    assert_near(hit.distance, 1e6 - 0.4, 0.1);
    assert_vector(hit.normal, -0.8, 0.6, 1e-4);
    assert_near(hit.fraction, 0, 0);
    assert_false(ray(V(0, 0), V(-1, 0)).hit);
}

TEST(a_ray_from_inside_hits_only_when_asked) {
    add_crate(0, 0);
    tp_query_filter filter = tp_query_filter_default();
    filter.hit_inside = true;
    assert_false(ray(V(0, 0), V(1, 0)).hit);
    tp_hit hit = ray_with(V(0.1f, 0), V(2, 0), &filter);
    assert_true(hit.hit && hit.distance == 0);
    assert_vector(hit.normal, -1, 0, 0);
    assert_false(ray_with(V(0.505f, 0), V(1, 0), &filter).hit);
}

TEST(a_ray_from_a_surface_hits_it_only_going_in) {
    add_ground();
    assert_true(ray(V(3, 0), V(1, -1)).hit);
    assert_false(ray(V(3, 0), V(1, 1)).hit);
}

TEST(a_ray_from_inside_a_grid_meets_no_seam) {
    add_grid();
    assert_false(ray(V(0.5f, 0.5f), V(0, 1)).hit);
    assert_near(ray(V(0.5f, 0.5f), V(1, 0)).point.x, 4, 1e-6);
}

TEST(no_ray_slips_through_a_vertex_of_a_chain) {
    tp_vec2 points[40];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = V(0.37f * (float)i, 0.1f * sinf((float)i));
    add(TP_STATIC, tp_chain(points, COUNT_OF(points)), 0, 0);
    for (size_t i = 1; i + 1 < COUNT_OF(points); i++) {
        assert_true(ray(V(7, 9), V(points[i].x - 7, points[i].y - 9)).hit);
        assert_true(cast(tp_segment(POST), at(points[i].x, 5), V(0, -10)).hit);
    }
}

TEST(a_segment_faces_the_ray_and_a_one_sided_chain_has_no_back) {
    add(TP_STATIC, tp_segment(POST), 0, 0);
    assert_vector(ray(V(-3, 0), V(1, 0)).normal, -1, 0, 0);
    assert_vector(ray(V(3, 0), V(-1, 0)).normal, 1, 0, 0);
    tp_geometry_def chain = tp_chain(POST, 2);
    chain.one_sided = true;
    add(TP_STATIC, chain, 0, 10);
    assert_true(ray(V(-3, 10), V(1, 0)).hit && cast(tp_circle(0.2f), at(-3, 10), V(6, 0)).hit);
    assert_false(ray(V(3, 10), V(-1, 0)).hit || cast(tp_circle(0.2f), at(3, 10), V(-6, 0)).hit);
}

TEST(all_hits_come_nearest_first_and_are_counted_past_the_buffer) {
    enum { CRATES = 1500 };
    for (int i = CRATES; i > 0; i--) add(i % 3, tp_box(1, 1), 10 + 2 * (float)i, 0.5f);
    tp_body grid = add_grid();
    tp_hit hits[3] = {[2].distance = -1};
    uint32_t count;
    OK(tp_world_cast_ray_all(world, &(tp_ray){{-1, 0.5f}, {1, 0}, INFINITY}, NULL, hits, 2, &count));
    assert_int_equal(count, CRATES + 1);
    assert_same(hits[0].target.body, grid);
    assert_true(hits[0].distance == 1 && hits[1].distance == 12.5f && hits[2].distance == -1);
    uint64_t bytes = info().bytes;
    assert_int_equal(in_box(-1e12f, -1e12f, 1e12f, 1e12f), CRATES + 1);
    for (int i = 1; i < FEW; i++) assert_true(found[i - 1].body.bits < found[i].body.bits);
    assert_int_equal(info().bytes, bytes);
}

TEST(an_array_of_rays_is_answered_whole_or_not_at_all) {
    add_ground();
    tp_ray rays[] = {{{0, 2}, {0, -1}, 5}, {{0, 2}, {0, 1}, 5}, {{0, 3}, {0, -1}, 5}};
    tp_hit hits[3];
    OK(tp_world_cast_rays(world, rays, 3, NULL, hits));
    assert_true(hits[0].distance == 2 && !hits[1].hit && hits[2].distance == 3);
    OK(tp_world_cast_rays(world, NULL, 0, NULL, NULL));
    rays[0].origin.y = 1;
    rays[2].length = NAN;
    assert_status(tp_world_cast_rays(world, rays, 3, NULL, hits), TP_ERROR_INVALID);
    assert_contains(tp_last_error(), "rays[2].length");
    assert_true(hits[0].distance == 2);
}

TEST(a_filter_has_a_mask_a_layer_sensors_and_a_body_to_ignore) {
    tp_body mist = add_crate(2, 0), shy = add_crate(4, 0), glass = add_crate(6, 0), stone = add_crate(8, 0);
    EDIT_SHAPE(shape_of(mist), sensor = TP_SENSOR_ON);
    EDIT_SHAPE(shape_of(shy), filter.mask = 0);
    EDIT_SHAPE(shape_of(glass), filter.layer = 1ull << 63);
    tp_query_filter filter = tp_query_filter_default();
#define SEEN ray_with(V(0, 0), V(1, 0), &filter).target.body
    assert_same(SEEN, shy);
    filter.sensors = true;
    assert_same(SEEN, mist);
    filter.ignore = mist;
    assert_same(SEEN, shy);
    filter.layer = 2;
    assert_same(SEEN, glass);
    filter.mask = 1;
    assert_same(SEEN, stone);
    OK(tp_body_destroy(world, mist));
    assert_same(SEEN, stone);
    OK(tp_world_set_layer_matrix(world, (uint64_t[64]){1}, 0));
    assert_int_equal(SEEN.bits, 0);
}

TEST(queries_see_every_edit_at_once_and_change_nothing) {
    tp_body crate = add_crate(5, 0);
    assert_near(ray(V(0, 0), V(1, 0)).distance, 4.5, 0);
    OK(tp_body_set_scale(world, crate, V(4, 1), 0));
    assert_near(ray(V(0, 0), V(1, 0)).distance, 3, 0);
    OK(tp_shape_set_geometry(world, shape_of(crate), add_geometry(tp_box(2, 2)), 0));
    assert_near(ray(V(0, 0), V(1, 0)).distance, 1, 0);
    run(30);
    uint64_t before = world_hash();
    assert_int_equal(at_point(5, position(crate).y), 1);
    assert_false(sweep(crate, 1, 1).hit);
    assert_int_equal(world_hash(), before);
    OK(tp_shape_destroy(world, shape_of(crate)));
    assert_int_equal(at_point(5, position(crate).y), 0);
}

TEST(sharing_an_edge_is_not_overlapping) {
    for (int i = 0; i < 30; i++) add(TP_STATIC, tp_box(0.1f, 0.1f), 0.1f * (float)i, 0);
    tp_geometry_def tile = tp_box(0.1f, 0.1f);
    for (uint32_t i = 0, count; i < 30; i++) {
        OK(tp_world_overlap_shape(world, &tile, at((float)i / 10, 0), NULL, NULL, 0, &count));
        assert_int_equal(count, 1);
    }
    assert_int_equal(in_box(-1, 0.05f, 9, 1), 0);
    assert_int_equal(in_box(-1, 0.04999f, 9, 1), 30);
    assert_int_equal(at_point(0, 0.05f), 0);
}

TEST(a_grid_is_one_shape_and_is_solid_along_its_seams) {
    add_grid();
    assert_int_equal(in_box(-1, -1, 9, 9), 1);
    assert_int_equal(at_point(1, 1), 1);
    assert_int_equal(at_point(2.5f, 1), 0);
    assert_int_equal(at_point(3.5f, 1), 0);
}

TEST(a_cast_that_starts_in_contact_hits_only_what_opposes_it) {
    add_tile_floor();
    tp_body wall = add(TP_STATIC, tp_box(1, 4), 10.5f, 2);
    tp_geometry_def movers[] = {tp_box(1, 1), tp_circle(0.5f), tp_capsule(2, 1)};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        assert_same(cast(movers[i], at(0.5f, 0.5f), V(20, 0)).target.body, wall);
        assert_false(cast(movers[i], at(0.5f, 0.5f), V(1, 1)).hit);
        assert_false(cast(movers[i], at(0.5f, 0.4f), V(0, 1)).hit);
        assert_false(cast(movers[i], at(0.5f, 0.5f), V(0, 0)).hit);
        for (int height = 0; height < 3; height++) { // each lands exactly on a seam
            tp_hit hit = cast(movers[i], at(0.5f, 0.5f + (float)height), V(5, -5));
            assert_true(hit.hit);
            assert_near(hit.distance, sqrt(2) * height, 1e-5);
            assert_vector(hit.normal, 0, 1, 1e-5);
        }
    }
}

TEST(a_sweep_is_the_time_of_impact_less_the_skin) {
    add(TP_STATIC, tp_segment(POST), 500, 0);
    tp_body body = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
    tp_hit hit = sweep(body, 1000, 0);
    assert_near(hit.distance, 499.498, 1e-4);
    assert_vector(hit.point, 500, 0, 1e-4);
    assert_vector(position(body), 0, 0, 0);
    tp_sweep_def def = {.motion = {-10, 0}, {{505, 0}, tp_rotation_from_angle(PI / 4)}, .skin = 0.25f, true};
    OK(tp_body_sweep(world, body, &def, NULL, &hit));
    assert_near(hit.distance, 4.75 - sqrt(0.5), 1e-4);
    assert_near(hit.fraction, hit.distance / 10, 1e-6);
}

TEST(a_sweep_takes_every_solid_shape_of_the_body_and_no_sensor) {
    add(TP_STATIC, tp_box(1, 1), 10, 3);
    tp_body body = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
    assert_false(sweep(body, 20, 0).hit);
    tp_shape arm = add_shape_at(body, tp_circle(0.5f), 2, 3);
    assert_near(sweep(body, 20, 0).distance, 6.998, 1e-5);
    EDIT_SHAPE(arm, sensor = TP_SENSOR_ON);
    assert_false(sweep(body, 20, 0).hit);
}

TEST(a_blocker_is_solid_and_passes_both_filters) {
    tp_body body = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
    tp_body others[5];
    for (int i = 0; i < 5; i++) others[i] = add_crate(2 + 2 * (float)i, 0);
    EDIT_SHAPE(shape_of(body), filter = ((tp_filter){.layer = 1, .mask = 1}));
    EDIT_SHAPE(shape_of(others[0]), sensor = TP_SENSOR_ON);
    EDIT_SHAPE(shape_of(others[1]), filter.layer = 2);
    EDIT_SHAPE(shape_of(others[2]), filter.mask = 2);
    add_joint(joint_at(TP_JOINT_HINGE, body, others[3], 0, 0));
    assert_same(sweep(body, 20, 0).target.body, others[4]);
}

TEST(the_floor_under_a_resting_body_blocks_only_the_way_down) {
    add_tile_floor();
    tp_body crate = add_crate(0.3f, 0.5f);
    settle();
    assert_false(sweep(crate, 15, 0).hit);
    tp_hit hit = sweep(crate, 3, -1);
    assert_true(hit.hit && hit.distance == 0);
    assert_vector(hit.normal, 0, 1, 1e-3);
}

TEST(a_one_way_shape_stops_a_sweep_from_its_solid_side_alone) {
    tp_body ledge = add(TP_STATIC, tp_box(4, 0.2f), 0, 0), body = add(TP_KINEMATIC, tp_box(1, 1), 0, 3);
    OK(tp_body_set_one_way(world, ledge, true, V(0, 0)));
    assert_near(sweep(body, 0, -9).distance, 2.398, 1e-5);
    teleport(body, -5, 0, 0);
    assert_false(sweep(body, 9, 0).hit);
    teleport(body, 0, 0.55f, 0);
    assert_false(sweep(body, 0, -9).hit);
    teleport(body, 0, -3, 0);
    assert_false(sweep(body, 0, 9).hit);
    OK(tp_body_set_one_way(world, ledge, false, V(0, 0)));
    OK(tp_body_set_one_way(world, body, true, V(0, 0)));
    assert_true(sweep(body, 0, 9).hit);
    teleport(body, 0, 3, 0);
    assert_false(sweep(body, 0, -9).hit);
}

TEST(move_and_collide_is_the_sweep_and_then_the_move) {
    add_ground();
    tp_body ball = add_ball(0, 3);
    tp_hit hit, swept = sweep(ball, 3, -4);
    OK(tp_body_move_and_collide(world, ball, V(3, -4), NULL, &hit));
    assert_true(hit.hit && hit.distance == swept.distance);
    assert_vector(position(ball), 0.6 * (3.125 - 0.002), 0.5 + 0.8 * 0.002, 1e-5);
    OK(tp_body_move_and_collide(world, ball, V(2, 0), NULL, NULL));
    assert_near(position(ball).x, 2 + 0.6 * (3.125 - 0.002), 1e-5);
}

TEST(bad_queries_are_refused_by_name) {
    tp_geometry_def ball = tp_circle(1), chain = tp_chain(POST, 2), flat = tp_box(0, 1);
    tp_hit hit;
    uint32_t count;
    tp_query_filter filter = {.reserved[3] = 1};
    REFUSED(tp_world_cast_ray(world, &(tp_ray){{NAN, 0}, {1, 0}, 1}, NULL, &hit), "origin");
    REFUSED(tp_world_cast_ray(world, &(tp_ray){{0, 0}, {0, 0}, 1}, NULL, &hit), "direction");
    REFUSED(tp_world_cast_ray(world, &(tp_ray){{0, 0}, {1, 0}, -1}, NULL, &hit), "length");
    REFUSED(tp_world_cast_ray(world, &(tp_ray){{0, 0}, {1, 0}, 1}, &filter, &hit), "reserved");
    REFUSED(tp_world_cast_shape(world, &chain, at(0, 0), V(1, 0), NULL, &hit), "level geometry");
    REFUSED(tp_world_cast_shape(world, &ball, at(0, 0), V(INFINITY, 0), NULL, &hit), "motion");
    REFUSED(tp_world_cast_shape(world, &ball, (tp_pose){0}, V(1, 0), NULL, &hit), "start.rotation");
    REFUSED(tp_world_overlap_shape(world, &flat, at(0, 0), NULL, NULL, 0, &count), "size");
    REFUSED(tp_world_overlap_box(world, (tp_bounds){{1, 0}, {0, 1}}, NULL, NULL, 0, &count), "box.min");
    assert_status(tp_world_overlap_point(world, V(0, 0), NULL, NULL, 1, &count), TP_ERROR_INVALID);
    tp_sweep_def def = tp_sweep_def_default();
    tp_body level = add(TP_KINEMATIC, chain, 0, 0);
    REFUSED(tp_body_sweep(world, level, &def, NULL, &hit), "level geometry");
    assert_status(tp_body_sweep(world, (tp_body){0}, &def, NULL, &hit), TP_ERROR_STALE);
}
