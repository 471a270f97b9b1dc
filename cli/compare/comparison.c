#include "compare/comparison.h"

#include "geometry/plane.h"
#include "trace/live.h"

#include <string.h>

// What is worst in one sample. Its names are the scene's.
typedef struct sample_findings {
    struct finding {
        const char *body;
        int quantity;
        double expected, actual, error;
    } number, flag;
    const char *furthest_body;
    double furthest;
} sample_findings;

comparison comparison_begin(trace *expected, trace *actual, trace_tolerance tolerance) {
    trace_difference nothing = {.tolerance = tolerance,
                                .first_hash = NO_STEP,
                                .first.step = NO_STEP,
                                .worst.step = NO_STEP,
                                .before_first.step = NO_STEP,
                                .furthest.step = NO_STEP,
                                .first_event.step = NO_STEP,
                                .expected_steps = {NO_STEP, NO_STEP},
                                .actual_steps = {NO_STEP, NO_STEP}};
    return (comparison){.expected = expected, .actual = actual, .found = nothing};
}

static bool is_there(const scene_body *body) {
    return body->form && !body->untracked;
}

// Two runs of one scenario mostly number their bodies alike, so `likely` is tried first.
static const scene_body *find_body(body_finder *finder, const trace_scene *shown, const char *name, size_t likely) {
    if (likely >= shown->bodies.count || strcmp(shown->bodies.items[likely].name, name) != 0) {
        for (; finder->known < shown->bodies.count; finder->known++)
            name_set_entry(&finder->names, shown->bodies.items[finder->known].name)->body = (uint32_t)finder->known;
        likely = name_set_entry(&finder->names, name)->body;
    }
    return likely != NAME_UNUSED && is_there(&shown->bodies.items[likely]) ? &shown->bodies.items[likely] : NULL;
}

const scene_body *comparison_counterpart(comparison *walk, body_index actual_body) {
    const char *name = walk->actual->scene.bodies.items[actual_body].name;
    return find_body(&walk->in_expected, &walk->expected->scene, name, actual_body);
}

// A partial trace is not held to what only a whole one has.
static bool may_lack(const trace *one, const trace *other) {
    return one->header.partial && !other->header.partial;
}

// A finer trace is rounded as the coarser one was, so that the same run has no error at all.
static body_motion as_coarse_as(const trace *other, const trace *own, body_motion motion) {
    int32_t theirs = other->header.decimals, ours = own->header.decimals;
    return ours == TRACE_EXACT || theirs < ours ? trace_round(motion, theirs) : motion;
}

static double error_of(trace_tolerance tolerance, int quantity, double expected, double actual) {
    double apart = fabs(quantity == BODY_ANGLE ? plane_wrap_angle(actual - expected) : actual - expected);
    return isnan(apart) ? INFINITY : apart == 0 ? 0 : apart / quantity_tolerance(tolerance, quantity);
}

static void note_flag(sample_findings *seen, const char *body, int quantity, bool expected, bool actual) {
    bool graver = !seen->flag.body || quantity < seen->flag.quantity;
    if (expected != actual && graver) seen->flag = (struct finding){body, quantity, expected, actual, INFINITY};
}

static void compare_bodies(const comparison *walk, const scene_body *old, const scene_body *new,
                           sample_findings *seen) {
    body_motion expected = as_coarse_as(walk->actual, walk->expected, old->motion);
    body_motion actual = as_coarse_as(walk->expected, walk->actual, new->motion);
    for (int i = 0; i < BODY_QUANTITIES; i++) {
        if (expected.quantities[i] - actual.quantities[i] == 0) continue;
        double error = error_of(walk->found.tolerance, i, expected.quantities[i], actual.quantities[i]);
        if (error > seen->number.error)
            seen->number = (struct finding){new->name, i, expected.quantities[i], actual.quantities[i], error};
    }
    double distance = plane_length(plane_subtract(actual.position, expected.position));
    if (distance > seen->furthest) {
        seen->furthest = distance;
        seen->furthest_body = new->name;
    }
    note_flag(seen, new->name, BODY_ASLEEP, expected.asleep, actual.asleep);
    note_flag(seen, new->name, BODY_ENABLED, !expected.disabled, !actual.disabled);
}

static sample_findings compare_scenes(comparison *walk) {
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    sample_findings seen = {0};
    for (body_index i = 0; i < actual->bodies.count; i++) {
        const scene_body *new = &actual->bodies.items[i];
        if (!is_there(new)) continue;
        const scene_body *old = comparison_counterpart(walk, i);
        if (old) compare_bodies(walk, old, new, &seen);
        if (!old && !may_lack(walk->expected, walk->actual)) note_flag(&seen, new->name, BODY_EXISTS, false, true);
    }
    for (size_t i = 0; i < expected->bodies.count && !may_lack(walk->actual, walk->expected); i++) {
        const scene_body *old = &expected->bodies.items[i];
        if (is_there(old) && !find_body(&walk->in_actual, actual, old->name, i))
            note_flag(&seen, old->name, BODY_EXISTS, true, false);
    }
    return seen;
}

