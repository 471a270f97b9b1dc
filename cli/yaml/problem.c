#include "yaml/problem.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PROBLEMS = 500, SHOWN_BEFORE = 80, SHOWN_IN_ALL = 140 };

typedef struct problem {
    const source_file *file;
    uint32_t line, column;
    size_t order;
    char *message;
} problem;

bool problem_is_known(const problem_list *problems, const node *where) {
    return problems->fatal || (where->id < problems->reported.count && problems->reported.items[where->id]);
}

void problem_vadd(problem_list *problems, const node *where, const char *format, va_list values) {
    if (problem_is_known(problems, where)) return;
    while (problems->reported.count <= where->id) ARRAY_PUSH(&problems->reported, false);
    problems->reported.items[where->id] = true;
    text_buffer message = {0};
    text_vprintf(&message, format, values);
    size_t order = problems->found.count;
    ARRAY_PUSH(&problems->found, (problem){where->file, where->line, where->column, order, text_release(&message)});
    if (problems->found.count == MOST_PROBLEMS) problems->fatal = true;
}

void problem_add(problem_list *problems, const node *where, const char *format, ...) {
    va_list values;
    va_start(values, format);
    problem_vadd(problems, where, format, values);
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

// A place in a file, which only moves forward, so that showing many problems reads the file once.
typedef struct line_cursor {
    const source_file *file;
    const char *start;
    uint32_t line;
} line_cursor;

static const char *find_line(line_cursor *cursor, const problem *wanted) {
    if (cursor->file != wanted->file) *cursor = (line_cursor){wanted->file, wanted->file->text, 1};
    for (; cursor->line < wanted->line; cursor->line++) {
        cursor->start += strcspn(cursor->start, "\n");
        cursor->start += *cursor->start == '\n';
    }
    return cursor->start;
}

static const char *skip_characters(const char *text, size_t count) {
    for (; count && *text && *text != '\n'; count--) do
            text++;
        while ((*text & 0xc0) == 0x80);
    return text;
}

static void show_line(const char *line, uint32_t column, text_buffer *out) {
    uint32_t skipped = column > SHOWN_IN_ALL ? column - SHOWN_BEFORE : 0;
    const char *start = skip_characters(line, skipped), *end = skip_characters(start, SHOWN_IN_ALL);
    if (start == end) return;
    text_append(out, skipped ? " ..." : "    ");
    for (const char *at = start; at < end; at++) text_append_bytes(out, (unsigned char)*at < ' ' ? " " : at, 1);
    text_printf(out, "%s\n    %*s\n", *end && *end != '\n' ? "..." : "", (int)(column - skipped), "^");
}

exit_status problems_report(problem_list *problems, text_buffer *out) {
    text_buffer own = {0}, *text = out ? out : &own;
    line_cursor cursor = {0};
    size_t count = problems->found.count;
    ARRAY_SORT(&problems->found, compare_places);
    for (size_t i = 0; i < count; i++) {
        const problem *next = &problems->found.items[i];
        text_printf(text, "%s:%u:%u: %s\n", next->file->name, next->line, next->column, next->message);
        show_line(find_line(&cursor, next), next->column, text);
    }
    if (count == MOST_PROBLEMS) text_printf(text, "stopped after %d problems\n", MOST_PROBLEMS);
    if (own.length) fputs(own.chars, stderr);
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
