#include "command/commands.h"

#include "command/fuzz_report.h"
#include "command/jobs.h"
#include "command/outputs.h"
#include "command/selection.h"
#include "file/output.h"
#include "file/path.h"
#include "invent/invent.h"
#include "invent/vary.h"
#include "law/law.h"
#include "plain/plain.h"
#include "text/number.h"
#include "text/spelling.h"
#include "timing/progress.h"

#include <inttypes.h>

enum { USUAL_COUNT = 200, BATCH = 1024 }; // scenes; a batch bounds the memory that their results take
#define LARGEST_SEED 1000000000000000LL   // which JSON's readers still hold exactly

typedef struct fuzz_options {
    uint64_t seed;
    int32_t count;
    uint32_t kinds, laws; // a bit for each; none for all
    uint32_t jobs;
    const char *keep;
} fuzz_options;

typedef struct campaign {
    const command_line *line;
    const fuzz_options *options;
    ARRAY(scene_kind) kinds;
    json_t *plain;     // the scenario to vary, or NULL
    const char *label; // its path
    char *stem;        // of the names of its failures
    fuzzed_scene *batch;
    fuzz_report report;
    progress_bar bar;
    exit_status status;
} campaign;

static void make_scene(const campaign *self, fuzzed_scene *next) {
    next->is_variation = self->plain != NULL;
    if (self->plain) {
        next->source = self->label;
        vary_scene(self->plain, next->seed, &next->yaml);
        return;
    }
    scene_kind kind = self->kinds.items[next->seed % self->kinds.count];
    next->source = kind_name(kind);
    invent_scene(kind, next->seed, &next->yaml);
}

// Another engine may also refuse a shape that it cannot hold, such as a traced edge that is shorter than its slop.
static bool is_beyond_engine(const scenario *scene, const run_options *options) {
    if (run_lacks(scene, options)) return true;
    if (!options->engine->peer) return false;
    run *opened;
    silence_complaints(true);
    exit_status status = run_open(scene, options, &opened);
    silence_complaints(false);
    run_close(opened);
    return status == EXIT_INVALID;
}

static void try_scene(void *context, size_t index) {
    const campaign *self = context;
    fuzzed_scene *next = &self->batch[index];
    make_scene(self, next);
    char *label = string_printf("%s, seed %" PRIu64, next->source, next->seed);
    scenario *scene;
    next->status = scenario_parse(label, next->yaml.chars, next->yaml.length, NULL, &scene);
    next->skipped = scene && !self->plain && is_beyond_engine(scene, &self->line->run);
    if (scene && !next->skipped) next->status = judge_laws(scene, &self->line->run, self->report.laws, next->verdicts);
    scenario_free(scene);
    free(label);
}

static exit_status keep_failure(const campaign *self, fuzzed_scene *scene, law_id law) {
    char *name =
        string_printf("%s_%" PRIu64 "_%s.yaml", self->plain ? self->stem : scene->source, scene->seed, law_name(law));
    char *path = path_join(self->options->keep, name);
    char *text = string_printf(WRITTEN_SCENARIO_MARK " fuzz, from seed %" PRIu64
                                                     ", which breaks its law on %s\n%sexpect:\n  - {law: %s}\n",
                               scene->seed, self->line->run.engine->name, scene->yaml.chars, law_name(law));
    exit_status status = output_claim(path, &scenario_output);
    if (status == EXIT_OK) status = output_write_whole(path, text, strlen(text));
    scene->kept[law] = status == EXIT_OK ? string_copy(path) : NULL;
    free(text);
    free(path);
    free(name);
    return status;
}

