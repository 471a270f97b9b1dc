#include "command/playable.h"

#include "trace/live.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Puts a nameless file with the same bytes in the place of standard input, which a pipe would give only once.
static exit_status keep_standard_input(void) {
    FILE *copy = tmpfile();
    char chunk[1 << 14];
    ssize_t count = 0;
    while (copy && (count = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) fwrite(chunk, 1, (size_t)count, copy);
    bool kept = copy && count == 0 && fflush(copy) == 0 && !ferror(copy) && dup2(fileno(copy), STDIN_FILENO) >= 0;
    int cause = errno;
    if (copy) fclose(copy);
    return kept ? EXIT_OK : complain(EXIT_MACHINE, "cannot keep a copy of standard input: %s", strerror(cause));
}

static const char *from_the_start(const char *path) {
    if (strcmp(path, "-") == 0) lseek(STDIN_FILENO, 0, SEEK_SET);
    return path;
}

// The name counts too, so that a damaged trace is not reported as bad YAML.
static bool is_trace(const char *path) {
    return string_ends_with(path, ".trace") || string_ends_with(path, ".gz") || trace_is_in_file(from_the_start(path));
}

exit_status playable_load(playable *input, const char *path, const load_options *loading, const run_options *running) {
    *input = (playable){.path = path, .running = *running};
    if (strcmp(path, "-") == 0 && keep_standard_input() != EXIT_OK) return EXIT_MACHINE;
    return is_trace(path) ? EXIT_OK : scenario_load(from_the_start(path), loading, &input->setup);
}

exit_status playable_open(playable *input, const char *path, const command_line *line) {
    load_options loading = {.overrides = line->sets.items, .override_count = line->sets.count};
    exit_status status = playable_load(input, path, &loading, &line->run);
    input->running.skip_expectations = true;
    return status == EXIT_OK ? playable_check_options(input, line) : status;
}

exit_status playable_check_options(const playable *input, const command_line *line) {
    bool changes_run = line->sets.count || line->run.steps != SCENARIO_STEPS || line->run.engine != backend_at(0);
    if (input->setup || !changes_run) return EXIT_OK;
    return complain(EXIT_INVALID, "%s is a trace, which --set, --steps and --engine cannot change", input->path);
}

void playable_close(playable *input) {
    scenario_free(input->setup);
    *input = (playable){0};
}

trace *playable_start(const playable *input, int32_t every) {
    if (!input->setup) return trace_open(from_the_start(input->path));
    return trace_simulate(input->setup, &input->running, (live_options){.every = every});
}
