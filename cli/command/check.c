#include "command/commands.h"
#include "command/jobs.h"
#include "command/outputs.h"
#include "command/suite.h"
#include "command/view_hint.h"

#include "base/clock.h"
#include "base/terminal.h"
#include "compare/check.h"
#include "compare/determinism.h"
#include "file/path.h"
#include "report/report.h"

#include <string.h>

typedef struct check_options {
    const char *goldens, *junit, *report, *pictures;
    uint32_t jobs;
    bool exact, determinism, no_golden;
} check_options;

typedef struct checking {
    const command_line *line;
    const check_options *options;
    suite tests;
    string_list stems; // of each scenario's pictures
    char *page;        // of the report, or NULL
    bool silent;       // standard output carries JSON or XML
} checking;

// Each point of a sweep has pictures of its own.
static char *picture_stem(const checking *self, size_t index) {
    const check_options *options = self->options;
    const selected *one = &self->tests.chosen.items[index];
    text_buffer stem = {0};
    text_printf(&stem, "%s/%s",
                options->pictures ? options->pictures
                : options->report ? options->report
                                  : "topple-failures",
                self->tests.places.items[index].name);
    for (const char *swept = one->label + strlen(one->path); *swept; swept++)
        text_append_char(&stem, (char)(strchr(" /", *swept) ? '_' : *swept));
    return text_release(&stem);
}

static void show_failure(const checking *self, size_t index, verdict *result) {
    const selected *one = &self->tests.chosen.items[index];
    result->status = worse_status(result->status, report_save_pictures(self->stems.items[index], result));
    if (!result->compared || !verdict_failed(result)) return;
    const char *engine = self->line->run.engine == backend_at(0) ? NULL : result->engine;
    append_view_hint(&result->explanation, one->path, &one->overrides, engine, result->golden, &result->difference);
}

// A pass says what it left untested. If --steps cut off all that there was to test, it is no pass.
static void qualify_pass(const checking *self, const scenario *setup, verdict *result) {
    size_t all = setup->expect.count + setup->laws.count, met = result->expectations_met;
    bool tested = met || result->compared || self->options->determinism;
    if (met < all) {
        if (!tested) result->kind = VERDICT_SKIPPED;
        result->headline = string_printf("%zu of %zu expectation%s not reached by step %d", all - met, all,
                                         all == 1 ? "" : "s", result->steps);
    } else if (!tested) {
        result->headline = string_copy("it ran, but no expectation or golden tested it");
    }
}

static void check_one(void *context, size_t index) {
    checking *self = context;
    verdict *result = &self->tests.results.items[index];
    double start = clock_seconds();
    scenario *setup = suite_load(&self->tests, index);
    check_request request = {.setup = setup,
                             .place = self->options->no_golden ? NULL : &self->tests.places.items[index],
                             .running = self->line->run,
                             .overridden = self->tests.chosen.items[index].overrides.count > 0,
                             .exact = self->options->exact,
                             .illustrated = true};
    if (setup) check_scenario(&request, result);
    if (result->ran && self->options->determinism) check_determinism(setup, &self->line->run, result);
    if (result->ran && !result->headline) qualify_pass(self, setup, result);
    scenario_free(setup);
    show_failure(self, index, result);
    result->seconds = clock_seconds() - start;
}

// An error goes to standard error too, so that it shows with --quiet or --json.
static void announce(void *context, size_t index) {
    const checking *self = context;
    const verdict *result = &self->tests.results.items[index];
    if (!self->silent && (!self->line->quiet || verdict_failed(result))) report_print_line(stdout, result);
    if (result->kind == VERDICT_ERROR) complain(result->status, "%s", result->headline);
}

static bool accept_would_help(const checking *self) {
    const verdict_list *results = &self->tests.results;
    if (self->line->sets.count || self->line->sweeps.count || self->line->run.engine != backend_at(0)) return false;
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].kind >= VERDICT_CHANGED && verdict_failed(&results->items[i])) return true;
    return false;
}

static void print_summary(const checking *self, double seconds) {
    const verdict_list *results = &self->tests.results;
    if (self->line->quiet && !verdicts_count_failed(results)) return;
    report_print_failures(stdout, results);
    text_buffer tally = {0};
    report_tally(results, &tally);
    printf("\n%s (%.1f s)\n", tally.chars, seconds);
    text_free(&tally);
    if (accept_would_help(self))
        printf("If the new results are right, `topple accept%s` makes them the goldens.\n",
               self->options->exact ? " --exact" : "");
}

