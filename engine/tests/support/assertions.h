// cmocka, with the headers it needs before it, and float assertions that fail on NaN, which cmocka's own do not.
#ifndef TOPPLE_TESTS_ASSERTIONS_H
#define TOPPLE_TESTS_ASSERTIONS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static inline void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, outside %.9g..%.9g\n", what, value, low, high);
    _fail(file, line);
}

static inline void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                              int line) {
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

#endif
