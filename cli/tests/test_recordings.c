// A game's recording as a PATH, and in `diff` and `import`.
#include "support/program.h"
#include "support/scene.h"

#include <math.h>

#define DT (1.0f / 60)
#define OK(call) assert_int_equal(call, TP_OK)

static tp_world *world;
static FILE *tape;

static bool write_tape(void *context, const void *bytes, size_t size) {
    (void)context;
    return fwrite(bytes, 1, size, tape) == size;
}

static void record_to(const char *path) {
    assert_non_null(tape = fopen(path, "wb"));
    OK(tp_world_record(world, &(tp_sink){write_tape}));
}

static void end_game(void) {
    OK(tp_world_stop_recording(world));
    assert_int_equal(fclose(tape), 0);
}

static void new_game(void) {
    tp_world_destroy(world);
    OK(tp_world_create(NULL, &world));
}

static tp_shape add_shape(tp_body body, tp_geometry_def geometry, float friction) {
    tp_shape_def def = tp_shape_def_default();
    tp_shape shape;
    def.inline_geometry = &geometry;
    def.material.friction = friction;
    OK(tp_shape_create(world, body, &def, &shape));
    return shape;
}

static tp_body add_bare(const char *name, tp_body_type type, float x, float y) {
    tp_body_def def = tp_body_def_default();
    tp_body body;
    def.type = type;
    def.position = (tp_vec2){x, y};
    OK(tp_body_create(world, &def, &body));
    OK(tp_body_set_name(world, body, name));
    return body;
}

static tp_body add(const char *name, tp_body_type type, float x, float y, tp_geometry_def geometry) {
    tp_body body = add_bare(name, type, x, y);
    add_shape(body, geometry, 0.6f);
    return body;
}

static void step(int count) {
    while (count-- > 0) OK(tp_world_step(world, DT));
}

typedef struct skid {
    float friction;
    int first, last, kicked; // the steps before which it starts to record, stops and kicks; 0 records the building too
} skid;

// A crate of 1 kg is kicked along the floor to 4 m/s. A coin comes at step 20, and goes at step 40.
static void play(const char *path, skid game) {
    new_game();
    if (game.first == 0) record_to(path);
    add_shape(add_bare("floor", TP_STATIC, 0, -0.5f), tp_box(40, 1), game.friction);
    tp_body crate = add_bare("crate", TP_DYNAMIC, 0, 0.5f), coin = {0};
    add_shape(crate, tp_box(1, 1), 0.5f);
    for (int i = 1; i <= game.last; i++) {
        if (i == game.first) record_to(path);
        if (i == game.kicked) OK(tp_body_apply_impulse(world, crate, (tp_vec2){4, 0}));
        if (i == 20) coin = add("coin", TP_DYNAMIC, -5, 9, tp_circle(0.5f));
        if (i == 40) OK(tp_body_destroy(world, coin));
        step(1);
    }
    end_game();
}

static const skid usual = {0.5f, 0, 90, 10};

