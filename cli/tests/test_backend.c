// What the back ends promise, on every engine that is built in.
#include "support/program.h"

#include "geometry/piece.h"
#include "run/run.h"

#define FOR_EACH_ENGINE(engine) for (size_t at_ = 0; ((engine) = backend_at(at_)); at_++)

static const query_filter solids = {UINT64_MAX, false};

static backend_world *open_world(const backend *engine, capability_set needs, uint64_t max_bytes) {
    backend_options options = {.settings = tp_settings_default(1), .needs = needs, .max_bytes = max_bytes};
    backend_world *world;
    assert_int_equal(backend_open(engine, &options, &world), TP_OK);
    return world;
}

static tp_status add_box(backend_world *world, body_index body, tp_body_type type, float x, float y) {
    tp_geometry_def box = tp_box(1, 1);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = (tp_vec2){x, y};
    return backend_add_body(world, body, &def, &shape, 1);
}

static void take_steps(backend_world *world, int count) {
    while (count-- > 0) assert_int_equal(backend_step(world, 1.0f / 60), TP_OK);
}

static size_t count_events(backend_world *world, event_kind kind, body_index body) {
    size_t count, found = 0;
    const backend_event *events = backend_events(world, &count);
    for (size_t i = 0; i < count; i++) found += events[i].kind == kind && (events[i].a == body || events[i].b == body);
    return found;
}

static void an_end_names_the_body_that_is_gone_and_not_its_successor(void **state) {
    (void)state;
    const backend *engine;
    FOR_EACH_ENGINE(engine) {
        backend_world *world = open_world(engine, CAN(CAP_CONTACT_EVENTS), 0);
        add_box(world, 0, TP_STATIC, 0, 0);
        add_box(world, 1, TP_DYNAMIC, 0, 1);
        take_steps(world, 20);
        backend_remove_body(world, 1);
        add_box(world, 2, TP_DYNAMIC, 9, 9);
        take_steps(world, 1);
        assert_int_equal(count_events(world, EVENT_CONTACT_END, 1), 1);
        assert_int_equal(count_events(world, EVENT_CONTACT_END, 2), 0);
        assert_false(backend_has_body(world, 1) || backend_has_body(world, 3));
        backend_close(world);
    }
}

static void a_restore_takes_back_creations_and_removals(void **state) {
    (void)state;
    const backend *engine;
    FOR_EACH_ENGINE(engine) {
        backend_world *world = open_world(engine, 0, 0);
        backend_snapshot *snapshot = NULL;
        add_box(world, 0, TP_DYNAMIC, 0, 0);
        bool able = !backend_lacks(engine, CAN(CAP_SNAPSHOTS));
        assert_int_equal(backend_take_snapshot(world, &snapshot), able ? TP_OK : TP_ERROR_UNSUPPORTED);
        if (able) {
            take_steps(world, 5);
            uint64_t hash = backend_hash(world);
            backend_remove_body(world, 0);
            add_box(world, 1, TP_DYNAMIC, 3, 0);
            assert_int_equal(backend_restore_snapshot(world, snapshot), TP_OK);
            assert_true(backend_has_body(world, 0) && !backend_has_body(world, 1));
            take_steps(world, 5);
            assert_int_equal(backend_hash(world), hash);
        }
        backend_close(world);
        backend_free_snapshot(snapshot); // it may outlive its world
    }
}

static void memory_is_counted_for_each_world_and_limited(void **state) {
    (void)state;
    enum { BODIES = 20000, LIMIT = 1 << 20 };
    const backend *engine;
    FOR_EACH_ENGINE(engine) {
        backend_world *idle = open_world(engine, 0, 0), *filled = open_world(engine, 0, LIMIT);
        uint64_t before = backend_peak_bytes(idle);
        tp_status status = TP_OK;
        for (body_index body = 0; body < BODIES && status == TP_OK; body++)
            status = add_box(filled, body, TP_DYNAMIC, 2 * (float)body, 0);
        assert_int_equal(status, before ? TP_ERROR_MEMORY : TP_OK);
        assert_int_equal(backend_peak_bytes(idle), before);
        if (before) assert_between((double)backend_peak_bytes(filled), LIMIT / 4.0, 3 * LIMIT);
        backend_close(idle);
        backend_close(filled);
    }
}

static void a_game_s_save_is_numbered_in_creation_order_whatever_its_tags(void **state) {
    (void)state;
    tp_world *game;
    tp_world_create(NULL, &game);
    tp_geometry_def disc = tp_circle(0.5f);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &disc;
    for (int i = 0; i < 3; i++) {
        tp_body_def def = tp_body_def_default();
        tp_body body;
        def.tag = 77;
        def.position.x = 2 * (float)i;
        tp_body_create(game, &def, &body);
        tp_shape_create(game, body, &shape, NULL);
    }
    static char bytes[1 << 16];
    size_t size;
    assert_int_equal(tp_world_save(game, bytes, sizeof bytes, &size), TP_OK);
    tp_world_destroy(game);

    backend_world *world = open_world(backend_at(0), 0, 0);
    assert_int_equal(backend_load(world, bytes, size, SAVED_BY_HARNESS), TP_ERROR_INVALID);
    assert_int_equal(backend_load(world, bytes, size, SAVED_BY_GAME), TP_OK);
    query_hit hit;
    backend_ray(world, (tp_vec2){9, 0}, (tp_vec2){-9, 0}, solids, &hit);
    assert_int_equal(backend_body_limit(world), 3);
    assert_int_equal(hit.body, 2);
    backend_close(world);
}

