// Turns the tallies into verdicts and messages.
#include "run/state.h"

#include "text/number.h"

#include <math.h>

enum { SHOWN_DIGITS = 7 };

static number_text show(double value) {
    return format_rounded(value, SHOWN_DIGITS);
}

static void describe_range(range wanted, text_buffer *out) {
    if (wanted.form == RANGE_TOLERANCE)
        text_printf(out, "%s +- %s", show((wanted.low + wanted.high) / 2).chars,
                    format_rounded((wanted.high - wanted.low) / 2, 4).chars);
    else if (wanted.form == RANGE_SINGLE)
        text_append(out, show(wanted.low).chars);
    else
        text_printf(out, "%s..%s", isinf(wanted.low) ? "" : show(wanted.low).chars,
                    isinf(wanted.high) ? "" : show(wanted.high).chars);
}

static const char *body_name(const scenario *scene, body_index body) {
    return body == NO_BODY ? "nothing" : scene->bodies.items[body].name;
}

static void describe_subject(const scenario *scene, const expectation *entry, uint32_t subject, text_buffer *out) {
    if (entry->subject == EXPECT_BODY)
        text_printf(out, "%s: ", body_name(scene, subject));
    else if (entry->subject == EXPECT_JOINT)
        text_printf(out, "%s: ", scene->joints.items[subject].name);
    else if (entry->subject == EXPECT_EVENT)
        text_printf(out, "%s%s%s: ", event_name((event_kind)entry->event), subject == NO_BODY ? "" : " of ",
                    subject == NO_BODY ? "" : body_name(scene, subject));
    else if (entry->subject == EXPECT_RAY || entry->subject == EXPECT_CAST)
        text_printf(out, "it hits %s: ", body_name(scene, subject));
}

static void describe_hit(const scenario *scene, const expectation *entry, const finding *found, text_buffer *out) {
    const char *hit = body_name(scene, found->subject);
    index_list wanted = entry->subjects;
    if (entry->subject == EXPECT_OVERLAP)
        text_printf(out, found->about == MISSING_HIT ? "it does not overlap %s" : "it also overlaps %s", hit);
    else
        text_printf(out, "it hits %s, expected %s%s", hit, body_name(scene, wanted.count ? *wanted.items : NO_BODY),
                    wanted.count > 1 ? " or another match" : "");
}

static void describe_value(const scenario *scene, const expectation *entry, const finding *found, text_buffer *out) {
    static const char *const extremes[] = {[OVER_EACH] = "", [OVER_MAX] = "the highest ", [OVER_MIN] = "the lowest "};
    quantity which = (quantity)found->about;
    describe_subject(scene, entry, found->subject, out);
    text_printf(out, "%s%s is ", extremes[entry->over], quantity_name(which));
    if (quantity_is_flag(which)) {
        text_append(out, found->value > 0 ? "true, expected false" : "false, expected true");
    } else {
        text_printf(out, "%s, expected ", show(found->value).chars);
        describe_range(found->wanted, out);
    }
}

static const char *keep_text(run *self, text_buffer *text) {
    ARRAY_PUSH(&self->failure_texts, text_release(text));
    return ARRAY_LAST(&self->failure_texts);
}

static void add_failure(run *self, const expectation *entry, const tally *score) {
    const finding *found = &score->first_failure;
    text_buffer place = {0}, message = {0};
    append_place(&place, entry->source.mapping);
    if (!score->failures && entry->when.first > self->progress.step)
        text_printf(&message, "it tests nothing, since the run ends before step %d", entry->when.first);
    else if (!score->failures)
        text_printf(&message, "it tests nothing, since %s",
                    entry->subject == EXPECT_EVENT ? "no such event happened" : "no subject exists then");
    else if (found->about < QUANTITY_COUNT)
        describe_value(self->scene, entry, found, &message);
    else
        describe_hit(self->scene, entry, found, &message);
    run_failure failure = {keep_text(self, &place), score->failures ? found->step : self->progress.step,
                           keep_text(self, &message), entry->note, score->failures ? score->failures - 1 : 0};
    ARRAY_PUSH(&self->failures, failure);
}

static void judge(tally *score, const finding *found) {
    if (found->wanted.form == RANGE_ABSENT || is_within(found->value, found->wanted)) return;
    if (!score->failures++) score->first_failure = *found;
}

// Counts and extremes mean something only once every step has been seen.
static void judge_totals(const run *self, const expectation *entry, tally *score) {
    judge(score, &score->total);
    size_t slot = score->first_extreme;
    for (uint32_t left = entry->quantities; left && entry->over != OVER_EACH; left &= left - 1)
        judge(score, &self->progress.extremes.items[slot++]);
}

// The file's own end cuts an entry short. Only an earlier end, or a later start, leaves it not reached.
static bool is_complete(const run *self, const expectation *entry) {
    step_span when = entry->when;
    int32_t last_due = when.last - (when.last - when.first) % when.every;
    int32_t end = self->last_step > self->scene->steps ? self->last_step : self->scene->steps;
    return when.first >= self->first_step && self->progress.step >= (last_due < end ? last_due : end);
}

run_outcome run_get_outcome(run *self) {
    run_outcome outcome = {0};
    self->failures.count = 0;
    string_list_free(&self->failure_texts);
    for (size_t i = 0; i < self->progress.tallies.count; i++) {
        const expectation *entry = &self->scene->expect.items[i];
        tally score = self->progress.tallies.items[i];
        bool complete = is_complete(self, entry);
        if (complete) judge_totals(self, entry, &score);
        if (score.failures || (complete && !score.tests))
            add_failure(self, entry, &score);
        else if (complete)
            outcome.passed++;
        else
            outcome.not_reached++;
    }
    outcome.failures = self->failures.items;
    outcome.failed = self->failures.count;
    return outcome;
}

void run_describe_failures(const run_outcome *outcome, size_t most, const char *indent, text_buffer *out) {
    for (size_t i = 0; i < outcome->failed && i < most; i++) {
        const run_failure *failure = &outcome->failures[i];
        text_printf(out, "%s%s: step %d: %s", indent, failure->place, failure->step, failure->message);
        if (failure->repeats) text_printf(out, " (and %llu more)", (unsigned long long)failure->repeats);
        text_append_char(out, '\n');
        if (failure->note) text_printf(out, "%s  note: %s\n", indent, failure->note);
    }
    if (outcome->failed > most) text_printf(out, "%sand %zu more that failed\n", indent, outcome->failed - most);
}

json_t *run_failures_json(const run_outcome *outcome) {
    json_t *list = json_array();
    for (size_t i = 0; i < outcome->failed; i++) {
        const run_failure *failure = &outcome->failures[i];
        json_array_append_new(list,
                              json_pack("{s:o, s:i, s:o, s:o, s:I}", "place", json_from_string(failure->place), "step",
                                        failure->step, "message", json_from_string(failure->message), "note",
                                        json_from_string(failure->note), "repeats", (json_int_t)failure->repeats));
    }
    return list;
}