static void keep(body_mismatch *kept, int32_t step, struct finding found) {
    free(kept->body);
    *kept = (body_mismatch){step, string_copy(found.body), found.quantity, found.expected, found.actual, found.error};
}

// A missing body says most, then a number that is out; a changed flag is usually their consequence.
static struct finding most_telling(const sample_findings *seen) {
    bool flag_leads = seen->flag.body && (seen->flag.quantity == BODY_EXISTS || seen->number.error <= 1);
    return flag_leads ? seen->flag : seen->number;
}

static void compare_samples(comparison *walk) {
    trace_difference *found = &walk->found;
    int32_t step = walk->actual->scene.step;
    sample_findings seen = compare_scenes(walk);
    struct finding telling = most_telling(&seen);
    walk->latest = telling.error;
    walk->apart = seen.furthest;
    if (found->first.step == NO_STEP && telling.error > 1) keep(&found->first, step, telling);
    if (found->first.step == NO_STEP) {
        found->before_first.step = step;
        found->before_first.error = telling.error;
    }
    if (seen.number.error > found->worst.error) keep(&found->worst, step, seen.number);
    if (seen.furthest > found->furthest.distance) {
        free(found->furthest.body);
        found->furthest.step = step;
        found->furthest.body = string_copy(seen.furthest_body);
        found->furthest.distance = seen.furthest;
    }
}

// The first of one scene's events that the other lacks. Both are sorted.
static const scene_event *first_unmatched(const trace_scene *one, const trace_scene *other) {
    size_t next = 0;
    for (size_t i = 0; i < one->events.count; i++, next++) {
        const scene_event *event = &one->events.items[i];
        while (next < other->events.count && scene_event_order(&other->events.items[next], event) < 0) next++;
        if (next == other->events.count || scene_event_order(&other->events.items[next], event) != 0) return event;
    }
    return NULL;
}

static void compare_events(comparison *walk) {
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    const scene_event *event = may_lack(walk->actual, walk->expected) ? NULL : first_unmatched(expected, actual);
    walk->found.first_event.missing = event != NULL;
    if (!event && !may_lack(walk->expected, walk->actual)) event = first_unmatched(actual, expected);
    if (!event) return;
    walk->found.first_event.step = actual->step;
    walk->found.first_event.text = string_printf("%s %s%s%s", scene_event_words[event->kind], event->a,
                                                 event->b ? " " : "", event->b ? event->b : "");
}

void comparison_add(comparison *walk) {
    walk->latest = walk->apart = NAN;
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    if (walk->found.first_hash == NO_STEP && expected->hash != actual->hash) walk->found.first_hash = actual->step;
    if (walk->found.first_event.step == NO_STEP) compare_events(walk);
    if (expected->sampled) trace_sample(walk->actual);
    if (actual->sampled) trace_sample(walk->expected);
    if (expected->sampled && actual->sampled) compare_samples(walk);
}

static bool advance(trace *source, step_range *steps) {
    if (!source || !trace_next(source)) return false;
    if (steps->first == NO_STEP) steps->first = source->scene.step;
    steps->last = source->scene.step;
    return true;
}

bool comparison_next(comparison *walk) {
    step_range *expected = &walk->found.expected_steps, *actual = &walk->found.actual_steps;
    walk->latest = walk->apart = NAN;
    if (!advance(walk->actual, actual)) return false;
    while (expected->last < actual->last && advance(walk->expected, expected)) continue;
    if (expected->last == actual->last && walk->expected->status == EXIT_OK) comparison_add(walk);
    return true;
}

void comparison_abandon(comparison *walk) {
    name_set_free(&walk->in_expected.names);
    name_set_free(&walk->in_actual.names);
    difference_free(&walk->found);
}

trace_difference comparison_end(comparison *walk) {
    step_range *expected = &walk->found.expected_steps, *actual = &walk->found.actual_steps;
    while (comparison_next(walk)) continue;
    while (advance(walk->expected, expected)) continue;
    bool same_steps = expected->first == actual->first && expected->last == actual->last;
    walk->found.lengths_differ = walk->expected && !walk->any_length && !same_steps;
    trace_difference found = walk->found;
    walk->found = (trace_difference){0};
    comparison_abandon(walk);
    return found;
}

trace_difference compare_traces(trace *expected, trace *actual, trace_tolerance tolerance) {
    comparison walk = comparison_begin(expected, actual, tolerance);
    return comparison_end(&walk);
}
