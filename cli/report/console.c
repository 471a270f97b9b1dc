#include "report/report.h"

#include "base/terminal.h"

#include <string.h>

void report_print_line(FILE *stream, const verdict *result) {
    bool failed = verdict_failed(result), skipped = result->kind == VERDICT_SKIPPED;
    fprintf(stream, "%s%-4s%s  %s%s%s\n",
            terminal_style(stream, failed    ? STYLE_RED
                                   : skipped ? STYLE_YELLOW
                                             : STYLE_GREEN),
            failed    ? "FAIL"
            : skipped ? "skip"
                      : "ok",
            terminal_style(stream, STYLE_PLAIN), result->label, result->headline ? ": " : "",
            result->headline ? result->headline : "");
    fflush(stream);
}

void report_print_indented(FILE *stream, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        fprintf(stream, "    %.*s\n", (int)length, lines);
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
            fprintf(stream, "  %s%s%s\n", terminal_style(stream, STYLE_BOLD), result->label,
                    terminal_style(stream, STYLE_PLAIN));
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
