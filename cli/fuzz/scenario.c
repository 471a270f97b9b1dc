// Any bytes either load, and can then be printed and stepped, or are refused with a message.
#include "run/run.h"
#include "scenario/expand.h"

#include <stdint.h>

enum { SMALL_SCENE = 3000, SMALL_WORLD = 60, STEPS = 3, ENGINE_BYTES = 64 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void exercise(const scenario *scene) {
    static FILE *nowhere;
    if (!nowhere) nowhere = fopen("/dev/null", "w");
    scenario_print_expanded(nowhere, scene);
    run_options options = run_options_default();
    options.steps = STEPS;
    options.max_bytes = ENGINE_BYTES;
    run *opened = NULL;
    if (run_open(scene, &options, &opened) == EXIT_OK && run_to_end(opened) == EXIT_OK) run_get_outcome(opened);
    run_close(opened);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    text_buffer messages = {0};
    load_options options = {.messages = &messages, .most_expansions = SMALL_SCENE, .refuse_includes = true};
    scenario *scene;
    exit_status status = scenario_parse("fuzz.yaml", bytes, size, &options, &scene);
    if ((status == EXIT_OK) != (scene != NULL) || (status == EXIT_OK) != (messages.length == 0)) abort();
    if (scene && scene->bodies.count <= SMALL_WORLD) exercise(scene);
    scenario_free(scene);
    text_free(&messages);
    return 0;
}
