#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool terminal_is_fancy(FILE *stream) {
    const char *no_color = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    if (no_color && *no_color) return false;
    if (kind && strcmp(kind, "dumb") == 0) return false;
    return isatty(fileno(stream));
}

const char *terminal_style(FILE *stream, text_style style) {
    static const char *const escapes[] = {
        [STYLE_PLAIN] = "\033[0m",  [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_RED] = "\033[1;31m", [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[33m",
    };
    return terminal_is_fancy(stream) ? escapes[style] : "";
}

size_t terminal_control_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xc2) return bytes[1] >= 0x80 && bytes[1] < 0xa0 ? 2 : 0;
    return (bytes[0] && bytes[0] < ' ') || bytes[0] == 0x7f;
}

// "::error::" counts at the start of a line, after any indent. "##[error]", "##vso[" and "##teamcity[" count anywhere.
static bool starts_ci_command(const char *text, bool starts_line) {
    if (strncmp(text, "::", 2) == 0) return starts_line;
    return strncmp(text, "##", 2) == 0 && text[2 + strspn(text + 2, "abcdefghijklmnopqrstuvwxyz")] == '[';
}

void terminal_write(FILE *stream, const char *text) {
    flockfile(stream);
    const char *pending = text;
    for (bool starts_line = true; *text; text++) {
        size_t control = *text == '\n' || *text == '\t' ? 0 : terminal_control_length(text);
        if (control) {
            fprintf(stream, "%.*s\\x%02x", (int)(text - pending), pending, (unsigned char)text[control - 1]);
            text += control - 1;
            pending = text + 1;
        } else if (starts_ci_command(text, starts_line)) {
            fprintf(stream, "%.*s\\", (int)(text + 1 - pending), pending);
            pending = text + 1;
        }
        // Any character beyond ASCII may be one of Unicode's spaces.
        starts_line = *text == '\n' || (starts_line && (*text == ' ' || *text == '\t' || (*text & 0x80)));
    }
    fputs(pending, stream);
    funlockfile(stream);
}

// It reports running out of memory too, so without memory it prints what fits on the stack.
void terminal_vprintf(FILE *stream, const char *format, va_list values) {
    char start[512];
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(start, sizeof start, format, values);
    char *whole = length >= (int)sizeof start ? malloc((size_t)length + 1) : NULL;
    if (whole) vsnprintf(whole, (size_t)length + 1, format, again);
    va_end(again);
    terminal_write(stream, whole ? whole : start);
    free(whole);
}

void terminal_printf(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    terminal_vprintf(stream, format, values);
    va_end(values);
}
