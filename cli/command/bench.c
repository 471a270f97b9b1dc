#include "command/bench_junit.h"
#include "command/commands.h"
#include "command/engine_list.h"
#include "command/outputs.h"
#include "command/selection.h"

#include "base/terminal.h"
#include "text/number.h"
#include "timing/benchmark.h"
#include "timing/fields.h"
#include "timing/gate.h"
#include "timing/profile.h"
#include "timing/table.h"

#include <string.h>

enum { RACE_REPEATS = 3, GATE_REPEATS = 5, MOST_GATE_REPEATS = 15, MOST_THREAD_COUNTS = 64 };

typedef struct thread_list {
    uint32_t items[MOST_THREAD_COUNTS]; // each once
    size_t count;
} thread_list;

typedef struct bench_options {
    engine_list engines;
    thread_list threads;
    int32_t repeats;
    const char *against, *baseline, *save, *perfetto, *junit;
    double max_slowdown;
    bool profile, markdown, serve;
} bench_options;

static void add_thread_count(thread_list *list, uint32_t threads) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == threads) return;
    if (list->count < MOST_THREAD_COUNTS) list->items[list->count++] = threads;
}

static const char *option_thread_counts(const char *text, void *field) {
    char *counts = string_copy(text), *rest = NULL, *count = strtok_r(counts, ", ", &rest);
    const char *wanted = count ? NULL : "thread counts, such as 1,2";
    for (uint32_t threads; count && !(wanted = option_threads(count, &threads)); count = strtok_r(NULL, ", ", &rest))
        add_thread_count(field, threads);
    free(counts);
    return wanted;
}

// A bare 0.05 could be meant either way, so below 1 it is a fraction, and from 1 up a percentage.
static const char *option_percentage(const char *text, void *field) {
    double value;
    size_t length = scan_decimal(text, &value);
    bool percent = strcmp(text + length, "%") == 0;
    if (length == 0 || (text[length] && !percent)) return "a percentage, such as 5%";
    *(double *)field = percent || value >= 1 ? value / 100 : value;
    return NULL;
}

typedef struct benching {
    const command_line *line;
    const bench_options *options;
    selection chosen;
    benchmark_plan plan;
    timeline timeline;
    output_file saved;
    json_t *baseline, *results;
    junit_suite junit;
    progress_bar progress;
    result_table table; // with no stream, nothing is printed
} benching;

