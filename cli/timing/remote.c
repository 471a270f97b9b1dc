// Trials in another process. Releases race each other, so this exchange may gain keys but must keep these. Each message
// is a line of JSON, and each answer has the exit `status` of what was asked:
//
//   {"format": 1, "path", "overrides", "engine", "threads", "simd", "steps", "max_bytes", "timeout"}  ->  {}
//   {"advance": STEP}                                                                                 ->  {"seconds"}
//   {"finish": true}                                                                         ->  {"seconds", "facts"}
#define _GNU_SOURCE
#include "timing/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROTOCOL = 1 };

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h declares it

static void send_message(FILE *stream, json_t *message) {
    json_dumpf(message, stream, JSON_COMPACT);
    fputc('\n', stream);
    fflush(stream);
    json_decref(message);
}

// NULL at the end of the stream, and for anything but JSON.
static json_t *receive_message(FILE *stream) {
    char *line = NULL;
    size_t room = 0;
    json_t *message = getline(&line, &room, stream) > 0 ? json_loads(line, 0, NULL) : NULL;
    free(line);
    return message;
}

// ---- The client

typedef struct remote_trial {
    trial base;
    const char *program;
    pid_t process;
    FILE *requests, *answers;
} remote_trial;

// Takes the request. `*answer` is to be released, whatever the status.
static exit_status ask(remote_trial *self, json_t *request, json_t **answer) {
    send_message(self->requests, request);
    *answer = receive_message(self->answers);
    int status = 0;
    if (!*answer || json_unpack(*answer, "{s:i}", "status", &status) != 0 || status < EXIT_OK || status > EXIT_MACHINE)
        return complain(EXIT_INVALID, "%s did not answer as `topple bench --serve` does", self->program);
    return status == EXIT_OK ? EXIT_OK : complain((exit_status)status, "%s could not run that", self->program);
}

static exit_status advance(trial *base, int32_t step, double *seconds) {
    json_t *answer;
    exit_status status = ask((remote_trial *)base, json_pack("{s:i}", "advance", step), &answer);
    *seconds = json_number_value(json_object_get(answer, "seconds"));
    json_decref(answer);
    return status;
}

static exit_status finish(trial *base, trial_record *out) {
    json_t *answer;
    exit_status status = ask((remote_trial *)base, json_pack("{s:b}", "finish", true), &answer);
    const json_t *seconds = json_object_get(answer, "seconds");
    *out = (trial_record){.facts = json_incref(json_object_get(answer, "facts"))};
    for (size_t i = 0; i < json_array_size(seconds); i++)
        ARRAY_PUSH(&out->seconds, json_number_value(json_array_get(seconds, i)));
    json_decref(answer);
    return status;
}

static void close_trial(trial *base) {
    remote_trial *self = (remote_trial *)base;
    if (self->requests) fclose(self->requests);
    if (self->answers) fclose(self->answers);
    if (self->process > 0) waitpid(self->process, NULL, 0);
    free(self);
}

// Makes a pipe that becomes the child's standard input or output. Gives our end, and the child's for us to close.
static FILE *open_pipe(posix_spawn_file_actions_t *actions, int stream, int *childs_end) {
    int ends[2];
    if (pipe(ends) != 0) return NULL;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    bool input = stream == STDIN_FILENO;
    *childs_end = ends[input ? 0 : 1];
    posix_spawn_file_actions_adddup2(actions, *childs_end, stream);
    return input ? fdopen(ends[1], "w") : fdopen(ends[0], "r");
}

// Returns 0 or an errno value.
static int start(remote_trial *self) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int input = -1, output = -1;
    self->requests = open_pipe(&actions, STDIN_FILENO, &input);
    self->answers = open_pipe(&actions, STDOUT_FILENO, &output);
    char *name = string_copy(self->program), *arguments[] = {name, (char[]){"bench"}, (char[]){"--serve"}, NULL};
    int cause = self->requests && self->answers ? posix_spawnp(&self->process, name, &actions, NULL, arguments, environ)
                                                : errno;
    posix_spawn_file_actions_destroy(&actions);
    close(input);
    close(output);
    free(name);
    return cause;
}

