#include "recording/overview.h"

#include <math.h>
#include <string.h>

enum { FEWEST_COLUMNS = 64, MOST_COLUMNS = 4096, MOST_FIGURES = 8 << 20 };

static void free_column(overview_column *column) {
    for (int kind = 0; kind < MARK_KINDS; kind++) free(column->marks[kind].text);
    for (int kind = 0; kind < SERIES_KINDS; kind++) ARRAY_FREE(&column->series[kind]);
}

static void absorb(overview_column *kept, overview_column *later) {
    for (int kind = 0; kind < MARK_KINDS; kind++) {
        if (kept->marks[kind].count) {
            kept->marks[kind].count += later->marks[kind].count;
        } else {
            kept->marks[kind] = later->marks[kind];
            later->marks[kind].text = NULL;
        }
    }
    kept->error = fmaxf(kept->error, later->error);
    for (series_kind kind = 0; kind < SERIES_KINDS; kind++)
        for (size_t i = 0; i < later->series[kind].count; i++)
            overview_note(kept, kind, i, later->series[kind].items[i]);
    free_column(later);
}

static void merge_pairs(overview *self) {
    overview_column *columns = self->columns.items;
    for (size_t i = 0; i < self->columns.count; i++) {
        if (i % 2)
            absorb(&columns[i / 2], &columns[i]);
        else
            columns[i / 2] = columns[i];
    }
    self->columns.count = (self->columns.count + 1) / 2;
    self->mergers++;
}

static bool is_too_many(size_t columns, size_t subjects) {
    return columns > MOST_COLUMNS || (columns > FEWEST_COLUMNS && columns * subjects > MOST_FIGURES);
}

overview_column *overview_column_for(overview *self, int32_t step, size_t subjects) {
    while (is_too_many((size_t)(step >> self->mergers) + 1, subjects)) merge_pairs(self);
    size_t index = (size_t)(step >> self->mergers);
    while (self->columns.count <= index) ARRAY_PUSH(&self->columns, (overview_column){.error = NAN});
    return &self->columns.items[index];
}

bool overview_mark(overview_column *column, mark_kind kind, int32_t step) {
    if (column->marks[kind].count++) return false;
    column->marks[kind].step = step;
    return true;
}

bool overview_script_goes_on(const overview *self, size_t column) {
    if (!column || column >= self->columns.count) return false;
    const mark *before = &self->columns.items[column - 1].marks[MARK_SCRIPT];
    const mark *now = &self->columns.items[column].marks[MARK_SCRIPT];
    return before->count && now->count && before->step + (int32_t)before->count == now->step &&
           strcmp(before->text, now->text) == 0;
}

void overview_note(overview_column *column, series_kind kind, size_t subject, float value) {
    while (column->series[kind].count <= subject) ARRAY_PUSH(&column->series[kind], NAN);
    column->series[kind].items[subject] = fmaxf(column->series[kind].items[subject], value);
}

float overview_read(const overview_column *column, series_kind kind, size_t subject) {
    return subject < column->series[kind].count ? column->series[kind].items[subject] : NAN;
}

static size_t curve_slot(size_t place, bool of_ghost) {
    return 2 * (2 * place + of_ghost);
}

void overview_note_curve(overview_column *column, size_t place, bool of_ghost, float value) {
    if (!isfinite(value)) return;
    overview_note(column, SERIES_CURVES, curve_slot(place, of_ghost), -value);
    overview_note(column, SERIES_CURVES, curve_slot(place, of_ghost) + 1, value);
}

value_range overview_read_curve(const overview_column *column, size_t place, bool of_ghost) {
    size_t slot = curve_slot(place, of_ghost);
    return (value_range){-overview_read(column, SERIES_CURVES, slot), overview_read(column, SERIES_CURVES, slot + 1)};
}

void overview_free(overview *self) {
    for (size_t i = 0; i < self->columns.count; i++) free_column(&self->columns.items[i]);
    ARRAY_FREE(&self->columns);
    self->mergers = 0;
}
