// The script as inputs. Its values are expressions of the step, so each is evaluated at every step that can use it.
#include "trace/inputs.h"

#include "scenario/script.h"
#include "text/number.h"

#include <inttypes.h>

typedef struct script_walk {
    scenario_inputs *inputs;
    evaluation now;
    const script_entry *entry;
    text_buffer path; // of the key being read
} script_walk;

static bool evaluate(script_walk *walk, const node *scalar, int32_t step, range *out, bool *is_random) {
    walk->now.step = step;
    reader in = reader_at(&walk->now, &walk->entry->source);
    in.claims = NULL;
    bool valid = read_range(&in, scalar, out);
    *is_random = in.draws > 0;
    return valid;
}

static uint64_t hash_range(uint64_t hash, range value) {
    uint64_t bits[2];
    memcpy(bits, (double[]){value.low, value.high}, sizeof bits);
    return hash_integer(hash_integer(hash, bits[0]), bits[1]);
}

static int32_t stride_of(const step_span *span) {
    return span->every > 1 ? span->every : 1;
}

// A constant is written as its value, a word as itself, and anything else as a digest of all its values.
static void append_scalar(script_walk *walk, const node *scalar, text_buffer *out) {
    const schedule *when = &walk->entry->when;
    range first;
    bool varies, is_random;
    if (scalar->kind == NODE_EMPTY || !evaluate(walk, scalar, when->first, &first, &varies)) {
        text_append(out, scalar->text);
        return;
    }
    uint64_t digest = hash_range(hash_string(0, scalar->text), first);
    for (const step_span *span = when->spans; span < when->spans + when->span_count; span++) {
        for (int32_t step = span->first; step <= span->last && step <= walk->now.scene->steps;
             step += stride_of(span)) {
            range value = {0};
            evaluate(walk, scalar, step, &value, &is_random);
            varies |= value.low != first.low || value.high != first.high;
            digest = hash_range(digest, value);
        }
    }
    if (varies)
        text_printf(out, "%c%016" PRIx64, INPUT_DIGEST_MARK, digest);
    else if (first.form == RANGE_SINGLE)
        text_append(out, format_double(first.low).chars);
    else
        text_printf(out, "%s..%s", format_double(first.low).chars, format_double(first.high).chars);
}

static void append_node(script_walk *walk, const node *value, text_buffer *out) {
    if (value->kind <= NODE_SCALAR) {
        append_scalar(walk, value, out);
        return;
    }
    text_append_char(out, '[');
    for (uint32_t i = 0; i < value->count; i++) {
        if (i) text_append_char(out, ',');
        if (value->kind == NODE_MAPPING) text_printf(out, "%s:", value->pairs[i].word);
        append_node(walk, value->kind == NODE_LIST ? value->items[i] : value->pairs[i].value, out);
    }
    text_append_char(out, ']');
}

static bool is_recorded_apart(const char *word_given) {
    static const char *const words[] = {"at", "every", "for", "name", "note", "body", "joint"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(word_given, words[i]) == 0) return true;
    return false;
}

static void add_mapping(script_walk *walk, const node *mapping);

// Its latest definition comes first, since the first value under a key is the one that counts.
static void add_material(script_walk *walk, const char *name) {
    const material *found = map_find(&walk->now.scene->source->materials, name, strlen(name));
    for (; found; found = found->earlier)
        if (found->properties->kind == NODE_MAPPING) add_mapping(walk, found->properties);
}

static void add_pair(script_walk *walk, const node_pair *pair) {
    size_t length = walk->path.length;
    if (strcmp(pair->word, "set") != 0) text_printf(&walk->path, "%s%s", length ? "." : "", pair->word);
    if (pair->value->kind == NODE_MAPPING) {
        add_mapping(walk, pair->value);
    } else if (!inputs_find(walk->inputs, &ARRAY_LAST(&walk->inputs->entries), text_string(&walk->path))) {
        text_buffer text = {0};
        append_node(walk, pair->value, &text);
        inputs_add_abridged(walk->inputs, text_string(&walk->path), text_string(&text));
        text_free(&text);
    }
    if (strcmp(pair->word, "material") == 0 && pair->value->kind == NODE_SCALAR) add_material(walk, pair->value->text);
    text_truncate(&walk->path, length);
}

static void add_mapping(script_walk *walk, const node *mapping) {
    for (const node_pair *pair = mapping->pairs; pair < mapping->pairs + mapping->count; pair++)
        if (mapping != walk->entry->source.mapping || !is_recorded_apart(pair->word)) add_pair(walk, pair);
}

static const char *subject_name(const scenario *setup, const script_entry *entry, uint32_t place) {
    if (place >= entry->subjects.count) return "world";
    uint32_t index = entry->subjects.items[place];
    if (index >= EVENT_A) return index == EVENT_A ? "event.a" : "event.b";
    return entry->subject == SCRIPT_JOINT ? setup->joints.items[index].name : setup->bodies.items[index].name;
}

// `at` is the first step, and `steps` all of them if there are more.
static void add_timing(scenario_inputs *inputs, const schedule *when) {
    inputs_add_value(inputs, "at", format_integer(when->first).chars);
    if (when->last == when->first) return;
    text_buffer steps = {0};
    for (const step_span *span = when->spans; span < when->spans + when->span_count; span++) {
        text_printf(&steps, "%s%d%s", steps.length ? "," : "", span->first, span->last > span->first ? ".." : "");
        if (span->last > span->first && span->last + stride_of(span) <= MOST_STEPS)
            text_printf(&steps, "%d", span->last);
        if (stride_of(span) > 1) text_printf(&steps, "/%d", span->every);
    }
    inputs_add_abridged(inputs, "steps", text_string(&steps));
    text_free(&steps);
}

static void add_other_subjects(scenario_inputs *inputs, const scenario *setup, const script_entry *entry) {
    text_buffer others = {0};
    for (uint32_t i = 1; i < entry->subjects.count; i++)
        text_printf(&others, "%s%s", i > 1 ? "," : "", subject_name(setup, entry, i));
    if (others.length) inputs_add_abridged(inputs, "other_subjects", others.chars);
    text_free(&others);
}

void inputs_add_script(scenario_inputs *inputs, const scenario *setup) {
    script_walk walk = {.inputs = inputs, .now.scene = setup};
    for (size_t i = 0; i < setup->script.count; i++) {
        walk.entry = &setup->script.items[i];
        inputs_add_entry(inputs, INPUT_SCRIPT, subject_name(setup, walk.entry, 0));
        add_timing(inputs, &walk.entry->when);
        add_other_subjects(inputs, setup, walk.entry);
        add_mapping(&walk, walk.entry->source.mapping);
    }
    evaluation_free(&walk.now);
    text_free(&walk.path);
}
