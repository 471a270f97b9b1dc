#include "scenario/expect.h"

#include "scenario/law.h"

static const word over_words[] = {{"max", OVER_MAX}, {"min", OVER_MIN}, {0}};
static const value_type over_type = {"extreme", .words = over_words};
static const value_type note_type = {"text", .is_section = true, .schema = SCHEMA_TEXT};

static const key entry_keys[] = {
    {"at", &steps_type, 0,
     "It is read after this step, or each of a range or list; the last, or for events the whole run"},
    {"every", &number_type, 0, "Thins the range to one step in this many"},
    {NULL, &conditions_type, 0},
    {NULL, &identity_type, 0},
    {"over", &over_type, 0, "Tests only this extreme of each quantity, over all steps and subjects"},
    {"ever", &unread_flag_type, 0, "It must hold at some step, in place of every step"},
    {"note", &note_type, 0, "Why the value is right; printed on failure"},
    {"law", &unread_law_type, 0, "A law of `topple fuzz` that the whole run must obey; it takes only `note`"},
    {NULL, &probe_subject_type, 0},
    {NULL, &probe_tests_type, 0},
    {0}};
static const value_type entry_type = MAPPING_TYPE("expectation", entry_keys);
const value_type expect_type = LIST_TYPE("expect", &entry_type);

static expectation read_own_keys(const reader *in, const node *mapping) {
    expectation entry = {0};
    int32_t over = OVER_EACH;
    read_word_key(in, mapping, "over", over_words, &over);
    read_key_early(in, mapping, "ever", &flag_type, &entry.ever);
    read_key_early(in, mapping, "note", &text_type, &entry.note);
    entry.over = (extreme)over;
    return entry;
}

// The extreme is judged once, so a bound that moves would be tested at one step alone.
static void refuse_moving_bounds(const reader *in, const probe *source) {
    for (quantity which = 0; which < QUANTITY_COUNT; which++) {
        if (!(source->quantities & QUANTITY_BIT(which)) || quantity_is_flag(which)) continue;
        reader keyed;
        const node *bound = enter_key(in, source->source.mapping, quantity_name(which), &keyed);
        usage_counts before = in->budget->used;
        keyed.timed = true;
        keyed.problems = &(problem_list){.fatal = true};
        keyed.time_unit = IN_SECONDS;
        read_range(&keyed, bound, &(range){0});
        if (in->budget->used.clock > before.clock || in->budget->used.random > before.random)
            refuse(in, bound, "'over' needs a bound that is the same at every step; leave it out to test each step");
    }
}

static void check_entry(const reader *in, const expectation *entry, const probe *source) {
    const node *given = source->source.mapping;
    bool is_event = source->subject == PROBE_EVENT;
    if (!source->quantities && !source->tests_hits && !(is_event && entry->ever))
        refuse(in, given, "this entry tests nothing; give it a quantity and a range");
    else if (entry->ever && entry->over != OVER_EACH)
        refuse_both(in, given, "ever", "over");
    else if (is_event && entry->ever && source->quantities & QUANTITY_BIT(Q_COUNT))
        refuse(in, node_get(given, "ever"), "an event's 'count' is one total, so it takes no 'ever'");
    else if (is_event && entry->over != OVER_EACH && source->quantities == QUANTITY_BIT(Q_COUNT))
        refuse(in, node_get(given, "over"), "an event's 'count' is one total, so it takes no 'over'");
    else if (entry->over != OVER_EACH)
        refuse_moving_bounds(in, source);
    if (is_event || entry->total.form != RANGE_ABSENT) refuse_thinning(in, given, source);
}

void add_expectation(reader *in, const node *mapping, void *context) {
    scenario *scene = context;
    if (node_get(mapping, "law")) {
        add_expected_law(in, mapping, scene);
        return;
    }
    expectation entry = read_own_keys(in, mapping);
    probe draft = {keep_entry(in, mapping), &entry_type, SECTION_EXPECT, (uint32_t)scene->expect.count,
                   subject_of(mapping)};
    bool whole_run = probe_has_total(&draft) || entry.ever || node_get(mapping, "every") || node_get(mapping, "when");
    bool adds_up =
        draft.subject == PROBE_EVENT || (draft.subject == PROBE_COUNTER && entry.over == OVER_EACH && !entry.ever);
    int32_t start = draft.subject == PROBE_COUNTER && scene->steps > 0; // no work is done before the first step
    step_span usual = {whole_run ? start : scene->steps, scene->steps, 1};
    entry.when = read_schedule(in, scene, mapping, (schedule_rules){SECTION_EXPECT, draft.entry, usual, 0});
    probe_values values;
    bool valid =
        read_probe(in, adds_up ? entry.when.last : entry.when.first, entry.when.trigger != NO_PROBE, &draft, &values);
    if (adds_up) entry.total = values.ranges[Q_COUNT];
    if (valid) check_entry(in, &entry, &draft);
    entry.probe = keep_probe(scene, &draft, &values);
    ARRAY_PUSH(&scene->expect, entry);
    arena_reset(in->scratch);
}
