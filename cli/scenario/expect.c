#include "scenario/expect.h"

#include "text/spelling.h"

static const word over_words[] = {{"max", OVER_MAX}, {"min", OVER_MIN}, {0}};
static const value_type over_type = {"extreme", read_word, .words = over_words};

static const word event_words[] = {{"contact_begin", EVENT_CONTACT_BEGIN}, {"contact_end", EVENT_CONTACT_END},
                                   {"sensor_begin", EVENT_SENSOR_BEGIN},   {"sensor_end", EVENT_SENSOR_END},
                                   {"joint_break", EVENT_JOINT_BREAK},     {0}};
static const value_type event_type = {"event", read_word, .words = event_words};

const char *event_name(event_kind kind) {
    return event_words[kind].text;
}

#define AT(field) offsetof(expected_values, field)
static const key entry_keys[] = {
    {"at", &span_type, 0, "It is read after this step, or each of a range; the last, or for events the whole run"},
    {"every", &span_type, 0, "Thins the range to one step in this many"},
    {NULL, &identity_type, 0},
    {"over", &over_type, AT(fixed.over), "Tests only this extreme of each quantity, over all steps and subjects"},
    {"note", &text_type, AT(fixed.note), "Why the value is right; printed on failure"},
    {"body", &patterns_type, 0, "The bodies that it tests", OF_BODY},
    {"relative_to", &name_type, 0, "Makes x, y, vx and vy differences from this body's", OF_BODY},
    {"joint", &patterns_type, 0, "The joints that it tests, or whose breaks it counts", OF_JOINT | OF_EVENT},
    {"event", &event_type, AT(fixed.event), "The kind of event that it tests", OF_EVENT},
    {"a", &patterns_type, 0, "One side of an event, or its sensor; any", OF_EVENT},
    {"b", &patterns_type, 0, "The other side of an event; any", OF_EVENT},
    {"ray", &ray_type, AT(query), "A ray to cast", 1 << EXPECT_RAY},
    {"cast", &cast_type, AT(query), "A geometry to sweep", 1 << EXPECT_CAST},
    {"overlap", &overlap_type, AT(query), "A geometry to overlap", OF_OVERLAP},
    {NULL, &query_filter_type, AT(query)},
    {"hit", &patterns_type, 0, "The body that is hit first, or none", OF_HIT},
    {"hits", &patterns_type, 0, "Exactly the bodies that are overlapped", OF_OVERLAP},
    {NULL, &quantities_type, AT(ranges)},
    {0}};
static const value_type entry_type = MAPPING_TYPE("expectation", entry_keys);
const value_type expect_type = LIST_TYPE("expect", &entry_type);

static const struct {
    const char *word, *phrase;
    capability_set needs;
} subjects[EXPECT_SUBJECT_COUNT] = {
    [EXPECT_WORLD] = {NULL, "an entry with no subject", 0},
    [EXPECT_BODY] = {"body", "a body", 0},
    [EXPECT_JOINT] = {"joint", "a joint", 0},
    [EXPECT_EVENT] = {"event", "an event", 0},
    [EXPECT_RAY] = {"ray", "a ray", CAN(CAP_RAYS)},
    [EXPECT_CAST] = {"cast", "a cast", CAN(CAP_CASTS)},
    [EXPECT_OVERLAP] = {"overlap", "an overlap", CAN(CAP_OVERLAPS)},
};

static expect_subject subject_of(const node *mapping) {
    int found = EXPECT_SUBJECT_COUNT - 1;
    while (found != EXPECT_WORLD && !node_get(mapping, subjects[found].word)) found--;
    return (expect_subject)found;
}

static bool read_values(const reader *in, const expectation *entry, expected_values *out) {
    reader typed = *in;
    typed.variant = 1u << entry->subject;
    typed.variant_name = subjects[entry->subject].phrase;
    *out = (expected_values){.query.filter.mask = UINT64_MAX, .fixed = *entry};
    return read_keys(&typed, entry->source.mapping, &entry_type, out);
}

bool expectation_read(evaluation *now, const expectation *entry, expected_values *out) {
    reader in = reader_at(now, &entry->source);
    return read_values(&in, entry, out);
}

