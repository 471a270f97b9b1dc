// Tests the expectations that are due, and keeps the tallies that outcome.c turns into verdicts.
#include "run/state.h"

#include "run/reading.h"

#include <math.h>

#define EVERY_QUANTITY UINT32_MAX

// One expectation at one step.
typedef struct trial {
    run *owner;
    const expectation *entry;
    tally *score;
    expected_values wanted;
    double values[QUANTITY_COUNT];
} trial;

void plan_expectations(run *self) {
    run_progress *progress = &self->progress;
    for (uint32_t i = 0; i < self->scene->expect.count; i++) {
        const expectation *entry = &self->scene->expect.items[i];
        agenda_add(&self->expect, i, entry->when);
        ARRAY_PUSH(&progress->tallies, (tally){.first_extreme = progress->extremes.count});
        for (uint32_t left = entry->quantities; left && entry->over != OVER_EACH; left &= left - 1)
            ARRAY_PUSH(&progress->extremes, (finding){0});
    }
}

static finding finding_of(const trial *test, int about, uint32_t subject) {
    finding found = {.step = test->owner->progress.step, .subject = subject, .about = about};
    if (about < QUANTITY_COUNT) {
        found.value = test->values[about];
        found.wanted = test->wanted.ranges[about];
    }
    return found;
}

static void fail(const trial *test, int about, uint32_t subject) {
    if (!test->score->failures++) test->score->first_failure = finding_of(test, about, subject);
}

// NaN is the most extreme of all, so that it fails.
static bool is_more_extreme(double value, const finding *record, extreme over) {
    if (record->wanted.form == RANGE_ABSENT || isnan(value)) return !isnan(record->value);
    return over == OVER_MAX ? value > record->value : value < record->value;
}

static void test_values(const trial *test, uint32_t available, uint32_t subject) {
    const expectation *entry = test->entry;
    size_t slot = test->score->first_extreme;
    for (int which = 0; entry->quantities >> which; which++) {
        if (!(entry->quantities & QUANTITY_BIT(which))) continue;
        finding *record = entry->over == OVER_EACH ? NULL : &test->owner->progress.extremes.items[slot++];
        if (!(available & QUANTITY_BIT(which))) continue;
        test->score->tests++;
        if (!record && !is_within(test->values[which], test->wanted.ranges[which])) fail(test, which, subject);
        if (record && is_more_extreme(test->values[which], record, (extreme)entry->over))
            *record = finding_of(test, which, subject);
    }
}

static void test_subjects(trial *test) {
    const expectation *entry = test->entry;
    const backend_world *world = test->owner->world;
    bool of_bodies = entry->subject == EXPECT_BODY;
    bool has_base = entry->relative_to == NO_BODY || backend_has_body(world, entry->relative_to);
    for (uint32_t i = 0; i < entry->subjects.count; i++) {
        uint32_t subject = entry->subjects.items[i];
        bool exists = of_bodies ? backend_has_body(world, subject) : backend_has_joint(world, subject);
        test->values[Q_EXISTS] = exists;
        if (exists && has_base && of_bodies)
            read_body_quantities(test->owner, subject, entry->relative_to, test->values);
        if (exists && !of_bodies) read_joint_quantities(test->owner, subject, test->values);
        test_values(test, exists && has_base ? EVERY_QUANTITY : QUANTITY_BIT(Q_EXISTS), subject);
    }
}

static bool admits(index_list pattern, uint32_t index) {
    return !pattern.count || index_list_has(pattern, index);
}

static bool event_matches(const expectation *entry, const backend_event *event) {
    if ((int32_t)event->kind != entry->event) return false;
    if (event->kind == EVENT_JOINT_BREAK) return admits(entry->subjects, event->joint);
    bool either_order = event->kind == EVENT_CONTACT_BEGIN || event->kind == EVENT_CONTACT_END;
    return (admits(entry->subjects, event->a) && admits(entry->partners, event->b)) ||
           (either_order && admits(entry->subjects, event->b) && admits(entry->partners, event->a));
}