#ifdef __linux__
int current_processor(void) {
    return sched_getcpu();
}

static void pin(pid_t process, int processor) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)processor, &only);
    sched_setaffinity(process, sizeof only, &only);
}
#else
int current_processor(void) {
    return -1;
}

static void pin(pid_t process, int processor) {
    (void)process, (void)processor;
}
#endif

static json_t *json_from_setup(const remote_setup *setup) {
    const run_options *options = setup->options;
    return json_pack("{s:i, s:o, s:o, s:s, s:i, s:i, s:i, s:I, s:f}", "format", PROTOCOL, "path",
                     json_from_string(setup->path), "overrides", json_from_strings(setup->overrides), "engine",
                     options->engine->name, "threads", (int)options->threads, "simd", options->simd, "steps",
                     options->steps, "max_bytes", (json_int_t)options->max_bytes, "timeout", options->timeout);
}

exit_status trial_open_remote(const remote_setup *setup, trial **out) {
    remote_trial *self = memory_zeroed(1, sizeof *self);
    *self = (remote_trial){.base = {advance, finish, close_trial}, .program = setup->program};
    int cause = start(self);
    if (!cause && setup->processor >= 0) pin(self->process, setup->processor);
    json_t *answer = NULL;
    exit_status status = cause ? complain(EXIT_INVALID, "cannot start %s: %s", setup->program, strerror(cause))
                               : ask(self, json_from_setup(setup), &answer);
    json_decref(answer);
    if (status == EXIT_OK)
        *out = &self->base;
    else
        close_trial(&self->base);
    return status;
}

// ---- The server

static exit_status open_requested(json_t *setup, scenario **scene, trial **out) {
    run_options options = run_options_default();
    const char *path, *engine;
    json_t *overrides;
    json_int_t max_bytes;
    int threads;
    if (json_unpack(setup, "{s:s, s:o, s:s, s:i, s:i, s:i, s:I, s:F}", "path", &path, "overrides", &overrides, "engine",
                    &engine, "threads", &threads, "simd", &options.simd, "steps", &options.steps, "max_bytes",
                    &max_bytes, "timeout", &options.timeout) != 0)
        return complain(EXIT_INVALID, "--serve is for another topple's --against to use");
    options.engine = backend_find(engine);
    options.threads = (uint32_t)threads;
    options.max_bytes = (uint64_t)max_bytes;
    if (!options.engine) return complain(EXIT_INVALID, "this build has no engine called %s", engine);
    ARRAY(const char *) texts = {0};
    for (size_t i = 0; json_is_string(json_array_get(overrides, i)); i++)
        ARRAY_PUSH(&texts, json_string_value(json_array_get(overrides, i)));
    exit_status status =
        scenario_load(path, &(load_options){.overrides = texts.items, .override_count = texts.count}, scene);
    ARRAY_FREE(&texts);
    return status == EXIT_OK ? trial_open(*scene, &options, out) : status;
}

static json_t *answer_request(trial *running, const json_t *request) {
    const json_t *step = json_object_get(request, "advance");
    if (step) {
        double seconds = 0;
        exit_status status = running->advance(running, (int32_t)json_integer_value(step), &seconds);
        return json_pack("{s:i, s:f}", "status", (int)status, "seconds", seconds);
    }
    trial_record record;
    exit_status status = running->finish(running, &record);
    json_t *seconds = json_array();
    for (size_t i = 0; i < record.seconds.count; i++)
        json_array_append_new(seconds, json_real(record.seconds.items[i]));
    json_t *answer = json_pack("{s:i, s:o, s:O}", "status", (int)status, "seconds", seconds, "facts", record.facts);
    trial_record_free(&record);
    return answer;
}

exit_status trial_serve(void) {
    json_t *setup = receive_message(stdin);
    scenario *scene = NULL;
    trial *running = NULL;
    exit_status status = open_requested(setup, &scene, &running);
    send_message(stdout, json_pack("{s:i}", "status", (int)status));
    for (json_t *request; running && (request = receive_message(stdin)); json_decref(request))
        send_message(stdout, answer_request(running, request));
    if (running) running->close(running);
    scenario_free(scene);
    json_decref(setup);
    return status;
}
