#include "keys/loop.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define LARGEST_BOUND 1e15

typedef struct loop {
    const node *entry, *ranges; // `ranges` is the mapping under `for`, or NULL
    entry_visitor *visit;
    void *context;
    const reader *counter; // set when the loop is only counted against the limits, which are reported to it
} loop;

// The values of one variable: the whole numbers of `bounds`, or with a `list`, its items at those places.
typedef struct loop_values {
    range bounds;
    double *list; // to be freed
    bool all_whole;
} loop_values;

static bool is_new_variable(const reader *in, const node *name) {
    if (!*name->text || name->text[scan_identifier(name->text)])
        return refuse(in, name, "%s cannot name a variable", describe_node(name).chars);
    for (const variable *each = in->variables; each != in->inherited; each = each->outer)
        if (strcmp(each->name, name->text) == 0) return refuse(in, name, "'%s' is repeated", each->name);
    return true;
}

// An inner loop may come out empty for some values of the outer ones, and any loop for the least value of a param.
static bool check_empty_loop(const reader *in, const node *value, range bounds, usage_counts before) {
    if (!in->budget || in->budget->used.variables > before.variables) return true;
    bool is_literal = in->budget->used.params == before.params;
    if (bounds.form == RANGE_SINGLE && bounds.low < 0 && (is_literal || isdigit((unsigned char)*value->text)))
        return refuse(in, value, "%s is a count of %.0f; a range is written with dots, as in 1..10",
                      describe_node(value).chars, bounds.low);
    if (bounds.form == RANGE_SPAN && bounds.high < bounds.low - !is_literal)
        warn_of(in, value, "empty_loop", "%s makes nothing, since a range counts upward", describe_node(value).chars);
    return true;
}

static bool read_bounds(reader *in, const node *value, range *bounds) {
    usage_counts before = in->budget ? in->budget->used : (usage_counts){0};
    if (!read_range(in, value, bounds)) return false;
    if (bounds->form == RANGE_TOLERANCE || isinf(bounds->low) || isinf(bounds->high))
        return refuse_type(in, value, "a count, a list, or a range with both ends");
    if (!make_whole(in, value, &bounds->low) || !make_whole(in, value, &bounds->high)) return false;
    if (!check_empty_loop(in, value, *bounds, before)) return false;
    if (bounds->form == RANGE_SINGLE) *bounds = (range){0, bounds->high - 1, RANGE_SPAN};
    if (fabs(bounds->low) <= LARGEST_BOUND && fabs(bounds->high) <= LARGEST_BOUND) return true;
    return refuse(in, value, "a bound passes the limit of 1e15");
}

static bool read_list(reader *in, const node *list, loop_values *out) {
    bool valid = true;
    *out = (loop_values){{0, (double)list->count - 1}, memory_zeroed(list->count + 1, sizeof(double)), true};
    for (uint32_t i = 0; i < list->count; i++) {
        valid &= read_number(in, list->items[i], &out->list[i]);
        out->all_whole &= out->list[i] == floor(out->list[i]) && fabs(out->list[i]) <= LARGEST_BOUND;
    }
    return valid;
}

// There are none after a problem.
static loop_values read_loop_values(const reader *in, const node_pair *pair) {
    reader own = *in;
    own.key = "for";
    own.timed = false;
    own.step = 0;
    own.key_stream = 0;
    loop_values values = {0};
    bool valid = is_new_variable(&own, pair->key) &&
                 (pair->value->kind == NODE_LIST ? read_list(&own, pair->value, &values)
                                                 : read_bounds(&own, pair->value, &values.bounds));
    if (!valid) values.bounds = (range){0, -1, RANGE_SPAN};
    return values;
}

static bool charge(const loop *repeat, double iterations, double points) {
    const reader *counter = repeat->counter;
    const node *where = repeat->ranges ? repeat->ranges : repeat->entry;
    return spend(counter, where, &counter->budget->iterations, iterations) &&
           spend(counter, where, &counter->budget->points, points);
}

static bool has_inner_loop(const node *entry) {
    for (uint32_t i = 0; i < entry->count; i++)
        if (entry->pairs[i].value->has_loop) return true;
    return false;
}

// Charges the budget for all `count` iterations, if their cost is known without running them. True if it did.
static bool charge_at_once(const loop *repeat, double count, bool innermost) {
    if (count > MOST_EXPANSIONS) return !charge(repeat, count, 0);
    if (count >= 1 && (!innermost || has_inner_loop(repeat->entry))) return false;
    charge(repeat, fmax(1, count * (1 + repeat->entry->entries)), fmax(0, count * repeat->entry->points));
    return true;
}

// If the iteration since `before` read no variable, the `left` that remain cost the same, so it charges for them all.
static bool charge_equal_iterations(const loop *repeat, const budget *before, double left) {
    const budget *now = repeat->counter->budget;
    if (now->used.variables != before->used.variables || now->used.random != before->used.random) return false;
    charge(repeat, left * (before->iterations.left - now->iterations.left),
           left * (before->points.left - now->points.left));
    return true;
}

