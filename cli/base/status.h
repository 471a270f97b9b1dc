// Exit statuses, and the one way to tell the user what went wrong.
#ifndef TOPPLE_BASE_STATUS_H
#define TOPPLE_BASE_STATUS_H

#include <stdbool.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_value) __attribute__((format(printf, format_index, first_value)))
#else
#define PRINTF_LIKE(format_index, first_value)
#endif

// Ordered by gravity: a command that meets several exits with the highest.
typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_FAILED = 1,  // an expectation, golden or timing check failed
    EXIT_INVALID = 2, // bad usage or an invalid file
    EXIT_MACHINE = 3, // I/O, no display, out of memory or time
} exit_status;

static inline exit_status worse_status(exit_status a, exit_status b) {
    return a > b ? a : b;
}

// Prints "topple: MESSAGE" on standard error, and returns `status`.
exit_status complain(exit_status status, const char *format, ...) PRINTF_LIKE(2, 3);

// For this thread, while it tries something that the user did not ask for and that may fail.
void silence_complaints(bool silent);
bool complaints_are_silenced(void);

#endif
