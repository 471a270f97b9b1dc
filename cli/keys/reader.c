#include "keys/reader.h"

#include "text/number.h"
#include "text/spelling.h"

#include <math.h>
#include <string.h>

bool refuse(const reader *in, const node *where, const char *format, ...) {
    if (problem_is_known(in->problems, where)) return false;
    text_buffer message = {0};
    if (in->key) text_printf(&message, "%s: ", in->key);
    va_list values;
    va_start(values, format);
    text_vprintf(&message, format, values);
    va_end(values);
    if (!in->budget) text_printf(&message, " (at step %d)", in->step);
    problem_add(in->problems, where, "%s", message.chars);
    text_free(&message);
    return false;
}

void warn_of(const reader *in, const node *where, const char *kind, const char *format, ...) {
    if (!in->budget) return;
    va_list values;
    va_start(values, format);
    problem_vadd(in->budget->warnings, where, kind, format, values);
    va_end(values);
}

bool refuse_type(const reader *in, const node *value, const char *wanted) {
    bool swallowed = value->kind == NODE_EMPTY && !*value->text;
    return refuse(in, value, "expected %s, got %s%s", wanted, describe_node(value).chars,
                  swallowed ? "; if the value starts with '#' or '!', quote it" : "");
}

bool spend(const reader *in, const node *where, quota *from, double amount) {
    from->left -= amount;
    if (from->left >= 0) return true;
    problem_add(in->problems, where, "this passes the limit of %d %s", from->limit, from->unit);
    in->problems->fatal = true;
    return false;
}

const variable *find_variable(const reader *in, const char *name, size_t length) {
    for (const variable *each = in->variables; each; each = each->outer)
        if (*each->name == *name && strncmp(each->name, name, length) == 0 && !each->name[length]) return each;
    return NULL;
}

bool param_value(const reader *in, param *wanted, double *out) {
    if (wanted->state == PARAM_PENDING) {
        reader own = {.params = in->params, .problems = in->problems, .budget = in->budget, .key = wanted->name};
        own.stream = hash_string(0, wanted->name);
        own.time_unit = wanted == in->params->dt ? IN_SECONDS : NOT_A_TIME;
        own.param_depth = in->param_depth + 1;
        wanted->state = PARAM_BUSY;
        bool read = own.param_depth <= MOST_NESTING
                        ? read_number(&own, wanted->definition, &wanted->value)
                        : refuse(&own, wanted->definition, "params nest deeper than the limit of %d", MOST_NESTING);
        wanted->state = read ? PARAM_READY : PARAM_BROKEN;
    }
    if (wanted->state == PARAM_BUSY)
        problem_add(in->problems, wanted->definition, "%s is defined in terms of itself", wanted->name);
    *out = wanted->value;
    return wanted->state == PARAM_READY;
}

// One evaluation. A param that is broken has been reported where it is defined, so its uses fail silently.
typedef struct lookup {
    reader *in;
    usage_counts *used;
    bool met_broken_param, used_seconds;
} lookup;

static double use_param(lookup *look, param *wanted) {
    double value;
    look->met_broken_param |= !param_value(look->in, wanted, &value);
    return value;
}

static bool is_named(const char *name, size_t length, const char *word) {
    return length == strlen(word) && strncmp(name, word, length) == 0;
}

static bool look_up(void *context, const char *name, size_t length, double *out) {
    lookup *look = context;
    const reader *in = look->in;
    const variable *local = find_variable(in, name, length);
    param *global = local ? NULL : map_find(&in->params->by_name, name, length);
    if (local) {
        look->used->variables++;
        *out = local->value;
    } else if (global || is_named(name, length, "dt")) {
        look->used->params++;
        *out = use_param(look, global ? global : in->params->dt);
    } else if (in->timed && (is_named(name, length, "step") || is_named(name, length, "t"))) {
        look->used->clock++;
        *out = *name == 't' ? in->step * use_param(look, in->params->dt) : in->step;
    } else {
        return false;
    }
    return true;
}

static double one_second(void *context) {
    lookup *look = context;
    look->used_seconds = look->in->time_unit == IN_STEPS;
    return look->used_seconds ? 1 / use_param(look, look->in->params->dt) : 1;
}

