// The trace format. The files in traces/ have every kind of line, and every later release must read them.
#include "support/scratch_trace.h"

#include "file/path.h"
#include "trace/writer.h"

#include <stdio.h>

static const char sample_path[] = TOPPLE_SOURCE_DIR "/cli/tests/traces/format_1.trace";

static text_buffer file_text(const char *path) {
    text_buffer text = {0};
    assert_int_equal(path_read(path, SIZE_MAX, &text), 0);
    return text;
}

static void copy_trace(trace *source, const char *path) {
    trace_writer *writer = trace_writer_open(path, &source->header);
    while (trace_next(source)) trace_writer_add(writer, &source->scene);
    assert_string_equal(source->problem ? source->problem : "", "");
    assert_int_equal(trace_writer_commit(writer, &source->summary), EXIT_OK);
    trace_close(source);
}

// Closes the trace.
static void assert_is_the_sample(trace *source) {
    copy_trace(source, "copy.trace");
    text_buffer expected = file_text(sample_path), actual = file_text("copy.trace");
    assert_string_equal(actual.chars, expected.chars);
    text_free(&expected);
    text_free(&actual);
    remove("copy.trace");
}

static void format_1_means_what_it_meant(void **state) {
    (void)state;
    trace *source = trace_open(sample_path);
    assert_string_equal(source->header.scenario, "every/kind of line");
    assert_true(source->header.partial && source->header.view.y_down);
    assert_near(source->header.tolerance.velocity, 0.003, 1e-9);
    const trace_scene *shown = &source->scene;
    assert_true(trace_next(source));
    assert_int_equal(shown->bodies.items[0].form->pieces.count, 10 + 3 + 2 + 1);
    assert_near(shown->bodies.items[1].motion.velocity.y, -0.25, 0);
    assert_string_equal(shown->bodies.items[2].name, "bär%𝄞");
    assert_true(trace_next(source) && !shown->sampled);
    assert_int_equal(shown->events.count, 2);
    assert_true(trace_next(source) && shown->bodies.items[1].motion.asleep && !shown->joints.items[0].exists);
    assert_near(shown->bodies.items[2].motion.position.x, -2, 0);
    assert_true(trace_next(source) && trace_next(source) && !trace_next(source));
    assert_null(shown->bodies.items[2].form);
    assert_int_equal(source->summary.horizon, 3);
    assert_int_equal(source->status, EXIT_OK);
    trace_close(source);
}

static void format_2_means_what_it_meant(void **state) {
    (void)state;
    static const char path[] = TOPPLE_SOURCE_DIR "/cli/tests/traces/format_2.trace";
    trace *source = trace_open(path);
    const scenario_inputs *inputs = source->header.inputs;
    assert_int_equal(source->header.simulation, 7);
    assert_int_equal(inputs->entries.items[4].kind, INPUT_SCRIPT);
    assert_string_equal(inputs_find(inputs, &inputs->entries.items[3], "motor.speed"), "2");
    assert_true(trace_next(source) && trace_next(source));
    assert_int_equal(source->scene.changes.count, 3);
    assert_true(trace_next(source));
    assert_near(source->scene.bodies.items[0].detour.beyond[BODY_Y][1], 0.25, 0);
    assert_true(trace_next(source) && !trace_next(source));
    assert_near(source->scene.bodies.items[0].detour.beyond[BODY_Y][1], 0, 0);
    assert_string_equal(source->summary.horizon_body, "ball");
    trace_close(source);
    copy_trace(trace_open(path), "copy.trace");
    text_buffer expected = file_text(path), actual = file_text("copy.trace");
    assert_string_equal(actual.chars, expected.chars);
    text_free(&expected);
    text_free(&actual);
    remove("copy.trace");
}

static void what_is_read_is_written_again_plain_or_gzipped(void **state) {
    (void)state;
    assert_is_the_sample(trace_open(sample_path));
    copy_trace(trace_open(sample_path), "copy.trace.gz");
    text_buffer packed = file_text("copy.trace.gz");
    assert_memory_equal(packed.chars, "\x1f\x8b", 2);
    assert_is_the_sample(trace_from_bytes(packed.chars, packed.length));
    text_free(&packed);
    remove("copy.trace.gz");
}

static void assert_same_with(const char *from, const char *to) {
    text_buffer text = file_text(sample_path), changed = {0};
    assert_contains(text.chars, from);
    for (const char *at = text.chars; *at;) {
        bool found = string_starts_with(at, from);
        text_append_bytes(&changed, found ? to : at, found ? strlen(to) : 1);
        at += found ? strlen(from) : 1;
    }
    assert_is_the_sample(trace_from_text(changed.chars));
    text_free(&changed);
    text_free(&text);
}

static void line_ends_spacing_case_and_number_spellings_do_not_matter(void **state) {
    (void)state;
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " \n\n"},
                                             {" ", "\t"},
                                             {"topple-trace", "\xef\xbb\xbftopple-trace"},
                                             {"step ", "STEP "},
                                             {"circle", "Circle"},
                                             {"a2", "A2"},
                                             {" 0.5", " .50"},
                                             {" 1.99", " +199E-2"},
                                             {"step 2 ", "step 2.0 "},
                                             {"horizon 3\n", "horizon 3"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) assert_same_with(changes[i][0], changes[i][1]);
}

