// The results of `bench` for people: a row for each, in a terminal or in Markdown.
#ifndef TOPPLE_TIMING_TABLE_H
#define TOPPLE_TIMING_TABLE_H

#include "text/json.h"
#include "text/text.h"

#include <stdbool.h>

#define MEANS_LABEL "geometric mean"

typedef struct result_table {
    FILE *stream;
    bool markdown;
    int label_width; // at least that of MEANS_LABEL
} result_table;

void table_print_heading(const result_table *table);
void table_print_row(const result_table *table, json_t *result);

// Each appends a part of a row: its last cell, and the lines under it, of missed expectations and changed counters.
void table_describe_remark(const json_t *result, text_buffer *out);
void table_describe_notes(json_t *result, const char *indent, text_buffer *out);

// The geometric mean of each contestant's ratios, where it has several.
void table_print_means(const result_table *table, const json_t *results);

#endif
