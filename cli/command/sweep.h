// The values of one --sweep: a list, of which each item may be a range.
#ifndef TOPPLE_COMMAND_SWEEP_H
#define TOPPLE_COMMAND_SWEEP_H

#include "text/text.h"

enum { MOST_RUNS = 1000000 };

// Appends "NAME=VALUE" for each value of an argument such as "rows=5,10..20:5". Reports a bad range, as EXIT_INVALID.
exit_status sweep_expand(const char *argument, string_list *settings);

// A number and the letters after it, as in "-45deg".
typedef struct amount {
    double number;
    char unit[8];
} amount;

bool parse_amount(const char *text, amount *out); // all of `text`, but for spaces around it

#endif
