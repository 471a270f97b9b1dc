#include "command/commands.h"

#include "command/export.h"
#include "command/jobs.h"
#include "command/measure_table.h"
#include "command/outputs.h"
#include "command/warnings.h"
#include "file/path.h"
#include "timing/profile.h"
#include "trace/trace.h"

#include <string.h>

typedef struct run_command_options {
    recording_options recording;
    const char *resume;
    uint32_t jobs;
} run_command_options;

typedef struct batch {
    const command_line *line;
    const run_command_options *options;
    selection chosen;
    recording_options recording; // of each run
    const char *table_csv;       // where --csv holds the sweep's table in place of the bodies' states; or NULL
    FILE *report;                // standard error when a file goes to standard output
    run_result *results;
    warning_log warnings;
} batch;

static void step_and_judge(const batch *all, run *opened, run_result *result) {
    double step_seconds;
    result->status = record_run(&all->recording, opened, &result->profile, &step_seconds);
    if (result->status != EXIT_OK) return;
    run_result_take(result, opened);
    result->ms_per_step = 1000 * step_seconds;
}

static exit_status open_run(const batch *all, const scenario *scene, run_result *result, run **opened) {
    result->warnings = lint_scenario(scene);
    if (all->line->strict && result->warnings.count) return EXIT_INVALID;
    run_options running = all->line->run;
    running.resume = all->options->resume;
    prepare_recording(&all->recording, &running);
    exit_status status = check_body_patterns(scene, &all->recording.bodies);
    return status == EXIT_OK ? run_open(scene, &running, opened) : status;
}

static void run_one(void *context, size_t index) {
    batch *all = context;
    run_result *result = &all->results[index];
    *result =
        (run_result){.source = &all->chosen.items[index], .engine = all->line->run.engine, .status = EXIT_MACHINE};
    if (ferror(all->report)) return;
    scenario *scene = NULL;
    run *opened = NULL;
    result->status = selected_load(result->source, &scene);
    if (scene) result->status = open_run(all, scene, result, &opened);
    if (opened) step_and_judge(all, opened, result);
    run_close(opened);
    scenario_free(scene);
}

static void announce(void *context, size_t index) {
    batch *all = context;
    const command_line *line = all->line;
    const run_result *result = &all->results[index];
    warning_log_print(&all->warnings, &result->warnings);
    if (line->json) return;
    if (result->status == EXIT_OK ? !line->quiet : result->status == EXIT_FAILED || all->chosen.count > 1)
        run_result_print(all->report, result);
    if (!line->quiet && !line->sweeps.count) run_result_print_measures(all->report, result);
    if (result->profile) profile_print(all->report, result->profile);
    fflush(all->report);
}

static void print_json(const batch *all) {
    json_t *array = json_array();
    for (size_t i = 0; i < all->chosen.count; i++) json_array_append_new(array, run_result_json(&all->results[i]));
    json_print(stdout, json_wrap_results(array));
}

// If every run stopped with an error, an earlier CSV file is kept.
static exit_status conclude(const batch *all) {
    const command_line *line = all->line;
    size_t count = all->chosen.count, passed = 0, ended = 0;
    exit_status worst = EXIT_OK;
    for (size_t i = 0; i < count; i++) {
        passed += all->results[i].status == EXIT_OK;
        ended += all->results[i].status <= EXIT_FAILED;
        worst = worse_status(worst, all->results[i].status);
    }
    bool printed = !line->json && !line->quiet;
    if (line->json) print_json(all);
    if (printed && line->sweeps.count) measure_table_print(all->report, all->results, count);
    if (printed && count != 1) fprintf(all->report, "%zu passed, %zu failed\n", passed, count - passed);
    if (!all->table_csv || (count && !ended)) return worst;
    return worse_status(worst, measure_table_write_csv(all->table_csv, all->results, count));
}

// Parallel runs disturb each other's times, so only a sweep with no --profile is parallel by default.
static exit_status run_all(batch *all) {
    bool parallel = all->line->sweeps.count && !all->recording.profile;
    uint32_t jobs = all->options->jobs ? all->options->jobs : parallel ? jobs_for_threads(all->line->run.threads) : 1;
    all->results = memory_zeroed(all->chosen.count, sizeof *all->results);
    jobs_run(&(job_list){all->chosen.count, all, run_one, announce}, jobs);
    exit_status status = conclude(all);
    warning_log_close(&all->warnings, all->line->strict);
    for (size_t i = 0; i < all->chosen.count; i++) run_result_free(&all->results[i]);
    free(all->results);
    return status;
}

// A sweep of one value, with no measures, is an ordinary run.
static bool has_table(const batch *all) {
    if (!all->line->sweeps.count) return false;
    if (all->chosen.count != 1 || all->line->share.count > 1) return true;
    scenario *scene = NULL;
    text_buffer ignored = {0};
    load_options loading = selected_options(&all->chosen.items[0]);
    loading.messages = &ignored;
    scenario_load(all->chosen.items[0].path, &loading, &scene);
    bool measures = scene && scene->measures.count;
    scenario_free(scene);
    text_free(&ignored);
    return measures;
}