static void test_events(trial *test) {
    size_t count;
    const backend_event *events = backend_events(test->owner->world, &count);
    test->values[Q_COUNT] = test->score->total.value;
    for (size_t i = 0; i < count; i++) {
        if (!event_matches(test->entry, &events[i])) continue;
        test->values[Q_COUNT]++;
        test->values[Q_IMPULSE] = events[i].impulse;
        test_values(test, QUANTITY_BIT(Q_IMPULSE),
                    admits(test->entry->subjects, events[i].a) ? events[i].a : events[i].b);
    }
    test->score->total = finding_of(test, Q_COUNT, NO_BODY);
    test->score->tests += test->score->total.wanted.form != RANGE_ABSENT;
}

static tp_status test_hit(trial *test) {
    const query_values *query = &test->wanted.query;
    backend_world *world = test->owner->world;
    query_hit hit;
    tp_status status =
        test->entry->subject == EXPECT_RAY
            ? backend_ray(world, query->from, query->to, query->filter, &hit)
            : backend_cast(world, &query->geometry, query->angle, query->from, query->to, query->filter, &hit);
    if (status != TP_OK) return status;
    index_list wanted = test->entry->subjects;
    bool as_wanted = wanted.count ? index_list_has(wanted, hit.body) : hit.body == NO_BODY;
    test->score->tests += test->entry->tests_hits;
    if (test->entry->tests_hits && !as_wanted) fail(test, UNWANTED_HIT, hit.body);
    read_hit_quantities(&hit, test->values);
    test_values(test, EVERY_QUANTITY, hit.body);
    return TP_OK;
}

static void compare_hits(const trial *test, index_list found) {
    index_list wanted = test->entry->subjects;
    test->score->tests++;
    for (uint32_t i = 0; i < found.count; i++)
        if (!index_list_has(wanted, found.items[i])) fail(test, UNWANTED_HIT, found.items[i]);
    for (uint32_t i = 0; i < wanted.count; i++)
        if (!index_list_has(found, wanted.items[i])) fail(test, MISSING_HIT, wanted.items[i]);
}

static tp_status test_overlap(trial *test) {
    const query_values *query = &test->wanted.query;
    const body_index *bodies;
    size_t count;
    tp_status status = backend_overlap(test->owner->world, &query->geometry, query->from, query->angle, query->filter,
                                       &bodies, &count);
    if (status != TP_OK) return status;
    if (test->entry->tests_hits) compare_hits(test, (index_list){bodies, (uint32_t)count});
    test->values[Q_COUNT] = (double)count;
    test_values(test, EVERY_QUANTITY, NO_BODY);
    return TP_OK;
}

static void test_world(trial *test) {
    read_world_quantities(test->owner, test->entry->quantities, test->values);
    test_values(test, EVERY_QUANTITY, NO_BODY);
}

static exit_status test_entry(run *self, uint32_t index) {
    trial test = {self, &self->scene->expect.items[index], &self->progress.tallies.items[index]};
    if (!expectation_read(&self->now, test.entry, &test.wanted)) return report_evaluation(self);
    tp_status status = TP_OK;
    switch (test.entry->subject) {
    case EXPECT_WORLD: test_world(&test); break;
    case EXPECT_BODY:
    case EXPECT_JOINT: test_subjects(&test); break;
    case EXPECT_EVENT: test_events(&test); break;
    case EXPECT_OVERLAP: status = test_overlap(&test); break;
    default: status = test_hit(&test); break;
    }
    arena_reset(&self->now.scratch);
    return check_engine(self, status, "make the query of line %u", test.entry->source.mapping->line);
}

exit_status test_expectations(run *self) {
    self->now.step = self->progress.step;
    index_list due = agenda_due(&self->expect, self->progress.step);
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < due.count && status == EXIT_OK; i++) status = test_entry(self, due.items[i]);
    return status;
}
