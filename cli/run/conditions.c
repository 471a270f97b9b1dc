// Chooses the entries that apply at a step: those whose `at` includes it and whose `when` holds.
#include "run/state.h"

#include "scenario/measure.h"
#include "scenario/script.h"

static size_t entry_count(const scenario *scene, entry_section part) {
    return part == SECTION_SCRIPT   ? scene->script.count
           : part == SECTION_EXPECT ? scene->expect.count
                                    : scene->measures.count;
}

static const schedule *schedule_of(const scenario *scene, entry_section part, uint32_t entry) {
    if (part == SECTION_SCRIPT) return &scene->script.items[entry].when;
    return part == SECTION_EXPECT ? &scene->expect.items[entry].when : &scene->measures.items[entry].entry->when;
}

// The probe without whose events the entry has nothing to do, or NO_PROBE.
static uint32_t waker_of(const scenario *scene, entry_section part, uint32_t entry) {
    const schedule *when = schedule_of(scene, part, entry);
    if (when->condition_count || part == SECTION_SCRIPT) return when->trigger;
    const measure_entry *measure = part == SECTION_MEASURE ? scene->measures.items[entry].entry : NULL;
    if (measure && measure->of == Q_COUNT && measure->over != REDUCE_LAST) return NO_PROBE; // a step with none counts
    uint32_t own = measure ? measure->probe : scene->expect.items[entry].probe;
    return scene->probes.items[own].subject == PROBE_EVENT ? own : NO_PROBE;
}

void plan_entries(run *self, entry_section part) {
    for (uint32_t i = 0; i < entry_count(self->scene, part); i++) {
        const schedule *when = schedule_of(self->scene, part, i);
        if (waker_of(self->scene, part, i) != NO_PROBE) continue;
        for (uint32_t k = 0; k < when->span_count; k++) agenda_add(&self->entries[part], i, when->spans[k]);
    }
}

void count_events(run *self) {
    for (size_t i = 0; i < self->events.matches.count; i++)
        self->progress.conditions.items[self->events.matches.items[i].probe].event_count++;
}

typedef struct condition_test {
    sampler from; // first, so that a pointer to it is a pointer to the whole
    bool any_held, any_missed;
} condition_test;

static void test_sample(sampler *from, const sample *found) {
    condition_test *test = (condition_test *)from;
    sample seen = *found;
    bool of_events = from->probe->subject == PROBE_EVENT, is_count = seen.available == QUANTITY_BIT(Q_COUNT);
    if (of_events && is_count) seen.values[Q_COUNT] = from->owner->progress.conditions.items[from->number].event_count;
    if (!sample_is_tested(from, &seen) && (!of_events || is_count)) return;
    bool missed = find_miss(from, &seen, &(finding){0});
    test->any_held |= !missed;
    test->any_missed |= missed;
}

// Every subject must be within bounds, but one event is enough.
static exit_status test_condition(run *self, uint32_t number, event_sides sides, bool *holds) {
    condition_test test = {{self, number, sides, test_sample}};
    exit_status status = sample_probe(&test.from);
    bool one_is_enough =
        test.from.probe->subject == PROBE_EVENT && !(test.from.probe->quantities & QUANTITY_BIT(Q_COUNT));
    *holds = status == EXIT_OK && test.any_held && (one_is_enough || !test.any_missed);
    return status;
}

static exit_status fire_if_it_holds(run *self, const schedule *when, firing shot, firing_list *out) {
    bool *has_fired = when->once ? &self->progress.conditions.items[when->first_condition].has_fired : &(bool){false};
    bool holds = !*has_fired;
    exit_status status = EXIT_OK;
    for (uint32_t i = when->first_condition; holds && i < when->first_condition + when->condition_count; i++)
        if (i != when->trigger) status = test_condition(self, i, shot.sides, &holds);
    if (holds) ARRAY_PUSH(out, shot);
    *has_fired |= holds;
    return status;
}

static exit_status fire_for_each_event(run *self, const schedule *when, uint32_t entry, firing_list *out) {
    size_t count;
    const event_match *matches = event_matches_of(&self->events, when->trigger, &count);
    sampler from = {self, when->trigger};
    exit_status status = start_sampler(&from);
    for (size_t i = 0; i < count && status == EXIT_OK; i++)
        if (event_holds(&from, &matches[i]))
            status = fire_if_it_holds(self, when, (firing){entry, matches[i].sides}, out);
    return status;
}

static void list_due_entries(run *self, entry_section part, int32_t step) {
    index_list timed = agenda_due(&self->entries[part], step);
    ARRAY_ASSIGN(&self->due, &timed);
    const event_match *matches = self->events.matches.items;
    for (size_t i = 0; i < self->events.matches.count; i++) {
        const probe *source = &self->scene->probes.items[matches[i].probe];
        if (source->section != part || (i && matches[i - 1].probe == matches[i].probe)) continue;
        if (waker_of(self->scene, part, source->entry) == matches[i].probe &&
            schedule_includes(schedule_of(self->scene, part, source->entry), step))
            ARRAY_PUSH(&self->due, source->entry);
    }
    if (self->due.count > timed.count) self->due.count = sort_indices(self->due.items, self->due.count);
}

exit_status find_firings(run *self, entry_section part, int32_t step, firing_list *out) {
    list_due_entries(self, part, step);
    out->count = 0;
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < self->due.count && status == EXIT_OK; i++) {
        uint32_t entry = self->due.items[i];
        const schedule *when = schedule_of(self->scene, part, entry);
        status = when->trigger == NO_PROBE ? fire_if_it_holds(self, when, (firing){entry, NO_SIDES}, out)
                                           : fire_for_each_event(self, when, entry, out);
    }
    return status;
}
