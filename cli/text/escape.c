#include "text/escape.h"

#include "base/terminal.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char line_spacing[] = "\n\r\t";

void text_append_plain(text_buffer *out, const char *text) {
    while (*text) {
        size_t spacing = strspn(text, line_spacing), control = terminal_control_length(text);
        if (spacing && text[spacing]) text_append_char(out, ' ');
        if (!spacing && control) text_printf(out, "\\x%02x", (unsigned char)text[control - 1]);
        if (!spacing && !control) text_append_char(out, *text);
        text += spacing ? spacing : control ? control : 1;
    }
}

static bool is_formula(const char *text) {
    double number;
    const char *start = text + strspn(text, " \n\r\t");
    return *start && strchr("=+-@", *start) && !(parse_double(text, &number) && isfinite(number));
}

void text_append_csv_cell(text_buffer *out, const char *text) {
    bool quoted = strpbrk(text, ",;\"\n\r\t") != NULL;
    if (quoted) text_append_char(out, '"');
    if (is_formula(text)) text_append_char(out, '\'');
    for (; *text; text++) {
        if (*text == '"') text_append_char(out, '"');
        text_append_char(out, *text);
    }
    if (quoted) text_append_char(out, '"');
}

// An underscore within a word starts no emphasis.
static bool is_markup(const char *start, const char *at) {
    if (*at == '_') return at == start || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    return strchr("\\|*`[]<>&~$", *at) != NULL;
}

void text_append_markdown(text_buffer *out, const char *text) {
    text_buffer line = {0};
    text_append_plain(&line, text);
    for (const char *at = text_string(&line); *at; at++) {
        if (is_markup(line.chars, at)) text_append_char(out, '\\');
        text_append_char(out, *at);
    }
    text_free(&line);
}
