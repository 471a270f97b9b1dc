// Tests the expectations that are due, and keeps the tallies that outcome.c turns into verdicts.
#include "run/state.h"

#include <math.h>

// One expectation at one step.
typedef struct trial {
    sampler from; // first, so that a pointer to it is a pointer to the whole
    const expectation *entry;
    tally *score;
    bool any_held, any_missed; // for `ever`
    finding worst_miss;
} trial;

void plan_expectations(run *self) {
    run_progress *progress = &self->progress;
    plan_entries(self, SECTION_EXPECT);
    for (uint32_t i = 0; i < self->scene->expect.count; i++) {
        const expectation *entry = &self->scene->expect.items[i];
        bool counts_from_zero = entry->total.form != RANGE_ABSENT && !entry->when.condition_count;
        ARRAY_PUSH(&progress->tallies, (tally){.tests = counts_from_zero, .first_extreme = progress->extremes.count});
        quantity_set quantities = self->scene->probes.items[entry->probe].quantities;
        for (; quantities && entry->over != OVER_EACH; quantities &= quantities - 1)
            ARRAY_PUSH(&progress->extremes, (finding){0});
    }
}

static void fail(const trial *test, const sample *found, int about) {
    if (!test->score->failures++) test->score->first_failure = finding_of(&test->from, found, about);
}

// NaN is the most extreme of all, so that it fails.
static bool is_more_extreme(double value, const finding *record, extreme over) {
    if (record->wanted.form == RANGE_ABSENT || isnan(value)) return !isnan(record->value);
    return over == OVER_MAX ? value > record->value : value < record->value;
}

static void test_always(sampler *from, const sample *found) {
    const trial *test = (trial *)from;
    const expectation *entry = test->entry;
    size_t slot = test->score->first_extreme;
    test->score->tests += sample_is_tested(from, found);
    if (found->fault) fail(test, found, found->fault);
    for (int which = 0; from->probe->quantities >> which; which++) {
        if (!(from->probe->quantities & QUANTITY_BIT(which))) continue;
        finding *record = entry->over == OVER_EACH ? NULL : &from->owner->progress.extremes.items[slot++];
        double value = found->values[which];
        if (!(found->available & QUANTITY_BIT(which))) continue;
        if (which == Q_COUNT && entry->total.form != RANGE_ABSENT)
            test->score->total += value;
        else if (!record && !is_within(value, from->wanted.ranges[which]))
            fail(test, found, which);
        else if (record && is_more_extreme(value, record, entry->over))
            *record = finding_of(from, found, which);
    }
}

// How far outside its bounds it is.
static double gap_of(const finding *miss) {
    if (miss->about >= QUANTITY_COUNT || isnan(miss->value)) return INFINITY;
    return fmax(miss->wanted.low - miss->value, miss->value - miss->wanted.high);
}

// Every subject must be within bounds at once, but one event is enough.
static void test_ever(sampler *from, const sample *found) {
    trial *test = (trial *)from;
    bool is_event = from->probe->subject == PROBE_EVENT;
    if (is_event ? found->available == QUANTITY_BIT(Q_COUNT) : !sample_is_tested(from, found)) return;
    finding miss;
    bool missed = find_miss(from, found, &miss);
    if (missed && (!test->any_missed || (gap_of(&miss) > gap_of(&test->worst_miss)) != is_event))
        test->worst_miss = miss;
    test->any_held |= !missed;
    test->any_missed |= missed;
}

static void finish_ever(const trial *test) {
    tally *score = test->score;
    score->has_held = test->any_held && (test->from.probe->subject == PROBE_EVENT || !test->any_missed);
    if (test->any_missed && (!score->tests || gap_of(&test->worst_miss) < gap_of(&score->first_failure)))
        score->first_failure = test->worst_miss;
    score->tests += test->any_held || test->any_missed;
}

static exit_status test_entry(run *self, firing shot) {
    const expectation *entry = &self->scene->expect.items[shot.entry];
    tally *score = &self->progress.tallies.items[shot.entry];
    if (score->has_held) return EXIT_OK;
    trial test = {{self, entry->probe, shot.sides, entry->ever ? test_ever : test_always}, entry, score};
    score->was_due = true;
    exit_status status = sample_probe(&test.from);
    if (entry->ever) finish_ever(&test);
    return status;
}

exit_status test_expectations(run *self) {
    exit_status status = find_firings(self, SECTION_EXPECT, self->progress.step, &self->firings);
    for (size_t i = 0; i < self->firings.count && status == EXIT_OK; i++)
        status = test_entry(self, self->firings.items[i]);
    return status;
}