static void finish_scene(void *context, size_t index) {
    campaign *self = context;
    fuzzed_scene *scene = &self->batch[index];
    bool has_news = scene->status != EXIT_OK;
    for (law_id law = 0; law < LAW_COUNT; law++) has_news |= scene->verdicts[law].clause != NULL;
    if (has_news) progress_erase(&self->bar);
    for (law_id law = 0; law < LAW_COUNT && self->options->keep && scene->status == EXIT_OK; law++)
        if (scene->verdicts[law].clause) self->status = worse_status(self->status, keep_failure(self, scene, law));
    self->status = worse_status(self->status, scene->status);
    fuzz_report_scene(&self->report, scene);
    self->bar.done++;
    char *label = string_printf("%" PRIu64 " of %zu scenes, %" PRIu64 " failed", self->report.scenes, self->bar.count,
                                self->report.failed);
    progress_draw(&self->bar, label, 0);
    free(label);
    text_free(&scene->yaml);
    for (law_id law = 0; law < LAW_COUNT; law++) free(scene->kept[law]);
}

static void run_campaign(campaign *self) {
    shard share = self->line->share.count ? self->line->share : (shard){1, 1};
    size_t count = ((size_t)self->options->count + share.count - share.number) / share.count;
    uint32_t jobs = self->options->jobs ? self->options->jobs : jobs_for_threads(self->line->run.threads);
    self->bar = progress_start(count, self->line->quiet);
    self->batch = memory_zeroed(BATCH, sizeof *self->batch);
    for (size_t first = 0; first < count && self->status != EXIT_MACHINE && !ferror(stdout); first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0; i < size; i++)
            self->batch[i] = (fuzzed_scene){.seed = self->options->seed + (first + i) * share.count + share.number - 1};
        jobs_run(&(job_list){size, self, try_scene, finish_scene}, jobs);
    }
    progress_erase(&self->bar);
    free(self->batch);
}

static exit_status open_original(campaign *self) {
    command_line unsharded = *self->line;
    unsharded.share = (shard){0};
    selection chosen;
    scenario *scene = NULL;
    exit_status status = select_scenarios(&unsharded, NULL, &chosen);
    if (status == EXIT_OK && chosen.count != 1)
        status = complain(EXIT_INVALID, "fuzz varies one scenario, and %zu are selected", chosen.count);
    if (status == EXIT_OK) status = selected_load(chosen.items, &scene);
    if (scene && scene->save.length)
        status =
            complain(EXIT_INVALID, "%s is a save or a recording, and fuzz varies scenarios; `topple import` makes one",
                     scene->path);
    // If the engine refuses it, that is said once.
    run_options options = self->line->run;
    options.skip_expectations = true;
    run *opened = NULL;
    if (status == EXIT_OK) status = run_open(scene, &options, &opened);
    run_close(opened);
    if (status == EXIT_OK) {
        const char *name = strcmp(scene->path, "-") == 0 ? "input" : path_name(scene->path);
        self->plain = plain_from_scenario(scene);
        self->label = *self->line->operands.items;
        self->stem = string_printf("%.*s", (int)(strlen(name) - strlen(path_extension(name))), name);
    }
    scenario_free(scene);
    selection_free(&chosen);
    return status;
}

static exit_status check_options(const command_line *line, const fuzz_options *options) {
    if (options->keep && (!*options->keep || (path_exists(options->keep) && !path_is_folder(options->keep))))
        return complain(EXIT_INVALID, "--keep needs a folder, and '%s' is not one", options->keep);
    if (line->operands.count && options->kinds)
        return complain(EXIT_INVALID, "give a scenario to vary or --kind, not both");
    if (!line->operands.count && line->sets.count) return complain(EXIT_INVALID, "--set needs a scenario to vary");
    return EXIT_OK;
}

static exit_status fuzz(const command_line *line, const void *given) {
    const fuzz_options *options = given;
    campaign self = {line, options, .status = check_options(line, options)};
    if (self.status == EXIT_OK && line->operands.count) self.status = open_original(&self);
    if (self.status != EXIT_OK) return self.status;
    self.report = (fuzz_report){options->laws ? options->laws : EVERY_LAW, line->json ? json_array() : NULL};
    for (scene_kind kind = 0; kind < KIND_COUNT; kind++)
        if (!options->kinds || options->kinds & 1u << kind) ARRAY_PUSH(&self.kinds, kind);
    run_campaign(&self);
    fuzz_report_finish(&self.report, line->run.engine, line->quiet);
    ARRAY_FREE(&self.kinds);
    json_decref(self.plain);
    free(self.stem);
    return worse_status(self.status, self.report.failed ? EXIT_FAILED : EXIT_OK);
}