static double measured(const char *path, const char *measure) {
    const char *out = shell_expecting(0, "topple run %s --json --measure 'name: m, %s'", path, measure).out;
    json_t *value = json_object_get(result_field(out, 0, "measures"), "m");
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void a_recording_runs_as_the_game_did(void **state) {
    (void)state;
    play("a.recording", usual);
    uint64_t hash;
    OK(tp_world_hash(world, &hash));
    char *text = string_printf("%016llx", (unsigned long long)hash);
    assert_contains(shell_expecting(0, "topple run a.recording --threads 2").out, text);
    assert_contains(shell_expecting(0, "topple run - < a.recording").out, text);
    free(text);
    assert_near(measured("a.recording", "body: crate, of: x"), 4 * 4 / (2 * 0.5 * 9.81), 0.05);
    assert_near(measured("a.recording", "of: bodies, over: mean, at: 1.."), 2 + 20.0 / 90, 1e-6);
    shell_expecting(0, "topple run a.recording --csv a.csv --steps 120 --set world.substeps=8");
    shell_expecting(0, "test $(grep -c ,coin, a.csv) = 20");
    assert_contains(shell_expecting(2, "topple run a.recording --set world.dt=0.1").err, "the game's own dt");
}

static void a_recording_is_a_golden_test_a_benchmark_and_a_film(void **state) {
    (void)state;
    shell("mkdir scenarios");
    play("scenarios/a.recording", usual);
    shell_expecting(0, "topple accept && topple check --exact && topple check --determinism");
    shell_expecting(0, "topple bench scenarios --repeats 1 && topple render scenarios/a.recording -o a.gif --every 30");
    play("scenarios/a.recording", (skid){0.3f, 0, 90, 10});
    assert_contains(shell_expecting(1, "topple check").out, "crate");
    assert_contains(shell_expecting(2, "topple run scenarios/a.recording --save scenarios/a.recording").err, "input");
}

static void going_back_in_a_run_goes_back_in_the_recording(void **state) {
    (void)state;
    play("a.recording", usual);
    scenario *scene;
    run *played;
    run_snapshot *early = NULL;
    run_options options = run_options_default();
    assert_int_equal(scenario_load("a.recording", NULL, &scene), EXIT_OK);
    assert_int_equal(run_open(scene, &options, &played), EXIT_OK);
    assert_int_equal(run_take_snapshot(played, &early), EXIT_OK);
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(run_restore_snapshot(played, early), EXIT_OK);
        while (run_step_number(played) < 30) assert_int_equal(run_step(played), EXIT_OK);
        assert_int_equal(run_bodies(played).count, 3);
        assert_int_equal(run_to_end(played), EXIT_OK);
        assert_int_equal(run_get_outcome(played).passed, 1);
    }
    run_free_snapshot(early);
    run_close(played);
    scenario_free(scene);
}

