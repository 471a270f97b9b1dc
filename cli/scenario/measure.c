#include "scenario/measure.h"

static const word over_words[] = {
    {"last", REDUCE_LAST}, {"min", REDUCE_MIN}, {"max", REDUCE_MAX}, {"mean", REDUCE_MEAN}, {0}};
static const value_type over_type = {"reduction", .words = over_words};

static const key entry_keys[] = {
    {NULL, &identity_type, 0},
    {"of", &name_type, 0, "One of the quantities that `expect` tests for this subject, or step, or time"},
    {"over", &over_type, 0, "What is reported of all steps and subjects; last"},
    {"at", &steps_type, 0, "It is read after this step, or each of a range or list; the whole run"},
    {"every", &number_type, 0, "Thins the range to one step in this many"},
    {NULL, &conditions_type, 0},
    {"note", &name_type, 0, "For the reader"},
    {NULL, &probe_subject_type, 0},
    {0}};
static const value_type entry_type = MAPPING_TYPE("measure_entry", entry_keys);
const value_type measure_type = LIST_TYPE("measure", &entry_type);

static bool read_quantity(const reader *in, const node *mapping, quantity *out) {
    word names[QUANTITY_COUNT + 1] = {0}, *next = names;
    for (quantity which = 0; which < QUANTITY_COUNT; which++)
        if (quantity_applies(which, subject_of(mapping)) || which == Q_STEP || which == Q_TIME)
            *next++ = (word){quantity_name(which), (int32_t)which};
    int32_t found = Q_STEP;
    bool valid = node_get(mapping, "of") && read_word_key(in, mapping, "of", names, &found);
    *out = (quantity)found;
    return valid;
}

static void append_labels(text_buffer *out, const variable *innermost) {
    if (!innermost) return;
    append_labels(out, innermost->outer);
    text_printf(out, ".%lld", (long long)innermost->label);
}

// With no name it is called after its subject and quantity: "stone.x".
static void append_usual_name(text_buffer *out, const node *mapping, quantity of) {
    static const char *const words[] = {"event", "counter", "body", "joint"};
    for (size_t i = 0; i < COUNT_OF(words) && !out->length; i++) {
        const node *subject = node_get(mapping, words[i]);
        if (subject && subject->kind == NODE_SCALAR) text_printf(out, "%s.", subject->text);
    }
    text_append(out, quantity_name(of));
}

static const char *claim_measure_name(const reader *in, const node *mapping, quantity of) {
    scenario_source *source = in->scene->source;
    const node *given = node_get(mapping, "name");
    text_buffer text = {0};
    if (given && is_valid_name(in, given, &source->names.root))
        text_append(&text, given->text);
    else
        append_usual_name(&text, mapping, of);
    append_labels(&text, in->variables);
    char *name = arena_string(&source->pool, text.chars, text.length);
    if (map_find(&source->measure_names, name, text.length))
        refuse(in, node_place(mapping, "name"),
               "another measure is already named '%s'; give this one a 'name' of its own", name);
    map_put(&source->measure_names, name, name);
    text_free(&text);
    return name;
}

void add_measure(reader *in, const node *mapping, void *context) {
    scenario *scene = context;
    probe draft = {keep_entry(in, mapping), &entry_type, SECTION_MEASURE, (uint32_t)scene->measures.count,
                   subject_of(mapping)};
    measure_entry entry = {0};
    int32_t over = REDUCE_LAST;
    read_word_key(in, mapping, "over", over_words, &over);
    entry.over = (reduction)over;
    bool has_quantity = read_quantity(in, mapping, &entry.of);
    bool needs_a_step =
        entry.of == Q_FORCE || entry.of == Q_TORQUE || entry.of == Q_MOTOR_FORCE || probe_has_total(&draft);
    step_span usual = {needs_a_step, MOST_STEPS, 1};
    entry.when = read_schedule(in, scene, mapping, (schedule_rules){SECTION_MEASURE, draft.entry, usual, 0});
    probe_values values;
    if (read_probe(in, entry.when.first, entry.when.trigger != NO_PROBE, &draft, &values))
        require_key(in, mapping, "of", "a measure");
    if (has_quantity) check_quantity(in, &draft, entry.of, node_get(mapping, "of"));
    if (draft.subject == PROBE_EVENT || (draft.subject == PROBE_COUNTER && over == REDUCE_LAST))
        refuse_thinning(in, mapping, &draft);
    draft.quantities = QUANTITY_BIT(entry.of);
    entry.probe = keep_probe(scene, &draft, &values);
    const char *name = has_quantity ? claim_measure_name(in, mapping, entry.of) : "";
    const char *unit = quantity_unit(entry.of, scene->world.settings.units_per_meter == 1);
    ARRAY_PUSH(&scene->measures,
               (scenario_measure){name, unit, arena_copy(&scene->source->pool, &entry, 1, sizeof entry)});
    arena_reset(in->scratch);
}