// ---- Options

static const char *option_seed(const char *text, void *field) {
    long long seed;
    if (!parse_integer(text, &seed) || seed < 0 || seed > LARGEST_SEED)
        return "a whole number from 0 to 1000000000000000";
    *(uint64_t *)field = (uint64_t)seed;
    return NULL;
}

// Adds a bit for each of the names between commas. What it returns lasts until the next call.
static const char *read_names(const char *text, const char *const *names, size_t count, uint32_t *bits) {
    static text_buffer wanted;
    char *copy = string_copy(text), *rest = NULL, *name = strtok_r(copy, ", ", &rest);
    bool valid = name != NULL;
    for (; name && valid; name = strtok_r(NULL, ", ", &rest)) {
        size_t i = 0;
        while (i < count && !words_match(name, names[i])) i++;
        valid = i < count;
        *bits |= (uint32_t)valid << i;
    }
    free(copy);
    text_truncate(&wanted, 0);
    for (size_t i = 0; i < count; i++) text_printf(&wanted, "%s%s", i ? ", " : "one or more of ", names[i]);
    return valid ? NULL : wanted.chars;
}

static const char *option_kinds(const char *text, void *field) {
    const char *names[KIND_COUNT];
    for (scene_kind kind = 0; kind < KIND_COUNT; kind++) names[kind] = kind_name(kind);
    return read_names(text, names, KIND_COUNT, field);
}

static const char *option_laws(const char *text, void *field) {
    const char *names[LAW_COUNT];
    for (law_id law = 0; law < LAW_COUNT; law++) names[law] = law_name(law);
    return read_names(text, names, LAW_COUNT, field);
}

#define AT(field) offsetof(fuzz_options, field)
static const option options[] = {
    {"seed", "N", option_seed, AT(seed), "the first scene's seed, which each later one adds 1 to (0)"},
    {"count", "N", option_count, AT(count), "how many scenes to try (200)", 'n'},
    {"kind", "NAMES", option_kinds, AT(kinds), "only these kinds of scene, with commas between (all)"},
    {"law", "NAMES", option_laws, AT(laws), "only these laws, with commas between (all)"},
    {"jobs", "N", option_threads, AT(jobs), "scenes to try at once (one for each processor)", 'j'},
    {"keep", "DIR", option_text, AT(keep), "write each failure there, as a scenario with the law as its `expect`"},
    {0}};

const command fuzz_command = {
    .name = "fuzz",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Hold random scenes to laws of mechanics that need no reference",
    .details = "The laws are energy, rest, solid, joints, continuity, symmetry, isolation and convergence.\n"
               "The kinds are stacks, heaps, mechanisms, vehicles, ropes, ragdolls, fast, levels, platforms,\n"
               "characters and edits. A kind and a seed give the same scene on every machine.\n"
               "Given a scenario, it varies its masses, frictions and speeds instead; seed 0 leaves it as it is.\n",
    .examples = "topple fuzz --count 20 --keep faults\n"
                "topple fuzz --kind ropes --seed 7 --count 1 --law energy,joints\n"
                "topple fuzz scenarios/stacks/pyramid.yaml --count 10\n",
    .shared = TAKES_SET | TAKES_ENGINE | TAKES_THREADS | TAKES_LIMITS | TAKES_JSON | TAKES_QUIET | TAKES_SHARD,
    .options = options,
    .defaults = &(const fuzz_options){.count = USUAL_COUNT},
    .options_size = sizeof(fuzz_options),
    .run = fuzz,
};
