#include "keys/loop.h"

#include <math.h>
#include <string.h>

#define LARGEST_BOUND 1e15

typedef struct loop {
    const node *entry, *ranges; // `ranges` is the mapping under `for`, or NULL
    entry_visitor *visit;
    void *context;
    const reader *counter; // set when the loop is only counted against the limits, which are reported to it
} loop;

static bool read_bounds(const reader *in, const node_pair *pair, range *bounds) {
    reader bound = *in;
    bound.key = "for";
    bound.timed = false;
    bound.step = 0;
    bound.key_stream = 0;
    if (!*pair->key->text || pair->key->text[scan_identifier(pair->key->text)])
        return refuse(&bound, pair->key, "%s cannot name a variable", describe_node(pair->key).chars);
    for (const variable *each = in->variables; each != in->inherited; each = each->outer)
        if (strcmp(each->name, pair->key->text) == 0) return refuse(&bound, pair->key, "'%s' is repeated", each->name);
    if (!read_range(&bound, pair->value, bounds)) return false;
    if (bounds->form == RANGE_TOLERANCE || isinf(bounds->low) || isinf(bounds->high))
        return refuse_type(&bound, pair->value, "a count, or a range with both ends");
    if (!make_whole(&bound, pair->value, &bounds->low) || !make_whole(&bound, pair->value, &bounds->high)) return false;
    if (bounds->form == RANGE_SINGLE) *bounds = (range){0, bounds->high - 1, RANGE_SPAN};
    if (fabs(bounds->low) <= LARGEST_BOUND && fabs(bounds->high) <= LARGEST_BOUND) return true;
    return refuse(&bound, pair->value, "a bound passes the limit of 1e15");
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
    if (now->variable_reads != before->variable_reads) return false;
    charge(repeat, left * (before->iterations.left - now->iterations.left),
           left * (before->points.left - now->points.left));
    return true;
}

static void iterate(const reader *in, const loop *repeat, uint32_t depth) {
    reader inner = *in;
    if (!repeat->ranges || depth == repeat->ranges->count) {
        if (!repeat->counter || !in->variables || charge(repeat, 1, 0))
            repeat->visit(&inner, repeat->entry, repeat->context);
        return;
    }
    const node_pair *pair = &repeat->ranges->pairs[depth];
    range bounds = {0};
    if (!read_bounds(in, pair, &bounds)) bounds = (range){0, -1, RANGE_SPAN};
    bool innermost = depth + 1 == repeat->ranges->count;
    if (repeat->counter && charge_at_once(repeat, bounds.high - bounds.low + 1, innermost)) return;
    variable own = {.name = pair->key->text, .outer = in->variables};
    inner.variables = &own;
    const problem_list *problems = repeat->counter ? repeat->counter->problems : in->problems;
    for (int64_t value = (int64_t)bounds.low; value <= (int64_t)bounds.high && !problems->fatal; value++) {
        own.value = (double)value;
        inner.stream = hash_integer(in->stream, (uint64_t)value);
        budget before = repeat->counter ? *in->budget : (budget){0};
        iterate(&inner, repeat, depth + 1);
        if (repeat->counter && charge_equal_iterations(repeat, &before, bounds.high - own.value)) return;
    }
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

static void start_loop(const reader *in, loop repeat) {
    reader inner = *in;
    inner.inherited = in->variables;
    inner.stream = stream_of(in, repeat.entry);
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

void repeat_entry(const reader *in, const node *entry, entry_visitor *visit, void *context) {
    start_loop(in, (loop){.entry = entry, .visit = visit, .context = context});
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
            repeat_entry(in, list->items[i], visit, context);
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
        if (child->has_loop && is_entry)
            start_loop(in, repeat);
        else if (child->has_loop)
            count_loops(in, child, context);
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