static void find_hits(const reader *in, expectation *entry) {
    const node *given = entry->source.mapping;
    const char *word_given = entry->subject == EXPECT_OVERLAP ? "hits" : "hit";
    const node *hits = node_get(given, word_given);
    entry->tests_hits = hits != NULL;
    if (!node_length(hits) || (hits->kind == NODE_SCALAR && words_match(hits->text, "none"))) return;
    resolve_key(in, given, word_given, BODY_NAME, &entry->subjects);
}

static void find_sides(const reader *in, expectation *entry) {
    const node *given = entry->source.mapping;
    bool of_joints = entry->event == EVENT_JOINT_BREAK;
    const node *stray = node_get(given, of_joints ? node_get(given, "a") ? "a" : "b" : "joint");
    if (stray)
        refuse(in, stray, "%s takes %s", event_name((event_kind)entry->event), of_joints ? "'joint'" : "'a' and 'b'");
    if (entry->event != EVENT_CONTACT_BEGIN && node_get(given, "impulse"))
        refuse(in, node_get(given, "impulse"), "only contact_begin has an impulse");
    if (entry->over != OVER_EACH && !node_get(given, "impulse"))
        refuse(in, node_get(given, "over"), "an event's 'count' is one total, so 'over' is only for 'impulse'");
    resolve_key(in, given, of_joints ? "joint" : "a", of_joints ? JOINT_NAME : BODY_NAME, &entry->subjects);
    resolve_key(in, given, "b", BODY_NAME, &entry->partners);
}

static void find_bodies(const reader *in, expectation *entry) {
    reader keyed;
    const node *given = entry->source.mapping, *other = enter_key(in, given, "relative_to", &keyed);
    resolve_key(in, given, "body", BODY_NAME, &entry->subjects);
    if (other)
        resolve_body(&keyed, other, NULL, &entry->relative_to);
    else if (node_get(given, "distance"))
        refuse(in, node_get(given, "distance"), "a body's 'distance' needs 'relative_to'");
}

static void find_subjects(const reader *in, expectation *entry) {
    switch (entry->subject) {
    case EXPECT_WORLD: break;
    case EXPECT_BODY: find_bodies(in, entry); break;
    case EXPECT_JOINT: resolve_key(in, entry->source.mapping, "joint", JOINT_NAME, &entry->subjects); break;
    case EXPECT_EVENT: find_sides(in, entry); break;
    default: find_hits(in, entry); break;
    }
}

static capability_set needs_of(const expectation *entry, const query_values *query) {
    capability_set needs = subjects[entry->subject].needs;
    if (query->outline.valid) needs |= needs_of_geometry(&query->geometry);
    if (entry->quantities & QUANTITY_BIT(Q_GROUNDED)) needs |= CAN(CAP_CHARACTERS);
    if (entry->subject == EXPECT_JOINT && entry->quantities & QUANTITY_BIT(Q_ANGLE)) needs |= CAN(CAP_JOINT_ANGLES);
    bool of_contacts = entry->event == EVENT_CONTACT_BEGIN || entry->event == EVENT_CONTACT_END;
    return entry->subject == EXPECT_EVENT && of_contacts ? needs | CAN(CAP_CONTACT_EVENTS) : needs;
}

void add_expectation(reader *in, const node *mapping, void *context) {
    scenario *scene = context;
    expectation entry = {.source = keep_entry(in, mapping), .subject = subject_of(mapping), .relative_to = NO_BODY};
    bool whole_run = entry.subject == EXPECT_EVENT || node_get(mapping, "every");
    entry.when = (step_span){whole_run ? 0 : scene->steps, scene->steps, 1};
    read_span(in, mapping, 0, &entry.when);
    reader timed = *in;
    timed.timed = true;
    timed.step = entry.subject == EXPECT_EVENT ? entry.when.last : entry.when.first;
    expected_values values;
    bool valid = read_values(&timed, &entry, &values);
    entry = values.fixed;
    for (int i = 0; i < QUANTITY_COUNT; i++)
        if (values.ranges[i].form != RANGE_ABSENT) entry.quantities |= QUANTITY_BIT(i);
    find_subjects(in, &entry);
    if (valid && !entry.quantities && !entry.tests_hits)
        refuse(in, mapping, "this entry tests nothing; give it a quantity and a range");
    scene->needs |= needs_of(&entry, &values.query);
    ARRAY_PUSH(&scene->expect, entry);
    arena_reset(in->scratch);
}
