// Writes a trace as it happens, in memory that does not grow with its length.
#ifndef TOPPLE_TRACE_WRITER_H
#define TOPPLE_TRACE_WRITER_H

#include "trace/trace.h"

typedef struct trace_writer trace_writer;

// A path that ends in ".gz" is compressed, and "-" is standard output. NULL, after a message, if it cannot be written.
trace_writer *trace_writer_open(const char *path, const trace_header *header);

// Takes every step in order, from one source. The first and the last must be samples.
void trace_writer_add(trace_writer *writer, const trace_scene *shown);

// Each frees the writer. The file appears only on a commit that succeeds.
exit_status trace_writer_commit(trace_writer *writer, const trace_summary *summary);
void trace_writer_discard(trace_writer *writer); // accepts NULL

#endif
