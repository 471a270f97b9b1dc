#include "scenario/keyboard.h"

#include "scenario/schedule.h"

static key_set read_key_name(const reader *in, const node *name) {
    key_set found = name->kind == NODE_SCALAR ? keyboard_key(name->text) : 0;
    if (!found) refuse_type(in, name, "left, right, up, down, space, enter, shift, a letter or a digit");
    return found;
}

static bool read_key_names(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    key_set *out = field;
    for (uint32_t i = 0; i < node_length(value); i++) *out |= read_key_name(in, node_item(value, i));
    return node_length(value) ? *out != 0 : refuse(in, value, "an empty list holds no key");
}

static const value_type key_names_type = {"texts", read_key_names, .schema = SCHEMA_TEXTS};
static const key condition_keys[] = {
    {"key", &key_names_type, 0, "It holds while this key of the keyboard is down, or any of a list"},
    {"note", &name_type, 0, "For the reader"},
    {0}};
const value_type key_condition_type = MAPPING_TYPE("key_condition", condition_keys);
const value_type key_presses_type = {"keys", .is_section = true, .named_item = &steps_type};

static void note_presses(reader *in, const node_pair *pair) {
    key_set named = read_key_name(in, pair->key);
    for (int bit = 0; bit < KEYBOARD_KEYS; bit++)
        if (named >> bit & 1) in->scene->source->key_presses[bit] = pair->value;
}

// An edge's `down` is the key that goes down or up there.
static void add_edges(const reader *in, const node *steps, key_set one, key_log *edges) {
    if (!steps || steps->kind == NODE_EMPTY || !node_length(steps)) return;
    reader keyed = *in;
    keyed.key = "keys";
    schedule held = read_steps(&keyed, steps, (schedule_rules){.usual = {1, MOST_STEPS, 1}, .earliest = 1});
    for (const step_span *span = held.spans; span < held.spans + held.span_count; span++) {
        ARRAY_PUSH(edges, (key_change){span->first, one});
        if (span->last < MOST_STEPS) ARRAY_PUSH(edges, (key_change){span->last + 1, one});
    }
}

static int by_step(const void *first, const void *second) {
    const key_change *a = first, *b = second;
    return (a->step > b->step) - (a->step < b->step);
}

void read_key_presses(const reader *in, scenario *scene, const root_list *roots) {
    for (size_t i = 0; i < roots->count; i++) read_named_values(in, roots->items[i], "keys", note_presses);
    key_log edges = {0};
    for (int bit = 0; bit < KEYBOARD_KEYS; bit++)
        add_edges(in, scene->source->key_presses[bit], (key_set)1 << bit, &edges);
    ARRAY_SORT(&edges, by_step);
    key_set down = 0;
    for (size_t i = 0; i < edges.count; i++) {
        down ^= edges.items[i].down;
        key_log_add(&scene->key_presses, (key_change){edges.items[i].step, down});
    }
    ARRAY_FREE(&edges);
}