static bool needs_one_run(const run_command_options *options) {
    return options->resume || options->recording.trace || options->recording.save || options->recording.perfetto;
}

static exit_status assign_files(batch *all) {
    if (all->recording.csv && has_table(all)) {
        all->table_csv = all->recording.csv;
        all->recording.csv = NULL;
    }
    if (all->recording.bodies.count && !all->recording.csv)
        return complain(EXIT_INVALID, "--body thins the --csv of one run or trace, and there is none");
    if (all->chosen.count > 1 && (all->recording.csv || needs_one_run(all->options)))
        return complain(EXIT_INVALID, "an option that names a file is for one run, and %zu are selected",
                        all->chosen.count);
    return EXIT_OK;
}

static bool names_a_trace(const command_line *line) {
    const char *path = line->operands.items[0];
    return line->operands.count == 1 && strcmp(path, "-") != 0 && path_is_file(path) && trace_is_in_file(path);
}

static exit_status run_trace(const command_line *line, const run_command_options *options) {
    bool simulates = needs_one_run(options) || options->recording.profile || line->json || line->sets.count ||
                     line->sweeps.count || line->measures.count || line->run.steps != SCENARIO_STEPS ||
                     line->run.engine != backend_at(0);
    if (options->recording.csv && !simulates) return export_trace(line->operands.items[0], &options->recording);
    return complain(EXIT_INVALID, "%s is a trace, which `run` can only export, with --csv, --every and --body",
                    line->operands.items[0]);
}

static exit_status execute(const command_line *line, const void *given) {
    const run_command_options *options = given;
    const recording_options *recording = &options->recording;
    const char *files[] = {recording->csv, recording->trace, recording->save, recording->perfetto};
    int piped = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++) piped += files[i] && strcmp(files[i], "-") == 0;
    if (piped + line->json > 1)
        return complain(EXIT_INVALID, "only one of --json and the files can take standard output");
    if (names_a_trace(line)) return run_trace(line, options);
    batch all = {line, options, .recording = *recording, .report = piped ? stderr : stdout};
    exit_status status = select_scenarios(line, NULL, &all.chosen);
    if (status == EXIT_OK) status = assign_files(&all);
    if (status == EXIT_OK) status = run_all(&all);
    selection_free(&all.chosen);
    return status;
}

#define AT(field) offsetof(run_command_options, field)
static const option options[] = {
    {"csv", "FILE", option_text, AT(recording.csv),
     "write the state of each moving body at each step, or a sweep's table", .writes = &csv_output},
    {"body", "PATTERN", option_repeated, AT(recording.bodies),
     "thin --csv to these bodies, as crate.*; may be repeated"},
    {"trace", "FILE", option_text, AT(recording.trace), "record a trace, compressed if the name ends in .gz",
     .writes = &trace_output},
    {"every", "N", option_count, AT(recording.every), "thin --csv and --trace to one step in N"},
    {"save", "FILE", option_text, AT(recording.save), "save the world after the last step", .writes = &save_output},
    {"resume", "FILE", option_text, AT(resume), "continue from a --save of the same scenario"},
    {"profile", NULL, option_flag, AT(recording.profile), "show where the time goes, and which bodies cause it"},
    {"perfetto", "FILE", option_text, AT(recording.perfetto), "write Chrome trace JSON, with a track for each thread",
     .writes = &perfetto_output},
    {"jobs", "N", option_threads, AT(jobs), "runs at once (1; for a sweep, one for each processor)", 'j'},
    {0}};

const command run_command = {
    .name = "run",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Step scenarios with no display, and test what they expect",
    .details = "It prints each one's outcome, the engine's time for a step after the first, the final hash, and its "
               "measures.\n"
               "A sweep ends with a table of the measures. Given a trace, it exports that with --csv.\n"
               "A world that a game saved through the library is a PATH too, and runs for 600 steps.\n"
               "An expectation that --steps or --resume cuts off is not reached, and does not fail.\n",
    .examples =
        "topple run scenarios/stacks/pyramid.yaml\n"
        "topple run scenarios/stacks/pyramid.yaml --sweep world.substeps=4,8 --json\n"
        "topple run scenarios/motion/projectile.yaml --csv - --every 10\n"
        "topple run scenarios/stacks/pyramid.yaml --sweep world.substeps=4..8 --measure 'of: penetration, over: max'\n"
        "topple run scenarios/stacks/arch.yaml --trace arch.trace && topple run arch.trace --csv arch.csv\n"
        "topple run scenarios/stacks/pyramid.yaml --steps 100 --save half.save\n"
        "topple run scenarios/stacks/pyramid.yaml --resume half.save\n",
    .shared = TAKES_ALL | TAKES_MEASURE | TAKES_STRICT,
    .options = options,
    .defaults = &(const run_command_options){.recording.every = 1},
    .options_size = sizeof(run_command_options),
    .run = execute,
};