static void iterate(const reader *in, const loop *repeat, uint32_t depth);

static void iterate_values(const reader *in, const loop *repeat, uint32_t depth, const loop_values *values) {
    variable own = {.name = repeat->ranges->pairs[depth].key->text, .outer = in->variables};
    reader inner = *in;
    inner.variables = &own;
    const problem_list *problems = repeat->counter ? repeat->counter->problems : in->problems;
    for (int64_t at = (int64_t)values->bounds.low; at <= (int64_t)values->bounds.high && !problems->fatal; at++) {
        own.value = values->list ? values->list[at] : (double)at;
        own.label = values->all_whole ? (int64_t)own.value : at;
        inner.stream = hash_integer(in->stream, (uint64_t)own.label);
        inner.identity = hash_integer(in->identity, (uint64_t)at);
        budget before = repeat->counter ? *in->budget : (budget){0};
        iterate(&inner, repeat, depth + 1);
        if (repeat->counter && charge_equal_iterations(repeat, &before, values->bounds.high - (double)at)) return;
    }
}

static void iterate(const reader *in, const loop *repeat, uint32_t depth) {
    if (!repeat->ranges || depth == repeat->ranges->count) {
        reader inner = *in;
        if (!repeat->counter || !in->variables || charge(repeat, 1, 0))
            repeat->visit(&inner, repeat->entry, repeat->context);
        return;
    }
    loop_values values = read_loop_values(in, &repeat->ranges->pairs[depth]);
    bool innermost = depth + 1 == repeat->ranges->count;
    if (!repeat->counter || !charge_at_once(repeat, values.bounds.high - values.bounds.low + 1, innermost))
        iterate_values(in, repeat, depth, &values);
    free(values.list);
}

// An entry of the script or the expectations goes by the name of its subjects.
static uint64_t stream_of(const reader *in, const node *entry) {
    static const char *const words[] = {"name", "body", "joint"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const node *name = node_get(entry, words[i]);
        if (name && name->kind == NODE_SCALAR) return hash_string(in->stream, name->text);
    }
    return hash_string(in->stream, "");
}

static void start_loop(const reader *in, uint32_t index, loop repeat) {
    reader inner = *in;
    inner.inherited = in->variables;
    inner.stream = stream_of(in, repeat.entry);
    inner.identity = hash_integer(hash_integer(hash_string(in->identity, in->key), repeat.entry->file->order), index);
    inner.draws = 0;
    inner.key = "for";
    const node *ranges = repeat.ranges = node_get(repeat.entry, "for");
    if (ranges && ranges->kind != NODE_MAPPING) {
        refuse_type(&inner, ranges, "a mapping such as {i: 10}");
    } else if (ranges && ranges->count > MOST_NESTING) {
        refuse(&inner, ranges, "loops nest deeper than the limit of %d", MOST_NESTING);
    } else {
        inner.key = NULL;
        iterate(&inner, &repeat, 0);
    }
}

void repeat_entry(const reader *in, const node *list, uint32_t index, entry_visitor *visit, void *context) {
    start_loop(in, index, (loop){.entry = list->items[index], .visit = visit, .context = context});
}

void repeat_entries(const reader *in, const node *mapping, const char *word, entry_visitor *visit, void *context) {
    const node *list = node_get(mapping, word);
    reader section = *in;
    section.key = word;
    if (!list || (list->kind == NODE_MAPPING && !list->count)) return;
    if (list->kind != NODE_LIST) {
        refuse_type(&section, list, "a list, with '- ' before each entry");
        return;
    }
    for (uint32_t i = 0; i < list->count && !in->problems->fatal; i++) {
        if (list->items[i]->kind == NODE_MAPPING)
            repeat_entry(&section, list, i, visit, context);
        else
            refuse_type(&section, list->items[i], "a mapping");
    }
}

static void count_loops(reader *in, const node *parent, void *context) {
    const reader *counter = context;
    for (uint32_t i = 0; i < parent->count && !counter->problems->fatal; i++) {
        const node *child = parent->kind == NODE_LIST ? parent->items[i] : parent->pairs[i].value;
        loop repeat = {.entry = child, .visit = count_loops, .context = context, .counter = counter};
        bool is_entry = parent->kind == NODE_LIST && child->kind == NODE_MAPPING;
        bool is_point = parent->kind == NODE_LIST && child->kind == NODE_LIST && child->height == 1;
        reader inner = *in;
        if (parent->kind == NODE_MAPPING) inner.key = parent->pairs[i].word;
        if (child->has_loop && is_entry)
            start_loop(&inner, i, repeat);
        else if (child->has_loop)
            count_loops(&inner, child, context);
        else
            charge(&repeat, in->variables ? child->entries + is_entry : 0, child->points + is_point);
    }
}

// Any other problem that this meets is met again when the scene is built, and is reported then.
bool loops_fit_budget(const reader *in, const node *root) {
    problem_list ignored = {.fatal = true};
    reader counting = *in, counter = *in;
    counting.problems = &ignored;
    if (root->kind == NODE_MAPPING) count_loops(&counting, root, &counter);
    return !in->problems->fatal;
}