typedef struct piece_sum {
    int count, one_way;
    float area;
} piece_sum;

static void add_up(const convex_piece *piece, void *context) {
    piece_sum *sum = context;
    sum->count++;
    sum->one_way += piece->one_way_cell;
    for (uint32_t i = 0; i < piece->count; i++) {
        tp_vec2 a = piece->points[i], b = piece->points[(i + 1) % piece->count];
        sum->area += (a.x * b.y - a.y * b.x) / 2;
    }
}

static void merged_tiles_cover_the_same_area_even_in_a_mirror(void **state) {
    (void)state;
    const uint8_t cells[] = {2, 2, 0, 1, /**/ 0, 0, 0, 1, /**/ 1, 1, 1, 1};
    tp_geometry_def grid = tp_tiles(cells, 4, 3, 2);
    for (int merge = 0; merge < 2; merge++) {
        piece_sum sum = {0};
        cut_into_pieces(&grid,
                        &(piece_cutter){.scale = {-1, 1}, .merge_tiles = merge, .take = add_up, .context = &sum});
        assert_near(sum.area, 6 * 4, 1e-5);
        assert_int_equal(sum.count, merge ? 3 : 8);
        assert_int_equal(sum.one_way, merge ? 1 : 2);
    }
}

// A peer's misses on the rest come from the engine. One here would come from its back end.
static void hold_to_mechanics(const char *engine, const char *scenarios) {
    if (!backend_find(engine)) skip();
    shell_expecting(
        0,
        "cd \"$SOURCE/scenarios\" && topple run --quiet --engine %s $(printf '%%s.yaml ' %s "
        "chains/rope events/contacts events/sensor_default filters/groups filters/layer_matrix "
        "joints/breakable joints/car joints/hinge_limits joints/hinge_motor motion/collisions motion/conveyor "
        "motion/edits motion/forces motion/friction_combine motion/incline motion/pendulum "
        "motion/spring_frequency one_way/from_below one_way/holds_a_stack queries/filters_and_edits "
        "queries/rays scale/body_scale scale/pixels_y_down seams/tile_grid sleep/settles sleep/support_removed)",
        engine, scenarios);
}

static void box2d_follows_mechanics(void **state) {
    (void)state;
    hold_to_mechanics("box2d",
                      "ccd/bullet_targets events/every_begin_ends filters/masks grooves/end_stops "
                      "grooves/turning_carrier joints/slider joints/target motion/mass_properties queries/casts "
                      "seams/chain_sides sleep/wake_causes");
}

static void chipmunk_follows_mechanics(void **state) {
    (void)state;
    hold_to_mechanics("chipmunk", "joints/hinge_limits_wide motion/many_sided motion/static_velocity "
                                  "one_way/drop_through sleep/gravity_change");
}

static void a_spinning_kinematic_body_never_stops_on_any_engine(void **state) {
    (void)state;
    write_file("a.yaml", "bodies: [{name: drum, type: kinematic, spin: 0.04, box: [40, 1]}]\n"
                         "expect: [{body: drum, angle: 0.4 +- 0.001}]\n");
    shell_expecting(0, "for e in $(topple engines --quiet); do topple run a.yaml --engine $e || exit 1; done");
}

static void no_engine_prints_on_standard_output(void **state) {
    (void)state;
    write_file("a.yaml", "{steps: 2, bodies: [{circle: 1}]}");
    const backend *engine;
    FOR_EACH_ENGINE(engine) parse_json(shell_expecting(0, "topple run a.yaml --json --engine %s", engine->name).out);
}

static void engines_are_listed_with_their_capabilities(void **state) {
    (void)state;
    const char *listed = shell_expecting(0, "topple engines --json").out;
    assert_string_equal(json_string_value(result_field(listed, 0, "engine")), "topple");
    assert_int_equal(json_array_size(result_field(listed, 0, "capabilities")), CAPABILITY_COUNT);
    assert_contains(shell_expecting(0, "topple engines").out, "one_sided_chains");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_end_names_the_body_that_is_gone_and_not_its_successor),
        cmocka_unit_test(a_restore_takes_back_creations_and_removals),
        cmocka_unit_test(memory_is_counted_for_each_world_and_limited),
        cmocka_unit_test(a_game_s_save_is_numbered_in_creation_order_whatever_its_tags),
        cmocka_unit_test(merged_tiles_cover_the_same_area_even_in_a_mirror),
        test_in_folder(box2d_follows_mechanics),
        test_in_folder(chipmunk_follows_mechanics),
        test_in_folder(a_spinning_kinematic_body_never_stops_on_any_engine),
        test_in_folder(no_engine_prints_on_standard_output),
        test_in_folder(engines_are_listed_with_their_capabilities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
