// Outlines, hulls, points as art tools write them, kinds of cell and of edge, and digging.
#include "forgery.h"
#include "scene.h"

#include <stdlib.h>

#define POINTS(...) (const tp_vec2[]){__VA_ARGS__}, sizeof(tp_vec2[]){__VA_ARGS__} / sizeof(tp_vec2)
#define SQUARE(low, high)                                                                                              \
    {low, low}, {high, low}, {high, high}, {                                                                           \
        low, high                                                                                                      \
    }

static const uint32_t after_squares[] = {4, 8};
static const tp_vec2 frame_points[] = {SQUARE(0, 4), SQUARE(1, 2)};
static const tp_vec2 slope[] = {{0, 0}, {1, 0}, {0, 1}};
static const tp_cell_kind kinds[] = {
    {.point_count = 3}, {.material.surface_speed = 2, .overrides = TP_MATERIAL_SURFACE_SPEED}, {.one_way = true}};
enum { SLOPE = TP_CELL_KIND, BELT, LEDGE };

static tp_geometry_def with_holes(const tp_vec2 *points, uint32_t count) {
    tp_geometry_def def = tp_outline(points, count);
    def.holes = after_squares;
    def.hole_count = count / 4 - 1;
    return def;
}

static tp_geometry_def with_kinds(const uint8_t *cells, uint32_t columns, uint32_t rows) {
    tp_geometry_def def = tp_tiles(cells, columns, rows, 1);
    def.points = slope;
    def.point_count = COUNT_OF(slope);
    def.kinds = kinds;
    def.kind_count = COUNT_OF(kinds);
    return def;
}

static void assert_refused(tp_geometry_def geometry, const char *message) {
    tp_body body = add_bare(TP_STATIC, 0, 0);
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &geometry;
    REFUSED(tp_geometry_validate(&geometry), message);
    REFUSED(tp_geometry_create(world, &geometry, &(tp_geometry){0}), message);
    REFUSED(tp_shape_create(world, body, &def, NULL), message);
    tp_shape ball = add_shape(body, tp_circle(1));
    REFUSED(tp_shape_replace(world, ball, &def, 0), message);
}

static float mass_of(tp_geometry_def geometry) {
    return state(add(TP_DYNAMIC, geometry, 0, 0)).mass;
}

static tp_hit look_down(float x) {
    tp_hit hit;
    OK(tp_world_cast_ray(world, &(tp_ray){{x, 50}, {0, -1}, 100}, NULL, &hit));
    return hit;
}

static void put(tp_shape shape, uint32_t column, uint32_t row, uint32_t cell) {
    OK(tp_shape_set_cells(world, shape, &(tp_cell_edit){column, row, cell}, 1, TP_EDIT_DEFAULT));
}

TEST(the_public_structs_keep_their_sizes) {
    assert_int_equal(sizeof(tp_geometry_def), 64 + 2 * sizeof(void *));
    assert_int_equal(sizeof(tp_contact), 96);
    assert_int_equal(sizeof(tp_hit), 64);
}

TEST(bad_geometry_is_refused_with_the_place_and_changes_nothing) {
    assert_refused(tp_outline(POINTS({0, 0}, {2, 2}, {2, 0}, {0, 2})),
                   "itself at (1, 1), where the edges from points 0 and 2");
    assert_refused(tp_outline(POINTS({0, 0}, {1, 1}, {3, 3}, {3, -1}, {2, 0}, {1, 1}, {0, 2})), "crosses itself");
    assert_refused(tp_outline(POINTS({0, 0}, {1, 0}, {1, 0}, {2, 0})), "no area");
    assert_refused(with_holes(POINTS(SQUARE(0, 4), SQUARE(3, 5))), "crosses hole 0 at (");
    assert_refused(with_holes(POINTS(SQUARE(0, 4), SQUARE(5, 6))), "hole 0 must be inside");
    assert_refused(with_holes(POINTS(SQUARE(0, 9), SQUARE(1, 8), SQUARE(3, 4))), "hole 1 must be inside");
    assert_refused(with_holes(POINTS(SQUARE(0, 4), SQUARE(0, 4))), "no area");
    assert_refused(with_holes(POINTS(SQUARE(0, 4), SQUARE(1, 1))), "hole 0 has no area");
    assert_refused(rounded(tp_outline(POINTS(SQUARE(0, 1))), 1), "no radius");
    assert_refused(tp_polygon(POINTS({0, 0}, {2, 0}, {2, 2}, {1, 1.9f}, {0, 2})),
                   "point 3, (1, 1.9); make it an outline");
    assert_refused(tp_polygon(POINTS(SQUARE(0, 1), SQUARE(0, 1))), "convex");
    assert_refused(tp_hull(POINTS({0, 0}, {1, 1}, {2, 2})), "no area");
    assert_refused(tp_chain(POINTS({1, 1}, {1, 1})), "zero length");
    assert_refused(with_kinds((uint8_t[]){LEDGE + 1}, 1, 1), "cells[0]");
    tp_geometry_def grid = with_kinds((uint8_t[]){0}, 1, 1);
    grid.points = frame_points;
    assert_refused(grid, "kinds[0]: point 1 must be in the cell");
    grid = with_holes(frame_points, 8);
    REFUSED(tp_world_overlap_shape(world, &grid, (tp_pose){{0, 0}, {1, 0}}, NULL, NULL, 0, &(uint32_t){0}), "convex");
}

