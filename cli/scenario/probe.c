#include "scenario/probe.h"

static const word event_words[] = {EVENT_KINDS(AS_WORD_AND_CONSTANT){0}};
static const value_type event_type = {"event", .words = event_words};

const char *event_name(event_kind kind) {
    return event_words[kind].text;
}

#define AT(field) offsetof(probe_values, field)
static const key subject_keys[] = {
    {"body", &patterns_type, 0, "The bodies that it reads", OF_BODY},
    {"relative_to", &name_type, 0, "Makes x, y, vx and vy differences from this body's", OF_BODY},
    {"joint", &patterns_type, 0, "The joints that it reads, or whose breaks it counts", OF_JOINT | OF_EVENT},
    {"event", &event_type, 0, "The kind of event that it reads", OF_EVENT},
    {"a", &patterns_type, 0, "One side of an event, or its sensor; any", OF_EVENT},
    {"b", &patterns_type, 0, "The other side of an event; any", OF_EVENT},
    {"counter", &name_type, 0, "One of the engine's work counters, such as pairs", OF_COUNTER},
    {"ray", &ray_type, AT(query), "A ray to cast", 1 << PROBE_RAY},
    {"cast", &cast_type, AT(query), "A geometry to sweep", 1 << PROBE_CAST},
    {"overlap", &overlap_type, AT(query), "A geometry to overlap", OF_OVERLAP},
    {NULL, &query_filter_type, AT(query)},
    {0}};
const value_type probe_subject_type = MAPPING_TYPE("probe_subject", subject_keys);

static const key test_keys[] = {{"hit", &patterns_type, 0, "The body that is hit first, or none", OF_HIT},
                                {"hits", &patterns_type, 0, "Exactly the bodies that are overlapped", OF_OVERLAP},
                                {NULL, &quantities_type, AT(ranges)},
                                {0}};
const value_type probe_tests_type = MAPPING_TYPE("probe_tests", test_keys);

static const struct {
    const char *word, *phrase;
    capability_set needs;
} subjects[PROBE_SUBJECT_COUNT] = {
    [PROBE_WORLD] = {NULL, "an entry with no subject", 0},
    [PROBE_BODY] = {"body", "a body", 0},
    [PROBE_JOINT] = {"joint", "a joint", 0},
    [PROBE_EVENT] = {"event", "an event", 0},
    [PROBE_RAY] = {"ray", "a ray", CAN(CAP_RAYS)},
    [PROBE_CAST] = {"cast", "a cast", CAN(CAP_CASTS)},
    [PROBE_OVERLAP] = {"overlap", "an overlap", CAN(CAP_OVERLAPS)},
    [PROBE_COUNTER] = {"counter", "a counter", CAN(CAP_COUNTERS)},
};

probe_subject subject_of(const node *mapping) {
    int found = PROBE_SUBJECT_COUNT - 1;
    while (found != PROBE_WORLD && !node_get(mapping, subjects[found].word)) found--;
    return (probe_subject)found;
}

static bool read_values(const reader *in, const probe *source, probe_values *out) {
    reader typed = *in;
    typed.variant = 1u << source->subject;
    typed.variant_name = subjects[source->subject].phrase;
    *out = (probe_values){.query.filter.mask = UINT64_MAX};
    return read_keys(&typed, source->source.mapping, source->type, out);
}

bool probe_values_at(evaluation *now, const probe *source, probe_values *out) {
    reader in = reader_at(now, &source->source);
    return read_values(&in, source, out);
}

static void find_hits(const reader *in, probe *draft) {
    const node *given = draft->source.mapping;
    const char *word_given = draft->subject == PROBE_OVERLAP ? "hits" : "hit";
    const node *hits = node_get(given, word_given);
    draft->tests_hits = hits != NULL;
    if (!node_length(hits) || (hits->kind == NODE_SCALAR && words_match(hits->text, "none"))) return;
    resolve_key(in, given, word_given, BODY_NAME, &draft->subjects);
}

