#include "assertions.h"
#include "expression/expression.h"
#include "geometry/trigonometry.h"
#include "text/text.h"

static expression_error error;

static bool n_is_seven(void *context, const char *name, size_t length, double *out) {
    (void)context;
    *out = 7;
    return length == 1 && *name == 'n';
}

static bool evaluate(const char *text, range *out) {
    return evaluate_expression(text, &(expression_scope){.variable = n_is_seven}, out, &error);
}

static void arithmetic_follows_the_usual_rules(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"1 + 2*3", 7},         {"(1 + 2)*3", 9},    {"8/4/2", 1},     {"8 - 4 - 2", 2},   {"-n + 10", 3},
                 {"2*-3", -6},           {"-1 % 3", 2},       {"1 % -3", -2},   {"7.5 % 2", 1.5},   {"180deg", PI},
                 {"n*90 DEG", 3.5 * PI}, {"+.5", 0.5},        {"2.", 2},        {"1.25E-1", 0.125}, {"floor(-0.5)", -1},
                 {"abs(-n)", 7},         {"min(3, n, 2)", 2}, {"max(3, n)", 7}, {"sqrt(n + 9)", 4}, {"SIN(pi/6)", 0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        range value;
        if (!evaluate(cases[i].text, &value)) fail_msg("%s: %s", cases[i].text, error.message);
        assert_int_equal(value.form, RANGE_SINGLE);
        assert_near(value.low, cases[i].value, 1e-14);
    }
}

static double value_of(const char *text) {
    range value;
    if (!evaluate(text, &value)) fail_msg("%s: %s", text, error.message);
    return value.low;
}

static void inverse_functions_agree_with_the_c_library(void **state) {
    (void)state;
    for (int i = -1000; i <= 1000; i++) {
        double x = i / 1000.0;
        assert_near(portable_asin(x), asin(x), 1e-15);
        assert_near(portable_acos(x), acos(x), 1e-15);
        assert_near(portable_atan2(3 * sin(3.14 * x), 3 * cos(3.14 * x)), 3.14 * x, 2e-15);
    }
    assert_true(value_of("atan2(1, -1)") == 0.75 * PI && value_of("acos(-1)") == PI && value_of("asin(1)") == PI / 2);
    assert_true(value_of("hypot(3, -4)") == 5);
    assert_false(evaluate("asin(1.1)", &(range){0}) || evaluate("atan2(1)", &(range){0}));
}

static void a_conditional_picks_one_branch(void **state) {
    (void)state;
    assert_true(value_of("if(n < 7, 1, 2) + if(n <= 7, 10, 20) + if(n > 6, 100, 200)") == 112);
    assert_true(value_of("if(n >= 8, 1, 2) + if(n == 7, 10, 20) + if(n != 7, 100, 200)") == 212);
    assert_true(value_of("if(n - 7, 1/0, 3)") == 3);
    assert_false(evaluate("if(sqrt(-1) < 1, 1, 2)", &(range){0}) || evaluate("if(n = 7, 1, 2)", &(range){0}));
}

static void ranges_bind_loosest(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double low, high;
    } cases[] = {{"1..2", 1, 2},
                 {"n - 1..n + 1", 6, 8},
                 {"..-2", -INFINITY, -2},
                 {"1.5..", 1.5, INFINITY},
                 {"n - 2 +- 1/2", 4.5, 5.5},
                 {"-200 +- 1%", -202, -198},
                 {"n % 4 +- 50 %", 1.5, 4.5},
                 {"0..0.5", 0, 0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        range value;
        if (!evaluate(cases[i].text, &value)) fail_msg("%s: %s", cases[i].text, error.message);
        assert_true(value.low == cases[i].low && value.high == cases[i].high);
    }
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "at the end"},          {"1 +", "at the end"},  {"0,5", "comma"},        {"1/0", "finite"},
        {"sqrt(-1)", "finite"},      {"1 % 0", "finite"},    {"max(1", "quote it"},   {"2 n", "operator"},
        {"m", "unknown name"},       {"exp(1)", "function"}, {"1 +- -1", "negative"}, {"min(0/0, 1)", "finite"},
        {"1e308 +- 1e308", "finite"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(evaluate(cases[i][0], &(range){0}));
        assert_contains(error.message, cases[i][1]);
    }
}

static bool evaluates_nested(const char *open, const char *close, int depth) {
    text_buffer text = {0};
    for (int i = 0; i < depth; i++) text_append(&text, open);
    text_append(&text, "1");
    for (int i = 0; i < depth; i++) text_append(&text, close);
    bool valid = evaluate(text.chars, &(range){0});
    text_free(&text);
    return valid;
}

static void nesting_is_limited(void **state) {
    (void)state;
    static const char *const forms[][2] = {{"(", ")"}, {"-", ""}, {"abs(", ")"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_true(evaluates_nested(forms[i][0], forms[i][1], 60));
        assert_false(evaluates_nested(forms[i][0], forms[i][1], 1000000));
        assert_contains(error.message, "limit of 64");
    }
}

static void trigonometry_agrees_with_the_c_library(void **state) {
    (void)state;
    for (int i = -20000; i <= 20000; i++) {
        double angle = i * 0.0371;
        assert_near(portable_sin(angle), sin(angle), 4e-16);
        assert_near(portable_cos(angle), cos(angle), 4e-16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_follows_the_usual_rules),
        cmocka_unit_test(inverse_functions_agree_with_the_c_library),
        cmocka_unit_test(a_conditional_picks_one_branch),
        cmocka_unit_test(ranges_bind_loosest),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
