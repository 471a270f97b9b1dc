#include "run/events.h"

#define ANYONE UINT32_MAX

// A probe that wants to hear of events of one kind at one body, or for a break at one joint.
typedef struct event_listener {
    uint64_t topic;
    uint32_t probe;
} event_listener;

static uint64_t topic_of(event_kind kind, uint32_t subject) {
    return (uint64_t)kind << 32 | subject;
}

static int compare_listeners(const void *first, const void *second) {
    const event_listener *a = first, *b = second;
    return (a->topic > b->topic) - (a->topic < b->topic);
}

// Either side would do. The floor that every entry names is the worse choice, so take the side that fewer share.
static index_list side_to_listen_at(const probe *source, const uint32_t *mentions) {
    index_list a = source->subjects, b = source->partners;
    if (!a.count || !b.count) return a.count ? a : b;
    return (uint64_t)a.count * mentions[*a.items] <= (uint64_t)b.count * mentions[*b.items] ? a : b;
}

void event_index_build(event_index *index, const scenario *scene, bool script_only) {
    const probe *probes = scene->probes.items;
    uint32_t *mentions = memory_zeroed(scene->bodies.count + 1, sizeof *mentions);
    for (size_t i = 0; i < scene->probes.count; i++) {
        if (!probes[i].partners.count || !probes[i].subjects.count) continue;
        mentions[*probes[i].subjects.items]++;
        mentions[*probes[i].partners.items]++;
    }
    for (uint32_t i = 0; i < scene->probes.count; i++) {
        if (probes[i].subject != PROBE_EVENT || (script_only && probes[i].section != SECTION_SCRIPT)) continue;
        index_list side = side_to_listen_at(&probes[i], mentions);
        if (!side.count) ARRAY_PUSH(&index->listeners, (event_listener){topic_of(probes[i].event, ANYONE), i});
        for (uint32_t k = 0; k < side.count; k++)
            ARRAY_PUSH(&index->listeners, (event_listener){topic_of(probes[i].event, side.items[k]), i});
    }
    ARRAY_SORT(&index->listeners, compare_listeners);
    free(mentions);
}

static bool admits(index_list pattern, uint32_t number) {
    return !pattern.count || index_list_has(pattern, number);
}

// A contact has no order of its own, so it takes the probe's. A sensor is always `a`.
static bool find_sides(const scenario *scene, const probe *source, const backend_event *event, event_sides *out) {
    if (parties_of_event(event->kind) == ONE_JOINT) {
        *out = (event_sides){scene->joints.items[event->joint].a, scene->joints.items[event->joint].b};
        return true;
    }
    *out = (event_sides){event->a, event->b};
    if (admits(source->subjects, out->a) && admits(source->partners, out->b)) return true;
    *out = (event_sides){event->b, event->a};
    bool either_order = parties_of_event(event->kind) == BODIES_IN_ANY_ORDER;
    return either_order && admits(source->subjects, out->a) && admits(source->partners, out->b);
}

// The first of `count` sorted items that is not less than `wanted`.
static size_t lower_bound(const void *items, size_t count, size_t size, const void *wanted,
                          int (*compare)(const void *, const void *)) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (compare((const char *)items + middle * size, wanted) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void offer_event(event_index *index, const scenario *scene, const backend_event *event, uint32_t order,
                        uint32_t subject) {
    const event_listener *all = index->listeners.items, wanted = {topic_of(event->kind, subject)};
    size_t at = lower_bound(all, index->listeners.count, sizeof *all, &wanted, compare_listeners);
    for (; at < index->listeners.count && all[at].topic == wanted.topic; at++) {
        event_match match = {all[at].probe, order, .impulse = event->impulse};
        if (find_sides(scene, &scene->probes.items[match.probe], event, &match.sides))
            ARRAY_PUSH(&index->matches, match);
    }
}

static int compare_matches(const void *first, const void *second) {
    const event_match *a = first, *b = second;
    if (a->probe != b->probe) return a->probe < b->probe ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// A probe that listens at both bodies of an event has heard of it twice.
static void drop_repeats(event_index *index) {
    event_match *matches = index->matches.items;
    size_t kept = 0;
    for (size_t i = 0; i < index->matches.count; i++)
        if (!kept || compare_matches(&matches[kept - 1], &matches[i]) != 0) matches[kept++] = matches[i];
    index->matches.count = kept;
}

void event_index_match(event_index *index, const scenario *scene, backend_world *world) {
    size_t count = index->matches.count = 0;
    const backend_event *events = index->listeners.count ? backend_events(world, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        bool is_of_joint = parties_of_event(events[i].kind) == ONE_JOINT;
        if (is_of_joint && events[i].joint >= scene->joints.count) continue; // such as the viewer's drag
        offer_event(index, scene, &events[i], i, ANYONE);
        offer_event(index, scene, &events[i], i, is_of_joint ? events[i].joint : events[i].a);
        if (!is_of_joint) offer_event(index, scene, &events[i], i, events[i].b);
    }
    ARRAY_SORT(&index->matches, compare_matches);
    drop_repeats(index);
}

const event_match *event_matches_of(const event_index *index, uint32_t probe_number, size_t *count) {
    const event_match *all = index->matches.items;
    size_t first = lower_bound(all, index->matches.count, sizeof *all, &(event_match){probe_number}, compare_matches);
    *count =
        lower_bound(all, index->matches.count, sizeof *all, &(event_match){probe_number + 1}, compare_matches) - first;
    return *count ? all + first : NULL;
}

void event_index_free(event_index *index) {
    ARRAY_FREE(&index->listeners);
    ARRAY_FREE(&index->matches);
}