static void a_cut_recording_runs_and_a_damaged_one_is_refused(void **state) {
    (void)state;
    play("a.recording", usual);
    shell(
        "head -c $(($(wc -c < a.recording) - 1)) a.recording > cut.recording; head -c 5 a.recording > stub.recording");
    assert_contains(shell_expecting(0, "topple run cut.recording").err, "cut short after step 89");
    assert_contains(shell_expecting(0, "topple diff a.recording cut.recording").out, "89 steps");
    assert_contains(shell_expecting(2, "topple run stub.recording").err, "cut short");
    shell("cp a.recording bad; printf '\\377' | dd of=bad bs=1 seek=100 conv=notrunc");
    const char *const commands[] = {"run bad", "diff a.recording bad", "import bad -o a.yaml", "render bad"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(shell_expecting(2, "topple %s", commands[i]).err, "damaged at byte 20");
}

// Changes the hash of the last step, whose chunk has 20 bytes of header and 16 of contents.
static void play_with_a_wrong_hash(const char *path) {
    play(path, usual);
    skip_unless("command -v python3");
    shell_expecting(0,
                    "python3 -c \"import zlib, struct; b = bytearray(open('%s', 'rb').read()); n = 20 + 16; "
                    "b[-1] ^= 1; b[-n + 12:-n + 16] = struct.pack('<I', zlib.crc32(b[-16:])); "
                    "b[-n + 16:-n + 20] = struct.pack('<I', zlib.crc32(b[-n:-n + 16])); open('%s', 'wb').write(b)\"",
                    path, path);
}

static void a_step_that_differs_fails_a_run_and_is_named_by_diff(void **state) {
    (void)state;
    play("a.recording", usual);
    play_with_a_wrong_hash("b.recording");
    assert_contains(shell_expecting(1, "topple run b.recording 2>&1").out, "step 90: the replay parts");
    const char *said = shell_expecting(1, "topple diff b.recording a.recording").out;
    assert_contains(said, "step 90 moves things differently");
    assert_contains(said, "agrees with a.recording");
}

static void diff_names_the_first_call_that_differs(void **state) {
    (void)state;
    play("a.recording", usual);
    play("b.recording", usual);
    assert_contains(shell_expecting(0, "topple diff a.recording b.recording").out, "90 steps");
    play("b.recording", (skid){0.25f, 0, 90, 10});
    const char *said = shell_expecting(1, "topple diff a.recording b.recording").out;
    assert_contains(said, "call 3 before step 1: tp_shape_create of floor");
    assert_contains(said, "def.material.friction is 0.25, was 0.5");
    play("b.recording", (skid){0.5f, 0, 90, 12});
    said = shell_expecting(1, "topple diff a.recording b.recording").out;
    assert_contains(said, "call 1 before step 10: tp_world_step, was tp_body_apply_impulse of crate");
    json_t *details =
        result_field(shell_expecting(1, "topple diff a.recording b.recording --json").out, 0, "difference");
    assert_int_equal(json_integer_value(json_object_get(details, "first_hash")), 10);
}

static void diff_lines_up_recordings_that_begin_apart(void **state) {
    (void)state;
    play("a.recording", usual);
    play("b.recording", (skid){0.5f, 1, 90, 10});
    shell_expecting(0, "topple diff a.recording b.recording && topple diff b.recording a.recording");
    play("b.recording", (skid){0.5f, 31, 80, 10});
    assert_contains(shell_expecting(0, "topple diff b.recording a.recording").out, "50 steps that both have; a.rec");
    play("b.recording", (skid){0.25f, 5, 90, 10});
    assert_contains(shell_expecting(1, "topple diff a.recording b.recording").out, "floor: friction is 0.25, was 0.5");
    play("c.recording", (skid){0.5f, 0, 3, 10});
    assert_contains(shell_expecting(1, "topple diff c.recording b.recording").out, "c.recording ends before");
}

// Every named body ends where the game has it.
static const char *assert_imports_truly(const char *const *names, size_t count, double tolerance) {
    end_game();
    const char *said = shell_expecting(0, "topple import a.recording -o a.yaml").out;
    text_buffer test = {0};
    tp_world_info info;
    OK(tp_world_get_info(world, &info));
    text_printf(&test, "include: a.yaml\nexpect:\n  - {bodies: %u}\n", info.bodies);
    for (size_t i = 0; i < count; i++) {
        char *given = string_printf("%.*s", (int)strcspn(names[i], "_"), names[i]);
        tp_body body;
        tp_body_state end;
        OK(tp_world_find_named_body(world, given, &body));
        OK(tp_body_get_state(world, body, &end));
        text_printf(&test, "  - {body: %s, x: %.9f +- %g, y: %.9f +- %g, angle: %.9f +- %g}\n", names[i],
                    (double)end.pose.position.x, tolerance, (double)end.pose.position.y, tolerance, (double)end.angle,
                    tolerance);
        free(given);
    }
    write_file("test.yaml", test.chars);
    text_free(&test);
    shell_expecting(0, "cat a.yaml; topple run test.yaml");
    return said;
}

static void import_carries_pushes_edits_and_lifetimes(void **state) {
    (void)state;
    static const uint8_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1};
    new_game();
    record_to("a.recording");
    add("floor", TP_STATIC, 0, -0.5f, tp_box(60, 1));
    tp_shape grid = add_shape(add_bare("grid", TP_STATIC, 20, 0), tp_tiles(cells, 4, 2, 1), 0.6f);
    tp_body crate = add_bare("crate", TP_DYNAMIC, 0, 0.5f), wheel = add("wheel", TP_DYNAMIC, -9, 5, tp_box(2, 0.2f));
    tp_shape skin = add_shape(crate, tp_box(1, 1), 0.1f);
    add("miner", TP_DYNAMIC, 21.5f, 2.4f, tp_circle(0.4f));
    tp_body doomed = add("doomed", TP_DYNAMIC, 9, 9, tp_circle(1));
    tp_joint_def axle = tp_joint_def_default(TP_JOINT_HINGE);
    axle.b = wheel;
    axle.anchor_a = (tp_vec2){-9, 5};
    tp_joint motor;
    OK(tp_joint_create(world, &axle, &motor));
    for (int i = 0; i < 20; i++) {
        OK(tp_body_apply_force(world, crate, (tp_vec2){9, 0}));
        OK(tp_joint_set_motor(world, motor, i < 10 ? 1 : 2, 500));
        step(1);
    }
    OK(tp_shape_set_material(world, skin, &(tp_material){.friction = 0.6f}));
    OK(tp_body_set_mass(world, crate, 4, 0));
    OK(tp_body_apply_impulse_at(world, crate, (tp_vec2){1, 0}, (tp_vec2){0, 0.25f}));
    OK(tp_shape_set_cells(world, grid, &(tp_cell_edit){1, 0, TP_CELL_EMPTY}, 1, 0));
    OK(tp_body_destroy(world, doomed));
    tp_body late = add_bare("late", TP_DYNAMIC, -20, 6);
    OK(tp_body_apply_force(world, late, (tp_vec2){0, 0}));
    add_shape(late, tp_circle(0.5f), 0.6f);
    OK(tp_body_set_velocity(world, late, (tp_vec2){1, 2}));
    step(10);
    OK(tp_world_set_gravity(world, (tp_vec2){0, -4}));
    OK(tp_joint_destroy(world, motor));
    for (int i = 0; i < 30; i++) OK(tp_world_step(world, 0.01f));
    const char *const names[] = {"crate", "wheel", "miner", "late"};
    assert_null(strstr(assert_imports_truly(names, COUNT_OF(names), 1e-4), "Not carried"));
    assert_contains(read_file("a.yaml"), "{at: 1..20, body: crate, force: [9, 0]}");
}

