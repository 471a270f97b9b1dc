#include "command/commands.h"
#include "command/outputs.h"

#include "command/recording.h"
#include "command/run_result.h"
#include "run/measure.h"
#include "timing/profile.h"

#include <string.h>

typedef struct run_command_options {
    recording_options recording;
    const char *resume;
} run_command_options;

typedef struct batch {
    const command_line *line;
    const run_command_options *options;
    FILE *report;    // standard error when a file goes to standard output
    json_t *results; // NULL without --json
} batch;

static void step_and_judge(const batch *all, run *opened, run_result *result) {
    backend_world *world = run_world(opened);
    int32_t first_step = run_step_number(opened);
    double seconds_before = backend_seconds(world);
    result->status = record_run(&all->options->recording, opened, &result->profile);
    if (result->status != EXIT_OK) return;
    result->outcome = run_get_outcome(opened);
    result->status = result->outcome.failed ? EXIT_FAILED : EXIT_OK;
    result->steps = run_step_number(opened);
    result->bodies = measure_totals(opened).bodies;
    result->hash = backend_hash(world);
    result->engine_bytes = backend_peak_bytes(world);
    if (result->steps > first_step)
        result->ms_per_step = 1000 * (backend_seconds(world) - seconds_before) / (result->steps - first_step);
}

static exit_status run_one(const batch *all, const selected *one, bool is_alone) {
    run_options running = all->line->run;
    running.resume = all->options->resume;
    prepare_recording(&all->options->recording, &running);
    scenario *scene = NULL;
    run *opened = NULL;
    run_result result = {.source = one, .engine = running.engine, .status = selected_load(one, &scene)};
    if (scene) result.status = run_open(scene, &running, &opened);
    if (opened) step_and_judge(all, opened, &result);
    bool worth_a_line = result.status == EXIT_OK ? !all->line->quiet : result.status == EXIT_FAILED || !is_alone;
    if (all->results)
        json_array_append_new(all->results, run_result_json(&result));
    else if (worth_a_line)
        run_result_print(all->report, &result);
    if (result.profile && !all->results) profile_print(all->report, result.profile);
    json_decref(result.profile);
    fflush(all->report);
    run_close(opened);
    scenario_free(scene);
    return result.status;
}

static exit_status run_all(const batch *all, const selection *chosen) {
    exit_status worst = EXIT_OK;
    size_t passed = 0;
    for (size_t i = 0; i < chosen->count && !ferror(all->report); i++) {
        exit_status status = run_one(all, &chosen->items[i], chosen->count == 1);
        passed += status == EXIT_OK;
        worst = worse_status(worst, status);
    }
    if (all->results)
        json_print(stdout, json_wrap_results(all->results));
    else if (chosen->count != 1 && !all->line->quiet)
        fprintf(all->report, "%zu passed, %zu failed\n", passed, chosen->count - passed);
    return worst;
}

static exit_status run_scenarios(const command_line *line, const void *given) {
    const run_command_options *options = given;
    const char *files[] = {options->recording.csv, options->recording.trace, options->recording.save,
                           options->recording.perfetto};
    int named = options->resume != NULL, piped = 0;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        named += files[i] != NULL;
        piped += files[i] && strcmp(files[i], "-") == 0;
    }
    if (piped + line->json > 1)
        return complain(EXIT_INVALID, "only one of --json and the files can take standard output");
    selection chosen;
    exit_status status = select_scenarios(line, NULL, &chosen);
    if (status == EXIT_OK && named && chosen.count > 1)
        status =
            complain(EXIT_INVALID, "an option that names a file is for one run, and %zu are selected", chosen.count);
    if (status == EXIT_OK)
        status = run_all(&(batch){line, options, piped ? stderr : stdout, line->json ? json_array() : NULL}, &chosen);
    selection_free(&chosen);
    return status;
}

#define AT(field) offsetof(run_command_options, field)
static const option options[] = {
    {"csv", "FILE", option_text, AT(recording.csv), "export the state of each body that is not static, at each step",
     .writes = &csv_output},
    {"trace", "FILE", option_text, AT(recording.trace), "record a trace, compressed if the name ends in .gz",
     .writes = &trace_output},
    {"every", "N", option_count, AT(recording.every), "thin --csv and --trace to one step in N"},
    {"save", "FILE", option_text, AT(recording.save), "save the world after the last step", .writes = &save_output},
    {"resume", "FILE", option_text, AT(resume), "continue from a --save of the same scenario"},
    {"profile", NULL, option_flag, AT(recording.profile), "show where the time goes, and which bodies cause it"},
    {"perfetto", "FILE", option_text, AT(recording.perfetto), "write Chrome trace JSON, with a track for each thread",
     .writes = &perfetto_output},
    {0}};

const command run_command = {
    .name = "run",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Step scenarios with no display, and test what they expect",
    .details = "It prints each one's outcome, the engine's time for a step, and the hash of the final state.\n"
               "A world that a game saved through the library is a PATH too, and runs for 600 steps.\n"
               "An expectation that --steps or --resume cuts off is not reached, and does not fail.\n",
    .examples = "topple run scenarios/stacks/pyramid.yaml\n"
                "topple run scenarios/stacks/pyramid.yaml --sweep world.substeps=4,8 --json\n"
                "topple run scenarios/motion/projectile.yaml --csv - --every 10\n"
                "topple run scenarios/stacks/pyramid.yaml --steps 100 --save half.save\n"
                "topple run scenarios/stacks/pyramid.yaml --resume half.save\n",
    .shared = TAKES_ALL,
    .options = options,
    .defaults = &(const run_command_options){.recording.every = 1},
    .options_size = sizeof(run_command_options),
    .run = run_scenarios,
};
