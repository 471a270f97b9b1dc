// range   = [sum] ".." [sum] | sum ["+-" sum ["%"]]
// sum     = product {("+" | "-") product}
// product = signed {("*" | "/" | "%") signed}
// signed  = ("+" | "-") signed | primary ["deg" | "s"]
// primary = number | name | name "(" [sum {"," sum}] ")" | "(" sum ")"
// The first argument of `if` is sum [("<" | "<=" | ">" | ">=" | "==" | "!=") sum].
#include "expression/expression.h"

#include "geometry/trigonometry.h"
#include "text/number.h"
#include "text/spelling.h"
#include "text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DEPTH = 64 }; // of brackets and signs

typedef struct parser {
    const char *at; // never at a space; after a failure, at an empty string, which unwinds every loop
    const expression_scope *scope;
    expression_error *error;
    int depth;
    int angles;            // how many of "deg" and "pi" have been read
    const char *after_deg; // where the last "deg" and the spaces after it end
    bool failed;
} parser;

static double read_sum(parser *input);

PRINTF_LIKE(2, 3) static double fail(parser *input, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!input->failed) vsnprintf(input->error->message, sizeof input->error->message, format, values);
    va_end(values);
    input->failed = true;
    input->at = "";
    return NAN;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static double unexpected(parser *input, const char *wanted) {
    const char *at = input->at;
    if (*at == ',' && is_digit(at[1])) return fail(input, "write decimals with a point, not a comma");
    if (*at & 0x80) return fail(input, "expected %s, not a character outside ASCII", wanted);
    if (*at == '?' || *at == '<' || *at == '>')
        return fail(input, "write a condition as if(x < 1, 2, 3), and a bound as ..1 or 1..");
    if (!*at) return fail(input, "expected %s at the end", wanted);
    return fail(input, "expected %s before '%.*s'", wanted, scan_identifier(at) ? (int)scan_identifier(at) : 1, at);
}

static void skip(parser *input, size_t count) {
    input->at += count;
    while (*input->at == ' ' || *input->at == '\t' || *input->at == '\n') input->at++;
}

static bool take(parser *input, const char *token) {
    if (*input->at != *token || !string_starts_with(input->at, token)) return false;
    skip(input, strlen(token));
    return true;
}

size_t scan_identifier(const char *text) {
    size_t length = 0;
    for (;; length++) {
        char character = text[length];
        bool is_letter = (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
        bool is_accented = (unsigned char)character >= 0xc3 && (unsigned char)character != 0xe2; // not U+00B1 or U+2212
        bool continues = length && (is_digit(character) || (character & 0xc0) == 0x80);
        if (!is_letter && !is_accented && !continues && character != '_') return length;
    }
}

static bool is_word(const char *name, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (fold_character(name[i]) != word[i]) return false;
    return !word[length];
}

static double close_bracket(parser *input, double value) {
    if (take(input, ")")) return value;
    if (*input->at) return unexpected(input, "')'");
    return fail(input, "a '(' is not closed; if YAML split the expression at a comma, quote it");
}

static double read_extreme(parser *input, double sign) {
    double best = read_sum(input);
    while (take(input, ",")) {
        double next = read_sum(input);
        if (isnan(next) || sign * next > sign * best) best = next;
    }
    return best;
}

static double next_argument(parser *input) {
    if (take(input, ",")) return read_sum(input);
    return *input->at ? unexpected(input, "',' and one more value") : close_bracket(input, NAN);
}

static double truth(bool holds, double left, double right) {
    return isnan(left) || isnan(right) ? (double)NAN : holds;
}

static double read_comparison(parser *input) {
    static const struct {
        const char *sign;
        bool if_less, if_equal, if_greater;
    } comparisons[] = {{"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
                       {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true}};
    double left = read_sum(input);
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (!take(input, comparisons[i].sign)) continue;
        double right = read_sum(input);
        bool unequal = left < right ? comparisons[i].if_less : comparisons[i].if_greater;
        return truth(left == right ? comparisons[i].if_equal : unequal, left, right);
    }
    return *input->at == '=' ? fail(input, "write '==' to compare") : left;
}

// Both branches are evaluated, so the condition never changes what a later random() gives.
static double read_conditional(parser *input) {
    double condition = read_comparison(input), if_true = next_argument(input), if_false = next_argument(input);
    return isnan(condition) ? condition : condition != 0 ? if_true : if_false;
}

static double read_two(parser *input, double (*apply)(double, double)) {
    double first = read_sum(input);
    return apply(first, next_argument(input));
}

// The C library's hypot does not give the same bits everywhere.
static double portable_hypot(double x, double y) {
    return sqrt(x * x + y * y);
}

static double read_arguments(parser *input, const char *name, size_t length) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {{"sin", portable_sin},   {"cos", portable_cos}, {"tan", portable_tan}, {"asin", portable_asin},
                     {"acos", portable_acos}, {"sqrt", sqrt},        {"abs", fabs},         {"floor", floor}};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_word(name, length, functions[i].name)) return functions[i].apply(read_sum(input));
    if (is_word(name, length, "atan2")) return read_two(input, portable_atan2);
    if (is_word(name, length, "hypot")) return read_two(input, portable_hypot);
    if (is_word(name, length, "if")) return read_conditional(input);
    if (is_word(name, length, "min")) return read_extreme(input, -1);
    if (is_word(name, length, "max")) return read_extreme(input, 1);
    if (is_word(name, length, "random")) return input->scope->random(input->scope->context);
    return fail(input,
                "unknown function '%.*s'; there are sin, cos, tan, asin, acos, atan2, hypot, sqrt, abs, floor, "
                "min, max, if and random",
                length < 40 ? (int)length : 40, name);
}

