#include "base/status.h"

#include "base/terminal.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local bool is_silenced;

void silence_complaints(bool silent) {
    is_silenced = silent;
}

bool complaints_are_silenced(void) {
    return is_silenced;
}

exit_status complain(exit_status status, const char *format, ...) {
    if (is_silenced) return status;
    va_list values;
    va_start(values, format);
    flockfile(stderr);
    fprintf(stderr, "%stopple:%s ", terminal_style(stderr, STYLE_RED), terminal_style(stderr, STYLE_PLAIN));
    terminal_vprintf(stderr, format, values);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(values);
    return status;
}
