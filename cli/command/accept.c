#include "command/commands.h"
#include "command/jobs.h"
#include "command/suite.h"

#include "compare/accept.h"
#include "compare/check.h"
#include "compare/orphans.h"
#include "compare/owned.h"
#include "report/report.h"

#include <string.h>

typedef struct accept_options {
    const char *goldens;
    uint32_t jobs;
    bool exact, dry_run, prune;
} accept_options;

typedef enum golden_fate {
    FATE_NEW,
    FATE_CHANGED,
    FATE_UNCHANGED,
    FATE_NONE,
    FATE_REFUSED,
    FATE_REMOVED,
    FATES
} golden_fate;
static const char *const fate_words[FATES] = {"new", "changed", "unchanged", "no golden", "refused", "removed"};

typedef struct decision {
    golden_fate fate;
    exit_status status;
    char *remark; // about the golden that was written, or NULL
} decision;

typedef struct accepting {
    const command_line *line;
    const accept_options *options;
    suite tests;
    decision *decisions;
    size_t counts[FATES];
    json_t *listed; // NULL without --json
    exit_status status;
} accepting;

static golden_fate fate_of(const accepting *self, const scenario *setup, const golden_place *place,
                           const verdict *result) {
    if (!result->ran || result->failures.count) return FATE_REFUSED;
    if (setup->golden.enabled && !result->compared && result->kind == VERDICT_NO_GOLDEN) return FATE_NEW;
    if (setup->golden.enabled)
        return verdict_failed(result) || result->settings_changed || (self->options->exact && result->outdated)
                   ? FATE_CHANGED
                   : FATE_UNCHANGED;
    char *path = golden_trace_path(place);
    bool left_over = self->options->prune && trace_origin_of(path) == ORIGIN_ACCEPT;
    free(path);
    return left_over ? FATE_REMOVED : FATE_NONE;
}

static exit_status write_golden(const accepting *self, const scenario *setup, const golden_place *place,
                                char **remark) {
    exit_status status = golden_claim(setup, place);
    if (status != EXIT_OK || self->options->dry_run) return status;
    horizon found;
    status = golden_write(setup, &self->line->run, place, &found);
    if (status == EXIT_OK && found.body)
        *remark = string_printf(" (chaotic from step %d, first in %s)", found.step, found.body);
    return status;
}

static exit_status remove_golden(const golden_place *place) {
    char *path = golden_trace_path(place);
    exit_status status = golden_remove(path);
    free(path);
    return status;
}

static void accept_one(void *context, size_t index) {
    accepting *self = context;
    verdict *result = &self->tests.results.items[index];
    const golden_place *place = &self->tests.places.items[index];
    scenario *setup = suite_load(&self->tests, index);
    if (setup) check_scenario(&(check_request){setup, place, self->line->run, .exact = self->options->exact}, result);
    decision made = {fate_of(self, setup, place, result), EXIT_OK, NULL};
    if (made.fate <= FATE_CHANGED) made.status = write_golden(self, setup, place, &made.remark);
    if (made.fate == FATE_REMOVED && !self->options->dry_run) made.status = remove_golden(place);
    if (made.fate == FATE_REFUSED) made.status = result->status;
    if (made.status != EXIT_OK) made.fate = FATE_REFUSED;
    self->decisions[index] = made;
    scenario_free(setup);
}

// Returns the JSON result, if one is wanted.
static json_t *announce(accepting *self, const char *subject, decision made) {
    self->counts[made.fate]++;
    self->status = worse_status(self->status, made.status);
    if (self->listed) {
        json_t *object =
            json_pack("{s:o, s:s}", "scenario", json_from_string(subject), "action", fate_words[made.fate]);
        json_array_append_new(self->listed, object);
        return object;
    }
    bool dull = made.fate == FATE_UNCHANGED || made.fate == FATE_NONE;
    if (dull || (self->line->quiet && made.fate != FATE_REFUSED)) return NULL;
    printf("%-9s", fate_words[made.fate]);
    report_print_plain(stdout, STYLE_PLAIN, subject);
    if (made.remark) report_print_plain(stdout, STYLE_PLAIN, made.remark);
    putchar('\n');
    return NULL;
}

