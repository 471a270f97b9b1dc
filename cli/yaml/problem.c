#include "yaml/problem.h"

#include "base/terminal.h"
#include "text/escape.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PROBLEMS = 500, SHOWN_BEFORE = 80, SHOWN_IN_ALL = 140 };

bool problem_is_known(const problem_list *problems, const node *where) {
    return problems->fatal || (where->id < problems->reported.count && problems->reported.items[where->id]);
}

void problem_vadd(problem_list *problems, const node *where, const char *kind, const char *format, va_list values) {
    if (problem_is_known(problems, where)) return;
    while (problems->reported.count <= where->id) ARRAY_PUSH(&problems->reported, false);
    problems->reported.items[where->id] = true;
    text_buffer message = {0};
    text_vprintf(&message, format, values);
    size_t order = problems->found.count;
    ARRAY_PUSH(&problems->found,
               (problem){where->file, where->line, where->column, order, kind, text_release(&message)});
    if (problems->found.count == MOST_PROBLEMS) problems->fatal = true;
}

void problem_add(problem_list *problems, const node *where, const char *format, ...) {
    va_list values;
    va_start(values, format);
    problem_vadd(problems, where, NULL, format, values);
    va_end(values);
}

void problem_warn(problem_list *warnings, const node *where, const char *kind, const char *format, ...) {
    va_list values;
    va_start(values, format);
    problem_vadd(warnings, where, kind, format, values);
    va_end(values);
}

void append_place(text_buffer *out, const node *where) {
    text_printf(out, "%s:%u:%u", where->file->name, where->line, where->column);
}

static int compare_places(const void *first, const void *second) {
    const problem *a = first, *b = second;
    if (a->file != b->file) return a->file->order < b->file->order ? -1 : 1;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    if (a->column != b->column) return a->column < b->column ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void problems_sort(problem_list *problems) {
    ARRAY_SORT(&problems->found, compare_places);
}

static const char *skip_characters(const char *text, const char *end, size_t count) {
    for (; count && text < end; count--) {
        text++;
        while ((*text & 0xc0) == 0x80) text++;
    }
    return text;
}

static void show_line(const char *line, uint32_t column, text_buffer *out) {
    uint32_t skipped = column > SHOWN_IN_ALL ? column - SHOWN_BEFORE : 0;
    const char *line_end = line + line_length(line);
    const char *start = skip_characters(line, line_end, skipped), *end = skip_characters(start, line_end, SHOWN_IN_ALL);
    if (start == end) return;
    text_append(out, skipped ? " ..." : "    ");
    for (const char *at = start; at < end; at++) text_append_bytes(out, (unsigned char)*at < ' ' ? " " : at, 1);
    text_printf(out, "%s\n    %*s\n", end < line_end ? "..." : "", (int)(column - skipped), "^");
}

void problem_show(const problem *shown, text_buffer *out) {
    text_append_plain(out, shown->file->name);
    text_printf(out, ":%u:%u: %s", shown->line, shown->column, shown->kind ? "warning: " : "");
    text_append_plain(out, shown->message);
    if (shown->kind) text_printf(out, " [%s]", shown->kind);
    text_append_char(out, '\n');
    if (!shown->file->is_private) show_line(source_line(shown->file, shown->line), shown->column, out);
}

exit_status problems_report(problem_list *problems, text_buffer *out) {
    text_buffer own = {0}, *text = out ? out : &own;
    size_t count = problems->found.count;
    problems_sort(problems);
    for (size_t i = 0; i < count; i++) problem_show(&problems->found.items[i], text);
    if (count == MOST_PROBLEMS) text_printf(text, "stopped after %d problems\n", MOST_PROBLEMS);
    if (own.length && !complaints_are_silenced()) terminal_write(stderr, own.chars);
    text_free(&own);
    problems_free(problems);
    return count ? EXIT_INVALID : EXIT_OK;
}

void problems_free(problem_list *problems) {
    for (size_t i = 0; i < problems->found.count; i++) free(problems->found.items[i].message);
    ARRAY_FREE(&problems->found);
    ARRAY_FREE(&problems->reported);
    problems->fatal = false;
}
