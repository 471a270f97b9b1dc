#include "command/command.h"

#include "command/usage.h"
#include "law/law.h"
#include "text/spelling.h"

#include <string.h>
#include <unistd.h>

#define DEFAULT_MAX_BYTES ((uint64_t)4 << 30)

static const char *option_setting(const char *text, void *field) {
    const char *equals = strchr(text, '=');
    return equals && equals > text && equals[1] ? option_repeated(text, field) : "a name, '=' and a value";
}

#define AT(field) offsetof(command_line, field)
static const struct {
    unsigned bit;
    option declared;
} shared_options[] = {
    {TAKES_SET,
     {"set", "NAME=VALUE", option_setting, AT(sets), "override a param, seed or world.KEY; may be repeated"}},
    {TAKES_SWEEP,
     {"sweep", "NAME=A,B,C", option_setting, AT(sweeps),
      "once for each value, or each of a range such as 0..1:0.25; several make a grid"}},
    {TAKES_MEASURE,
     {"measure", "ENTRY", option_repeated, AT(measures),
      "add a measure, as 'body: ball, of: y, over: max'; may be repeated"}},
    {TAKES_STRICT, {"strict", NULL, option_flag, AT(strict), "treat warnings as errors"}},
    {TAKES_TAG, {"tag", "WORD", option_repeated, AT(tags), "only scenarios with this tag; several mean any of them"}},
    {TAKES_SHARD, {"shard", "K/N", option_shard, AT(share), "only the Kth of N equal shares of the scenarios"}},
    {TAKES_STEPS, {"steps", "N", option_step, AT(run.steps), "stop at this step, in place of the scenario's last"}},
    {TAKES_ENGINE, {"engine", "NAME", option_engine, AT(run.engine), "the engine to use (topple)"}},
    {TAKES_THREADS, {"threads", "N", option_threads, AT(run.threads), "threads for each step (1)"}},
    {TAKES_THREADS, {"simd", "SET", option_simd, AT(run.simd), "auto, scalar, sse2, avx2, avx512 or neon (auto)"}},
    {TAKES_LIMITS, {"max-memory", "SIZE", option_bytes, AT(run.max_bytes), "the most that the engine may hold (4GiB)"}},
    {TAKES_LIMITS,
     {"timeout", "TIME", option_seconds, AT(run.timeout), "the longest that one run may take, as 30s or 2m"}},
    {TAKES_JSON, {"json", NULL, option_flag, AT(json), "print the results as JSON"}},
    {TAKES_QUIET, {"quiet", NULL, option_flag, AT(quiet), "print only what goes wrong", 'q'}},
};

typedef struct parsing {
    const command *chosen;
    option_list known;
    size_t own_count; // of `known`, which come first
    command_line line;
    char *own;
    bool wants_help;
} parsing;

static size_t count_own_options(const command *chosen) {
    size_t count = 0;
    while (chosen->options && chosen->options[count].name) count++;
    return count;
}

static bool is_named(const option *candidate, const char *spelling) {
    if (spelling[1] == '-') return words_match(spelling + 2, candidate->name);
    return spelling[1] == candidate->letter && !spelling[2];
}

option_list command_options(const command *chosen) {
    option_list all = {0};
    size_t own_count = count_own_options(chosen);
    for (size_t i = 0; i < own_count; i++) ARRAY_PUSH(&all, &chosen->options[i]);
    for (size_t i = 0; i < COUNT_OF(shared_options); i++) {
        bool taken = chosen->shared & shared_options[i].bit;
        for (size_t j = 0; j < own_count; j++)
            taken &= strcmp(all.items[j]->name, shared_options[i].declared.name) != 0;
        if (taken) ARRAY_PUSH(&all, &shared_options[i].declared);
    }
    return all;
}

static void *field_of(parsing *state, size_t index) {
    return (index < state->own_count ? state->own : (char *)&state->line) + state->known.items[index]->offset;
}

static exit_status refuse_option(const parsing *state, const char *spelling) {
    suggestion guess = {.typed = spelling + strspn(spelling, "-")};
    for (size_t i = 0; i < state->known.count; i++) suggestion_offer(&guess, state->known.items[i]->name);
    const char *own = state->chosen->name;
    if (guess.nearest)
        return complain(EXIT_INVALID, "%s has no option %s; did you mean --%s?", own, spelling, guess.nearest);
    return complain(EXIT_INVALID, "%s has no option %s; see 'topple %s --help'", own, spelling, own);
}

