// Text as editors save it.
#ifndef TOPPLE_TEXT_ENCODING_H
#define TOPPLE_TEXT_ENCODING_H

#include "text/text.h"

// Appends `bytes` as UTF-8 with no byte order mark, and with LF for CRLF and CR. UTF-16 and UTF-32 are known by their
// mark or by the zeros of a first ASCII character; anything else is passed on unchecked. False if those are damaged,
// and then `out` ends where the damage is.
bool decode_text(const void *bytes, size_t size, text_buffer *out);

// Rewrites each of JSON's "\ud83d\ude00" pairs, which YAML lacks, as the character that it stands for.
void decode_surrogate_escapes(text_buffer *text);

#endif
