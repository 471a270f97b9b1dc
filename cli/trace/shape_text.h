// A shape as a line of a trace: the fields of record_shape, then its points or its rows of cells.
#ifndef TOPPLE_TRACE_SHAPE_TEXT_H
#define TOPPLE_TRACE_SHAPE_TEXT_H

#include "trace/record.h"

void shape_text_write(text_buffer *line, const form_shape *shape);

// Reads what follows the word "shape". What the shape points to goes in `storage`.
bool shape_text_read(record_parser *parser, arena *storage, form_shape *shape);

#endif
