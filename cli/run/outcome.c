// Turns the tallies into verdicts and messages.
#include "run/state.h"

#include "text/escape.h"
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

static void describe_subject(const scenario *scene, const probe *source, uint32_t subject, text_buffer *out) {
    if (source->subject == PROBE_BODY)
        text_printf(out, "%s: ", body_name(scene, subject));
    else if (source->subject == PROBE_JOINT)
        text_printf(out, "%s: ", scene->joints.items[subject].name);
    else if (source->subject == PROBE_EVENT)
        text_printf(out, "%s%s%s: ", event_name(source->event), subject == NO_BODY ? "" : " of ",
                    subject == NO_BODY ? "" : body_name(scene, subject));
    else if (source->subject == PROBE_COUNTER)
        text_printf(out, "%s: ", tp_counter_name(source->counter));
    else if (source->subject == PROBE_RAY || source->subject == PROBE_CAST)
        text_printf(out, "it hits %s: ", body_name(scene, subject));
}

static void describe_hit(const scenario *scene, const probe *source, const finding *found, text_buffer *out) {
    const char *hit = body_name(scene, found->subject);
    index_list wanted = source->subjects;
    if (source->subject == PROBE_OVERLAP)
        text_printf(out, found->about == MISSING_HIT ? "it does not overlap %s" : "it also overlaps %s", hit);
    else
        text_printf(out, "it hits %s, expected %s%s", hit, body_name(scene, wanted.count ? *wanted.items : NO_BODY),
                    wanted.count > 1 ? " or another match" : "");
}