// `attached` is the value in the same argument, or NULL. Takes the value from `*rest` otherwise.
static exit_status read_option(parsing *state, const char *spelling, const char *attached, char ***rest) {
    size_t index = 0;
    while (index < state->known.count && !is_named(state->known.items[index], spelling)) index++;
    if (index == state->known.count) return refuse_option(state, spelling);
    const option *found = state->known.items[index];
    if (!found->value && attached) return complain(EXIT_INVALID, "--%s takes no value", found->name);
    const char *value = found->value ? attached : "";
    if (!value && **rest && !string_starts_with(**rest, "--")) value = *(*rest)++;
    if (!value) return complain(EXIT_INVALID, "--%s needs a value: --%s %s", found->name, found->name, found->value);
    const char *wanted = found->read(value, field_of(state, index));
    return wanted ? complain(EXIT_INVALID, "--%s: expected %s, got '%s'", found->name, wanted, value) : EXIT_OK;
}

// A value may follow '=', or follow a short option directly, as in -j1. A long option with one dash is not that.
static size_t spelling_length(const parsing *state, const char *argument) {
    size_t length = strcspn(argument, "=");
    char *word = string_printf("%.*s", (int)length - 1, argument + 1);
    bool is_short = false, is_long = false;
    for (size_t i = 0; i < state->known.count; i++) {
        const option *known = state->known.items[i];
        is_short |= known->value && known->letter == argument[1];
        is_long |= words_match(word, known->name);
    }
    free(word);
    return is_short && !is_long ? 2 : length;
}

static exit_status read_arguments(parsing *state, char **rest) {
    exit_status status = EXIT_OK;
    for (bool options_ended = false; *rest && status == EXIT_OK && !state->wants_help;) {
        const char *argument = *rest++;
        if (options_ended || argument[0] != '-' || !argument[1]) {
            ARRAY_PUSH(&state->line.operands, argument);
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (is_help_option(argument)) {
            state->wants_help = true;
        } else {
            size_t length = spelling_length(state, argument);
            const char *attached = argument[length] ? argument + length + (argument[length] == '=') : NULL;
            char *spelling = string_printf("%.*s", (int)length, argument);
            status = read_option(state, spelling, attached, &rest);
            free(spelling);
        }
    }
    return status;
}

// A name for standard output, such as /dev/stdout, becomes "-", so that the command prints its own results elsewhere.
static exit_status claim_outputs(parsing *state) {
    for (size_t i = 0; i < state->line.operands.count; i++) output_protect_input(state->line.operands.items[i]);
    for (size_t i = 0; i < state->known.count; i++) {
        const output_kind *kind = state->known.items[i]->writes;
        const char **path = field_of(state, i);
        if (!kind || !*path) continue;
        if (output_claim(*path, kind) != EXIT_OK) return EXIT_INVALID;
        if (output_inherited_descriptor(*path) == STDOUT_FILENO) *path = "-";
    }
    return EXIT_OK;
}

static exit_status dispatch(parsing *state) {
    const command *chosen = state->chosen;
    const argument_list *operands = &state->line.operands;
    if (state->wants_help) {
        print_command_help(stdout, chosen);
        return EXIT_OK;
    }
    if (operands->count < chosen->least_operands)
        return complain(EXIT_INVALID, "%s needs %s; see 'topple %s --help'", chosen->name, chosen->operands,
                        chosen->name);
    if (operands->count > chosen->most_operands)
        return complain(EXIT_INVALID, "'%s' is one argument too many; see 'topple %s --help'",
                        operands->items[chosen->most_operands], chosen->name);
    return claim_outputs(state) == EXIT_OK ? chosen->run(&state->line, state->own) : EXIT_INVALID;
}

exit_status command_execute(const command *chosen, const char *program, char **arguments) {
    parsing state = {.chosen = chosen,
                     .known = command_options(chosen),
                     .own_count = count_own_options(chosen),
                     .line = {.run = run_options_default(), .program = program, .arguments = arguments},
                     .own = memory_zeroed(1, chosen->options_size)};
    state.line.run.max_bytes = DEFAULT_MAX_BYTES;
    state.line.run.judge_laws = judge_laws;
    if (chosen->defaults) memcpy(state.own, chosen->defaults, chosen->options_size);
    exit_status status = read_arguments(&state, arguments);
    if (status == EXIT_OK) status = dispatch(&state);
    for (size_t i = 0; i < state.known.count; i++) {
        option_reader *read = state.known.items[i]->read;
        if (read == option_repeated || read == option_setting) ARRAY_FREE((argument_list *)field_of(&state, i));
    }
    ARRAY_FREE(&state.line.operands);
    ARRAY_FREE(&state.known);
    free(state.own);
    return status;
}