static void announce_scenario(void *context, size_t index) {
    accepting *self = context;
    const verdict *result = &self->tests.results.items[index];
    golden_fate fate = self->decisions[index].fate;
    json_t *object = announce(self, result->label, self->decisions[index]);
    if (object) json_object_set_new(object, "check", suite_result_json(&self->tests, index));
    bool shown = !object && (fate == FATE_REFUSED || (fate == FATE_CHANGED && !self->line->quiet));
    const char *why = fate != FATE_CHANGED || verdict_failed(result) ? text_string(&result->explanation)
                      : result->settings_changed                     ? "its `golden` settings have changed"
                                                 : "the run is the same, but its golden was out of date";
    if (shown && result->ran) report_print_indented(stdout, why);
    fflush(stdout);
    if (!result->ran) terminal_write(stderr, why);
    free(self->decisions[index].remark);
}

static void prune(accepting *self) {
    string_list orphans = golden_list_orphans(self->tests.places.items, self->tests.places.count);
    for (size_t i = 0; i < orphans.count; i++) {
        exit_status status = self->options->dry_run ? EXIT_OK : golden_remove(orphans.items[i]);
        announce(self, orphans.items[i], (decision){status == EXIT_OK ? FATE_REMOVED : FATE_REFUSED, status, NULL});
    }
    string_list_free(&orphans);
}

static void print_summary(const accepting *self) {
    printf("%zu new, %zu changed", self->counts[FATE_NEW], self->counts[FATE_CHANGED]);
    for (golden_fate fate = FATE_UNCHANGED; fate < FATES; fate++)
        if (self->counts[fate])
            printf(", %zu %s%s", self->counts[fate], fate == FATE_NONE ? "with " : "", fate_words[fate]);
    puts(self->options->dry_run ? " (a dry run: nothing was written)" : "");
}

static exit_status accept_suite(accepting *self) {
    self->decisions = memory_zeroed(self->tests.results.count, sizeof *self->decisions);
    self->listed = self->line->json ? json_array() : NULL;
    jobs_run(&(job_list){self->tests.results.count, self, accept_one, announce_scenario}, self->options->jobs);
    if (self->options->prune)
        prune(self);
    else
        suite_note_orphans(&self->tests, self->line);
    if (self->listed) json_print(stdout, json_wrap_results(self->listed));
    if (!self->line->json && !self->line->quiet) print_summary(self);
    free(self->decisions);
    return self->status;
}

static const char *override_given(const command_line *line) {
    if (line->sets.count) return "--set";
    if (line->sweeps.count) return "--sweep";
    if (line->run.steps != SCENARIO_STEPS) return "--steps";
    return line->run.engine == backend_at(0) ? NULL : "--engine";
}

static exit_status execute(const command_line *line, const void *own) {
    if (override_given(line))
        return complain(EXIT_INVALID, "accept refuses %s: a golden records the scenario as its file has it, on Topple",
                        override_given(line));
    accepting self = {.line = line, .options = own};
    exit_status status = suite_open(&self.tests, line, self.options->goldens);
    if (status == EXIT_OK && self.options->prune)
        status = golden_check_prunable(self.tests.places.items, self.tests.places.count);
    if (status == EXIT_OK) status = accept_suite(&self);
    suite_close(&self.tests);
    return status;
}

#define FIELD(name) offsetof(accept_options, name)
static const option options[] = {
    {"golden", "DIR", option_text, FIELD(goldens), "Where the goldens are (golden/, beside scenarios/)"},
    {"exact", NULL, option_flag, FIELD(exact),
     "Also rewrite goldens that differ only in their hashes, or are out of date"},
    {"dry-run", NULL, option_flag, FIELD(dry_run), "Say what would change, and write nothing"},
    {"prune", NULL, option_flag, FIELD(prune), "Remove the goldens that `accept` wrote and that have no scenario"},
    {"jobs", "N", option_threads, FIELD(jobs), "Scenarios to run at once (one for each processor)", 'j'},
    {0},
};

const command accept_command = {
    .name = "accept",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Write the goldens that are missing or no longer match",
    .details =
        "With no PATH it takes scenarios/. It says what changed and by how much, and leaves alone a golden that\n"
        "still matches. It refuses a scenario whose `expect` fails, and --set, --sweep, --steps and --engine.\n"
        "A golden only shows that nothing changed, so look at the images that you accept.\n",
    .examples = "topple accept\n"
                "topple accept scenarios/stacks/arch.yaml --dry-run\n"
                "topple accept --exact --prune\n",
    .shared = TAKES_ALL,
    .options = options,
    .options_size = sizeof(accept_options),
    .run = execute,
};
