#include "timing/profile.h"

#include "base/terminal.h"
#include "text/number.h"
#include "timing/fields.h"

#include <string.h>

enum { NAME_WIDTH = 30, BAR_WIDTH = 30 };

// A string that may hold users' text, padded to `width` characters.
static void print_text(FILE *stream, const json_t *object, const char *key, int width) {
    text_buffer scratch = {0};
    const char *text = plain_text_at(object, key, &scratch);
    terminal_write(stream, text);
    for (int i = count_characters(text); i < width; i++) fputc(' ', stream);
    text_free(&scratch);
}

static void print_phases(FILE *stream, const json_t *nodes, int depth) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        int cells = (int)(BAR_WIDTH * number_at(node, "share") + 0.5);
        fprintf(stream, "    %*s%-*s %9.4f ms %5.1f%%%s%.*s\n", 2 * depth, "", NAME_WIDTH - 2 * depth,
                text_at(node, "name"), number_at(node, "ms_per_step"), 100 * number_at(node, "share"), cells ? " " : "",
                cells, "##############################");
        print_phases(stream, json_object_get(node, "children"), depth + 1);
    }
}

static void print_counter(FILE *stream, const json_t *counter) {
    if (number_at(counter, "most") > 0)
        fprintf(stream, "    %-*s %12.1f %9.0f\n", NAME_WIDTH, text_at(counter, "name"), number_at(counter, "mean"),
                number_at(counter, "most"));
}

static void print_step(FILE *stream, const json_t *step) {
    const char *phase = text_at(step, "phase");
    fprintf(stream, "    step %-*.0f %9.4f ms%s%s\n", NAME_WIDTH - 5, number_at(step, "step"), number_at(step, "ms"),
            phase ? ", most in " : "", phase ? phase : "");
}

static void print_solve(FILE *stream, const json_t *solve) {
    const char *kind = text_at(solve, "kind");
    const char *reason = text_at(solve, "wants_newton_for");
    if (!kind) return;
    if (!reason)
        fputs("      soft passes, which serve it\n", stream);
    else if (strcmp(kind, "newton") == 0)
        fprintf(stream, "      Newton solve, for its %s\n", reason);
    else
        fprintf(stream, "      %s, since the Newton solve that its %s wants is past the budget\n",
                strcmp(kind, "split") == 0 ? "both solves" : "soft passes", reason);
}

static void print_island(FILE *stream, const json_t *island) {
    fprintf(stream, "    bodies %.0f, contacts %.0f, joints %.0f: %s", number_at(island, "bodies"),
            number_at(island, "contacts"), number_at(island, "joints"), flag_at(island, "asleep") ? "asleep" : "awake");
    const json_t *waker = json_object_get(island, "kept_awake_by");
    if (text_at(waker, "body")) {
        fputs(" because ", stream);
        print_text(stream, waker, "body", 0);
        fprintf(stream, " %s (speed %s, spin %s)", text_at(waker, "reason"),
                format_rounded(number_at(waker, "speed"), 3).chars, format_rounded(number_at(waker, "spin"), 3).chars);
    }
    fputc('\n', stream);
    print_solve(stream, json_object_get(island, "solve"));
}

static void print_body(FILE *stream, const json_t *body) {
    fputs("    ", stream);
    print_text(stream, body, "body", NAME_WIDTH);
    fprintf(stream, " %12.0f\n", number_at(body, "count"));
}

static void print_group(FILE *stream, const json_t *group) {
    fputs("    ", stream);
    print_text(stream, group, "group", NAME_WIDTH);
    fprintf(stream, " %12.0f %9.1f %9.1f %9.1f\n", number_at(group, "bodies"), number_at(group, "awake"),
            number_at(group, "pairs"), number_at(group, "sweeps"));
}

static void print_fallen(FILE *stream, const json_t *group) {
    fputs("    ", stream);
    print_text(stream, group, "group", NAME_WIDTH);
    fprintf(stream, " %12.0f", number_at(group, "count"));
    if (!json_equal(json_object_get(group, "group"), json_object_get(group, "body"))) {
        fputs(number_at(group, "count") > 1 ? ", such as " : ": ", stream);
        print_text(stream, group, "body", 0);
    }
    fputc('\n', stream);
}

static void print_advice(FILE *stream, const json_t *advice) {
    fprintf(stream, "    %s: ", text_at(advice, "setting"));
    print_text(stream, advice, "text", 0);
    fputc('\n', stream);
}

static void print_sensors(FILE *stream, const json_t *sensors) {
    fprintf(stream, "  Sensors take up to %s ms, or %.1f%%: shapes %.0f",
            format_rounded(number_at(sensors, "ms_per_step"), 3).chars, 100 * number_at(sensors, "share"),
            number_at(sensors, "shapes"));
    if (json_is_number(json_object_get(sensors, "tests")))
        fprintf(stream, ", tests in a step %.1f", number_at(sensors, "tests"));
    fputc('\n', stream);
}

static const struct section {
    const char *key, *title;
    void (*print)(FILE *stream, const json_t *item);
} sections[] = {
    {"counters", "Work in a step, mean and most", print_counter},
    {"slowest_steps", "Slowest steps", print_step},
    {"islands", "Largest islands at the end", print_island},
    {"groups", "Busiest groups, by a step's mean       bodies     awake     pairs    sweeps", print_group},
    {"most_pairs", "Most pairs in a step", print_body},
    {"most_sweeps", "Most continuous-collision sweeps in a step", print_body},
    {"fallen", "Fallen out of the world", print_fallen},
    {"advice", "Settings that would cut a cost", print_advice},
};

void profile_print(FILE *stream, const json_t *report) {
    fprintf(stream, "  A step takes %s ms", format_rounded(number_at(report, "ms_per_step"), 3).chars);
    if (json_is_number(json_object_get(report, "serial_share")))
        fprintf(stream, ", of which %.1f%% is serial", 100 * number_at(report, "serial_share"));
    fputc('\n', stream);
    print_phases(stream, json_object_get(report, "phases"), 0);
    if (json_is_object(json_object_get(report, "sensors"))) print_sensors(stream, json_object_get(report, "sensors"));
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const json_t *items = json_object_get(report, sections[i].key);
        if (json_array_size(items)) fprintf(stream, "  %s\n", sections[i].title);
        for (size_t item = 0; item < json_array_size(items); item++)
            sections[i].print(stream, json_array_get(items, item));
    }
}