static void find_sides(const reader *in, probe *draft) {
    const node *given = draft->source.mapping;
    int32_t kind = 0;
    if (!read_word_key(in, given, "event", event_words, &kind)) return;
    draft->event = (event_kind)kind;
    bool of_joints = parties_of_event(draft->event) == ONE_JOINT;
    const node *stray = node_get(given, of_joints ? node_get(given, "a") ? "a" : "b" : "joint");
    if (stray) refuse(in, stray, "%s takes %s", event_name(draft->event), of_joints ? "'joint'" : "'a' and 'b'");
    resolve_key(in, given, of_joints ? "joint" : "a", of_joints ? JOINT_NAME : BODY_NAME, &draft->subjects);
    resolve_key(in, given, "b", BODY_NAME, &draft->partners);
}

static void find_bodies(const reader *in, bool has_event, probe *draft) {
    const node *given = draft->source.mapping;
    index_list others = {0};
    resolve_bodies(in, given, "body", has_event, &draft->subjects);
    resolve_bodies(in, given, "relative_to", has_event, &others);
    if (others.count > 1)
        refuse(in, node_get(given, "relative_to"), "relative_to: expected one body, and this matches %u", others.count);
    if (others.count) draft->relative_to = *others.items;
}

static void find_counter(const reader *in, probe *draft) {
    word names[MAX_WORK_COUNTERS + 1] = {0};
    for (tp_counter i = 0; i < MAX_WORK_COUNTERS; i++) names[i] = (word){tp_counter_name(i), i};
    read_word_key(in, draft->source.mapping, "counter", names, &draft->counter);
}

static void find_subjects(const reader *in, bool has_event, probe *draft) {
    switch (draft->subject) {
    case PROBE_WORLD: break;
    case PROBE_BODY: find_bodies(in, has_event, draft); break;
    case PROBE_JOINT: resolve_key(in, draft->source.mapping, "joint", JOINT_NAME, &draft->subjects); break;
    case PROBE_EVENT: find_sides(in, draft); break;
    case PROBE_COUNTER: find_counter(in, draft); break;
    default: find_hits(in, draft); break;
    }
}

bool check_quantity(const reader *in, const probe *draft, quantity which, const node *where) {
    bool is_blow =
        draft->event == EVENT_CONTACT_BEGIN || draft->event == EVENT_CONTACT_HIT || draft->event == EVENT_SHAPE_BREAK;
    if (which == Q_IMPULSE && !is_blow)
        return refuse(in, where, "only contact_begin, contact_hit and shape_break have an impulse");
    bool needs_other = which == Q_DISTANCE && draft->subject == PROBE_BODY;
    return !needs_other || node_get(draft->source.mapping, "relative_to") ||
           refuse(in, where, "a body's 'distance' needs 'relative_to'");
}

bool read_probe(const reader *in, int32_t step, bool has_event, probe *draft, probe_values *values) {
    reader timed = *in;
    timed.timed = true;
    timed.step = step;
    draft->subject = subject_of(draft->source.mapping);
    draft->relative_to = NO_BODY;
    bool valid = read_values(&timed, draft, values);
    find_subjects(in, has_event, draft);
    for (quantity which = 0; which < QUANTITY_COUNT; which++) {
        if (values->ranges[which].form == RANGE_ABSENT) continue;
        draft->quantities |= QUANTITY_BIT(which);
        check_quantity(in, draft, which, node_get(draft->source.mapping, quantity_name(which)));
    }
    return valid;
}

static capability_set needs_of(const probe *source, const query_values *query) {
    capability_set needs = subjects[source->subject].needs;
    if (query->outline.valid) needs |= needs_of_geometry(&query->geometry);
    const quantity_set of_characters =
        QUANTITY_BIT(Q_GROUNDED) | QUANTITY_BIT(Q_CRUSHED) | QUANTITY_BIT(Q_STEP_VX) | QUANTITY_BIT(Q_STEP_VY);
    if (source->quantities & of_characters) needs |= CAN(CAP_CHARACTERS);
    if (source->subject == PROBE_JOINT && source->quantities & QUANTITY_BIT(Q_ANGLE)) needs |= CAN(CAP_JOINT_ANGLES);
    return source->subject == PROBE_EVENT ? needs | needs_of_event(source->event) : needs;
}

uint32_t keep_probe(scenario *scene, const probe *draft, const probe_values *values) {
    scene->needs |= needs_of(draft, &values->query);
    ARRAY_PUSH(&scene->probes, *draft);
    return (uint32_t)scene->probes.count - 1;
}
