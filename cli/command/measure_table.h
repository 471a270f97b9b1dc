// The table of a sweep: a row for each run, and a column for each swept name and each measure.
#ifndef TOPPLE_COMMAND_MEASURE_TABLE_H
#define TOPPLE_COMMAND_MEASURE_TABLE_H

#include "command/run_result.h"
#include "text/number.h"

// For people: six digits, or all of a whole number's; "none" for NaN.
number_text format_measure(double value);

// One table for each scenario that has measures.
void measure_table_print(FILE *out, const run_result *results, size_t count);

// One table for all, whose cells are empty where a run lacks a column.
exit_status measure_table_write_csv(const char *path, const run_result *results, size_t count);

#endif
