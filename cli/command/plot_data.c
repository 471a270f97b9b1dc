#include "command/plot_data.h"

#include "command/jobs.h"
#include "command/sweep.h"
#include "text/spelling.h"

#include <math.h>

enum { TIME_BUCKETS = 2048 }; // a longer run keeps the least and the greatest value of each

// One point of the sweep, on one engine.
typedef struct plot_run {
    const selected *source;
    const backend *engine;
    size_t series;
    double x; // against a swept name
    chart_line lines[MOST_CHART_PANELS];
    exit_status status;
} plot_run;

typedef struct gathering {
    const plot_request *request;
    chart *out;
    ARRAY(plot_run) runs;
    exit_status status;
} gathering;

static size_t find_measure(const scenario *scene, const char *name) {
    size_t index = 0;
    while (index < scene->measures.count && strcmp(scene->measures.items[index].name, name) != 0) index++;
    return index;
}

static size_t find_or_add(string_list *list, const char *text) {
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index], text) != 0) index++;
    if (index == list->count) ARRAY_PUSH(list, string_copy(text));
    return index;
}

// ---- Planning

static exit_status refuse_measure(const scenario *scene, const char *name) {
    suggestion guess = {.typed = name};
    for (size_t i = 0; i < scene->measures.count; i++) suggestion_offer(&guess, scene->measures.items[i].name);
    return complain(EXIT_INVALID, "--only: %s has no measure '%s'%s", scene->path, name, suggestion_phrase(&guess));
}

static exit_status plan_panels(const scenario *scene, const argument_list *only, chart *out) {
    size_t count = only->count ? only->count : scene->measures.count;
    if (!count)
        return complain(EXIT_INVALID, "%s has no measure to plot; add one, or give --measure 'of: energy'",
                        scene->path);
    if (count > MOST_CHART_PANELS)
        return complain(EXIT_INVALID, "%zu measures pass the limit of %d in one plot; choose some with --only", count,
                        MOST_CHART_PANELS);
    for (size_t i = 0; i < count; i++) {
        size_t index = only->count ? find_measure(scene, only->items[i]) : i;
        if (index == scene->measures.count) return refuse_measure(scene, only->items[i]);
        const scenario_measure *each = &scene->measures.items[index];
        ARRAY_PUSH(&out->panels, (chart_panel){string_copy(each->name), string_copy(each->unit)});
    }
    return EXIT_OK;
}

static const char *swept_value(const selected *one) {
    return strchr(selected_swept(one, 0), '=') + 1;
}

// Swept values lie on a number line if all are plain numbers in one unit. Others are spaced evenly, by name.
static bool plan_x_axis(const plot_request *request, chart *out) {
    const selection *chosen = request->chosen;
    const char *setting = request->against_time ? "time" : selected_swept(&chosen->items[0], 0);
    amount first = {.unit = "s"}, each;
    bool numeric = request->against_time || parse_amount(swept_value(&chosen->items[0]), &first);
    for (size_t i = 1; i < chosen->count && numeric && !request->against_time; i++)
        numeric = parse_amount(swept_value(&chosen->items[i]), &each) && strcmp(each.unit, first.unit) == 0;
    out->x_name = string_printf("%.*s", (int)strcspn(setting, "="), setting);
    out->x_unit = string_copy(numeric ? first.unit : "");
    out->marked = !request->against_time;
    return numeric;
}

// A series is an engine, with each swept value that is not on the axis.
static size_t plan_series(gathering *all, const selected *one, const backend *engine) {
    size_t first = all->request->against_time ? 0 : 1;
    text_buffer name = {0};
    if (all->request->engines.count > 1 || first >= one->swept_count) text_append(&name, engine->name);
    for (size_t i = first; i < one->swept_count; i++)
        text_printf(&name, "%s%s", name.length ? " " : "", selected_swept(one, i));
    size_t series = find_or_add(&all->out->series, name.chars);
    text_free(&name);
    return series;
}

static exit_status plan_runs(gathering *all) {
    const plot_request *request = all->request;
    bool numeric = plan_x_axis(request, all->out);
    for (size_t i = 0; i < request->chosen->count; i++) {
        const selected *one = &request->chosen->items[i];
        amount x = {0};
        if (!numeric)
            x.number = (double)find_or_add(&all->out->x_labels, swept_value(one));
        else if (!request->against_time)
            parse_amount(swept_value(one), &x);
        for (size_t k = 0; k < request->engines.count; k++) {
            const backend *engine = request->engines.items[k];
            ARRAY_PUSH(&all->runs, (plot_run){one, engine, plan_series(all, one, engine), x.number});
        }
        if (all->out->series.count > MOST_CHART_SERIES)
            return complain(EXIT_INVALID, "the engines and swept values pass the limit of %d lines in one plot",
                            MOST_CHART_SERIES);
    }
    return EXIT_OK;
}

// ---- Running

static int compare_x(const void *first, const void *second) {
    double a = ((const chart_point *)first)->x, b = ((const chart_point *)second)->x;
    return (a > b) - (a < b);
}

