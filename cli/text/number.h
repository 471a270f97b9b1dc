// Numbers to and from text, the same under every locale.
#ifndef TOPPLE_TEXT_NUMBER_H
#define TOPPLE_TEXT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

// Returned by value, so that `format_float(x).chars` can be an argument of printf.
typedef struct number_text {
    char chars[32];
} number_text;

// Short text that reads back to the same bits: "0.1", "-0", "1e-9", "inf", "nan".
number_text format_float(float value);
number_text format_double(double value);
number_text format_integer(long long value);

// For people: at most `digits` significant digits (1 to 17), with no trailing zeros.
number_text format_rounded(double value, int digits);

// For people: "512 B", "1.5 MiB".
number_text format_bytes(double bytes);

// Reads the unsigned decimal at the start of `text` ("12", ".5", "2.", "1E-3"), and returns its length, or 0 if there
// is none. The first dot of ".." is not taken, so "1..2" gives 1.
size_t scan_decimal(const char *text, double *out);

// Read all of `text`: a decimal with an optional sign, or "inf", "infinity" or "nan" in any letter case.
bool parse_double(const char *text, double *out);
bool parse_float(const char *text, float *out);

// Reads all of `text`: digits with an optional sign. False on overflow.
bool parse_integer(const char *text, long long *out);

#endif
