// This folder owns the expression language: arithmetic, and the ranges made of it.
//
// Text is evaluated as it is parsed, so nothing is kept between uses.
#ifndef TOPPLE_EXPRESSION_EXPRESSION_H
#define TOPPLE_EXPRESSION_EXPRESSION_H

#include <stdbool.h>
#include <stddef.h>

typedef enum range_form {
    RANGE_ABSENT,
    RANGE_SINGLE,    // 5
    RANGE_SPAN,      // 1..2, ..2 or 1..; a missing end is infinite
    RANGE_TOLERANCE, // 5 +- 0.1 or 5 +- 1%
} range_form;

typedef struct range {
    double low, high;
    range_form form;
} range;

typedef struct expression_scope {
    bool (*variable)(void *context, const char *name, size_t length, double *out); // asked before `pi`
    double (*random)(void *context);
    void *context;
    double (*second)(void *context); // what "1s" stands for; NULL where the value is no time
} expression_scope;

typedef struct expression_error {
    char message[200];
    char unknown_name[64]; // empty, unless that is what went wrong
    const char *warning;   // of a valid text that probably mixes degrees and radians; or NULL
} expression_error;

// Every number that it gives is finite, apart from a span's missing end.
bool evaluate_expression(const char *text, const expression_scope *scope, range *out, expression_error *error);

// The length of the variable's name at the start of `text`; 0 if there is none.
size_t scan_identifier(const char *text);

#endif