static void append_unit(text_buffer *out, uint32_t unit, size_t width, bool big_endian) {
    for (size_t i = 0; i < width; i++) text_append_char(out, (char)(unit >> 8 * (big_endian ? width - 1 - i : i)));
}

// UTF-16 or UTF-32.
static text_buffer widened(const char *utf8, size_t width, bool big_endian, bool marked) {
    text_buffer out = {0};
    if (marked) append_unit(&out, 0xfeff, width, big_endian);
    for (const unsigned char *at = (const unsigned char *)utf8; *at;) {
        uint32_t code = *at >= 0xf0 ? *at & 7 : *at >= 0xc0 ? *at & 31 : *at;
        while ((*++at & 0xc0) == 0x80) code = code << 6 | (*at & 63);
        bool paired = width == 2 && code > 0xffff;
        if (paired) append_unit(&out, 0xd800 + ((code - 0x10000) >> 10), width, big_endian);
        append_unit(&out, paired ? 0xdc00 + (code & 0x3ff) : code, width, big_endian);
    }
    return out;
}

// Closes the trace.
static void assert_refused(trace *source, const char *message) {
    while (trace_next(source)) continue;
    assert_int_equal(source->status, EXIT_INVALID);
    assert_contains(source->problem, message);
    trace_close(source);
}

static void utf16_is_read_and_utf32_is_named(void **state) {
    (void)state;
    text_buffer text = file_text(sample_path);
    for (int form = 0; form < 8; form++) {
        text_buffer wide = widened(text.chars, form & 4 ? 4 : 2, form & 1, form & 2);
        trace *source = trace_from_bytes(wide.chars, wide.length);
        if (form & 4)
            assert_refused(source, "not text in UTF-8 or UTF-16");
        else
            assert_is_the_sample(source);
        text_free(&wide);
    }
    text_free(&text);
}

static void faults_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "not a trace"},
        {"bodies: []\n", ":1: not a trace"},
        {"topple-trace 3\n", "upgrade topple"},
        {"topple-trace 1\nstep 0 " NO_HASH " sample\nend\n", "steps N dt SECONDS"},
        {TRACE_START, "cut short"},
        {TRACE_START "body a dynamic\nat a 0,5 0 0 0 0 0\nend\n", ":5: expected a number with a decimal point"},
        {TRACE_START "at a 0 0 0 0 0 0\nend\n", ":4: expected a body that an earlier line declares"},
        {TRACE_START "body a dynamic\nshape polygon points 0 0 1 1\nend\n", ":5: expected as many points"},
        {TRACE_START "body a static\nshape tiles rows ## #\nend\n", ":5: expected a row"},
        {TRACE_START "body b\xe4r dynamic\nend\n", ":4: this is not text in UTF-8"},
        {TRACE_START "<<<<<<< HEAD\n", ":4: expected a line of a trace, found \"<<<<<<<\""},
        {TRACE_START "step 2 " NO_HASH " sample\nend\n", ":4: this step does not follow"},
        {TRACE_START "step 1 " NO_HASH "\nend\n", "the last step must be a sample"},
        {TRACE_START "end\nend\n", ":5: there is more"},
        {TRACE_START "end x\nend\n", ":4: expected the end of the line"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_refused(trace_from_text(cases[i][0]), cases[i][1]);
}

static void a_trace_cut_anywhere_before_its_end_line_is_refused(void **state) {
    (void)state;
    text_buffer text = file_text(sample_path);
    size_t end = (size_t)(strstr(text.chars, "\nend") - text.chars);
    for (size_t size = 0; size <= end + 3; size++) assert_refused(trace_from_bytes(text.chars, size), "");
    text_free(&text);
}

static void rounding_is_stable_and_resolves_a_hundredth_of_the_tolerance(void **state) {
    (void)state;
    assert_int_equal(trace_decimals_for((trace_tolerance){0.001f, 0.1f, 1}), 5);
    assert_int_equal(trace_decimals_for((trace_tolerance){0, 1, 1}), TRACE_EXACT);
    body_motion once = trace_round((body_motion){.quantities = {0.123456f, -1e-9f, 12345.678f, 1e30f}}, 5);
    assert_near(once.position.x, 0.12346, 1e-8);
    assert_false(signbit(once.position.y));
    assert_memory_equal(trace_round(once, 5).quantities, once.quantities, sizeof once.quantities);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_means_what_it_meant),
        cmocka_unit_test(format_2_means_what_it_meant),
        cmocka_unit_test(what_is_read_is_written_again_plain_or_gzipped),
        cmocka_unit_test(line_ends_spacing_case_and_number_spellings_do_not_matter),
        cmocka_unit_test(utf16_is_read_and_utf32_is_named),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(a_trace_cut_anywhere_before_its_end_line_is_refused),
        cmocka_unit_test(rounding_is_stable_and_resolves_a_hundredth_of_the_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
