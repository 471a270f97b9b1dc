#include "fixture.h"

#include "trace/writer.h"

const char yard[] = "steps: 240\n"
                    "world: {gravity: [0, -10], sleep: false}\n"
                    "bodies:\n"
                    "  - {name: floor, type: static, position: [0, -0.5], box: [16, 1]}\n"
                    "  - {name: ball, position: [-4, 10], circle: 0.5}\n"
                    "  - {name: crate, position: [0, 1], box: [2, 2], friction: 0.35}\n"
                    "  - {name: bob, position: [5, 4], circle: 0.5, mass: 2}\n"
                    "joints:\n"
                    "  - {name: rod, type: distance, b: bob, anchor_a: [5, 8]}\n";

// Every character is as wide as every other.
static float measure(void *context, face used, const char *text, size_t length) {
    (void)used;
    float width = 0;
    for (size_t i = 0; i < length; i++) width += (text[i] & 0xc0) == 0x80 ? 0 : 7;
    return width * ((const canvas *)context)->density;
}

int fixture_set_up(void **slot) {
    fixture *self = *slot = memory_zeroed(1, sizeof *self);
    self->frame.ruler = (text_ruler){measure, &self->frame};
    self->options = (playback_options){.viewed.running = run_options_default(), .history_bytes = 64 << 20};
    return enter_scratch_folder(slot);
}

int fixture_tear_down(void **slot) {
    fixture *self = *slot;
    if (self->is_open) viewer_free(&self->state);
    canvas_free(&self->frame);
    free(self);
    return leave_scratch_folder(slot);
}

void write_trace(const char *path, const char *scenario_path, int32_t every) {
    scenario *setup;
    run_options running = run_options_default();
    assert_int_equal(scenario_load(scenario_path, NULL, &setup), EXIT_OK);
    trace *source = trace_simulate(setup, &running, (live_options){.every = every});
    trace_writer *writer = trace_writer_open(path, &source->header);
    while (trace_next(source)) trace_writer_add(writer, &source->scene);
    assert_int_equal(trace_writer_commit(writer, &source->summary), EXIT_OK);
    trace_close(source);
    scenario_free(setup);
}

void fixture_open_file(fixture *self, const char *path, const char *ghost) {
    if (self->is_open) viewer_free(&self->state);
    self->is_open = true;
    if (viewer_init(&self->state, path, ghost, &self->options) != EXIT_OK) fail_msg("%s", self->state.problems.chars);
    fixture_frame(self, 0);
}

void fixture_open(fixture *self, const char *scenario_text) {
    write_file("scene.yaml", scenario_text);
    fixture_open_file(self, "scene.yaml", NULL);
}

void fixture_frame(fixture *self, double elapsed) {
    viewer_advance(&self->state, elapsed, INFINITY);
    screen_draw(&self->frame, &self->state);
}

void fixture_wait(fixture *self, double seconds) {
    for (long i = lround(60 * seconds); i > 0; i--) fixture_frame(self, 1.0 / 60);
}

void fixture_key(fixture *self, const char *key) {
    assert_true(viewer_press_key(&self->state, key, false));
    fixture_frame(self, 0);
}

void fixture_seek(fixture *self, int32_t step) {
    viewer_seek(&self->state, step);
    fixture_frame(self, 0);
}

void fixture_move(fixture *self, tp_vec2 to) {
    pointer_move(&self->state, to);
    fixture_frame(self, 0);
}

void fixture_press(fixture *self, tp_vec2 at) {
    fixture_move(self, at);
    pointer_press(&self->state, canvas_spot_at(&self->frame, at), true);
    fixture_frame(self, 0);
}

void fixture_release(fixture *self) {
    pointer_release(&self->state);
    fixture_frame(self, 0);
}

void fixture_click(fixture *self, tp_vec2 at) {
    fixture_press(self, at);
    fixture_release(self);
}

void fixture_scroll(fixture *self, tp_vec2 at, float notches) {
    fixture_move(self, at);
    pointer_scroll(&self->state, canvas_spot_at(&self->frame, at), notches);
    fixture_frame(self, 0);
}

uint64_t fixture_hash(const fixture *self) {
    const run *simulated = cursor_run(&self->state.recording->main);
    return simulated ? backend_hash(run_world(simulated)) : self->state.shown->hash;
}

const scene_body *fixture_body(const fixture *self, const char *name) {
    const scene_body *body = subject_body(self->state.shown, subject_named(self->state.shown, SUBJECT_BODY, name));
    assert_non_null(body);
    return body;
}

tp_vec2 fixture_body_point(const fixture *self, const char *name) {
    return view_camera_to_window(&self->state.view, fixture_body(self, name)->motion.position);
}

area fixture_spot(const fixture *self, spot_kind kind, uint32_t what) {
    for (size_t i = self->frame.spots.count; i-- > 0;)
        if (self->frame.spots.items[i].kind == kind && self->frame.spots.items[i].what == what)
            return self->frame.spots.items[i].bounds;
    fail_msg("there is no such spot");
    return (area){0};
}

area fixture_item(const fixture *self, spot_kind kind, size_t item) {
    for (size_t i = 0; i < self->frame.spots.count; i++)
        if (self->frame.spots.items[i].kind == kind && self->frame.spots.items[i].item == item)
            return self->frame.spots.items[i].bounds;
    fail_msg("there is no such item");
    return (area){0};
}

const char *fixture_check_replay(fixture *self) {
    char *path = viewer_save_replay(&self->state);
    assert_non_null(path);
    const char *text = read_file(path);
    viewer_set_playing(&self->state, false);
    fixture_seek(self, MOST_STEPS);
    scenario *setup;
    run *replay;
    run_options running = run_options_default();
    assert_int_equal(scenario_load(path, NULL, &setup), EXIT_OK);
    assert_int_equal(run_open(setup, &running, &replay), EXIT_OK);
    assert_int_equal(run_to_end(replay), EXIT_OK);
    assert_int_equal(run_step_number(replay), self->state.shown->step);
    assert_int_equal(backend_hash(run_world(replay)), fixture_hash(self));
    run_close(replay);
    scenario_free(setup);
    free(path);
    return text;
}

const char *fixture_text(const fixture *self) {
    static text_buffer all;
    text_truncate(&all, 0);
    text_append_bytes(&all, self->frame.chars.chars, self->frame.chars.length);
    for (size_t i = 0; i < all.length; i++)
        if (!all.chars[i]) all.chars[i] = '|';
    return all.chars;
}

static const text_run *find_text(const fixture *self, const char *text) {
    const canvas_layer *layer = &self->frame.layers[LAYER_PANELS];
    for (size_t i = 0; i < layer->texts.count; i++)
        if (strcmp(self->frame.chars.chars + layer->texts.items[i].first_char, text) == 0)
            return &layer->texts.items[i];
    fail_msg("\"%s\" is not in: %s", text, fixture_text(self));
    return NULL;
}

tp_vec2 fixture_text_point(const fixture *self, const char *text) {
    return tp_mul(find_text(self, text)->at, 1 / self->frame.density);
}

// A row's value is drawn just before its label.
double fixture_figure(const fixture *self, const char *label) {
    const text_run *value = find_text(self, label) - 1;
    assert_near(value->at.y, value[1].at.y, 0);
    return strtod(self->frame.chars.chars + value->first_char, NULL);
}