TEST(points_may_repeat_line_up_close_the_loop_and_touch) {
    assert_near(mass_of(tp_polygon(POINTS({1, 0}, {2, 0}, {2, 0}, {2, 1}, {0, 1}, {0, 0}, {1, 0}))), 2, 1e-6);
    assert_near(mass_of(tp_polygon(POINTS({0, 0}, {3, 0}, {2, 0.333f}, {1, 0.667f}, {0, 1}))), 1.5, 1e-3);
    assert_near(mass_of(tp_polygon(POINTS({0, 0}, {1e7f, 0}, {1e7f, 1}, {0, 1}))), 1e7, 1);
    assert_near(mass_of(tp_outline(POINTS({0, 0}, {0, 0}, {0, 2}, {1, 1}, {2, 2}, {2, 1}, {2, 0}, {0, 0}))), 3, 1e-6);
    assert_near(mass_of(tp_outline(POINTS({0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}))), 2, 1e-6);
    assert_near(mass_of(with_holes(POINTS(SQUARE(0, 4), SQUARE(1, 2), SQUARE(2, 3)))), 14, 1e-5);
    assert_near(mass_of(tp_outline(POINTS(SQUARE(0, 4), {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}))), 15, 1e-5);
}

TEST(ten_thousand_points_make_a_hull_of_64_or_an_exact_outline) {
    enum { COUNT = 10000 };
    static tp_vec2 circle[COUNT];
    for (int i = 0; i < COUNT; i++) circle[i] = V((float)cos(i * 2.0 * PI / COUNT), (float)sin(i * 2.0 * PI / COUNT));
    assert_near(mass_of(tp_hull(circle, COUNT)), 32 * sinf(PI / 32), 1e-4);
    tp_body_state disc = state(add(TP_DYNAMIC, tp_outline(circle, COUNT), 0, 0));
    assert_near(disc.mass, PI, 1e-6);
    assert_near(disc.inertia, PI / 2, 1e-6);
    assert_refused(tp_polygon(circle, COUNT), "at most 64 corners");
}

TEST(an_outline_follows_edits) {
    tp_body body = add(TP_DYNAMIC, tp_box(1, 1), 0, 0);
    OK(tp_shape_set_geometry(world, shape_of(body), add_geometry(with_holes(frame_points, 8)), 0));
    assert_near(state(body).mass, 15, 1e-5);
    EDIT_BODY(body, scale = V(-2, 1));
    assert_near(state(body).mass, 30, 1e-5);
    tp_geometry_def kept;
    OK(tp_shape_get_geometry(world, shape_of(body), &kept));
    assert_int_equal(kept.holes[0], 4);
    for (int i = 0; i < 100; i++) add(TP_STATIC, kept, 0, 0), OK(tp_shape_get_geometry(world, shape_of(body), &kept));
    assert_memory_equal(kept.points, frame_points, sizeof frame_points);
}

TEST(a_kind_overrides_only_what_it_names_and_may_be_one_way) {
    tp_body level = add(TP_STATIC, with_kinds((uint8_t[]){BELT, BELT, BELT, BELT, 0, 1, 1, 0, LEDGE}, 9, 1), 0, -1);
    tp_body carried = add_crate(0.5f, 0.5f), still = add_crate(6, 0.5f),
            jumper = add(TP_DYNAMIC, tp_box(0.4f, 0.4f), 8.5f, -2);
    launch(jumper, 0, 8);
    run(60);
    assert_near(state(carried).velocity.x, 2, 0.01);
    assert_near(position(still).x, 6, 1e-3);
    EDIT_SHAPE(shape_of(level), material.friction = 0);
    teleport(carried, 0.5f, 0.5f, 0);
    launch(carried, 0, 0);
    run(60);
    assert_near(state(carried).velocity.x, 0, 0.01);
    assert_near(position(jumper).y, 0.2, 0.005);
}

