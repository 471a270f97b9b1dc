#include "command/commands.h"
#include "command/engine_list.h"
#include "command/jobs.h"
#include "command/selection.h"

#include "compare/engines.h"
#include "report/report.h"
#include "text/number.h"

typedef struct compare_options {
    engine_list engines;
    uint32_t jobs;
} compare_options;

typedef struct scenario_entry {
    exit_status status; // of loading the scenario
    engine_result results[MOST_ENGINES];
} scenario_entry;

typedef struct engine_score {
    size_t passed, failed, skipped; // scenarios
    size_t met, missed;             // expectations
} engine_score;

typedef struct comparing {
    const command_line *line;
    engine_list engines;
    selection chosen;
    scenario_entry *entries;
    engine_score scores[MOST_ENGINES];
    json_t *listed; // NULL without --json
    exit_status status;
} comparing;

static void compare_one(void *context, size_t index) {
    comparing *self = context;
    const selected *one = &self->chosen.items[index];
    scenario_entry *entry = &self->entries[index];
    scenario *setup;
    entry->status = selected_load(one, &setup);
    if (setup)
        compare_engines(setup, one->label, self->line->run, self->engines.items, self->engines.count, entry->results);
    scenario_free(setup);
}

static void print_parting(const engine_result *shown) {
    const trace_difference *found = &shown->result.difference;
    if (shown->reference && shown->parts_at == NO_STEP) printf("  stays with %s", shown->reference->name);
    if (shown->reference && shown->parts_at != NO_STEP)
        terminal_printf(stdout, "  parts from %s at step %d, by up to %s (%s, step %d)", shown->reference->name,
                        shown->parts_at, format_rounded(found->furthest.distance, 3).chars, found->furthest.body,
                        found->furthest.step);
}

static void print_result(const engine_result *shown) {
    const verdict *result = &shown->result;
    printf("  %-10s", result->engine);
    if (!result->ran) {
        terminal_printf(stdout, "%s: %s\n", verdict_title(result->kind), result->headline);
        return;
    }
    printf("%4zu of %-4zu %12s %12s", result->expectations_met, result->expectations_met + result->failures.count,
           format_rounded(result->new.penetration, 3).chars, format_rounded(result->new.joint_error, 3).chars);
    print_parting(shown);
    putchar('\n');
    report_print_indented(stdout, text_string(&result->explanation));
}

static json_t *json_from_engine_result(const engine_result *shown, const selected *one) {
    const verdict *result = &shown->result;
    json_t *object = json_from_verdict(result, one->path, &one->overrides);
    json_object_del(object, "golden");
    json_object_del(object, "pictures");
    json_object_del(object, "seconds");
    json_object_set_new(object, "figures", result->ran ? json_from_summary(&result->new) : json_null());
    json_object_set_new(object, "reference", json_from_string(shown->reference ? shown->reference->name : NULL));
    json_object_set_new(object, "parts_at", json_from_step(shown->parts_at));
    json_object_set_new(object, "difference",
                        shown->reference ? json_from_difference(&result->difference) : json_null());
    return object;
}

static void add_to_score(engine_score *score, const verdict *result) {
    score->passed += result->kind == VERDICT_PASSED;
    score->failed += verdict_failed(result);
    score->skipped += result->kind == VERDICT_SKIPPED;
    score->met += result->expectations_met;
    score->missed += result->failures.count;
}

static void announce(void *context, size_t index) {
    comparing *self = context;
    scenario_entry *entry = &self->entries[index];
    self->status = worse_status(self->status, entry->status);
    if (entry->status != EXIT_OK) return;
    bool printed = !self->listed && !self->line->quiet;
    if (printed)
        terminal_printf(stdout, "%s\n  %-10s%12s %12s %12s\n", self->chosen.items[index].label, "engine",
                        "expectations", "penetration", "joint error");
    for (size_t i = 0; i < self->engines.count; i++) {
        engine_result *shown = &entry->results[i];
        if (printed) print_result(shown);
        if (self->listed)
            json_array_append_new(self->listed, json_from_engine_result(shown, &self->chosen.items[index]));
        if (shown->result.kind == VERDICT_ERROR) self->status = worse_status(self->status, shown->result.status);
        add_to_score(&self->scores[i], &shown->result);
        verdict_free(&shown->result);
    }
    if (printed) putchar('\n');
}

static void print_scores(const comparing *self) {
    printf("%-10s%8s%8s%9s   %s\n", "engine", "passed", "failed", "skipped", "expectations met");
    for (size_t i = 0; i < self->engines.count; i++) {
        const engine_score *score = &self->scores[i];
        printf("%-10s%8zu%8zu%9zu   %zu of %zu\n", self->engines.items[i]->name, score->passed, score->failed,
               score->skipped, score->met, score->met + score->missed);
    }
}

static exit_status execute(const command_line *line, const void *own) {
    const compare_options *options = own;
    comparing self = {.line = line, .engines = options->engines.count ? options->engines : every_engine()};
    self.status = select_scenarios(line, "scenarios", &self.chosen);
    if (self.status == EXIT_OK) {
        self.entries = memory_zeroed(self.chosen.count, sizeof *self.entries);
        self.listed = line->json ? json_array() : NULL;
        jobs_run(&(job_list){self.chosen.count, &self, compare_one, announce}, options->jobs);
        if (self.listed) json_print(stdout, json_wrap_results(self.listed));
        if (!line->json) print_scores(&self);
    }
    free(self.entries);
    selection_free(&self.chosen);
    return self.status;
}

static const option options[] = {
    {"engine", "A,B", option_engines, offsetof(compare_options, engines), "The engines to run (all that are built in)"},
    {"jobs", "N", option_threads, offsetof(compare_options, jobs), "Scenarios to run at once (one for each processor)",
     'j'},
    {0},
};

const command compare_command = {
    .name = "compare",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Run scenarios on several engines, and tabulate how each does",
    .details =
        "It shows the expectations that each engine meets, its worst penetration and joint error, and where its\n"
        "bodies part from those of the first engine. An engine that lacks what a scenario needs is skipped.\n"
        "This is a report, so a missed expectation does not change the exit status; `check --engine` is the gate.\n",
    .examples = "topple compare scenarios/chains\n"
                "topple compare scenarios --tag accuracy --quiet\n",
    .shared = TAKES_ALL,
    .options = options,
    .options_size = sizeof(compare_options),
    .run = execute,
};