static void describe_value(const scenario *scene, const expectation *entry, const finding *found, text_buffer *out) {
    static const char *const extremes[] = {[OVER_EACH] = "", [OVER_MAX] = "the highest ", [OVER_MIN] = "the lowest "};
    quantity which = (quantity)found->about;
    describe_subject(scene, &scene->probes.items[entry->probe], found->subject, out);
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

static void describe_finding(const scenario *scene, const expectation *entry, const finding *found, text_buffer *out) {
    if (found->about < QUANTITY_COUNT)
        describe_value(scene, entry, found, out);
    else if (found->about == BROKEN_JOINT)
        text_printf(out, "%s: it has broken, and so meets no bound", scene->joints.items[found->subject].name);
    else
        describe_hit(scene, &scene->probes.items[entry->probe], found, out);
}

static void describe_untested(const run *self, const expectation *entry, const tally *score, text_buffer *out) {
    bool of_events = self->scene->probes.items[entry->probe].subject == PROBE_EVENT;
    text_append(out, entry->ever ? "it never holds, since " : "it tests nothing, since ");
    if (entry->when.condition_count && !score->was_due)
        text_append(out, "its 'when' never holds");
    else
        text_append(out, of_events ? "no such event happened" : "no subject exists then");
}

static void add_failure(run *self, const node *where, text_buffer *message, run_failure failure) {
    text_buffer place = {0};
    if (where)
        append_place(&place, where);
    else
        text_append(&place, self->scene->path);
    failure.place = keep_text(self, &place);
    failure.message = keep_text(self, message);
    ARRAY_PUSH(&self->failures, failure);
}

static void judge(tally *score, const finding *found) {
    if (found->wanted.form == RANGE_ABSENT || is_within(found->value, found->wanted)) return;
    if (!score->failures++) score->first_failure = *found;
}

// Totals, extremes and `ever` can fail only once every step has been seen.
static void judge_whole_run(const run *self, const expectation *entry, tally *score) {
    if (score->tests) judge(score, &(finding){score->total, entry->total, entry->when.last, NO_BODY, Q_COUNT});
    score->failures += entry->ever && score->tests;
    size_t slot = score->first_extreme;
    quantity_set left = self->scene->probes.items[entry->probe].quantities;
    for (; left && entry->over != OVER_EACH; left &= left - 1) judge(score, &self->progress.extremes.items[slot++]);
}

static void judge_entry(run *self, const expectation *entry, tally score, run_outcome *outcome) {
    int32_t step = self->progress.step,
            end = self->last_step > self->scene->steps ? self->last_step : self->scene->steps;
    bool complete = entry->when.first >= self->first_step && step >= entry->when.last;
    bool outlasts_file = step >= end && entry->when.last > end;
    if (complete && !score.has_held) judge_whole_run(self, entry, &score);
    text_buffer message = {0};
    if (score.failures) {
        if (entry->ever) text_append(&message, "it never holds; at its nearest, ");
        describe_finding(self->scene, entry, &score.first_failure, &message);
        step = score.first_failure.step;
    } else if (outlasts_file && !score.has_held) {
        text_printf(&message, "it tests %s, since the run ends before step %d",
                    entry->when.first > end ? "nothing" : "only a part of its range",
                    entry->when.first > end ? entry->when.first : entry->when.last);
    } else if (complete && !score.tests) {
        describe_untested(self, entry, &score, &message);
    } else {
        ++*(complete || score.has_held ? &outcome->passed : &outcome->not_reached);
        return;
    }
    add_failure(self, self->scene->probes.items[entry->probe].source.mapping, &message,
                (run_failure){.step = step, .note = entry->note, .repeats = score.failures ? score.failures - 1 : 0});
}

static void judge_law(run *self, const expected_law *entry, run_outcome *outcome) {
    const law_verdict *verdict = &self->verdicts[entry->law];
    bool is_reached = self->has_verdicts && self->progress.step >= self->scene->steps;
    if (!is_reached || !verdict->clause) {
        ++*(is_reached ? &outcome->passed : &outcome->not_reached);
        return;
    }
    text_buffer message = {0};
    text_printf(&message, "%s (%s): %s", law_name((law_id)entry->law), verdict->clause, verdict->message);
    add_failure(self, entry->mapping, &message, (run_failure){.step = verdict->step, .note = entry->note});
}

static void judge_blow_ups(run *self) {
    index_list bodies = run_bodies(self);
    for (uint32_t i = 0; i < bodies.count; i++) note_if_not_finite(self, bodies.items[i]);
    if (!self->progress.blow_ups.count) return;
    const scenario_body *body = &self->scene->bodies.items[self->progress.blow_ups.first];
    text_buffer message = {0};
    text_printf(&message, "%s blew up: its position or velocity is not finite", body->name);
    add_failure(self, body->entry, &message,
                (run_failure){.step = self->progress.blow_ups.step, .repeats = self->progress.blow_ups.count - 1});
}

// A recording expects one thing: that every step does what it did for the game.
static void judge_replay(run *self, run_outcome *outcome) {
    if (!self->progress.first_difference) {
        ++*(self->progress.step >= self->scene->steps ? &outcome->passed : &outcome->not_reached);
        return;
    }
    text_buffer message = {0};
    text_append(&message, "the replay parts from what the game recorded");
    add_failure(
        self, NULL, &message,
        (run_failure){
            .step = self->progress.first_difference,
            .note =
                "the game's engine was built from other sources or with other flags, or its memory was overwritten"});
}

run_outcome run_get_outcome(run *self) {
    run_outcome outcome = {0};
    self->failures.count = 0;
    string_list_free(&self->failure_texts);
    judge_blow_ups(self);
    if (self->checks_hashes) judge_replay(self, &outcome);
    for (size_t i = 0; i < self->progress.tallies.count; i++)
        judge_entry(self, &self->scene->expect.items[i], self->progress.tallies.items[i], &outcome);
    for (size_t i = 0; i < self->scene->laws.count && !self->options.skip_expectations; i++)
        judge_law(self, &self->scene->laws.items[i], &outcome);
    outcome.blew_up = self->progress.blow_ups.count > 0;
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
        if (!failure->note) continue;
        text_printf(out, "%s  note: ", indent);
        text_append_plain(out, failure->note);
        text_append_char(out, '\n');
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