TEST(each_edge_of_a_chain_keeps_its_number_and_material) {
    const tp_vec2 points[] = {{0, 0}, {5, 0}, {5, 0}, {10, 0}, {15, 0}};
    tp_geometry_def chain = tp_chain(points, COUNT_OF(points));
    chain.kinds = &(tp_cell_kind){.material.restitution = 1, .overrides = TP_MATERIAL_RESTITUTION};
    chain.kind_count = 1;
    chain.cells = (uint8_t[]){TP_CELL_SOLID, TP_CELL_SOLID, TP_CELL_KIND, TP_CELL_SOLID};
    add(TP_STATIC, chain, 0, 0);
    assert_int_equal(look_down(7).part, 2);
    tp_body bouncer = add_ball(7, 1.5f), sitter = add_ball(12, 1.5f);
    run(45);
    assert_true(position(bouncer).y > 1.2f);
    tp_contact contact;
    OK(tp_body_list_contacts(world, sitter, &contact, 1, &(uint32_t){0}));
    assert_int_equal(contact.part_a, 0);
    assert_int_equal(contact.part_b, 3);
}

TEST(contacts_and_hits_name_the_cell_on_a_mirrored_body) {
    uint8_t cells[] = {0, 0, 0, SLOPE, 1, 1, 1, 1, 1, 1, 1, 1};
    tp_body level = add(TP_STATIC, with_kinds(cells, 4, 3), 10, -2);
    EDIT_BODY(level, scale = V(-2, 1));
    assert_int_equal(look_down(3).part, 3);
    tp_hit hit;
    tp_geometry_def ball = tp_circle(0.2f);
    OK(tp_world_cast_shape(world, &ball, (tp_pose){{5, -9}, {1, 0}}, V(0, 20), NULL, &hit));
    assert_int_equal(hit.part, 10);
    add_ball(7, 0.6f);
    while (run(1).begins == 0) continue;
    assert_int_equal(events().contact_begins[0].part_a, 5);
}

static uint8_t rock[20 * 3];

static tp_geometry_def rock_face(void) {
    memset(rock, TP_CELL_SOLID, sizeof rock);
    return with_kinds(rock, 20, 3);
}

TEST(digging_wakes_what_touched_the_cell_and_ends_no_other_contact) {
    tp_body early = add_crate(1.5f, 0.5f);
    tp_shape level = shape_of(add(TP_STATIC, rock_face(), 0, -3));
    tp_body above = add(TP_DYNAMIC, tp_box(0.8f, 0.8f), 5.5f, 0.4f), aside = add_crate(9.5f, 0.5f);
    settle();
    put(level, 9, 1, TP_CELL_EMPTY);
    put(level, 3, 0, TP_CELL_EMPTY);
    put(level, 5, 0, TP_CELL_SOLID);
    tally seen = run(5);
    assert_int_equal(seen.begins + seen.ends, 0);
    assert_true(state(early).asleep && state(above).asleep && state(aside).asleep);
    tp_contact contact;
    OK(tp_body_list_contacts(world, early, &contact, 1, &(uint32_t){0}));
    assert_vector(contact.point, 1.5, 0, 0.01);
    assert_vector(contact.normal, 0, -1, 1e-4);
    assert_int_equal(contact.part_b, 1);
    put(level, 5, 0, TP_CELL_EMPTY);
    assert_true(state(early).asleep && !state(above).asleep && state(aside).asleep);
    OK(tp_body_wake(world, early));
    seen = run(60);
    assert_int_equal(seen.begins, 1);
    assert_int_equal(seen.ends, 1);
    assert_near(position(above).y, -0.6, 0.005);
    assert_vector(position(early), 1.5, 0.5, 0.002);
}

TEST(a_dug_shape_takes_its_own_copy) {
    tp_shape_def def = tp_shape_def_default();
    def.geometry = add_geometry(rock_face());
    tp_shape named;
    OK(tp_shape_create(world, add_bare(TP_STATIC, 0, 0), &def, &named));
    tp_body twin = add(TP_STATIC, rock_face(), 30, 0);
    add(TP_STATIC, rock_face(), 60, 0);
    put(named, 0, 0, TP_CELL_EMPTY);
    OK(tp_body_set_enabled(world, twin, false));
    put(shape_of(twin), 0, 0, TP_CELL_EMPTY);
    OK(tp_body_set_enabled(world, twin, true));
    assert_near(look_down(0.5f).point.y, 2, 1e-5);
    assert_near(look_down(30.5f).point.y, 2, 1e-5);
    assert_near(look_down(60.5f).point.y, 3, 1e-5);
    tp_geometry_def original;
    OK(tp_geometry_get_def(world, def.geometry, &original));
    assert_memory_equal(original.cells, rock, sizeof rock);
    EDIT_BODY(twin, scale = V(1, 2));
    assert_near(look_down(30.5f).point.y, 4, 1e-5);
}