// Leaves only the two extremes of the points from `first` on, or one gap if none has a value.
static void thin(chart_line *line, size_t first) {
    if (line->count <= first + 1) return;
    chart_point least = line->items[first], greatest = least;
    for (size_t i = first + 1; i < line->count; i++) {
        chart_point point = line->items[i];
        if (isnan(least.y) || point.y < least.y) least = point;
        if (isnan(greatest.y) || point.y > greatest.y) greatest = point;
    }
    line->count = first;
    ARRAY_PUSH(line, least.x < greatest.x ? least : greatest);
    if (least.x != greatest.x) ARRAY_PUSH(line, least.x < greatest.x ? greatest : least);
}

// A measure that a swept `for` left out of this run has no value.
static double read_measure(run *opened, size_t index, bool now) {
    if (index == run_scenario(opened)->measures.count) return NAN;
    return now ? run_measure_now(opened, index) : run_measure(opened, index);
}

static exit_status follow(run *opened, const size_t *measures, size_t count, chart_line *lines) {
    int32_t per_bucket = 1 + run_last_step(opened) / TIME_BUCKETS;
    size_t bucket_starts[MOST_CHART_PANELS] = {0};
    for (exit_status status = EXIT_OK;; status = run_step(opened)) {
        if (status != EXIT_OK) return status;
        for (size_t i = 0; i < count; i++) {
            ARRAY_PUSH(&lines[i], (chart_point){run_time(opened), read_measure(opened, measures[i], true)});
            if (run_step_number(opened) % per_bucket) continue;
            thin(&lines[i], bucket_starts[i]);
            bucket_starts[i] = lines[i].count;
        }
        if (run_is_finished(opened)) return EXIT_OK;
    }
}

static exit_status measure_run(const gathering *all, run *opened, plot_run *into) {
    size_t measures[MOST_CHART_PANELS], count = all->out->panels.count;
    for (size_t i = 0; i < count; i++) measures[i] = find_measure(run_scenario(opened), all->out->panels.items[i].name);
    if (all->request->against_time) return follow(opened, measures, count, into->lines);
    exit_status status = run_to_end(opened);
    for (size_t i = 0; i < count && status == EXIT_OK; i++)
        ARRAY_PUSH(&into->lines[i], (chart_point){into->x, read_measure(opened, measures[i], false)});
    return status;
}

static void run_one(void *context, size_t index) {
    const gathering *all = context;
    plot_run *each = &all->runs.items[index];
    run_options running = all->request->running;
    running.engine = each->engine;
    scenario *scene;
    run *opened = NULL;
    each->status = selected_load(each->source, &scene);
    if (scene) each->status = run_open(scene, &running, &opened);
    if (opened) each->status = measure_run(all, opened, each);
    run_close(opened);
    scenario_free(scene);
}

static void add_to_chart(void *context, size_t index) {
    gathering *all = context;
    plot_run *each = &all->runs.items[index];
    all->status = worse_status(all->status, each->status);
    for (size_t i = 0; i < all->out->panels.count; i++) {
        chart_line *line = &all->out->panels.items[i].lines[each->series];
        for (size_t k = 0; k < each->lines[i].count; k++) ARRAY_PUSH(line, each->lines[i].items[k]);
        ARRAY_FREE(&each->lines[i]);
    }
}

// Leaves out engines that lack what the scenario needs. If all do, it keeps one, for run_open to refuse.
static engine_list able_engines(const plot_request *request, const scenario *scene) {
    engine_list able = {0};
    for (size_t i = 0; i < request->engines.count; i++) {
        run_options running = request->running;
        running.engine = request->engines.items[i];
        capability_set lacking = run_lacks(scene, &running);
        bool is_only_one_left = !able.count && i + 1 == request->engines.count;
        char *names = capability_names(lacking);
        if (!lacking || is_only_one_left)
            able.items[able.count++] = running.engine;
        else
            complain(EXIT_OK, "%s is left out, since it lacks %s", running.engine->name, names);
        free(names);
    }
    return able;
}

exit_status plot_gather(const plot_request *request, chart *out) {
    *out = (chart){.title = string_copy(request->chosen->items[0].path)};
    plot_request possible = *request;
    gathering all = {&possible, out};
    scenario *first;
    all.status = selected_load(&request->chosen->items[0], &first);
    if (first) all.status = plan_panels(first, request->only, out);
    if (all.status == EXIT_OK) possible.engines = able_engines(request, first);
    scenario_free(first);
    if (all.status == EXIT_OK) all.status = plan_runs(&all);
    if (all.status == EXIT_OK) jobs_run(&(job_list){all.runs.count, &all, run_one, add_to_chart}, request->jobs);
    for (size_t i = 0; i < out->panels.count * MOST_CHART_SERIES; i++)
        ARRAY_SORT(&out->panels.items[i / MOST_CHART_SERIES].lines[i % MOST_CHART_SERIES], compare_x);
    ARRAY_FREE(&all.runs);
    return all.status;
}
