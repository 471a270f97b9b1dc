#include "base/status.h"

#include "base/terminal.h"

#include <stdarg.h>
#include <stdio.h>

exit_status complain(exit_status status, const char *format, ...) {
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