static double read_name(parser *input, size_t length) {
    const char *name = input->at;
    skip(input, length);
    if (take(input, "(")) return close_bracket(input, read_arguments(input, name, length));
    double value;
    if (input->scope->variable(input->scope->context, name, length, &value)) return value;
    if (is_word(name, length, "pi")) {
        input->angles++;
        return PI;
    }
    snprintf(input->error->unknown_name, sizeof input->error->unknown_name, "%.*s", (int)length, name);
    return fail(input, "unknown name '%s'", input->error->unknown_name);
}

static double read_primary(parser *input) {
    double value;
    size_t length = scan_decimal(input->at, &value);
    if (length) {
        skip(input, length);
        return value;
    }
    if (take(input, "(")) return close_bracket(input, read_sum(input));
    length = scan_identifier(input->at);
    return length ? read_name(input, length) : unexpected(input, "a number");
}

static double read_unit(parser *input, double value) {
    size_t length = scan_identifier(input->at);
    if (is_word(input->at, length, "deg")) {
        skip(input, length);
        input->angles++;
        input->after_deg = input->at;
        return value / 180 * PI;
    }
    if (!is_word(input->at, length, "s")) return value;
    if (!input->scope->second)
        return fail(input, "only a key that holds a time takes 's', as in 'at: 1.5s' or, with a param, 'at: (delay)s'");
    skip(input, length);
    return value * input->scope->second(input->scope->context);
}

static double read_signed(parser *input) {
    if (input->depth > MOST_DEPTH) return fail(input, "nesting is deeper than the limit of %d", MOST_DEPTH);
    input->depth++;
    double sign = take(input, "-") ? -1 : take(input, "+");
    double value = sign != 0 ? sign * read_signed(input) : read_unit(input, read_primary(input));
    input->depth--;
    return value;
}

static double modulo(double value, double divisor) {
    double rest = fmod(value, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

// A '%' that ends the text is a tolerance's percent sign.
static bool take_modulo(parser *input) {
    return *input->at == '%' && input->at[1 + strspn(input->at + 1, " \t\n")] && take(input, "%");
}

// More than a whole turn in radians, over degrees, was meant as degrees over a count.
static double divide(parser *input, double dividend, bool is_angle) {
    double divisor = read_signed(input);
    if (input->at == input->after_deg && !is_angle && fabs(dividend) > 2 * PI)
        input->error->warning = "'deg' applies to the divisor alone; write it as in (360/8)deg";
    return dividend / divisor;
}

static double read_product(parser *input) {
    int angles = input->angles;
    double value = read_signed(input);
    for (;;) {
        if (take(input, "*"))
            value *= read_signed(input);
        else if (take(input, "/"))
            value = divide(input, value, input->angles > angles);
        else if (take_modulo(input))
            value = modulo(value, read_signed(input));
        else
            return value;
    }
}

static double read_sum(parser *input) {
    double value = read_product(input);
    for (;;) {
        if (take(input, "-"))
            value -= read_product(input);
        else if (*input->at == '+' && input->at[1] != '-' && take(input, "+"))
            value += read_product(input);
        else
            return value;
    }
}

// Adding zero turns -0 into 0, so that "-0", "-x" and "0" all give a world the same bits.
static double read_finite(parser *input) {
    double value = read_sum(input);
    if (isfinite(value)) return value + 0.0;
    return fail(input, "it comes to %s, not a finite number", format_double(value).chars);
}

// Reads what follows ".." or "+-". Half a radian is 29 degrees, so a larger bare number beside "deg" is suspect.
static double read_second_part(parser *input, double first) {
    int before = input->angles;
    double second = read_finite(input);
    bool first_is_bare = !before, second_is_bare = input->angles == before;
    if (input->after_deg && first_is_bare != second_is_bare && *input->at != '%' &&
        fabs(first_is_bare ? first : second) >= 0.5)
        input->error->warning = "the number without 'deg' is in radians";
    return second;
}

static range read_range(parser *input) {
    if (take(input, "..")) return (range){-INFINITY, read_finite(input), RANGE_SPAN};
    double first = read_finite(input);
    if (take(input, "..")) return (range){first, *input->at ? read_second_part(input, first) : INFINITY, RANGE_SPAN};
    if (!take(input, "+-") && !take(input, "\xc2\xb1")) return (range){first, first, RANGE_SINGLE};
    double tolerance = read_second_part(input, 0);
    if (tolerance < 0) fail(input, "a tolerance cannot be negative");
    if (take(input, "%")) tolerance *= fabs(first) / 100;
    if (!isfinite(fabs(first) + tolerance)) fail(input, "its ends are not finite numbers");
    return (range){first - tolerance, first + tolerance, RANGE_TOLERANCE};
}

bool evaluate_expression(const char *text, const expression_scope *scope, range *out, expression_error *error) {
    parser input = {.at = text, .scope = scope, .error = error};
    *error->unknown_name = '\0';
    error->warning = NULL;
    if (strstr(text, "...")) fail(&input, "a range has two dots, as in 1..5 or 1..0.5");
    skip(&input, 0);
    *out = read_range(&input);
    if (*input.at) unexpected(&input, "an operator");
    return !input.failed;
}
