// This folder owns telling people and programs what a check found. Each function that writes a file writes it whole or
// not at all, and reports its own failure.
#ifndef TOPPLE_REPORT_REPORT_H
#define TOPPLE_REPORT_REPORT_H

#include "base/terminal.h"
#include "compare/verdict.h"
#include "report/junit.h"
#include "text/json.h"

// ---- The terminal

void report_print_plain(FILE *stream, text_style style, const char *text); // users' text, within one line
void report_print_line(FILE *stream, const verdict *result);
void report_print_indented(FILE *stream, const char *lines);

// The failures with their explanations, the gravest kind first.
void report_print_failures(FILE *stream, const verdict_list *results);

// Appends "98 passed, 2 broke expect, 1 skipped".
void report_tally(const verdict_list *results, text_buffer *out);

// ---- JSON. Each returns a new reference.

json_t *json_from_step(int32_t step); // null for NO_STEP
json_t *json_from_verdict(const verdict *result, const char *path, const string_list *overrides);
json_t *json_from_difference(const trace_difference *found);
json_t *json_from_summary(const trace_summary *summary);

// ---- Files

void report_add_junit_case(junit_suite *suite, const verdict *result, const char *path);

// One page that needs no other file.
exit_status report_write_html(const char *path, const verdict_list *results, double seconds);

// Saves the pictures as STEM.STEP.ROLE.png and STEM.furthest.ROLE.png, and adds their paths to the explanation.
exit_status report_save_pictures(const char *stem, verdict *result);

// Removes the pictures that an earlier check saved under any of these stems.
void report_remove_pictures(const string_list *stems);

#endif
