#include "compare/comparison.h"

#include "compare/sample.h"
#include "trace/live.h"

#include <math.h>

comparison comparison_begin(trace *expected, trace *actual, trace_tolerance tolerance) {
    trace_difference nothing = {.tolerance = tolerance,
                                .first_hash = NO_STEP,
                                .first_bodies.step = NO_STEP,
                                .first.step = NO_STEP,
                                .worst.step = NO_STEP,
                                .before_first.step = NO_STEP,
                                .furthest.step = NO_STEP,
                                .first_event.step = NO_STEP,
                                .expected_steps = {NO_STEP, NO_STEP},
                                .actual_steps = {NO_STEP, NO_STEP}};
    return (comparison){.expected = expected, .actual = actual, .found = nothing};
}

// Two runs of one scenario mostly number their bodies alike.
body_index find_body_index(body_finder *finder, const trace_scene *shown, const char *name, size_t likely) {
    if (likely < shown->bodies.count && strcmp(shown->bodies.items[likely].name, name) == 0) return (body_index)likely;
    for (; finder->known < shown->bodies.count; finder->known++)
        name_set_entry(&finder->names, shown->bodies.items[finder->known].name)->body = (uint32_t)finder->known;
    uint32_t index = name_set_entry(&finder->names, name)->body;
    return index == NAME_UNUSED ? NO_BODY : index;
}

const scene_body *comparison_counterpart(comparison *walk, body_index actual_body) {
    const trace_scene *expected = &walk->expected->scene;
    const char *name = walk->actual->scene.bodies.items[actual_body].name;
    body_index index = find_body_index(&walk->in_expected, expected, name, actual_body);
    return index != NO_BODY && is_compared(&expected->bodies.items[index]) ? &expected->bodies.items[index] : NULL;
}

static void keep_first_event(void *context, const scene_event *event, bool only_expected) {
    comparison *walk = context;
    if (walk->found.first_event.step != NO_STEP) return;
    walk->found.first_event.step = walk->actual->scene.step;
    walk->found.first_event.missing = only_expected;
    walk->found.first_event.text = string_printf("%s %s%s%s", scene_event_words[event->kind], event->a,
                                                 event->b ? " " : "", event->b ? event->b : "");
}

void comparison_add(comparison *walk) {
    walk->latest = walk->apart = NAN;
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    if (walk->found.first_hash == NO_STEP && expected->hash != actual->hash) walk->found.first_hash = actual->step;
    if (walk->found.first_event.step == NO_STEP)
        visit_unmatched_events(walk->expected, walk->actual, keep_first_event, walk);
    if (expected->sampled) trace_sample(walk->actual);
    if (actual->sampled) trace_sample(walk->expected);
    if (!expected->sampled && !actual->sampled) return;
    bool both = expected->sampled && actual->sampled;
    if (both) compare_samples(walk);
    walk->same_interval = both && walk->expected->header.has_intervals && walk->actual->header.has_intervals;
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
    ARRAY_FREE(&walk->matched_forms);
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
