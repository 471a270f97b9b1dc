// A whole run in a bounded number of columns, for the timeline and the plots. When a run outgrows them, neighbouring
// columns are merged.
#ifndef TOPPLE_FILM_DIGEST_H
#define TOPPLE_FILM_DIGEST_H

#include "text/text.h"

#include <stdint.h>

typedef enum mark_kind { MARK_CONTACT, MARK_SENSOR, MARK_BREAK, MARK_SCRIPT, MARK_KINDS } mark_kind;

typedef struct mark {
    uint32_t count;
    int32_t step; // of the first
    char *text;   // likewise
} mark;

typedef enum series_kind { SERIES_SPEED /* by body */, SERIES_FORCE /* by joint */, SERIES_KINDS } series_kind;

// Each figure is the greatest of the column's steps, or NaN if none of them has it.
typedef struct digest_column {
    mark marks[MARK_KINDS];
    float error; // against the ghost, in tolerances
    ARRAY(float) series[SERIES_KINDS];
} digest_column;

// Empty when zeroed.
typedef struct digest {
    ARRAY(digest_column) columns;
    int mergers;
} digest;

// The steps of a column. Column i begins at i times this.
static inline int32_t digest_stride(const digest *self) {
    return 1 << self->mergers;
}

// Makes room for `step`. The more `subjects` there are to keep figures for, the fewer columns there can be.
digest_column *digest_column_for(digest *self, int32_t step, size_t subjects);

// Counts one. True if it is the first, whose `text` the caller is to set.
bool digest_mark(digest_column *column, mark_kind kind, int32_t step);

// Whether the column only goes on with a script entry that has been acting in every step.
bool digest_script_goes_on(const digest *self, size_t column);

void digest_note(digest_column *column, series_kind kind, size_t subject, float value);
float digest_read(const digest_column *column, series_kind kind, size_t subject);

void digest_free(digest *self);

#endif
