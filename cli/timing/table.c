#include "timing/table.h"

#include "base/terminal.h"
#include "text/number.h"
#include "text/text.h"
#include "timing/fields.h"

#include <math.h>
#include <string.h>

enum { SCENARIO, ENGINE, THREADS, MEAN, P99, MEMORY, EXPECT, RATIO, COLUMNS };
enum { MOST_FAILURES_SHOWN = 3 };

static const struct column {
    const char *title;
    int width; // negative to the left; 0 is set by the table
} columns[COLUMNS] = {{"scenario", 0}, {"engine", -8}, {"threads", 7}, {"ms/step", 8},
                      {"p99 ms", 8},   {"memory", 9},  {"expect", -7}, {"relative time (95% interval)", -1}};

static void append_cell(const result_table *table, size_t column, const char *cell, text_buffer *line) {
    if (table->markdown) {
        text_append(line, "| ");
        text_append_markdown(line, cell);
        text_append_char(line, ' ');
        return;
    }
    text_buffer plain = {0};
    text_append_plain(&plain, cell);
    int width = column == SCENARIO ? -table->label_width : columns[column].width;
    int spare = abs(width) - count_characters(text_string(&plain)), padding = spare > 0 ? spare : 0;
    text_printf(line, "%*s%s%*s  ", width > 0 ? padding : 0, "", text_string(&plain), width > 0 ? 0 : padding, "");
    text_free(&plain);
}

// The last cell is printed in `style`.
static void print_cells(const result_table *table, const char *const cells[COLUMNS], text_style style) {
    text_buffer line = {0};
    size_t styled = 0;
    for (size_t i = 0; i < COLUMNS; i++) {
        styled = line.length;
        append_cell(table, i, cells[i] ? cells[i] : "", &line);
    }
    while (!table->markdown && line.length && line.chars[line.length - 1] == ' ') text_truncate(&line, line.length - 1);
    if (table->markdown || style == STYLE_PLAIN) {
        terminal_printf(table->stream, "%s%s\n", text_string(&line), table->markdown ? "|" : "");
    } else {
        terminal_printf(table->stream, "%.*s", (int)styled, line.chars);
        fprintf(table->stream, "%s%s%s\n", terminal_style(table->stream, style), line.chars + styled,
                terminal_style(table->stream, STYLE_PLAIN));
    }
    text_free(&line);
}

void table_print_heading(const result_table *table) {
    const char *titles[COLUMNS], *rules[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        titles[i] = columns[i].title;
        rules[i] = columns[i].width > 0 ? "---:" : "---";
    }
    print_cells(table, titles, STYLE_PLAIN);
    if (table->markdown) print_cells(table, rules, STYLE_PLAIN);
}

static void describe_ratio(const json_t *ratio, text_buffer *out) {
    text_printf(out, "%.2fx", number_at(ratio, "value"));
    if (json_is_number(json_object_get(ratio, "high")))
        text_printf(out, " (%.2f to %.2f)", number_at(ratio, "low"), number_at(ratio, "high"));
}

static text_style style_of_gate(const json_t *gate) {
    const char *verdict = text_at(gate, "verdict");
    if (!verdict) return STYLE_PLAIN;
    return strcmp(verdict, "slower") == 0         ? STYLE_RED
           : strcmp(verdict, "inconclusive") == 0 ? STYLE_YELLOW
                                                  : STYLE_GREEN;
}

static void describe_gate(const json_t *gate, text_buffer *out) {
    text_printf(out, "%s%s: ", out->length ? "; " : "", text_at(gate, "verdict"));
    if (text_at(gate, "reason"))
        text_append(out, text_at(gate, "reason"));
    else
        describe_ratio(json_object_get(gate, "ratio"), out);
    const json_t *phase = json_object_get(gate, "phase");
    if (json_is_object(phase))
        text_printf(out, ", most in %s (%s to %s ms)", text_at(phase, "name"),
                    format_rounded(number_at(phase, "before_ms"), 3).chars,
                    format_rounded(number_at(phase, "after_ms"), 3).chars);
}

