// Printing for people: colour where a stream can show it, and text that cannot command a terminal or a CI service.
#ifndef TOPPLE_BASE_TERMINAL_H
#define TOPPLE_BASE_TERMINAL_H

#include "base/status.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum text_style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW } text_style;

// Whether `stream` is a terminal that may be given colour and progress bars; NO_COLOR and TERM=dumb forbid them.
bool terminal_is_fancy(FILE *stream);

// The escape sequence that switches `stream` to `style`, or "" if it is not fancy.
const char *terminal_style(FILE *stream, text_style style);

// Prints lines that may hold users' text. A control character other than a newline or a tab is spelled out, as \x1b,
// and a backslash breaks what GitHub, Azure or TeamCity would take as a command. So colour is printed apart.
void terminal_write(FILE *stream, const char *text);
void terminal_printf(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);
void terminal_vprintf(FILE *stream, const char *format, va_list values) PRINTF_LIKE(2, 0);

// The bytes of the control character that `text` starts with (C0, DEL, or C1 in UTF-8), or 0.
size_t terminal_control_length(const char *text);

#endif
