#include "report/report.h"

#include "text/escape.h"

#include <string.h>

void report_print_plain(FILE *stream, text_style style, const char *text) {
    text_buffer line = {0};
    text_append_plain(&line, text);
    if (style != STYLE_PLAIN) fputs(terminal_style(stream, style), stream);
    terminal_write(stream, text_string(&line));
    if (style != STYLE_PLAIN) fputs(terminal_style(stream, STYLE_PLAIN), stream);
    text_free(&line);
}

void report_print_line(FILE *stream, const verdict *result) {
    bool failed = verdict_failed(result), skipped = result->kind == VERDICT_SKIPPED;
    report_print_plain(stream,
                       failed    ? STYLE_RED
                       : skipped ? STYLE_YELLOW
                                 : STYLE_GREEN,
                       failed    ? "FAIL  "
                       : skipped ? "skip  "
                                 : "ok    ");
    report_print_plain(stream, STYLE_PLAIN, result->label);
    if (result->headline) {
        fputs(": ", stream);
        report_print_plain(stream, STYLE_PLAIN, result->headline);
    }
    fputc('\n', stream);
    fflush(stream);
}

void report_print_indented(FILE *stream, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        terminal_printf(stream, "    %.*s\n", (int)length, lines);
        lines += length + (lines[length] != '\0');
    }
}

void report_print_failures(FILE *stream, const verdict_list *results) {
    for (verdict_kind kind = 0; kind < VERDICT_SKIPPED; kind++) {
        size_t count = verdicts_count(results, kind);
        if (!count) continue;
        fprintf(stream, "\n%s%zu %s%s\n", terminal_style(stream, STYLE_RED), count, verdict_title(kind),
                terminal_style(stream, STYLE_PLAIN));
        for (const verdict *result = results->items; result < results->items + results->count; result++) {
            if (result->kind != kind) continue;
            fputs("  ", stream);
            report_print_plain(stream, STYLE_BOLD, result->label);
            fputc('\n', stream);
            report_print_indented(stream, text_string(&result->explanation));
        }
    }
}

void report_tally(const verdict_list *results, text_buffer *out) {
    text_printf(out, "%zu passed", verdicts_count(results, VERDICT_PASSED));
    for (verdict_kind kind = 0; kind < VERDICT_PASSED; kind++)
        if (verdicts_count(results, kind))
            text_printf(out, ", %zu %s", verdicts_count(results, kind), verdict_title(kind));
}
