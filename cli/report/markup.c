#include "report/markup.h"

#include "base/terminal.h"
#include "text/json.h"

#include <string.h>

// U+FFFE and U+FFFF, which are three bytes long.
static bool is_noncharacter(const char *at) {
    return string_starts_with(at, "\xef\xbf\xbe") || string_starts_with(at, "\xef\xbf\xbf");
}

// "::" and "##" start commands in a CI log, which XML on standard output may reach.
static void append_escaped(text_buffer *out, const char *text) {
    json_t *valid = json_from_string(text ? text : ""); // it is UTF-8
    for (const char *at = json_string_value(valid); *at; at += is_noncharacter(at)                ? 3
                                                               : terminal_control_length(at) == 2 ? 2
                                                                                                  : 1) {
        if (strchr("<>&\"'", *at) || string_starts_with(at, "::") || string_starts_with(at, "##"))
            text_printf(out, "&#%d;", *at);
        else if ((terminal_control_length(at) && *at != '\n' && *at != '\t') || is_noncharacter(at))
            text_append_char(out, '?');
        else
            text_append_char(out, *at);
    }
    json_decref(valid);
}

void markup_append(text_buffer *out, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    for (; *pattern; pattern++) {
        if (*pattern == '$')
            append_escaped(out, va_arg(values, const char *));
        else
            text_append_char(out, *pattern);
    }
    va_end(values);
}

void markup_append_base64(text_buffer *out, const text_buffer *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < bytes->length; at += 3) {
        size_t count = bytes->length - at < 3 ? bytes->length - at : 3;
        unsigned long group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (i < count ? (unsigned char)bytes->chars[at + i] : 0);
        for (size_t i = 0; i < 4; i++) text_append_char(out, digits[i <= count ? group >> (18 - 6 * i) & 63 : 64]);
    }
}
