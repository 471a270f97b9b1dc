// What valid files become.
#include "support/program.h"
#include "support/scene.h"

#define assert_at(point, wanted_x, wanted_y)                                                                           \
    (assert_near((point).x, wanted_x, 1e-6), assert_near((point).y, wanted_y, 1e-6))

static void loops_nest_and_name_their_copies(void **state) {
    (void)state;
    const scenario *scene = load_scene("params: {n: 3}\n"
                                       "bodies:\n"
                                       "  - {name: b, for: {i: n, j: -1..i - 1}, position: [i, j]}\n"
                                       "  - {name: none, for: {i: 5..4}}\n"
                                       "  - {}\n");
    static const char *const names[] = {"b.0.-1", "b.1.-1", "b.1.0", "b.2.-1", "b.2.0", "b.2.1", "#6"};
    assert_int_equal(scene->bodies.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_string_equal(scene->bodies.items[i].name, names[i]);
    assert_at(body_named(scene, "b.2.1")->def.position, 2, 1);
}

static void groups_place_what_they_hold(void **state) {
    (void)state;
    const scenario *scene = load_scene("groups:\n"
                                       "  - name: outer\n"
                                       "    position: [10, 0]\n"
                                       "    angle: 90deg\n"
                                       "    from: 5\n"
                                       "    groups:\n"
                                       "      - position: [1, 0]\n"
                                       "        bodies: [{name: b, position: [0, 2], velocity: [3, 0], until: 9}]\n"
                                       "        joints: [{type: slider, b: b, anchor_a: [1, 1]}]\n");
    const scenario_body *body = body_named(scene, "outer.b");
    assert_at(body->def.position, 8, 1);
    assert_at(body->def.velocity, 0, 3);
    assert_near(body->def.angle, M_PI / 2, 1e-6);
    const scenario_joint *joint = &scene->joints.items[0];
    assert_at(joint->def.anchor_a, 9, 2);
    assert_at(joint->def.axis, 0, 1);
    assert_true(joint->life.from == 5 && joint->life.until == 9);
}

static void references_are_looked_up_from_the_inside_out(void **state) {
    (void)state;
    const scenario *scene =
        load_scene("bodies: [{name: hub}, {name: tip}]\n"
                   "groups:\n"
                   "  - name: arm\n"
                   "    for: {k: 2}\n"
                   "    bodies: [{name: tip}]\n"
                   "    joints: [{type: rope, a: hub, b: tip}, {type: rope, a: arm.(1-k).tip, b: tip}]\n");
    const scenario_joint *joints = scene->joints.items;
    assert_true(joints[0].a == 0 && joints[0].b == 2);
    assert_true(joints[1].a == 3 && joints[1].b == 2);
    assert_true(joints[3].a == 2 && joints[3].b == 3);
}

static void stars_match_one_part_or_the_rest(void **state) {
    (void)state;
    static const struct {
        const char *pattern;
        uint32_t count;
    } cases[] = {{"g.*", 8}, {"g.*.b", 2}, {"g.1.*", 4}, {"g.*.c.2", 2}, {"'*'", 9}, {"[g.0.b, g.*.b, lone]", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *yaml = string_printf("bodies: [{name: lone}]\n"
                                   "groups: [{name: g, for: {i: 2}, bodies: [{name: b}, {name: c, for: {j: 3}}]}]\n"
                                   "golden: {bodies: %s}",
                                   cases[i].pattern);
        assert_int_equal(load_scene(yaml)->golden.bodies.count, cases[i].count);
        free(yaml);
    }
}

static void the_nearest_shape_property_wins(void **state) {
    (void)state;
    const scenario *scene =
        load_scene("materials: {ice: {friction: 0.1, density: 2}, lead: {density: 11}}\n"
                   "bodies:\n"
                   "  - {density: 3, material: ice, radius: 0.25, shapes: [\n"
                   "      {box: [1, 1]}, {circle: 1, material: lead}, {circle: 1, friction: 1}]}\n");
    const tp_shape_def *shapes = scene->bodies.items[0].shapes;
    assert_true(shapes[0].density == 3 && shapes[0].material.friction == 0.1f);
    assert_true(shapes[1].density == 11 && shapes[1].material.friction == 0.1f);
    assert_true(shapes[2].density == 3 && shapes[2].material.friction == 1);
    assert_true(shapes[0].inline_geometry->radius == 0.25f && shapes[1].inline_geometry->radius == 1);
}

static void layers_keep_all_64_bits(void **state) {
    (void)state;
    const scenario *scene = load_scene("layers: [a, b, c]\n"
                                       "collide: {c: [a]}\n"
                                       "bodies: [{circle: 1, layer: [a, c], mask: 0x8000000000000001},\n"
                                       "         {circle: 1, mask: 18446744073709551613}]");
    assert_int_equal(scene->bodies.items[0].shapes->filter.layer, 5);
    assert_int_equal(scene->bodies.items[0].shapes->filter.mask, 0x8000000000000001u);
    assert_int_equal(scene->bodies.items[1].shapes->filter.mask, UINT64_MAX - 2);
    assert_memory_equal(scene->layer_matrix, ((uint64_t[]){4, 0, 1}), 3 * sizeof(uint64_t));
}

static void tile_rows_may_be_a_list_or_a_block(void **state) {
    (void)state;
    const scenario *scene = load_scene("bodies:\n"
                                       "  - {type: static, tiles: {rows: ['#-.', '###']}}\n"
                                       "  - type: static\n"
                                       "    tiles:\n"
                                       "      rows: |\n"
                                       "        #-. \n"
                                       "        ###\n");
    const tp_geometry_def *grid = scene->bodies.items[0].shapes->inline_geometry;
    assert_true(grid->columns == 3 && grid->rows == 2);
    assert_memory_equal(grid->cells, ((uint8_t[]){1, 2, 0, 1, 1, 1}), 6);
    assert_ptr_equal(scene->bodies.items[1].shapes, scene->bodies.items[0].shapes);
}

static tp_vec2 random_position(const char *yaml, const char *body) {
    return body_named(load_scene(yaml), body)->def.position;
}

static void editing_one_entry_never_reshuffles_another(void **state) {
    (void)state;
    const char *plain = "bodies: [{name: a, for: {i: 2}, position: [random(), random()]}]";
    tp_vec2 first = random_position(plain, "a.1");
    tp_vec2 edited = random_position("bodies: [{name: b, spin: random()},\n"
                                     "  {spin: random(), name: a, for: {i: 9}, position: [random(), random()]}]",
                                     "a.1");
    assert_true(first.x == edited.x && first.y == edited.y && first.x != first.y);
    assert_true(first.x != random_position(plain, "a.0").x);
    assert_true(first.x !=
                random_position("seed: 1\nbodies: [{name: a, for: {i: 2}, position: [random(), 0]}]", "a.1").x);
}

// Users' goldens rest on these numbers, so the value is pinned rather than derived.
static void random_numbers_never_change(void **state) {
    (void)state;
    assert_true(body_named(load_scene("seed: 7\nbodies: [{name: a, for: {i: 2}, spin: random()}]"), "a.1")->def.spin ==
                0.8161925f);
}

static void random_numbers_are_uniform(void **state) {
    (void)state;
    const scenario *scene = load_scene("bodies: [{for: {i: 100, j: 100}, spin: random()}]");
    int tenths[10] = {0};
    for (size_t i = 0; i < scene->bodies.count; i++) tenths[(int)(10 * scene->bodies.items[i].def.spin)]++;
    for (size_t i = 0; i < COUNT_OF(tenths); i++) assert_near(tenths[i], 1000, 120); // four standard deviations
}

static void units_scale_only_the_defaults(void **state) {
    (void)state;
    const tp_settings *settings = &load_scene("world: {push_speed: 7, units_per_meter: 100}")->world.settings;
    assert_near(settings->gravity.y, -981, 1e-3);
    assert_true(settings->push_speed == 7 && settings->max_spin == tp_settings_default(1).max_spin);
}

static void includes_join_lists_and_merge_mappings(void **state) {
    (void)state;
    write_file("parts/_base.yaml", "include: _deep.yaml\n"
                                   "tags: [base]\nlayers: [a]\nsteps: 5\nparams: {n: 1, twice: 2*n}\n"
                                   "world: {substeps: 2, iterations: 3}\nmaterials: {m: {friction: 0.25, density: 4}}\n"
                                   "bodies: [{name: base, position: [twice, 0], circle: 1, material: m}]\n");
    write_file("parts/_deep.yaml", "include: [_base.yaml]\nbodies: [{name: deep}]\n");
    const scenario *scene = load_scene("include: [parts/_base.yaml, parts/../parts/_deep.yaml]\n"
                                       "tags: [own]\nlayers: [b, a]\nsteps: 7\nparams: {n: 4}\n"
                                       "world: {substeps: 8}\nmaterials: {m: {density: 9}}\nbodies: [{name: own}]\n");
    assert_int_equal(scene->bodies.count, 3);
    assert_int_equal(scenario_find_body(scene, "deep"), 0);
    assert_at(scene->bodies.items[1].def.position, 8, 0);
    assert_true(scene->bodies.items[1].shapes->density == 9 &&
                scene->bodies.items[1].shapes->material.friction == 0.25f);
    assert_true(scene->world.settings.substeps == 8 && scene->world.settings.iterations == 3 && scene->steps == 7);
    assert_true(scenario_has_tag(scene, "BASE") && scenario_has_tag(scene, "own") && scene->files.count == 3);
    assert_true(scene->layers.count == 2 && *scene->layers.items[1] == 'b');
}

static void an_empty_section_is_no_section(void **state) {
    (void)state;
    const scenario *scene =
        load_scene("description:\ntags:\nparams:\ninclude:\nworld:\nmaterials: []\nlayers: []\n"
                   "collide: {}\nbodies: {}\njoints: ~\ngroups:\nscript:\nexpect:\ngolden:\nview: {}\n");
    assert_true(scene->steps == 600 && scene->golden.enabled && !scene->layer_matrix && !scene->bodies.count);
}

static void json_may_escape_characters(void **state) {
    (void)state;
    assert_string_equal(load_scene("{\"description\": \"\\u00e9 \\\\ud83d\"}")->description, "\xc3\xa9 \\ud83d");
    assert_contains(problems_of("{\"description\": \"\\ud83d\\ude00\"}"), "write the character itself");
}

static void the_source_hash_ignores_layout(void **state) {
    (void)state;
    uint64_t hash = load_scene("steps: 5\nbodies: [{circle: 1}]")->source_hash;
    assert_int_equal(load_scene("# Five\r\nsteps: 5\r\nbodies:\r\n  - circle: 1\r\n")->source_hash, hash);
    assert_int_not_equal(load_scene("steps: 5\nbodies: [{circle: 2}]")->source_hash, hash);
}

static void what_the_script_does_is_needed_too(void **state) {
    (void)state;
    const scenario *scene = load_scene("bodies: [{name: a, type: static, circle: 1}, {name: b, type: static}]\n"
                                       "script: [{at: 1, body: a, set: {one_way: true, angle: 1}, wake: false}]");
    assert_int_equal(scene->needs, CAN(CAP_ONE_WAY) | CAN(CAP_QUIET_EDITS));
    assert_true(scene->bodies.items[0].can_move && !scene->bodies.items[1].can_move);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_nest_and_name_their_copies),
        cmocka_unit_test(groups_place_what_they_hold),
        cmocka_unit_test(references_are_looked_up_from_the_inside_out),
        cmocka_unit_test(stars_match_one_part_or_the_rest),
        cmocka_unit_test(the_nearest_shape_property_wins),
        cmocka_unit_test(layers_keep_all_64_bits),
        cmocka_unit_test(tile_rows_may_be_a_list_or_a_block),
        cmocka_unit_test(editing_one_entry_never_reshuffles_another),
        cmocka_unit_test(random_numbers_never_change),
        cmocka_unit_test(random_numbers_are_uniform),
        cmocka_unit_test(units_scale_only_the_defaults),
        test_in_folder(includes_join_lists_and_merge_mappings),
        cmocka_unit_test(an_empty_section_is_no_section),
        cmocka_unit_test(json_may_escape_characters),
        cmocka_unit_test(the_source_hash_ignores_layout),
        cmocka_unit_test(what_the_script_does_is_needed_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
