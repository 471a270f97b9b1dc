#include "command/measure_table.h"

#include "base/map.h"
#include "base/terminal.h"
#include "file/output.h"
#include "text/escape.h"

#include <math.h>

typedef struct column {
    size_t index;
    char *name;
    const char *unit; // NULL for a swept name
} column;

typedef struct table {
    ARRAY(column *) columns; // the swept names, and then the measures
    string_map swept, measures;
} table;

number_text format_measure(double value) {
    if (isnan(value)) return (number_text){"none"};
    return value == round(value) && fabs(value) < 1e15 ? format_integer((long long)value) : format_rounded(value, 6);
}

// Readings are floats, and their sums and means need no more digits than those.
static number_text format_for_csv(double value) {
    if (isnan(value)) return (number_text){""};
    return value == round(value) ? format_double(value) : format_float((float)value);
}

static void add_column(table *self, const char *name, size_t length, const char *unit) {
    string_map *known = unit ? &self->measures : &self->swept;
    if (map_find(known, name, length)) return;
    column added = {self->columns.count, string_printf("%.*s", (int)length, name), unit};
    ARRAY_PUSH(&self->columns, (column *)memory_copy(&added, 1, sizeof added));
    map_put(known, added.name, ARRAY_LAST(&self->columns));
}

static table table_of(const run_result *results, size_t count) {
    table self = {0};
    for (const run_result *row = results; row < results + count; row++)
        for (size_t i = 0; i < row->source->swept_count; i++)
            add_column(&self, selected_swept(row->source, i), strcspn(selected_swept(row->source, i), "="), NULL);
    for (const run_result *row = results; row < results + count; row++) {
        for (size_t i = 0; i < row->measures.count; i++) {
            const measured *each = &row->measures.items[i];
            add_column(&self, each->name, strlen(each->name), each->unit);
        }
    }
    return self;
}

static void table_free(table *self) {
    for (size_t i = 0; i < self->columns.count; i++) {
        free(self->columns.items[i]->name);
        free(self->columns.items[i]);
    }
    ARRAY_FREE(&self->columns);
    map_free(&self->swept);
    map_free(&self->measures);
}

static void set_cell(string_list *cells, const column *at, const char *text) {
    free(cells->items[at->index]);
    cells->items[at->index] = string_copy(text);
}

static string_list cells_of(const table *self, const run_result *row, number_text (*format)(double value)) {
    string_list cells = {0};
    for (size_t i = 0; i < self->columns.count; i++) ARRAY_PUSH(&cells, string_copy(""));
    for (size_t i = 0; i < row->source->swept_count; i++) {
        const char *setting = selected_swept(row->source, i);
        size_t length = strcspn(setting, "=");
        set_cell(&cells, map_find(&self->swept, setting, length), setting + length + 1);
    }
    for (size_t i = 0; i < row->measures.count; i++) {
        const measured *each = &row->measures.items[i];
        set_cell(&cells, map_find(&self->measures, each->name, strlen(each->name)), format(each->value).chars);
    }
    return cells;
}

// ---- For people

static string_list titles_of(const table *self) {
    string_list titles = {0};
    for (size_t i = 0; i < self->columns.count; i++) {
        const column *each = self->columns.items[i];
        bool has_unit = each->unit && *each->unit;
        ARRAY_PUSH(&titles, has_unit ? string_printf("%s (%s)", each->name, each->unit) : string_copy(each->name));
    }
    return titles;
}

static void print_cells(FILE *out, const string_list *cells, const size_t *widths, const char *remark) {
    text_buffer line = {0};
    for (size_t i = 0; i < cells->count; i++) {
        text_printf(&line, "  %*s", (int)(widths[i] - string_characters(cells->items[i])), "");
        text_append_plain(&line, cells->items[i]);
    }
    terminal_printf(out, "%s%s\n", line.chars, remark);
    text_free(&line);
}

static void print_rows(FILE *out, const table *self, const run_result *results, size_t count) {
    static const char *const remarks[] = {"", "  FAIL", "  ERROR", "  ERROR"};
    string_list *rows = memory_zeroed(1 + count, sizeof *rows);
    size_t *widths = memory_zeroed(self->columns.count, sizeof *widths);
    for (size_t row = 0; row <= count; row++) {
        rows[row] = row ? cells_of(self, &results[row - 1], format_measure) : titles_of(self);
        for (size_t i = 0; i < rows[row].count; i++) {
            size_t width = string_characters(rows[row].items[i]);
            if (width > widths[i]) widths[i] = width;
        }
    }
    for (size_t row = 0; row <= count; row++) {
        print_cells(out, &rows[row], widths, row ? remarks[results[row - 1].status] : "");
        string_list_free(&rows[row]);
    }
    free(widths);
    free(rows);
}

void measure_table_print(FILE *out, const run_result *results, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *path = results[first].source->path;
        while (end < count && strcmp(results[end].source->path, path) == 0) end++;
        table self = table_of(results + first, end - first);
        if (self.measures.count) {
            terminal_printf(out, "\n%s\n", path);
            print_rows(out, &self, results + first, end - first);
            if (end == count) fputc('\n', out);
        }
        table_free(&self);
    }
}

// ---- CSV

// No two columns share a title, since readers keep only one of such a pair.
static void append_title(text_buffer *csv, const table *self, const column *of) {
    bool taken = strcmp(of->name, "scenario") == 0 || strcmp(of->name, "passed") == 0 ||
                 (of->unit && map_find(&self->swept, of->name, strlen(of->name)));
    char *title = string_printf("%s%s", !taken ? "" : of->unit ? "measure." : "param.", of->name);
    text_append_char(csv, ',');
    text_append_csv_cell(csv, title);
    free(title);
}

static void append_row(text_buffer *csv, const table *self, const run_result *row) {
    string_list cells = cells_of(self, row, format_for_csv);
    text_append_csv_cell(csv, row->source->path);
    for (size_t i = 0; i < cells.count; i++) {
        text_append_char(csv, ',');
        text_append_csv_cell(csv, cells.items[i]);
    }
    text_append(csv, row->status == EXIT_OK ? ",1\n" : ",0\n");
    string_list_free(&cells);
}

exit_status measure_table_write_csv(const char *path, const run_result *results, size_t count) {
    table self = table_of(results, count);
    text_buffer csv = {0};
    text_append(&csv, "scenario");
    for (size_t i = 0; i < self.columns.count; i++) append_title(&csv, &self, self.columns.items[i]);
    text_append(&csv, ",passed\n");
    for (size_t i = 0; i < count; i++) append_row(&csv, &self, &results[i]);
    exit_status status = output_write_whole(path, csv.chars, csv.length);
    text_free(&csv);
    table_free(&self);
    return status;
}
