#include "command/sweep.h"

#include "text/number.h"

#include <math.h>
#include <string.h>

enum { FIRST, LAST, STEP, RANGE_PARTS };

bool parse_amount(const char *text, amount *out) {
    *out = (amount){0};
    text += strspn(text, " ");
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    size_t digits = scan_decimal(text, &out->number), letters = strspn(text + digits, "abcdefghijklmnopqrstuvwxyz");
    const char *rest = text + digits + letters;
    if (!digits || letters >= sizeof out->unit || rest[strspn(rest, " ")]) return false;
    memcpy(out->unit, text + digits, letters);
    out->number *= sign;
    return isfinite(out->number);
}

static bool is_whole(double value) {
    return fabs(value - round(value)) <= 1e-15 * fabs(value);
}

// These return what is wrong, or NULL. This one cuts `item` up.
static const char *parse_range(char *item, amount parts[RANGE_PARTS]) {
    char *last = strstr(item, "..") + 2, *step = strchr(last, ':');
    last[-2] = '\0';
    if (step) *step++ = '\0';
    if (*last == '.' || !parse_amount(item, &parts[FIRST]) || !parse_amount(last, &parts[LAST]) ||
        (step && !parse_amount(step, &parts[STEP])))
        return "is not FIRST..LAST or FIRST..LAST:STEP in plain numbers, as in 40..70 or 0..1:0.25";
    if (!step && !(is_whole(parts[FIRST].number) && is_whole(parts[LAST].number)))
        return "needs a step, since an end is not whole, as in 0.1..0.9:0.2";
    if (step) return NULL;
    parts[STEP] = parts[parts[LAST].number != 0 ? LAST : FIRST];
    parts[STEP].number = 1;
    return NULL;
}

// Zero is the same in every unit.
static const char *check_range(const amount parts[RANGE_PARTS]) {
    for (int i = FIRST; i <= LAST; i++)
        if (parts[i].number != 0 && strcmp(parts[i].unit, parts[STEP].unit) != 0)
            return "needs one unit throughout, as in 30deg..60deg:5deg";
    if (parts[STEP].number == 0) return "has a step of 0";
    double steps = (parts[LAST].number - parts[FIRST].number) / parts[STEP].number;
    if (steps < 0) return "steps away from its end; to count down, write 10..1:-1";
    return steps < MOST_RUNS ? NULL : "passes the limit of 1000000 runs";
}

// Counts in the last decimal place, so that 0.1 + 2 * 0.1 is 0.3.
static void append_range(const char *prefix, const amount parts[RANGE_PARTS], string_list *settings) {
    double first = parts[FIRST].number, step = parts[STEP].number, scale = 1;
    while (scale < 1e22 && !(is_whole(first * scale) && is_whole(step * scale))) scale *= 10;
    size_t steps = (size_t)((parts[LAST].number - first) / step + 1e-9);
    for (size_t i = 0; i <= steps; i++) {
        double value = (round(first * scale) + (double)i * round(step * scale)) / scale;
        ARRAY_PUSH(settings, string_printf("%s%s%s", prefix, format_double(value + 0.0).chars, parts[STEP].unit));
    }
}

static const char *append_item(const char *prefix, char *item, string_list *settings) {
    if (!strstr(item, "..")) {
        ARRAY_PUSH(settings, string_printf("%s%s", prefix, item));
        return NULL;
    }
    amount parts[RANGE_PARTS];
    const char *fault = parse_range(item, parts);
    if (!fault) fault = check_range(parts);
    if (!fault) append_range(prefix, parts, settings);
    return fault;
}

// A comma inside brackets belongs to the value, as in "[0,-10],[0,-5]".
static int item_length(const char *items) {
    int length = 0;
    for (int depth = 0; items[length] && (depth > 0 || items[length] != ','); length++)
        depth += (strchr("([", items[length]) != NULL) - (strchr(")]", items[length]) != NULL);
    return length;
}

exit_status sweep_expand(const char *argument, string_list *settings) {
    const char *before = strchr(argument, '=');
    int name_length = (int)(before - argument);
    char *prefix = string_printf("%.*s=", name_length, argument);
    exit_status status = EXIT_OK;
    for (int length; *before && status == EXIT_OK && settings->count <= MOST_RUNS; before += 1 + length) {
        length = item_length(before + 1);
        char *item = string_printf("%.*s", length, before + 1);
        const char *fault = append_item(prefix, item, settings);
        if (fault)
            status = complain(EXIT_INVALID, "--sweep %.*s: the range '%.*s' %s", name_length, argument, length,
                              before + 1, fault);
        free(item);
    }
    free(prefix);
    return status;
}
