// Text for XML and HTML.
#ifndef TOPPLE_REPORT_MARKUP_H
#define TOPPLE_REPORT_MARKUP_H

#include "text/text.h"

// Appends `pattern` with each '$' replaced by the next argument, a string, which stays plain text whatever it holds:
// it is escaped, and what XML cannot hold at all becomes '?'.
void markup_append(text_buffer *out, const char *pattern, ...);

void markup_append_base64(text_buffer *out, const text_buffer *bytes);

#endif