static void print_json(const suite *tests) {
    json_t *array = json_array();
    for (size_t i = 0; i < tests->results.count; i++) json_array_append_new(array, suite_result_json(tests, i));
    json_print(stdout, json_wrap_results(array));
}

static exit_status write_junit(const char *path, const suite *tests) {
    junit_suite cases = {0};
    for (size_t i = 0; i < tests->results.count; i++)
        report_add_junit_case(&cases, &tests->results.items[i], tests->chosen.items[i].path);
    return junit_write(&cases, "topple check", path);
}

static exit_status write_reports(const checking *self, double seconds) {
    const check_options *options = self->options;
    exit_status status = options->junit ? write_junit(options->junit, &self->tests) : EXIT_OK;
    if (!options->report) return status;
    exit_status written = report_write_html(self->page, &self->tests.results, seconds);
    if (written == EXIT_OK && !self->silent && !self->line->quiet)
        terminal_printf(stdout, "The report is %s\n", self->page);
    return worse_status(status, written);
}

static exit_status check_suite(checking *self) {
    const verdict_list *results = &self->tests.results;
    double start = clock_seconds();
    for (size_t i = 0; i < results->count; i++) ARRAY_PUSH(&self->stems, picture_stem(self, i));
    report_remove_pictures(&self->stems);
    jobs_run(&(job_list){results->count, self, check_one, announce}, self->options->jobs);
    double seconds = clock_seconds() - start;
    if (!self->options->no_golden) suite_note_orphans(&self->tests, self->line);
    if (self->line->json) print_json(&self->tests);
    if (!self->silent) print_summary(self, seconds);
    exit_status status = write_reports(self, seconds);
    for (size_t i = 0; i < results->count; i++) status = worse_status(status, results->items[i].status);
    return status;
}

static exit_status execute(const command_line *line, const void *own) {
    const check_options *options = own;
    bool xml_on_output = options->junit && strcmp(options->junit, "-") == 0;
    if (xml_on_output && line->json) return complain(EXIT_INVALID, "--junit - and --json both need standard output");
    if ((options->report && !*options->report) || (options->pictures && !*options->pictures))
        return complain(EXIT_INVALID, "--report and --pictures need the name of a folder");
    checking self = {line, options, .silent = xml_on_output || line->json};
    if (options->report) self.page = path_join(options->report, "index.html");
    exit_status status = self.page ? output_claim(self.page, &report_output) : EXIT_OK;
    if (status == EXIT_OK) status = suite_open(&self.tests, line, options->goldens);
    if (status == EXIT_OK) status = check_suite(&self);
    suite_close(&self.tests);
    string_list_free(&self.stems);
    free(self.page);
    return status;
}

#define FIELD(name) offsetof(check_options, name)
static const option options[] = {
    {"golden", "DIR", option_text, FIELD(goldens), "Where the goldens are (golden/, beside scenarios/)"},
    {"exact", NULL, option_flag, FIELD(exact), "Fail on any difference in a step's hash"},
    {"determinism", NULL, option_flag, FIELD(determinism), "Repeat over threads, SIMD widths, rollbacks and saves"},
    {"no-golden", NULL, option_flag, FIELD(no_golden), "Test `expect` and --determinism alone"},
    {"jobs", "N", option_threads, FIELD(jobs), "Scenarios to check at once (one for each processor)", 'j'},
    {"junit", "FILE", option_text, FIELD(junit), "Write JUnit XML", .writes = &junit_output},
    {"report", "DIR", option_text, FIELD(report), "Write DIR/index.html, one page with pictures and plots"},
    {"pictures", "DIR", option_text, FIELD(pictures),
     "Where failures' pictures go (the report's DIR, or topple-failures)"},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Test scenarios against their expectations and their goldens",
    .details =
        "With no PATH it checks scenarios/. scenarios/a/b.yaml is compared with golden/a/b.trace and\n"
        "golden/a/b.STEP.png, which `topple accept` writes. A missing golden fails. Failures are explained, and\n"
        "sorted by kind. Nothing is ever written to the golden folder.\n",
    .examples = "topple check\n"
                "topple check --exact --junit results.xml --report report\n"
                "topple check scenarios/stacks --set world.substeps=8\n"
                "parallel topple check --jobs 1 --shard {}/4 ::: 1 2 3 4\n",
    .shared = TAKES_ALL,
    .options = options,
    .options_size = sizeof(check_options),
    .run = execute,
};
