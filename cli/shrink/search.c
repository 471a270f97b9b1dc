#include "shrink/search.h"

#include "base/clock.h"
#include "lint/lint.h"

enum { SEEDS_TO_TRY = 30 };

// "ball: y" of "ball: y is -4.9, expected 0..", and "energy (gain" of a law.
static size_t signature_length(const char *message) {
    static const char *const ends[] = {"): ", " is ", ", expected"};
    size_t length = strlen(message);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *end = strstr(message, ends[i]);
        if (end && (size_t)(end - message) < length) length = (size_t)(end - message);
    }
    return length;
}

// With no signature yet, any failure will do.
static const run_failure *find_failure(const search *self, const run_outcome *outcome) {
    for (const run_failure *each = outcome->failures; each < outcome->failures + outcome->failed; each++) {
        size_t length = signature_length(each->message);
        if (!self->signature ||
            (length == strlen(self->signature) && strncmp(each->message, self->signature, length) == 0))
            return each;
    }
    return NULL;
}

static size_t count_mistakes(const scenario *scene) {
    warning_list warnings = lint_scenario(scene);
    size_t count = 0;
    for (size_t i = 0; i < warnings.count; i++)
        count += strcmp(warnings.items[i].kind, "overlap") == 0 || strcmp(warnings.items[i].kind, "misfit") == 0;
    warnings_free(&warnings);
    return count;
}

static scenario_size size_of(const scenario *scene) {
    return (scenario_size){scene->bodies.count, scene->joints.count, scene->script.count, scene->steps};
}

// Notes the failure in the result.
static exit_status run_for_failure(search *self, const scenario *scene) {
    run *opened;
    exit_status status = run_open(scene, &self->options, &opened);
    if (opened) status = run_to_end(opened);
    self->result->runs++;
    run_outcome outcome = status == EXIT_OK ? run_get_outcome(opened) : (run_outcome){0};
    const run_failure *failure = outcome.failed ? find_failure(self, &outcome) : NULL;
    if (failure) {
        free(self->result->failure);
        self->result->failure = string_copy(failure->message);
        self->result->step = failure->step;
        self->result->after = size_of(scene);
    }
    run_close(opened);
    return failure ? EXIT_FAILED : status;
}

// A cut may leave a scenario that cannot be loaded or run. That is no fault of the user's, so nothing is said.
bool still_fails(search *self) {
    shrinking *result = self->result;
    result->timed_out = result->yaml.length && self->deadline > 0 && clock_seconds() > self->deadline;
    if (result->timed_out) return false;
    text_buffer yaml = {0}, problems = {0};
    plain_write(self->best, &yaml);
    scenario *scene;
    scenario_parse("shrunk.yaml", text_string(&yaml), yaml.length, &(load_options){.messages = &problems}, &scene);
    size_t mistakes = scene ? count_mistakes(scene) : 0;
    silence_complaints(true);
    bool fails = scene && mistakes <= self->mistakes && run_for_failure(self, scene) == EXIT_FAILED;
    silence_complaints(false);
    if (fails) {
        self->mistakes = mistakes;
        text_truncate(&result->yaml, 0);
        text_append(&result->yaml, yaml.chars);
    }
    scenario_free(scene);
    text_free(&yaml);
    text_free(&problems);
    if (self->listen) self->listen(self->context, result, self->share);
    return fails;
}

// random() depends on names, which have changed, so the failure may now need another seed.
static bool fails_when_plain(search *self) {
    bool is_random = plain_mentions(json_object_get(self->best, "script"), "random");
    for (int seed = 1; !still_fails(self); seed++) {
        if (!is_random || seed > SEEDS_TO_TRY) return false;
        json_object_set_new(self->best, "seed", json_integer(seed));
    }
    self->signature = string_printf("%.*s", (int)signature_length(self->result->failure), self->result->failure);
    return true;
}

// Dear changes are tried only once the cheap ones have made the scene small.
static void run_passes(search *self) {
    remove_entries(self, "expect");
    for (bool changed = true; changed && !self->result->timed_out;) {
        changed = cut_steps(self);
        changed |= remove_entries(self, "bodies");
        changed |= remove_entries(self, "script");
        changed |= remove_entries(self, "joints");
        changed = changed || simplify_entries(self) || round_numbers(self);
    }
}

exit_status shrink_scenario(const scenario *scene, const run_options *options, shrink_listener *listen, void *context,
                            shrinking *out) {
    *out = (shrinking){size_of(scene)};
    if (scene->save.length)
        return complain(EXIT_INVALID,
                        "%s is a save or a recording, which expects nothing; `topple import` makes a scenario of it",
                        scene->path);
    search self = {.mistakes = SIZE_MAX, .options = *options, .result = out, .listen = listen, .context = context};
    self.deadline = options->timeout > 0 ? clock_seconds() + options->timeout : 0;
    exit_status status = run_for_failure(&self, scene);
    if (status == EXIT_OK)
        return complain(EXIT_INVALID, "%s passes on %s, so there is no failure to shrink", scene->path,
                        options->engine->name);
    if (status != EXIT_FAILED) return status;
    self.best = plain_from_scenario(scene);
    bool fails = fails_when_plain(&self);
    if (fails) run_passes(&self);
    json_decref(self.best);
    free(self.signature);
    return fails ? EXIT_OK
                 : complain(EXIT_INVALID,
                            "%s no longer fails once it is written out plainly, which changes what random() "
                            "gives in its script; write those values as numbers",
                            scene->path);
}

void shrinking_free(shrinking *self) {
    text_free(&self->yaml);
    free(self->failure);
}
