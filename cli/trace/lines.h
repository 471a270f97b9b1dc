// A text file, line by line, however it was saved: gzipped or not, in UTF-8 or UTF-16, with any line ends.
#ifndef TOPPLE_TRACE_LINES_H
#define TOPPLE_TRACE_LINES_H

#include "text/text.h"

#include <zlib.h>

typedef struct line_reader {
    gzFile file;
    enum { LINES_UTF8, LINES_UTF16_LITTLE, LINES_UTF16_BIG } encoding;
    bool after_return;
    size_t longest;      // bytes that a line may have
    long number;         // of `line`, from 1
    text_buffer line;    // in UTF-8, without its line end
    exit_status status;  // and if that is not EXIT_OK:
    const char *problem; // why
} line_reader;

// "-" is standard input. After a failure here, lines_next returns false.
void lines_open(line_reader *lines, const char *path, size_t longest);
bool lines_next(line_reader *lines);
void lines_close(line_reader *lines);

bool string_is_utf8(const char *string);

#endif
