// Colour, for streams that can show it.
#ifndef TOPPLE_BASE_TERMINAL_H
#define TOPPLE_BASE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

typedef enum text_style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW } text_style;

// Whether `stream` is a terminal that may be given colour and progress bars; NO_COLOR and TERM=dumb forbid them.
bool terminal_is_fancy(FILE *stream);

// The escape sequence that switches `stream` to `style`, or "" if it is not fancy.
const char *terminal_style(FILE *stream, text_style style);

#endif
