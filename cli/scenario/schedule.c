#include "scenario/schedule.h"

#include "scenario/keyboard.h"

#include <math.h>

static const key condition_keys[] = {
    {NULL, &probe_subject_type, 0}, {NULL, &probe_tests_type, 0}, {NULL, &key_condition_type, 0}, {0}};
static const value_type condition_type = MAPPING_TYPE("condition", condition_keys);
static const value_type when_type = {"when", .keys = condition_keys, .item = &condition_type};

static const key conditions_keys[] = {
    {"when", &when_type, 0, "A condition like an entry of `expect`, or a list that must all hold"},
    {"once", &unread_flag_type, 0, "Only the first time that `when` holds"},
    {0}};
const value_type conditions_type = MAPPING_TYPE("conditions", conditions_keys);
const value_type steps_type = {"steps", .schema = SCHEMA_NUMBERS};

// The script's first step starts at 0s, though its number is 1.
static bool is_zero_seconds(const node *at, range steps) {
    return steps.low == 0 && string_starts_with(at->text, "0s");
}

static bool read_span(reader *in, const node *at, bool is_listed, const schedule_rules *rules, step_span *span) {
    range steps = {0};
    if (!read_range(in, at, &steps) || !make_whole(in, at, &steps.low) || !make_whole(in, at, &steps.high))
        return false;
    if (steps.form == RANGE_SINGLE && span->every > 1 && !is_listed)
        return refuse(in, at, "'every' thins a range, and this is one step; for all from it on, add '..'");
    if (is_zero_seconds(at, steps)) steps = (range){rules->earliest, fmax(steps.high, rules->earliest)};
    if (isinf(steps.low)) steps.low = rules->earliest;
    if (steps.low < rules->earliest) return refuse(in, at, "the earliest step here is %d", rules->earliest);
    if (steps.high < steps.low) return refuse(in, at, "the range ends before it starts");
    if ((isinf(steps.high) ? steps.low : steps.high) > MOST_STEPS)
        return refuse(in, at, "this passes the limit of %d steps", MOST_STEPS);
    span->first = (int32_t)steps.low;
    span->last = (int32_t)(isinf(steps.high) ? fmax(steps.low, span->last) : steps.high);
    return true;
}

static int compare_starts(const void *first, const void *second) {
    const step_span *a = first, *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

schedule read_steps(reader *keyed, const node *at, schedule_rules rules) {
    keyed->time_unit = IN_STEPS;
    uint32_t given = node_length(at), count = given ? given : 1;
    step_span *spans = arena_allocate(&keyed->scene->source->pool, count, sizeof *spans);
    bool valid = !at || given || refuse(keyed, at, "an empty list holds no step");
    for (uint32_t i = 0; i < count; i++) spans[i] = rules.usual;
    for (uint32_t i = 0; i < given; i++)
        valid &= read_span(keyed, node_item(at, i), at->kind == NODE_LIST, &rules, &spans[i]);
    qsort(spans, count, sizeof *spans, compare_starts);
    for (uint32_t i = 1; valid && i < given; i++)
        if (spans[i].first <= spans[i - 1].last) refuse(keyed, at, "step %d is in the list twice", spans[i].first);
    step_span final = spans[count - 1];
    return (schedule){spans, count, spans->first, final.last - (final.last - final.first) % final.every,
                      .trigger = NO_PROBE};
}

void refuse_thinning(const reader *in, const node *mapping, const probe *source) {
    int32_t every = 1;
    read_key_early(in, mapping, "every", &step_count_type, &every);
    if (every > 1)
        refuse(in, node_get(mapping, "every"), "'every' would miss the %s of the steps between",
               source->subject == PROBE_EVENT ? "events" : "work");
}

static void add_key_condition(const reader *in, scenario *scene, const node *mapping, probe draft) {
    reader own = *in;
    draft.source.mapping = mapping;
    draft.relative_to = NO_BODY;
    if (gives_any_key(mapping, &probe_subject_type) || gives_any_key(mapping, &probe_tests_type))
        refuse(in, mapping, "'key' is a condition by itself; for more, give 'when' a list");
    else
        read_keys(&own, mapping, &key_condition_type, &draft.keys);
    scene->keys_read |= draft.keys;
    ARRAY_PUSH(&scene->probes, draft);
}

static void add_condition(const reader *in, scenario *scene, const node *mapping, const probe *owner, schedule *when) {
    if (mapping->kind != NODE_MAPPING) {
        refuse_type(in, mapping, "a condition such as {body: ball, y: ..0}");
        return;
    }
    if (node_get(mapping, "key")) {
        add_key_condition(in, scene, mapping, *owner);
        when->condition_count++;
        return;
    }
    probe draft = *owner;
    probe_values values;
    draft.source.mapping = mapping;
    draft.source.identity = hash_integer(draft.source.identity, when->condition_count);
    bool valid = read_probe(in, when->first, when->trigger != NO_PROBE, &draft, &values);
    if (valid && !draft.quantities && !draft.tests_hits && draft.subject != PROBE_EVENT)
        refuse(in, mapping, "this condition tests nothing; give it a quantity and a range");
    uint32_t number = keep_probe(scene, &draft, &values);
    when->condition_count++;
    if (draft.subject != PROBE_EVENT || draft.quantities & QUANTITY_BIT(Q_COUNT)) return;
    refuse_thinning(in, owner->source.mapping, &draft);
    if (when->trigger == NO_PROBE) when->trigger = number;
}

schedule read_schedule(const reader *in, scenario *scene, const node *mapping, schedule_rules rules) {
    reader keyed = *in;
    read_key_early(in, mapping, "every", &step_count_type, &rules.usual.every);
    const node *at = enter_key(in, mapping, "at", &keyed);
    schedule when = read_steps(&keyed, at, rules);
    read_key_early(in, mapping, "once", &flag_type, &when.once);
    const node *conditions = enter_key(in, mapping, "when", &keyed);
    if (!conditions && when.once) refuse(in, node_get(mapping, "once"), "'once' goes with 'when'");
    if (!conditions) return when;
    if (!node_length(conditions)) refuse(&keyed, conditions, "an empty list holds no condition");
    probe owner = {keep_entry(in, mapping), &condition_type, rules.section, rules.entry};
    when.first_condition = (uint32_t)scene->probes.count;
    for (uint32_t i = 0; i < node_length(conditions); i++)
        add_condition(&keyed, scene, node_item(conditions, i), &owner, &when);
    return when;
}

static int compare_with_span(const void *step, const void *span) {
    int32_t wanted = *(const int32_t *)step;
    const step_span *within = span;
    return (wanted > within->last) - (wanted < within->first);
}

bool schedule_includes(const schedule *when, int32_t step) {
    const step_span *span = bsearch(&step, when->spans, when->span_count, sizeof *span, compare_with_span);
    return span && (step - span->first) % span->every == 0;
}
