// Buoyancy against brute force: the lift and its moment give the area and centroid of the part that is inside.
// Then fields and blasts of every size that the calls accept.
#include "forgery.h"
#include "scene.h"

#include <float.h>
#include <stdlib.h>

static uint64_t luck = 1;

static float between(float low, float high) {
    luck = luck * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(luck >> 40) / (1 << 24);
}

static tp_geometry_def any_geometry(float size, tp_vec2 points[6]) {
    float radius = between(0, 1) < 0.5f ? 0 : size * between(0.05f, 0.4f);
    for (int i = 0; i < 6; i++) points[i] = V(size * between(-1, 1), size * between(-1, 1));
    float width = size * between(0.5f, 2), height = size * between(0.5f, 2);
    switch ((int)between(0, 5)) {
    case 0: return tp_circle(width / 2);
    case 1: return tp_capsule(width, height);
    case 2: return rounded(tp_hull(points, 6), radius);
    case 3: return rounded(tp_segment(points), size * 0.3f);
    default: return rounded(tp_box(width, height), radius);
    }
}

static bool holds(tp_shape shape, tp_vec2 point) {
    tp_hit nearest;
    OK(tp_shape_find_nearest(world, shape, point, &nearest));
    return nearest.distance < 0;
}

typedef struct moments {
    double area, x;
} moments;

// On a jittered grid, about the body's centre of mass.
static moments sample_overlap(tp_body body, tp_shape water) {
    enum { SIDE = 160 };
    tp_bounds box;
    OK(tp_body_get_bounds(world, body, &box));
    tp_vec2 cell = tp_mul(tp_sub(box.max, box.min), 1.0f / SIDE), center = state(body).center;
    tp_shape own = shape_of(body);
    moments sum = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = (float)column + between(0, 1), y = (float)row + between(0, 1);
            tp_vec2 point = tp_add(box.min, V(x * cell.x, y * cell.y));
            if (!holds(own, point) || !holds(water, point)) continue;
            sum.area += cell.x * cell.y;
            sum.x += cell.x * cell.y * (point.x - center.x);
        }
    }
    return sum;
}

static void check_lift(tp_body body, tp_shape water) {
    const float dt = 1e-4f;
    moments expected = sample_overlap(body, water);
    tp_body_state before = state(body);
    OK(tp_world_step(world, dt));
    assert_near((state(body).velocity.y / dt + G) * before.mass / G, expected.area, 0.004);
    assert_near(state(body).spin / dt * before.inertia / G, expected.x, 0.004);
}

static tp_shape add_water(tp_geometry_def geometry, float x, float y, float angle) {
    tp_body pool = add(TP_STATIC, geometry, x, y);
    teleport(pool, x, y, angle);
    EDIT_SHAPE(shape_of(pool), sensor = TP_SENSOR_ON);
    EDIT_SHAPE(shape_of(pool), field.density = 1);
    return shape_of(pool);
}

static tp_body add_any_body(void) {
    tp_vec2 points[6];
    tp_body body = add(TP_DYNAMIC, any_geometry(0.6f, points), 0, 0);
    teleport(body, 0, 0, between(-PI, PI));
    return body;
}

TEST(lift_is_that_of_the_exact_overlap_of_any_two_shapes) {
    for (int i = 0; i < 400; i++) {
        tp_vec2 points[6];
        renew_world(NULL);
        float size = between(0.1f, 2), x = size * between(-1, 1), y = size * between(-1, 1), angle = between(-PI, PI);
        tp_shape water = add_water(any_geometry(size, points), x, y, angle);
        check_lift(add_any_body(), water);
    }
}

TEST(lift_is_exact_along_the_faces_and_corners_of_a_large_pool) {
    for (int i = 0; i < 200; i++) {
        renew_world(NULL);
        float radius = i % 2 ? 0 : between(0, 3), angle = between(-PI, PI);
        tp_vec2 place = {between(-8, 8), 5 + radius + between(-2, 1)};
        place = tp_rotate(tp_rotation_from_angle(angle), place);
        tp_shape water = add_water(rounded(tp_box(12, 10), radius), place.x, place.y, angle);
        tp_body body = add_any_body();
        EDIT_BODY(body, center_of_mass = V(0.2f, -0.1f));
        EDIT_BODY(body, use_center_of_mass = i % 3 == 0);
        check_lift(body, water);
    }
}

TEST(a_sea_round_a_large_planet_loses_no_precision) {
    for (int i = 0; i < 40; i++) {
        renew_world(NULL);
        float radius = between(100, 2000), angle = between(-PI, PI);
        tp_shape water = add_water(tp_circle(radius), radius * cosf(angle), radius * sinf(angle), 0);
        check_lift(add_any_body(), water);
    }
}

TEST(shapes_that_share_their_edges_overlap_wholly) {
    const tp_geometry_def shapes[] = {tp_circle(0.5f), tp_box(1, 1), tp_capsule(1, 0.5f), rounded(tp_box(1, 1), 0.2f)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        renew_world(NULL);
        tp_shape water = add_water(shapes[i], 0, 0, 0);
        check_lift(add(TP_DYNAMIC, shapes[i], 0, 0), water);
    }
}

static float any_size(void) {
    const float sizes[] = {0, 0, FLT_TRUE_MIN, 1e-20f, 0.01f, 1, 3, 50, 1e6f, 1e20f, FLT_MAX};
    return sizes[(int)between(0, 11)];
}

static tp_vec2 any_vector(void) {
    float x = any_size(), y = any_size();
    return V(x, -y);
}

TEST(extreme_fields_and_blasts_leave_a_world_that_steps_and_saves) {
    for (int i = 0; i < 400; i++) {
        tp_vec2 points[6];
        renew_world(NULL);
        add_ground();
        tp_shape water = add_water(any_geometry(3, points), 0, 1, 0);
        tp_body body = add_any_body(), crate = add_crate(1, 2);
        if (i % 2) add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, crate, 1, 3));
        EDIT_SHAPE(shape_of(body), hit_events = true);
        EDIT_SHAPE(shape_of(crate), material.break_impulse = any_size());
        tp_field field = {.use_gravity = i % 3 == 0};
        field.gravity = any_vector(), field.flow = any_vector();
        field.attraction = any_size(), field.density = any_size(), field.drag = any_size();
        OK(tp_shape_set_field(world, water, &field, TP_EDIT_DEFAULT));
        tp_explosion blast = tp_explosion_default();
        blast.radius = any_size(), blast.falloff = any_size(), blast.impulse = any_size();
        OK(tp_world_explode(world, &blast));
        run(5);
        uint64_t hash = world_hash();
        saved save = save_of(world);
        OK(tp_world_load(world, save.bytes, save.size));
        free(save.bytes);
        assert_int_equal(world_hash(), hash);
        assert_true(isfinite(position(body).x + position(body).y + position(crate).x + position(crate).y));
    }
}
