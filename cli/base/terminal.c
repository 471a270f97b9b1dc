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
