#include "command/warnings.h"

#include "base/terminal.h"

void warning_log_print(warning_log *log, const warning_list *found) {
    for (size_t i = 0; i < found->count; i++) {
        const char *text = found->items[i].text;
        if (map_find(&log->seen, text, strlen(text))) continue;
        map_put(&log->seen, arena_string(&log->pool, text, strlen(text)), log);
        terminal_write(stderr, text);
    }
}

void warning_log_close(warning_log *log, bool strict) {
    size_t count = log->seen.count;
    if (strict && count)
        complain(EXIT_INVALID, "--strict makes %zu %s", count, count == 1 ? "warning an error" : "warnings errors");
    map_free(&log->seen);
    arena_free(&log->pool);
}
