#include "timing/profile.h"

#include "text/number.h"
#include "timing/fields.h"

enum { NAME_WIDTH = 30, BAR_WIDTH = 30 };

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

static void print_island(FILE *stream, const json_t *island) {
    fprintf(stream, "    bodies %.0f, contacts %.0f, joints %.0f: %s", number_at(island, "bodies"),
            number_at(island, "contacts"), number_at(island, "joints"), flag_at(island, "asleep") ? "asleep" : "awake");
    const json_t *waker = json_object_get(island, "kept_awake_by");
    if (text_at(waker, "body"))
        fprintf(stream, " because %s %s (speed %s, spin %s)", text_at(waker, "body"), text_at(waker, "reason"),
                format_rounded(number_at(waker, "speed"), 3).chars, format_rounded(number_at(waker, "spin"), 3).chars);
    fputc('\n', stream);
}

static void print_body(FILE *stream, const json_t *body) {
    fprintf(stream, "    %-*s %12.0f\n", NAME_WIDTH, text_at(body, "body"), number_at(body, "count"));
}

static const struct section {
    const char *key, *title;
    void (*print)(FILE *stream, const json_t *item);
} sections[] = {
    {"counters", "Work in a step, mean and most", print_counter},
    {"slowest_steps", "Slowest steps", print_step},
    {"islands", "Largest islands at the end", print_island},
    {"most_pairs", "Most pairs in a step", print_body},
    {"most_sweeps", "Most continuous-collision sweeps in a step", print_body},
};

void profile_print(FILE *stream, const json_t *report) {
    fprintf(stream, "  A step takes %s ms", format_rounded(number_at(report, "ms_per_step"), 3).chars);
    if (json_is_number(json_object_get(report, "serial_share")))
        fprintf(stream, ", of which %.1f%% is serial", 100 * number_at(report, "serial_share"));
    fputc('\n', stream);
    print_phases(stream, json_object_get(report, "phases"), 0);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const json_t *items = json_object_get(report, sections[i].key);
        if (json_array_size(items)) fprintf(stream, "  %s\n", sections[i].title);
        for (size_t item = 0; item < json_array_size(items); item++)
            sections[i].print(stream, json_array_get(items, item));
    }
}