void table_describe_remark(const json_t *result, text_buffer *out) {
    if (text_at(result, "lacks")) text_printf(out, "needs %s", text_at(result, "lacks"));
    if (json_object_get(result, "ratio")) describe_ratio(json_object_get(result, "ratio"), out);
    if (json_object_get(result, "gate")) describe_gate(json_object_get(result, "gate"), out);
}

void table_describe_notes(json_t *result, const char *indent, text_buffer *out) {
    const json_t *failures = json_object_get(result, "failures");
    text_buffer scratch = {0};
    for (size_t i = 0; i < json_array_size(failures) && i < MOST_FAILURES_SHOWN; i++) {
        text_printf(out, "%s%s: ", indent, plain_text_at(json_array_get(failures, i), "place", &scratch));
        text_printf(out, "%s\n", plain_text_at(json_array_get(failures, i), "message", &scratch));
    }
    text_free(&scratch);
    const char *name;
    json_t *change;
    json_object_foreach(json_object_get(json_object_get(result, "gate"), "counters"), name, change) {
        double before = number_at(change, "before"), after = number_at(change, "after");
        text_printf(out, "%s%s: %.0f, was %.0f", indent, name, after, before);
        text_printf(out, before > 0 ? " (%+.1f%%)\n" : "\n", 100 * (after / before - 1));
    }
}

static const char *describe_expect(const json_t *result) {
    if (flag_at(result, "skipped")) return "skipped";
    if (!flag_at(result, "passed")) return "MISSED";
    return number_at(result, "not_reached") > 0 ? "cut off" : "met";
}

void table_print_row(const result_table *table, json_t *result) {
    number_text threads = format_double(number_at(result, "threads"));
    number_text mean = format_rounded(number_at(result, "ms_per_step"), 3),
                p99 = format_rounded(number_at(result, "p99_ms"), 3);
    number_text memory = format_bytes(number_at(result, "engine_bytes"));
    const char *lacks = text_at(result, "lacks");
    text_buffer remark = {0}, notes = {0};
    table_describe_remark(result, &remark);
    print_cells(table,
                (const char *[COLUMNS]){text_at(result, "label"), text_at(result, "engine"), threads.chars,
                                        lacks ? "" : mean.chars, lacks ? "" : p99.chars,
                                        number_at(result, "engine_bytes") > 0 ? memory.chars : "",
                                        describe_expect(result), text_string(&remark)},
                style_of_gate(json_object_get(result, "gate")));
    if (!table->markdown) table_describe_notes(result, "    ", &notes);
    terminal_write(table->stream, text_string(&notes));
    text_free(&notes);
    text_free(&remark);
}

// Whether both results have a ratio, of the same contestant to the same reference.
static bool same_pairing(const json_t *a, const json_t *b) {
    const json_t *first = json_object_get(a, "ratio"), *second = json_object_get(b, "ratio");
    return fields_agree(a, b, "engine") && fields_agree(a, b, "threads") && fields_agree(first, second, "engine") &&
           fields_agree(first, second, "threads");
}

static void print_mean(const result_table *table, const json_t *results, size_t first) {
    const json_t *model = json_array_get(results, first);
    double logarithms = 0;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        if (!same_pairing(model, result)) continue;
        if (i < first) return;
        logarithms += log(number_at(json_object_get(result, "ratio"), "value"));
        count++;
    }
    if (count < 2) return;
    char *remark = string_printf("%.2fx over %zu scenarios", exp(logarithms / (double)count), count);
    number_text threads = format_double(number_at(model, "threads"));
    print_cells(table, (const char *[COLUMNS]){MEANS_LABEL, text_at(model, "engine"), threads.chars, [RATIO] = remark},
                STYLE_PLAIN);
    free(remark);
}

void table_print_means(const result_table *table, const json_t *results) {
    for (size_t i = 0; i < json_array_size(results); i++)
        if (json_object_get(json_array_get(results, i), "ratio")) print_mean(table, results, i);
}
