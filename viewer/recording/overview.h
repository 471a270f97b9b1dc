// A whole run in a bounded number of columns, for the timeline and the plots. When a run outgrows them, neighbouring
// columns are merged.
#ifndef TOPPLE_RECORDING_OVERVIEW_H
#define TOPPLE_RECORDING_OVERVIEW_H

#include "text/text.h"

#include <stdint.h>

typedef enum mark_kind { MARK_CONTACT, MARK_SENSOR, MARK_BREAK, MARK_SCRIPT, MARK_KINDS } mark_kind;

typedef struct mark {
    uint32_t count;
    int32_t step; // of the first
    char *text;   // likewise
} mark;

typedef enum series_kind {
    SERIES_SPEED,  // by body
    SERIES_FORCE,  // by joint
    SERIES_CURVES, // see overview_note_curve
    SERIES_KINDS
} series_kind;

// Each figure is the greatest of the column's steps, or NaN if none of them has it.
typedef struct overview_column {
    mark marks[MARK_KINDS];
    float error; // against the ghost, in tolerances
    ARRAY(float) series[SERIES_KINDS];
} overview_column;

// Empty when zeroed.
typedef struct overview {
    ARRAY(overview_column) columns;
    int mergers;
} overview;

// The steps of a column. Column i begins at i times this.
static inline int32_t overview_stride(const overview *self) {
    return 1 << self->mergers;
}

// Makes room for `step`. The more `subjects` there are to keep figures for, the fewer columns there can be.
overview_column *overview_column_for(overview *self, int32_t step, size_t subjects);

// Counts one. True if it is the first, whose `text` the caller is to set.
bool overview_mark(overview_column *column, mark_kind kind, int32_t step);

// Whether the column's script mark continues the last column's: the same entry, acting in every step.
bool overview_script_goes_on(const overview *self, size_t column);

void overview_note(overview_column *column, series_kind kind, size_t subject, float value);
float overview_read(const overview_column *column, series_kind kind, size_t subject);

// A plotted curve, of the run or of its ghost, keeps its least value as well. Both are NaN where it has none.
typedef struct value_range {
    float least, most;
} value_range;
void overview_note_curve(overview_column *column, size_t place, bool of_ghost, float value);
value_range overview_read_curve(const overview_column *column, size_t place, bool of_ghost);

void overview_free(overview *self);

#endif