static void import_carries_batches_and_names_what_it_cannot(void **state) {
    (void)state;
    new_game();
    tp_body floor = add("floor", TP_STATIC, 0, -0.5f, tp_box(60, 1)),
            ball = add("ball", TP_DYNAMIC, 0, 9, tp_circle(1));
    step(5);
    record_to("a.recording");
    step(5);
    tp_body_def body = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def box = tp_box(1, 1);
    body.position = (tp_vec2){8, 8};
    body.spin = 1;
    shape.inline_geometry = &box;
    tp_command commands[] = {{TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape},
                             {TP_COMMAND_SET_NAME, .place = 1, .name = "spawn"},
                             {TP_COMMAND_IMPULSE, .place = 1, .vector = {2, 3}},
                             {TP_COMMAND_CREATE_SHAPE, .body = ball, .shape_def = &shape},
                             {TP_COMMAND_FORCE, .body = ball, .vector = {50, 0}},
                             {TP_COMMAND_WAKE_AROUND, .body = floor},
                             {TP_COMMAND_EXPLODE, .point = {-3, 9}, .vector = {4, 1}, .scalar = 2, .tag = UINT64_MAX}};
    OK(tp_batch_queue(world, commands, COUNT_OF(commands)));
    step(20);
    const char *const names[] = {"spawn", "ball_2"};
    const char *said = assert_imports_truly(names, COUNT_OF(names), 1e-4);
    assert_contains(said, "tp_body_wake_around");
    assert_contains(said, "a new entry takes over: ball");
}

static void a_load_in_the_middle_is_run_and_imported(void **state) {
    (void)state;
    new_game();
    record_to("a.recording");
    add("ball", TP_DYNAMIC, 0, 9, tp_circle(1));
    tp_body spare = add("spare", TP_DYNAMIC, 5, 9, tp_circle(1));
    static char save[1 << 16];
    size_t size;
    OK(tp_world_save(world, save, sizeof save, &size));
    OK(tp_body_destroy(world, spare));
    step(9);
    add("extra", TP_DYNAMIC, -5, 9, tp_circle(1));
    step(1);
    OK(tp_world_load(world, save, size));
    step(30);
    const char *const names[] = {"ball_2", "spare"};
    assert_imports_truly(names, COUNT_OF(names), 1e-4);
    assert_near(measured("a.recording", "body: ball, of: y"), 9 - 9.81 / 8, 0.03);
}

static void a_recording_may_begin_with_the_news_of_a_broken_joint(void **state) {
    (void)state;
    new_game();
    tp_joint_def weak = tp_joint_def_default(TP_JOINT_HINGE);
    tp_joint joint;
    weak.b = add("ball", TP_DYNAMIC, 0, 0, tp_circle(1));
    weak.break_force = 0.1f;
    OK(tp_joint_create(world, &weak, &joint));
    step(1);
    assert_false(tp_joint_is_alive(world, joint));
    record_to("a.recording");
    step(2);
    end_game();
    shell_expecting(0, "topple run a.recording --trace a.trace");
}

