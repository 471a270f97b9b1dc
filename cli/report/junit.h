// JUnit XML, as Jenkins, GitLab and GitHub's reporters read it.
#ifndef TOPPLE_REPORT_JUNIT_H
#define TOPPLE_REPORT_JUNIT_H

#include "text/text.h"

typedef enum junit_outcome { JUNIT_PASSED, JUNIT_SKIPPED, JUNIT_FAILURE, JUNIT_ERROR, JUNIT_OUTCOMES } junit_outcome;

typedef struct junit_case {
    const char *name; // unique, since some readers keep only the first of two cases with one name
    const char *path; // of the scenario, which gives `file` and `classname`
    double seconds;
    junit_outcome outcome;
    const char *type, *message, *details; // unless it passed; each may be NULL
    const string_list *attachments;       // paths, or NULL
} junit_case;

// Empty when zeroed.
typedef struct junit_suite {
    text_buffer cases;
    size_t counts[JUNIT_OUTCOMES];
    double seconds;
} junit_suite;

void junit_add(junit_suite *suite, const junit_case *added);

// Writes the file and frees the suite. `name` is the command, as "topple check".
exit_status junit_write(junit_suite *suite, const char *name, const char *path);

#endif
