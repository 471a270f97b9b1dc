#include "compare/difference.h"

#include "text/escape.h"
#include "text/number.h"

#include <math.h>

static const double jump_factor = 20; // an error that grows by more than this between two samples has jumped

static int32_t earlier_step(int32_t a, int32_t b) {
    return a == NO_STEP || (b != NO_STEP && b < a) ? b : a;
}

// The first step that only one of the traces has.
static int32_t unshared_step(const trace_difference *found) {
    step_range expected = found->expected_steps, actual = found->actual_steps;
    if (!found->lengths_differ) return NO_STEP;
    if (expected.first != actual.first) return earlier_step(expected.first, actual.first);
    return earlier_step(expected.last, actual.last) + 1;
}

int32_t difference_step(const trace_difference *found) {
    return earlier_step(earlier_step(found->first.step, found->first_event.step), unshared_step(found));
}

bool difference_jumped(const trace_difference *found) {
    return found->first.error > jump_factor * found->before_first.error;
}

const char *mismatch_quantity_word(int quantity) {
    static const char *const flags[] = {"exists", "shapes", "type", "asleep", "enabled"};
    return quantity < BODY_QUANTITIES ? body_quantity_words[quantity] : flags[quantity - BODY_QUANTITIES];
}

void describe_line(text_buffer *out, const char *title, const char *format, ...) {
    text_buffer line = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&line, format, values);
    va_end(values);
    text_printf(out, "%-14s", title);
    text_append_plain(out, text_string(&line));
    text_append_char(out, '\n');
    text_free(&line);
}

void describe_versions(int32_t old, int32_t new, text_buffer *out) {
    describe_line(out, "simulation", "version %d, was %d: the engine's results differ between versions by design", new,
                  old);
}

static void append_flag(const body_mismatch *mismatch, text_buffer *out) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    bool is_set = mismatch->actual != 0;
    switch (mismatch->quantity) {
    case BODY_EXISTS: text_append(out, is_set ? "is not expected to exist" : "is missing"); break;
    case BODY_SHAPES: text_append(out, mismatch->shapes); break;
    case BODY_TYPE:
        text_printf(out, "is %s, expected %s", types[(int)mismatch->actual], types[(int)mismatch->expected]);
        break;
    case BODY_ASLEEP: text_append(out, is_set ? "is asleep, expected awake" : "is awake, expected asleep"); break;
    default: text_append(out, is_set ? "is enabled, expected disabled" : "is disabled, expected enabled");
    }
}

static void append_mismatch(const body_mismatch *mismatch, text_buffer *out) {
    text_printf(out, "step %d, ", mismatch->step);
    text_append_plain(out, mismatch->body);
    text_append_char(out, ' ');
    if (mismatch->quantity >= BODY_QUANTITIES)
        append_flag(mismatch, out);
    else
        text_printf(out, "%s %s %s%s, expected %s", mismatch_quantity_word(mismatch->quantity),
                    mismatch->is_detour ? "made a detour of" : "is", format_float((float)mismatch->actual).chars,
                    mismatch->is_detour ? " since the last sample" : "", format_float((float)mismatch->expected).chars);
}

static void describe_mismatch(const char *title, const body_mismatch *mismatch, text_buffer *out) {
    text_printf(out, "%-14s", title);
    append_mismatch(mismatch, out);
    if (isfinite(mismatch->error) && !mismatch->is_detour)
        text_printf(out, " (%s times the tolerance of %s)", format_rounded(mismatch->error, 3).chars,
                    format_float(mismatch->tolerance).chars);
    text_append_char(out, '\n');
}

static void append_first_bodies(const trace_difference *found, text_buffer *out) {
    const string_list *names = &found->first_bodies.names;
    text_printf(out, "step %d", found->first_bodies.step);
    for (size_t i = 0; i < names->count; i++) {
        text_append(out, ", ");
        text_append_plain(out, names->items[i]);
    }
    if (found->first_bodies.count > names->count)
        text_printf(out, " and %zu more", found->first_bodies.count - names->count);
}