static void import_carries_overrides_of_contacts(void **state) {
    (void)state;
    new_game();
    record_to("a.recording");
    tp_shape floor = add_shape(add_bare("floor", TP_STATIC, 0, -0.5f), tp_box(40, 1), 0.6f);
    tp_shape ghost = add_shape(add_bare("ghost", TP_DYNAMIC, -5, 0.5f), tp_box(1, 1), 0.6f);
    tp_body puck = add_bare("puck", TP_DYNAMIC, 0, 0.5f);
    tp_shape skin = add_shape(puck, tp_box(1, 1), 0.6f);
    OK(tp_contact_set_material(world, floor, skin, &(tp_material){.restitution = 1}, TP_MATERIAL_FRICTION));
    OK(tp_body_set_velocity(world, puck, (tp_vec2){4, 0}));
    step(20);
    OK(tp_contact_reset(world, floor, skin));
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_DISABLE_CONTACT, .shape = ghost, .other = floor}, 1));
    step(20);
    const char *const names[] = {"ghost", "puck"};
    assert_null(strstr(assert_imports_truly(names, COUNT_OF(names), 1e-4), "Not carried"));
}

static void the_manual_can_be_followed(void **state) {
    (void)state;
    write_file("topple.pc",
               "Name: topple\nDescription: as built\nVersion: 1\nCflags: -I" TOPPLE_SOURCE_DIR "/engine/include\n"
               "Libs: " TOPPLE_BIN_DIR "/../engine/libtopple.a -lm -lpthread\n");
    // A library that was built with a sanitizer does not link so.
    skip_unless("cc \"$SOURCE/engine/examples/hello.c\" $(PKG_CONFIG_PATH=. pkg-config --cflags --libs topple)");
    shell("cp \"$SOURCE/engine/examples/platformer.c\" .");
    const char *page = read_file(TOPPLE_SOURCE_DIR "/docs/recordings.md"), *at = page;
    char *block = next_block(&at, "yaml");
    write_file("crate.yaml", block);
    at = page;
    for (free(block); (block = next_block(&at, "sh")); free(block))
        shell_expecting(0, "set -e; export PKG_CONFIG_PATH=.\n%s", block);

    at = page;
    block = next_block(&at, "console");
    assert_contains(shell_expecting(1, "%.*s", (int)strcspn(block + 2, "\n"), block + 2).out, strchr(block, '\n') + 1);
    free(block);

    assert_near(measured("_play.yaml", "body: hero, of: x"), measured("scenarios/play.recording", "body: hero, of: x"),
                1e-3);
    assert_contains(shell_expecting(1, "topple run small.yaml 2>&1").out, "crate: x is 12");
    assert_true(measured("_play.yaml", "of: bodies, at: 0") == 7);
    assert_in_range(
        json_integer_value(result_field(shell_expecting(1, "topple run small.yaml --json").out, 0, "bodies")), 1, 3);

    shell_expecting(1, "cp rough.recording scenarios/play.recording && topple check");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_recording_runs_as_the_game_did),
        test_in_folder(a_recording_is_a_golden_test_a_benchmark_and_a_film),
        test_in_folder(going_back_in_a_run_goes_back_in_the_recording),
        test_in_folder(a_cut_recording_runs_and_a_damaged_one_is_refused),
        test_in_folder(a_step_that_differs_fails_a_run_and_is_named_by_diff),
        test_in_folder(diff_names_the_first_call_that_differs),
        test_in_folder(diff_lines_up_recordings_that_begin_apart),
        test_in_folder(import_carries_pushes_edits_and_lifetimes),
        test_in_folder(import_carries_batches_and_names_what_it_cannot),
        test_in_folder(a_load_in_the_middle_is_run_and_imported),
        test_in_folder(a_recording_may_begin_with_the_news_of_a_broken_joint),
        test_in_folder(import_carries_overrides_of_contacts),
        test_in_folder(the_manual_can_be_followed),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    tp_world_destroy(world);
    return failed;
}
