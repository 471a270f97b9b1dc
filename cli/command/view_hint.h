// The `topple view` command that shows a difference, as a line of its explanation.
#ifndef TOPPLE_COMMAND_VIEW_HINT_H
#define TOPPLE_COMMAND_VIEW_HINT_H

#include "compare/difference.h"

// `engine` is NULL for the default. It appends nothing if the traces are the same to the bit.
void append_view_hint(text_buffer *out, const char *path, const string_list *overrides, const char *engine,
                      const char *against, const trace_difference *found);

#endif
