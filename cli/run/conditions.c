// Chooses the entries that apply at a step: those whose `at` includes it and whose `when` holds.
#include "run/state.h"

#include "scenario/measure.h"
#include "scenario/placement.h"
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

// Of an expectation or a measure.
static uint32_t own_probe(const scenario *scene, entry_section part, uint32_t entry) {
    return part == SECTION_EXPECT ? scene->expect.items[entry].probe : scene->measures.items[entry].entry->probe;
}

// The probe without whose events the entry has nothing to do, or NO_PROBE.
static uint32_t waker_of(const scenario *scene, entry_section part, uint32_t entry) {
    const schedule *when = schedule_of(scene, part, entry);
    if (when->condition_count || part == SECTION_SCRIPT) return when->trigger;
    const measure_entry *measure = part == SECTION_MEASURE ? scene->measures.items[entry].entry : NULL;
    if (measure && measure->of == Q_COUNT && measure->over != REDUCE_LAST) return NO_PROBE; // a step with none counts
    uint32_t own = own_probe(scene, part, entry);
    return scene->probes.items[own].subject == PROBE_EVENT ? own : NO_PROBE;
}

// Narrows `steps` to those, `delay` later, at which one of the subjects may exist.
static void narrow_to_subjects(const scenario *scene, index_list subjects, bool of_joints, int32_t delay,
                               lifetime *steps) {
    lifetime hull = {FOREVER, 0};
    for (uint32_t i = 0; i < subjects.count && (hull.from > 0 || hull.until < FOREVER); i++) {
        lifetime life =
            of_joints ? scene->joints.items[subjects.items[i]].life : scene->bodies.items[subjects.items[i]].life;
        if (life.from < hull.from) hull.from = life.from;
        if (life.until > hull.until) hull.until = life.until;
    }
    if (subjects.count)
        *steps =
            lifetime_overlap(*steps, (lifetime){hull.from + delay, hull.until + (hull.until < FOREVER ? delay : 0)});
}

static void narrow_to_probe(const scenario *scene, uint32_t number, int32_t delay, lifetime *steps) {
    const probe *source = &scene->probes.items[number];
    if ((source->subject == PROBE_BODY || source->subject == PROBE_JOINT) &&
        !(source->quantities & QUANTITY_BIT(Q_EXISTS)))
        narrow_to_subjects(scene, source->subjects, source->subject == PROBE_JOINT, delay, steps);
}

// An entry for each of many short-lived bodies should cost only while its own body lives. With `once`, a condition
// can be used up while the subjects are absent, so only the conditions narrow it.
static lifetime useful_steps(const scenario *scene, entry_section part, uint32_t entry) {
    lifetime steps = {0, FOREVER};
    const schedule *when = schedule_of(scene, part, entry);
    for (uint32_t i = 0; i < when->condition_count; i++)
        narrow_to_probe(scene, when->first_condition + i, part == SECTION_SCRIPT, &steps);
    if (when->once) return steps;
    const script_entry *script = part == SECTION_SCRIPT ? &scene->script.items[entry] : NULL;
    if (!script)
        narrow_to_probe(scene, own_probe(scene, part, entry), 0, &steps);
    else if (!script->spawns)
        narrow_to_subjects(scene, script->subjects, script->subject == SCRIPT_JOINT, 0, &steps);
    return steps;
}

static void plan_span(agenda *plan, uint32_t entry, step_span span, lifetime useful) {
    if (useful.from > span.first) span.first += (useful.from - span.first + span.every - 1) / span.every * span.every;
    if (useful.until <= span.last) span.last = useful.until - 1;
    if (span.first <= span.last) agenda_add(plan, entry, span);
}

void plan_entries(run *self, entry_section part) {
    for (uint32_t i = 0; i < entry_count(self->scene, part); i++) {
        if (waker_of(self->scene, part, i) != NO_PROBE) continue;
        const schedule *when = schedule_of(self->scene, part, i);
        lifetime useful = useful_steps(self->scene, part, i);
        for (uint32_t k = 0; k < when->span_count; k++) plan_span(&self->entries[part], i, when->spans[k], useful);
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

// The script's conditions are read a step ahead, and ask for the keys of the step that they lead to.
static bool is_key_down(const run *self, const probe *condition) {
    const key_log *log = self->options.hand ? &self->options.hand->keys : &self->scene->key_presses;
    return key_log_at(log, self->progress.step + (condition->section == SECTION_SCRIPT)) & condition->keys;
}

// Every subject must be within bounds, but one event is enough.
static exit_status test_condition(run *self, uint32_t number, event_sides sides, bool *holds) {
    if (self->scene->probes.items[number].keys) {
        *holds = is_key_down(self, &self->scene->probes.items[number]);
        return EXIT_OK;
    }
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