static bool is_standard_stream(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static int claims_on_output(const command_line *line, const bench_options *options) {
    return line->json + options->markdown + is_standard_stream(options->save) + is_standard_stream(options->perfetto) +
           is_standard_stream(options->junit);
}

static exit_status check_usage(const command_line *line, const bench_options *options) {
    if (options->against && options->baseline) return complain(EXIT_INVALID, "give --against or --baseline, not both");
    if (claims_on_output(line, options) > 1)
        return complain(EXIT_INVALID, "only one of --json, --markdown and a FILE of - can have standard output");
    if (options->repeats == 1 && (options->against || options->baseline || options->save))
        return complain(EXIT_INVALID, "a gate or a baseline needs at least 2 repeats, to see how noisy the machine is");
    for (size_t i = 0; i < line->operands.count; i++)
        if (options->against && is_standard_stream(line->operands.items[i]))
            return complain(EXIT_INVALID, "--against needs files, since both builds read them");
    return EXIT_OK;
}

static void make_plan(benching *self) {
    const bench_options *options = self->options;
    bool gated = options->against || options->baseline;
    size_t least = options->repeats ? (size_t)options->repeats
                   : gated          ? GATE_REPEATS
                   : options->save  ? MOST_GATE_REPEATS
                                    : RACE_REPEATS;
    self->plan = (benchmark_plan){.least_repeats = least,
                                  .most_repeats = gated && !options->repeats ? MOST_GATE_REPEATS : least,
                                  .program = self->line->program,
                                  .other_build = options->against,
                                  .baseline = self->baseline,
                                  .tolerance = options->max_slowdown,
                                  .profile = options->profile,
                                  .timeline = &self->timeline};
    engine_list engines = options->engines.count ? options->engines : (engine_list){{backend_at(0)}, 1};
    thread_list threads = options->threads.count ? options->threads : (thread_list){{1}, 1};
    for (size_t i = 0; i < threads.count * engines.count; i++) {
        run_options variant = self->line->run;
        variant.engine = engines.items[i % engines.count];
        variant.threads = threads.items[i / engines.count];
        ARRAY_PUSH(&self->plan.variants, variant);
    }
}

static result_table make_table(const benching *self) {
    bool printed = self->options->markdown || (claims_on_output(self->line, self->options) == 0 && !self->line->quiet);
    size_t width = strlen(MEANS_LABEL);
    for (size_t i = 0; i < self->chosen.count; i++)
        if (strlen(self->chosen.items[i].label) > width) width = strlen(self->chosen.items[i].label);
    return (result_table){printed ? stdout : NULL, self->options->markdown, (int)width};
}

// Whatever can be refused is refused before any time is spent.
static exit_status prepare(benching *self) {
    const bench_options *options = self->options;
    exit_status status = check_usage(self->line, options);
    if (status == EXIT_OK) status = select_scenarios(self->line, "bench", &self->chosen);
    if (status == EXIT_OK && options->baseline) status = baseline_read(options->baseline, &self->baseline);
    if (status == EXIT_OK && options->save) status = output_open(&self->saved, options->save);
    if (status == EXIT_OK && options->perfetto) status = timeline_open(&self->timeline, options->perfetto);
    make_plan(self);
    self->table = make_table(self);
    self->progress = progress_start(self->chosen.count, self->line->quiet);
    return status;
}

static bool is_bad_news(const json_t *result) {
    const char *verdict = text_at(json_object_get(result, "gate"), "verdict");
    return json_is_false(json_object_get(result, "passed")) ||
           (verdict && strcmp(verdict, gate_verdict_name(GATE_SLOWER)) == 0);
}

// Without a table, what failed still goes to standard error.
static void print_result(const benching *self, json_t *result) {
    const result_table *table = &self->table;
    const json_t *profile = json_object_get(result, "profile");
    if (table->stream) table_print_row(table, result);
    if (table->stream && profile && !table->markdown) profile_print(table->stream, profile);
    if (!table->stream && !self->line->json && is_bad_news(result))
        table_print_row(&(result_table){.stream = stderr}, result);
}

static void add_junit_error(benching *self, const char *name, const char *path, const char *message,
                            const char *details) {
    junit_add(&self->junit, &(junit_case){name, path, .outcome = JUNIT_ERROR, "error", message, details});
}

static exit_status load_scenario(benching *self, const selected *one, scenario **scene) {
    text_buffer problems = {0};
    load_options loading = selected_options(one);
    loading.messages = &problems;
    exit_status status = scenario_load(one->path, &loading, scene);
    terminal_write(stderr, text_string(&problems));
    if (status != EXIT_OK) add_junit_error(self, one->label, one->path, "it did not load", text_string(&problems));
    text_free(&problems);
    return status;
}

static exit_status time_scenario(benching *self, const selected *one) {
    scenario *scene = NULL;
    size_t first = json_array_size(self->results);
    exit_status status = load_scenario(self, one, &scene);
    race racing = {.scene = scene, .label = one->label, .overrides = &one->overrides, .progress = &self->progress};
    if (status == EXIT_OK) status = benchmark_run(&self->plan, &racing, self->results);
    if (scene && status > EXIT_FAILED) add_junit_error(self, one->label, one->path, "it could not be timed", NULL);
    race_free(&racing);
    scenario_free(scene);
    self->progress.done++;
    progress_erase(&self->progress);
    for (size_t i = first; i < json_array_size(self->results); i++) {
        print_result(self, json_array_get(self->results, i));
        bench_junit_add(&self->junit, json_array_get(self->results, i));
    }
    fflush(stdout);
    return status;
}

// A gate that compared nothing must not pass.
static exit_status check_baseline_applied(benching *self) {
    bool timed = false;
    for (size_t i = 0; i < json_array_size(self->results); i++) {
        const json_t *gate = json_object_get(json_array_get(self->results, i), "gate");
        if (json_object_get(gate, "ratio")) return EXIT_OK;
        timed = timed || gate;
    }
    if (!timed) return EXIT_OK;
    add_junit_error(self, self->options->baseline, self->options->baseline, "it holds none of these scenarios", NULL);
    return complain(EXIT_INVALID, "%s holds none of these scenarios with the same engine, threads and steps",
                    self->options->baseline);
}

static exit_status time_all(benching *self) {
    exit_status status = EXIT_OK;
    if (self->table.stream) table_print_heading(&self->table);
    for (size_t i = 0; i < self->chosen.count; i++)
        status = worse_status(status, time_scenario(self, &self->chosen.items[i]));
    if (self->table.stream) table_print_means(&self->table, self->results);
    if (self->line->json) json_print(stdout, json_wrap_results(json_incref(self->results)));
    if (status > EXIT_FAILED) return status; // and leave any earlier baseline as it is
    if (self->saved.stream) json_print(self->saved.stream, json_wrap_results(json_incref(self->results)));
    status = worse_status(status, output_commit(&self->saved));
    status = worse_status(status, timeline_commit(&self->timeline));
    return worse_status(status, check_baseline_applied(self));
}

static exit_status execute(const command_line *line, const void *own) {
    benching self = {.line = line, .options = own};
    if (self.options->serve) return trial_serve();
    self.results = json_array();
    exit_status status = prepare(&self);
    if (status == EXIT_OK) {
        status = time_all(&self);
        if (self.options->junit)
            status = worse_status(status, junit_write(&self.junit, "topple bench", self.options->junit));
    }
    text_free(&self.junit.cases);
    output_discard(&self.saved);
    output_discard(&self.timeline.file);
    json_decref(self.results);
    json_decref(self.baseline);
    ARRAY_FREE(&self.plan.variants);
    selection_free(&self.chosen);
    return status;
}

#define FIELD(name) offsetof(bench_options, name)

static const option options[] = {
    {"engine", "A,B", option_engines, FIELD(engines), "The engines to race, or all (topple)"},
    {"threads", "N,M", option_thread_counts, FIELD(threads), "The thread counts to race (1)"},
    {"repeats", "N", option_count, FIELD(repeats), "Runs of each (3; for a gate 5 to 15, until it can tell)"},
    {"against", "PROGRAM", option_text, FIELD(against), "Race another build of topple, and fail if slower"},
    {"save", "FILE", option_text, FIELD(save), "Keep the times and work counters as a baseline",
     .writes = &baseline_output},
    {"baseline", "FILE", option_text, FIELD(baseline), "Compare with a saved baseline, and fail if slower"},
    {"max-slowdown", "PERCENT", option_percentage, FIELD(max_slowdown), "What a gate lets pass (5%)"},
    {"markdown", NULL, option_flag, FIELD(markdown), "Print the table as Markdown"},
    {"junit", "FILE", option_text, FIELD(junit), "Write a JUnit case for each result", .writes = &junit_output},
    {"profile", NULL, option_flag, FIELD(profile), "Show where the time goes, from a run of its own"},
    {"perfetto", "FILE", option_text, FIELD(perfetto), "Write that run as Chrome trace JSON",
     .writes = &perfetto_output},
    {"serve", NULL, option_flag, FIELD(serve), "Be the other build of an --against, which passes this itself"},
    {0},
};

const command bench_command = {
    .name = "bench",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Time scenarios, on several engines or against another build",
    .details =
        "Only the engine's work is timed. Contestants take turns in short slices, so a noisy machine slows them "
        "alike.\n"
        "A relative time is to the first engine with as many threads, and that engine's own to its first thread "
        "count.\n"
        "A gate says faster, same, slower or inconclusive. The exit status is 1 if one says slower, or if Topple\n"
        "misses an expectation. With no PATH, it searches the folder bench.\n",
    .examples = "topple bench bench/heavy --engine all --threads 1,2 --markdown\n"
                "topple bench bench/game --against ../main/build/bin/topple --max-slowdown 5%\n"
                "topple bench bench/heavy/washer.yaml --sweep side=30,60,90 --profile\n",
    .shared = TAKES_ALL,
    .options = options,
    .defaults = &(const bench_options){.max_slowdown = 0.05},
    .options_size = sizeof(bench_options),
    .run = execute,
};