static void append_event(const trace_difference *found, text_buffer *out) {
    text_printf(out, "step %d, ", found->first_event.step);
    text_append_plain(out, found->first_event.text);
    text_append(out, found->first_event.missing ? " is missing" : " is new");
}

static void append_lengths(const trace_difference *found, text_buffer *out) {
    text_printf(out, "the run has steps %d to %d, expected %d to %d", found->actual_steps.first,
                found->actual_steps.last, found->expected_steps.first, found->expected_steps.last);
}

static void describe_growth(const trace_difference *found, text_buffer *out) {
    if (found->before_first.step == NO_STEP) {
        text_append(out, "growth        it is there from the first sample\n");
        return;
    }
    text_printf(out, "growth        it %s: at step %d ", difference_jumped(found) ? "jumped" : "grew",
                found->before_first.step);
    if (found->before_first.error > 0)
        text_printf(out, "the error was %s of the tolerance\n", format_rounded(found->before_first.error, 2).chars);
    else
        text_append(out, "there was no error\n");
}

static void describe_with(const char *title, void (*append)(const trace_difference *, text_buffer *),
                          const trace_difference *found, text_buffer *out) {
    text_printf(out, "%-14s", title);
    append(found, out);
    text_append_char(out, '\n');
}

void difference_describe(const trace_difference *found, text_buffer *out) {
    if (found->first_hash != NO_STEP) text_printf(out, "first hash    differs at step %d\n", found->first_hash);
    if (found->first_bodies.step != NO_STEP) describe_with("first bodies", append_first_bodies, found, out);
    if (found->first.step != NO_STEP) describe_mismatch("first error", &found->first, out);
    if (found->first.step != NO_STEP) describe_growth(found, out);
    if (found->first_event.step != NO_STEP) describe_with("first event", append_event, found, out);
    if (found->worst.step != NO_STEP) describe_mismatch("worst error", &found->worst, out);
    if (found->furthest.step != NO_STEP)
        describe_line(out, "furthest", "step %d, %s is %s out of place", found->furthest.step, found->furthest.body,
                      format_rounded(found->furthest.distance, 3).chars);
    if (found->lengths_differ) describe_with("length", append_lengths, found, out);
}

void difference_headline(const trace_difference *found, text_buffer *out) {
    if (found->first.step != NO_STEP)
        append_mismatch(&found->first, out);
    else if (found->first_event.step != NO_STEP)
        append_event(found, out);
    else if (found->lengths_differ)
        append_lengths(found, out);
    else if (found->first_hash != NO_STEP)
        text_printf(out, "within tolerance, but the hashes differ from step %d", found->first_hash);
    else
        text_append(out, "the same to the bit");
}

static number_text figure_text(float value) {
    return isnan(value) ? (number_text){"unknown"} : format_rounded(value, 6);
}

static number_text sleep_text(int32_t step) {
    return step == NO_STEP ? (number_text){"never"} : format_double(step);
}

static void describe_figure(const char *title, number_text old, number_text new, text_buffer *out) {
    text_printf(out, "%-14s%s, was %s\n", title, new.chars, old.chars);
}

void summaries_describe(const trace_summary *old, const trace_summary *new, text_buffer *out) {
    describe_figure("penetration", figure_text(old->penetration), figure_text(new->penetration), out);
    if (old->joint_error != 0 || new->joint_error != 0)
        describe_figure("joint error", figure_text(old->joint_error), figure_text(new->joint_error), out);
    describe_figure("final energy", figure_text(old->energy), figure_text(new->energy), out);
    describe_figure("asleep at", sleep_text(old->asleep), sleep_text(new->asleep), out);
}

void mismatch_free(body_mismatch *mismatch) {
    free(mismatch->body);
    free(mismatch->shapes);
}

void difference_free(trace_difference *found) {
    mismatch_free(&found->first);
    mismatch_free(&found->worst);
    string_list_free(&found->first_bodies.names);
    free(found->furthest.body);
    free(found->first_event.text);
    *found = (trace_difference){0};
}