static double draw_random(void *context) {
    lookup *look = context;
    reader *in = look->in;
    double seed = use_param(look, in->params->seed);
    look->used->random++;
    uint64_t bits;
    memcpy(&bits, &seed, sizeof bits);
    bits = hash_integer(hash_integer(in->stream, bits), in->key_stream);
    if (in->claims && !claim_stream(in->claims, bits, in->identity)) bits = hash_integer(bits, in->identity);
    bits = hash_integer(bits, (uint64_t)in->step);
    return (double)(hash_integer(bits, in->draws++) >> 11) * 0x1p-53;
}

static bool refuse_unknown_name(const reader *in, const node *where, const char *name) {
    if (strcmp(name, "t") == 0 || strcmp(name, "step") == 0)
        return refuse(in, where, "'%s' is known only in the values of script and expect", name);
    suggestion guess = {.typed = name};
    for (const variable *each = in->variables; each; each = each->outer) suggestion_offer(&guess, each->name);
    for (size_t i = 0; i < in->params->in_order.count && i < MOST_SUGGESTIONS; i++)
        suggestion_offer(&guess, in->params->in_order.items[i]->name);
    return refuse(in, where, "expected a number, and '%s' is no param or loop variable%s", name,
                  suggestion_phrase(&guess));
}

bool read_range_in(reader *in, const node *where, const char *text, range *out) {
    lookup look = {.in = in, .used = in->budget ? &in->budget->used : &(usage_counts){0}};
    expression_error error;
    range value;
    expression_scope scope = {look_up, draw_random, &look, in->time_unit == NOT_A_TIME ? NULL : one_second};
    bool evaluated = evaluate_expression(text, &scope, &value, &error);
    if (look.met_broken_param || (!evaluated && problem_is_known(in->problems, where))) return false;
    if (*error.unknown_name) return refuse_unknown_name(in, where, error.unknown_name);
    if (!evaluated) return refuse(in, where, "in %s, %s", describe_node(where).chars, error.message);
    if (error.warning) warn_of(in, where, "degrees", "in %s, %s", describe_node(where).chars, error.warning);
    *out = look.used_seconds ? (range){floor(value.low + 0.5), floor(value.high + 0.5), value.form} : value;
    return true;
}

bool read_range(reader *in, const node *value, range *out) {
    return value->kind == NODE_SCALAR ? read_range_in(in, value, value->text, out) : refuse_type(in, value, "a number");
}

bool read_number(reader *in, const node *value, double *out) {
    range read = {0};
    if (!read_range(in, value, &read)) return false;
    if (read.form != RANGE_SINGLE) return refuse_type(in, value, "one number rather than a range");
    *out = read.low;
    return true;
}

bool make_whole(const reader *in, const node *where, double *value) {
    double whole = floor(*value + 0.5);
    if (fabs(*value - whole) > 1e-7) return refuse(in, where, "%s is not a whole number", format_double(*value).chars);
    *value = whole;
    return true;
}

bool read_whole(reader *in, const node *value, double least, double most, double *out) {
    double number = 0;
    if (!read_number(in, value, &number) || !make_whole(in, value, &number)) return false;
    if (number < least || number > most)
        return refuse(in, value, "%s is outside the limits of %.0f to %.0f", format_double(number).chars, least, most);
    *out = number;
    return true;
}

bool read_text(const reader *in, const node *value, const char **out) {
    if (value->kind != NODE_SCALAR) return refuse_type(in, value, "text");
    *out = value->text;
    return true;
}

static bool has_open_bracket(const node *item) {
    int depth = 0;
    for (const char *at = item->kind == NODE_SCALAR ? item->text : ""; *at; at++) depth += (*at == '(') - (*at == ')');
    return depth > 0;
}

bool expect_list(const reader *in, const node *value, uint32_t count, const char *wanted) {
    if (value->kind != NODE_LIST || value->count < count) return refuse_type(in, value, wanted);
    if (value->count == count) return true;
    for (uint32_t i = 0; i < value->count; i++)
        if (has_open_bracket(value->items[i]))
            return refuse(in, value->items[i], "YAML splits an expression at its comma, so quote it");
    return refuse(in, value, "expected %s, got %s%s", wanted, describe_node(value).chars,
                  value->height == 1 ? "; write decimals with a point, not a comma" : "");
}
