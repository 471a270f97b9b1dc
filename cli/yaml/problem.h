// What is wrong with a file, gathered so that it can all be shown at once, in order.
#ifndef TOPPLE_YAML_PROBLEM_H
#define TOPPLE_YAML_PROBLEM_H

#include "text/text.h"
#include "yaml/node.h"

// Empty when zeroed.
typedef struct problem_list {
    ARRAY(struct problem) found;
    ARRAY(bool) reported; // by node id
    bool fatal;           // reading on would be useless or too slow
} problem_list;

// Only the first problem with a node is kept, since a loop may read it many times.
void problem_add(problem_list *problems, const node *where, const char *format, ...) PRINTF_LIKE(3, 4);
void problem_vadd(problem_list *problems, const node *where, const char *format, va_list values) PRINTF_LIKE(3, 0);
bool problem_is_known(const problem_list *problems, const node *where);

void append_place(text_buffer *out, const node *where); // "file:line:column"

// Gives each as "file:line:column: message", the line itself and a caret, to `out` or else to standard error. Empties
// the list, and returns EXIT_INVALID if it held any.
exit_status problems_report(problem_list *problems, text_buffer *out);
void problems_free(problem_list *problems);

#endif
