// The panel about the engine's work.
#include "ui/parts.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static const float least_child_share = 0.02f;

static void plot_steps(canvas *out, area box, const viewer *state) {
    const step_times *times = &state->recording->main.times;
    float slowest = 0;
    for (size_t age = 0; age < step_times_count(times); age++) slowest = fmaxf(slowest, step_times_at(times, age));
    canvas_box(out, area_inset(box, -5, 0), 5, THEME_WELL, COLOR_NONE);
    area inner = area_inset(box, 0, 4);
    canvas_printf(out, area_cut_top(&inner, 12), (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT}, "slowest %s",
                  duration(slowest).chars);
    float width = inner.width / TIMED_STEPS;
    for (size_t age = 0; age < step_times_count(times); age++) {
        area bar = area_cut_right(&inner, width);
        canvas_fill(out, area_cut_bottom(&bar, (bar.height - 2) * step_times_at(times, age) / slowest),
                    color_with_alpha(THEME_ACCENT, age ? 0x90 : 0xff));
    }
}

// "new_pairs" gives "New pairs".
static sheet_row *in_words(sheet_row *row) {
    for (char *gap = strchr(row->label, '_'); gap; gap = strchr(gap, '_')) *gap = ' ';
    row->label[0] = (char)toupper((unsigned char)row->label[0]);
    return row;
}

typedef struct phase_tree {
    tp_profile profile;
    const float *seconds;
    float total;
} phase_tree;

// A child that is too small to matter is left out.
static void describe_children(sheet *rows, const phase_tree *tree, int32_t parent, int depth) {
    for (uint32_t i = 0; i < tree->profile.phase_count; i++) {
        const tp_phase_time *phase = &tree->profile.phases[i];
        float share = tree->seconds[i] / tree->total;
        if (phase->parent != parent || (depth && share < least_child_share)) continue;
        sheet_row *row = in_words(sheet_field(rows, phase->name, "%s", duration(tree->seconds[i]).chars));
        row->share = share;
        row->indent = depth;
        describe_children(rows, tree, (int32_t)i, depth + 1);
    }
}

static void describe_phases(sheet *rows, backend_world *world, const step_times *times) {
    phase_tree tree = {backend_profile(world), times->phase_seconds, 0};
    if (tree.profile.phase_count > MOST_TIMED_PHASES) tree.profile.phase_count = MOST_TIMED_PHASES;
    for (uint32_t i = 0; i < tree.profile.phase_count; i++)
        if (tree.profile.phases[i].parent < 0) tree.total += tree.seconds[i];
    if (!(tree.total > 0)) return;
    sheet_add(rows, ROW_HEADING, "PHASES");
    describe_children(rows, &tree, -1, 0);
}

static void describe_counters(sheet *rows, backend_world *world) {
    work_counter counters[MAX_WORK_COUNTERS];
    size_t count = backend_counters(world, counters);
    if (count) sheet_add(rows, ROW_HEADING, "COUNTERS");
    for (size_t i = 0; i < count; i++) {
        sheet_row *row = in_words(sheet_field(rows, counters[i].name, "%" PRIu64, counters[i].value));
        if (!counters[i].value) row->color = THEME_FAINT;
    }
}

static void describe_engine(sheet *rows, const cursor *main) {
    const step_times *times = &main->times;
    double sum = 0;
    for (size_t age = 0; age < step_times_count(times); age++) sum += step_times_at(times, age);
    if (!times->added) {
        sheet_add(rows, ROW_NOTE, "No step has been taken yet.");
        return;
    }
    sheet_field(rows, "Mean step", "%s", duration(sum / (double)step_times_count(times)).chars)->color = THEME_ACCENT;
    sheet_add(rows, ROW_PLOT, "")->paint = plot_steps;
    describe_phases(rows, run_world(cursor_run(main)), times);
    describe_counters(rows, run_world(cursor_run(main)));
}

void draw_profiler(canvas *out, area room, const viewer *state) {
    const cursor *main = &state->recording->main;
    sheet rows = {.title = "Profiler", .closer = DO_PROFILER};
    if (cursor_run(main))
        describe_engine(&rows, main);
    else
        sheet_add(&rows, ROW_NOTE, "A trace holds no timings.");
    sheet_add(&rows, ROW_HEADING, "VIEWER");
    sheet_field(&rows, "Shapes drawn", "%zu", out->layers[LAYER_WORLD].shapes.commands.count);
    sheet_field(&rows, "History", "%s of %s", format_bytes((double)(main->snapshots.bytes + main->sample_bytes)).chars,
                format_bytes((double)main->budget).chars);
    sheet_finish(&rows, out, room, state, PANEL_PROFILER);
}
