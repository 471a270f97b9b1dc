#include "command/fuzz_report.h"

#include "base/terminal.h"

#include <inttypes.h>

static void count_clause(struct law_count *count, const char *clause) {
    size_t i = 0;
    while (i < count->clauses.count && strcmp(count->clauses.items[i].clause, clause) != 0) i++;
    if (i == count->clauses.count) ARRAY_PUSH(&count->clauses, (clause_count){clause, 0});
    count->clauses.items[i].count++;
    count->broken++;
}

static json_t *failure_json(const fuzzed_scene *scene, law_id law) {
    const law_verdict *verdict = &scene->verdicts[law];
    return json_pack("{s:o, s:I, s:b, s:s, s:s, s:i, s:o, s:o}", scene->is_variation ? "scenario" : "kind",
                     json_from_string(scene->source), "seed", (json_int_t)scene->seed, "passed", false, "law",
                     law_name(law), "clause", verdict->clause, "step", verdict->step, "message",
                     json_from_string(verdict->message), "kept", json_from_string(scene->kept[law]));
}

static void start_line(const char *word, const fuzzed_scene *scene) {
    printf("%s%s%s ", terminal_style(stdout, STYLE_RED), word, terminal_style(stdout, STYLE_PLAIN));
    terminal_printf(stdout, "%s, seed %" PRIu64, scene->source, scene->seed);
}

static void print_failure(const fuzzed_scene *scene, law_id law) {
    const law_verdict *verdict = &scene->verdicts[law];
    start_line("FAIL", scene);
    terminal_printf(stdout, ", step %d: %s (%s): %s\n", verdict->step, law_name(law), verdict->clause,
                    verdict->message);
}

void fuzz_report_scene(fuzz_report *self, const fuzzed_scene *scene) {
    self->scenes++;
    self->skipped += scene->skipped;
    self->errors += scene->status != EXIT_OK;
    if (scene->status != EXIT_OK && !self->results) {
        start_line("ERROR", scene);
        putchar('\n');
    }
    bool failed = false;
    for (law_id law = 0; law < LAW_COUNT && scene->status == EXIT_OK; law++) {
        self->counts[law].tested += scene->verdicts[law].tested;
        if (!scene->verdicts[law].clause) continue;
        failed = true;
        count_clause(&self->counts[law], scene->verdicts[law].clause);
        if (self->results)
            json_array_append_new(self->results, failure_json(scene, law));
        else
            print_failure(scene, law);
    }
    self->failed += failed;
    fflush(stdout);
}

static int compare_clauses(const void *first, const void *second) {
    const clause_count *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : strcmp(a->clause, b->clause);
}

static void print_table(const fuzz_report *self, const backend *engine) {
    printf("%s%-12s %8s %8s %7s\n", self->failed ? "\n" : "", "law", "tested", "broken", "rate");
    for (law_id law = 0; law < LAW_COUNT; law++) {
        const struct law_count *count = &self->counts[law];
        if (!(self->laws & LAW_BIT(law))) continue;
        printf("%-12s %8" PRIu64 " %8" PRIu64, law_name(law), count->tested, count->broken);
        if (count->tested) printf(" %6.1f%%", 100.0 * (double)count->broken / (double)count->tested);
        for (size_t i = 0; i < count->clauses.count; i++)
            printf("%s%s %" PRIu64, i ? ", " : "  ", count->clauses.items[i].clause, count->clauses.items[i].count);
        putchar('\n');
    }
    printf("%" PRIu64 " scene%s on %s: %" PRIu64 " broke a law", self->scenes, self->scenes == 1 ? "" : "s",
           engine->name, self->failed);
    if (self->skipped) printf(", %" PRIu64 " skipped for what it lacks", self->skipped);
    if (self->errors) printf(", %" PRIu64 " could not be run", self->errors);
    putchar('\n');
}

static json_t *laws_json(const fuzz_report *self) {
    json_t *laws = json_object();
    for (law_id law = 0; law < LAW_COUNT; law++)
        if (self->laws & LAW_BIT(law))
            json_object_set_new(laws, law_name(law),
                                json_pack("{s:I, s:I}", "tested", (json_int_t)self->counts[law].tested, "broken",
                                          (json_int_t)self->counts[law].broken));
    return laws;
}

static void print_json(const fuzz_report *self, const backend *engine) {
    json_t *all = json_wrap_results(self->results);
    json_object_update_new(all, json_pack("{s:s, s:I, s:I, s:I, s:I, s:o}", "engine", engine->name, "scenes",
                                          (json_int_t)self->scenes, "failed", (json_int_t)self->failed, "skipped",
                                          (json_int_t)self->skipped, "errors", (json_int_t)self->errors, "laws",
                                          laws_json(self)));
    json_print(stdout, all);
}

void fuzz_report_finish(fuzz_report *self, const backend *engine, bool quiet) {
    for (law_id law = 0; law < LAW_COUNT; law++) ARRAY_SORT(&self->counts[law].clauses, compare_clauses);
    if (self->results)
        print_json(self, engine);
    else if (!quiet)
        print_table(self, engine);
    for (law_id law = 0; law < LAW_COUNT; law++) ARRAY_FREE(&self->counts[law].clauses);
}
