// Users' text, written so that what it is written into reads it as text.
#ifndef TOPPLE_TEXT_ESCAPE_H
#define TOPPLE_TEXT_ESCAPE_H

#include "text/text.h"

// On one line: line breaks and tabs become spaces, or nothing at the end. Print the result with terminal_write.
void text_append_plain(text_buffer *out, const char *text);

// One cell, quoted as RFC 4180 asks. Text that a spreadsheet would run as a formula gets an apostrophe before it.
void text_append_csv_cell(text_buffer *out, const char *text);

// On one line, with a backslash before each character that could end a table's cell or start markup.
void text_append_markdown(text_buffer *out, const char *text);

#endif
