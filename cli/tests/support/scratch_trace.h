// Traces from text that a test holds.
#ifndef TOPPLE_TESTS_SCRATCH_TRACE_H
#define TOPPLE_TESTS_SCRATCH_TRACE_H

#include "assertions.h"
#include "trace/trace.h"

#include <unistd.h>

#define NO_HASH "0000000000000000"
#define TRACE_START "topple-trace 1\nsteps 0 dt 0.01\nstep 0 " NO_HASH " sample\n"

// The file is gone by the time this returns, and stays readable.
static inline trace *trace_from_bytes(const void *bytes, size_t size) {
    char path[] = "/tmp/topple-trace-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
    trace *source = trace_open(path);
    unlink(path);
    return source;
}

static inline trace *trace_from_text(const char *text) {
    return trace_from_bytes(text, strlen(text));
}

#endif
