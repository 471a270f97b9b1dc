// The C library's conversions depend on the locale only through the decimal point, so it is never shown one, and what
// it prints is taken apart for the digits alone.
#include "text/number.h"

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DIGITS = 800, EXACT_DIGITS = 15, EXACT_POWER = 22, FLOAT_DIGITS = 9, DOUBLE_DIGITS = 17 };

static const double exact_powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The value `digits` * 10^`exponent`.
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// One correctly rounded operation, for exponents within EXACT_POWER.
static double times_power_of_ten(double value, int exponent) {
    return exponent < 0 ? value / exact_powers[-exponent] : value * exact_powers[exponent];
}

static size_t scan_exponent(const char *text, long *out) {
    if (*text != 'e' && *text != 'E') return 0;
    size_t at = text[1] == '+' || text[1] == '-' ? 2 : 1;
    if (!is_digit(text[at])) return 0;
    long size = 0;
    for (; is_digit(text[at]); at++) size = size < 100000000 ? 10 * size + (text[at] - '0') : size;
    *out += text[1] == '-' ? -size : size;
    return at;
}

// `digits` has room for an exponent after its `count` characters.
static double digits_value(char *digits, size_t count, long exponent) {
    if (count <= EXACT_DIGITS && labs(exponent) <= EXACT_POWER) {
        double whole = 0;
        for (size_t i = 0; i < count; i++) whole = 10 * whole + (digits[i] - '0');
        return times_power_of_ten(whole, (int)exponent);
    }
    snprintf(digits + count, sizeof(number_text), "e%ld", exponent);
    return strtod(digits, NULL);
}

size_t scan_decimal(const char *text, double *out) {
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1]))) return 0;
    char digits[MOST_DIGITS + sizeof(number_text)];
    size_t at = 0, count = 0;
    long exponent = 0;
    for (bool in_fraction = false;; at++) {
        if (text[at] == '.' && !in_fraction && text[at + 1] != '.') {
            in_fraction = true;
            continue;
        }
        if (!is_digit(text[at])) break;
        if (in_fraction) exponent--;
        if (count == MOST_DIGITS) exponent++;
        if (count < MOST_DIGITS && (count || text[at] != '0')) digits[count++] = text[at];
    }
    at += scan_exponent(text + at, &exponent);
    *out = digits_value(digits, count, exponent);
    return at;
}

bool parse_double(const char *text, double *out) {
    bool negative = *text == '-';
    if (negative || *text == '+') text++;
    double size = NAN;
    size_t length = scan_decimal(text, &size);
    if (length && text[length]) return false;
    if (!length && strcasecmp(text, "nan") != 0) {
        if (strcasecmp(text, "inf") != 0 && strcasecmp(text, "infinity") != 0) return false;
        size = INFINITY;
    }
    *out = negative ? -size : size;
    return true;
}

bool parse_float(const char *text, float *out) {
    double value;
    if (!parse_double(text, &value)) return false;
    *out = (float)value;
    return true;
}

bool parse_integer(const char *text, long long *out) {
    if (!is_digit(text[*text == '-' || *text == '+'])) return false;
    char *end;
    errno = 0;
    *out = strtoll(text, &end, 10);
    return !errno && !*end;
}

static decimal round_to_digits(double size, int digits) {
    char printed[2 * sizeof(number_text)];
    snprintf(printed, sizeof printed, "%.*e", digits - 1, size);
    decimal rounded = {0};
    const char *at = printed;
    for (; *at != 'e'; at++)
        if (is_digit(*at)) rounded.digits = 10 * rounded.digits + (uint64_t)(*at - '0');
    rounded.exponent = (int)strtol(at + 1, NULL, 10) - (digits - 1);
    return rounded;
}

static char *put_digits(char *end, uint64_t value, int count) {
    for (int i = count; i-- > 0; value /= 10) end[i] = (char)('0' + value % 10);
    return end + count;
}

static int digit_count(uint64_t value) {
    int count = 1;
    while (value /= 10) count++;
    return count;
}

// Writes `digits` with a point before the last `places` of them.
static char *put_fixed(char *end, uint64_t digits, int places) {
    int count = digit_count(digits);
    if (count <= places) count = places + 1;
    end = put_digits(end, digits, count);
    if (!places) return end;
    memmove(end - places + 1, end - places, (size_t)places);
    end[-places] = '.';
    return end + 1;
}

static number_text lay_out(bool negative, decimal value) {
    for (; value.digits % 10 == 0; value.exponent++) value.digits /= 10;
    number_text text = {{0}};
    char *end = text.chars;
    if (negative) *end++ = '-';
    int count = digit_count(value.digits), magnitude = count - 1 + value.exponent;
    if (magnitude < -5 || magnitude >= EXACT_DIGITS)
        snprintf(put_fixed(end, value.digits, count - 1), sizeof "e-324", "e%d", magnitude % 1000);
    else if (value.exponent >= 0)
        put_digits(put_digits(end, value.digits, count), 0, value.exponent);
    else
        put_fixed(end, value.digits, -value.exponent);
    return text;
}

static number_text format_special(double value) {
    if (isnan(value)) return (number_text){"nan"};
    if (isinf(value)) return value < 0 ? (number_text){"-inf"} : (number_text){"inf"};
    return signbit(value) ? (number_text){"-0"} : (number_text){"0"};
}

number_text format_rounded(double value, int digits) {
    if (value == 0 || !isfinite(value)) return format_special(value);
    return lay_out(value < 0, round_to_digits(fabs(value), digits));
}

number_text format_double(double value) {
    for (int digits = EXACT_DIGITS; digits < DOUBLE_DIGITS; digits++) {
        number_text text = format_rounded(value, digits);
        double back;
        if (parse_double(text.chars, &back) && back == value) return text;
    }
    return format_rounded(value, DOUBLE_DIGITS);
}

// Traces are mostly floats of ordinary size, which double arithmetic shortens many times faster than printf can.
static decimal shorten_ordinary(float size) {
    int magnitude = -EXACT_POWER + FLOAT_DIGITS;
    while (size >= times_power_of_ten(1, magnitude + 1)) magnitude++;
    for (int exponent = magnitude - 5;; exponent--) {
        uint64_t digits = (uint64_t)(times_power_of_ten(size, -exponent) + 0.5); // NOLINT(bugprone-incorrect-roundings)
        if ((float)times_power_of_ten((double)digits, exponent) == size) return (decimal){digits, exponent};
    }
}

number_text format_float(float value) {
    float size = fabsf(value);
    if (size > 1e-12f && size < 1e15f) return lay_out(value < 0, shorten_ordinary(size));
    number_text brief = format_rounded(value, 6);
    float back;
    return parse_float(brief.chars, &back) && back == value ? brief : format_rounded(value, FLOAT_DIGITS);
}

number_text format_bytes(double bytes) {
    static const char units[][5] = {" B", " KiB", " MiB", " GiB", " TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit < 4; unit++) bytes /= 1024;
    number_text text = format_rounded(bytes, bytes < 1000 ? 3 : 4);
    memcpy(text.chars + strlen(text.chars), units[unit], sizeof units[unit]);
    return text;
}

number_text format_integer(long long value) {
    number_text text = {"-"};
    put_fixed(text.chars + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
    return text;
}
