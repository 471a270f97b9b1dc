// What is wrong with a file, gathered so that it can all be shown at once, in order.
#ifndef TOPPLE_YAML_PROBLEM_H
#define TOPPLE_YAML_PROBLEM_H

#include "text/text.h"
#include "yaml/node.h"

typedef struct problem {
    const source_file *file;
    uint32_t line, column;
    size_t order;     // in which it was found
    const char *kind; // of a warning, such as "overlap"; NULL for an error
    char *message;
} problem;

// Empty when zeroed.
typedef struct problem_list {
    ARRAY(problem) found;
    ARRAY(bool) reported; // by node id
    bool fatal;           // reading on would be useless or too slow
} problem_list;

// Only the first problem with a node is kept, since a loop may read it many times.
void problem_add(problem_list *problems, const node *where, const char *format, ...) PRINTF_LIKE(3, 4);
void problem_warn(problem_list *warnings, const node *where, const char *kind, const char *format, ...)
    PRINTF_LIKE(4, 5);
void problem_vadd(problem_list *problems, const node *where, const char *kind, const char *format, va_list values)
    PRINTF_LIKE(4, 0);
bool problem_is_known(const problem_list *problems, const node *where);

void append_place(text_buffer *out, const node *where); // "file:line:column"

void problems_sort(problem_list *problems); // by place

// Appends "file:line:column: message", the line itself and a caret.
void problem_show(const problem *shown, text_buffer *out);

// Shows each, to `out` or else to standard error. Empties the list, and returns EXIT_INVALID if it held any.
exit_status problems_report(problem_list *problems, text_buffer *out);
void problems_free(problem_list *problems);

#endif