TEST(a_bad_edit_among_good_ones_changes_nothing) {
    tp_shape level = shape_of(add(TP_STATIC, rock_face(), 0, 0)), ball = shape_of(add_ball(0, 9));
    REFUSED(tp_shape_set_cells(world, level, (tp_cell_edit[]){{0, 0, 0}, {20, 0, 0}}, 2, 0), "edits[1]: column");
    REFUSED(tp_shape_set_cells(world, level, &(tp_cell_edit){0, 3, 0}, 1, 0), "row");
    REFUSED(tp_shape_set_cells(world, level, &(tp_cell_edit){0, 0, LEDGE + 1}, 1, 0), "cell");
    REFUSED(tp_shape_set_cells(world, level, NULL, 1, 0), "null");
    REFUSED(tp_shape_set_cells(world, ball, &(tp_cell_edit){0}, 1, 0), "tiles");
}

TEST(a_queued_batch_keeps_holes_kinds_and_cells_through_a_save) {
    tp_shape level = shape_of(add(TP_STATIC, rock_face(), 0, 0));
    const tp_geometry_def made[] = {tp_tiles((uint8_t[]){1}, 1, 1, 1), with_holes(frame_points, 8),
                                    with_kinds((uint8_t[]){SLOPE}, 1, 1),
                                    tp_outline(POINTS({0, 0}, {2, 2}, {2, 0}, {0, 2}))};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        tp_body_def body = tp_body_def_default();
        tp_shape_def shape = tp_shape_def_default();
        body.type = TP_STATIC;
        body.position.x = 30 + 10 * (float)i;
        shape.inline_geometry = &made[i];
        OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape}, 1));
    }
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_SET_CELL, .shape = level, .vector = {2, 0}}, 1));
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_SET_CELL, .shape = level, .vector = {2.5f, 1}}, 1));
    for (int turn = 0; turn < 2; turn++) {
        saved save = save_of(world);
        renew_world(NULL);
        OK(tp_world_load(world, save.bytes, save.size));
        free(save.bytes);
        if (turn == 0) run(1);
    }
    tp_batch_results outcome;
    OK(tp_batch_get_results(world, &outcome));
    assert_int_equal(outcome.failure_count, 2);
    assert_contains(outcome.first_error, "command 3: the outline crosses itself");
    assert_near(look_down(2.5f).point.y, 2, 1e-5);
    assert_near(look_down(50.25f).point.y, 0.75, 1e-5);
    uint32_t count;
    OK(tp_world_overlap_point(world, V(41.5f, 1.5f), NULL, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_near(look_down(41.5f).point.y, 4, 1e-5);
}

TEST(a_save_whose_blocks_do_not_cover_the_cells_is_refused) {
    put(shape_of(add(TP_STATIC, rock_face(), 0, 0)), 5, 1, BELT);
    const uint32_t lasts[] = {18, 20, 39, 60, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(lasts); i++) {
        saved save = save_of(world);
        set_entry_value(entry_named(save, "pieces.last"), 1, lasts[i]);
        reseal(save);
        FAILS(tp_world_load(world, save.bytes, save.size), TP_ERROR_CORRUPT, "cell");
        free(save.bytes);
    }
}

static long allocations_left;

static void *allocate(void *context __attribute__((unused)), size_t bytes, size_t alignment) {
    return allocations_left-- == 0 ? NULL : aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *context __attribute__((unused)), void *memory, size_t bytes __attribute__((unused))) {
    free(memory);
}

TEST(running_out_of_memory_changes_nothing) {
    tp_world_def def = tp_world_def_default();
    def.allocator = (tp_allocator){allocate, release, NULL};
    tp_geometry_def frame = with_holes(frame_points, 8);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &frame;
    tp_cell_edit edits[30];
    for (uint32_t i = 0; i < COUNT_OF(edits); i++) edits[i] = (tp_cell_edit){i * 7 % 20, i % 3, i % 4};
    for (int digs = 0; digs < 2; digs++) {
        tp_status status = TP_ERROR_MEMORY;
        long refused = 0;
        for (; status != TP_OK; refused++) {
            allocations_left = -1;
            renew_world(&def);
            tp_body body = add(TP_STATIC, rock_face(), 0, 0);
            add(TP_STATIC, rock_face(), 0, 0);
            uint64_t before = world_hash();
            allocations_left = refused;
            status = digs ? tp_shape_set_cells(world, shape_of(body), edits, COUNT_OF(edits), 0)
                          : tp_shape_create(world, body, &shape, NULL);
            allocations_left = -1;
            assert_int_equal(world_hash() == before, status == TP_ERROR_MEMORY);
        }
        assert_true(refused > 5);
    }
}
