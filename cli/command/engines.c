#include "command/commands.h"

#include "text/json.h"

enum { NAME_WIDTH = 20, ENGINE_WIDTH = 10 };

static json_t *json_from_engine(const backend *engine) {
    json_t *capabilities = json_array();
    for (capability which = 0; which < CAPABILITY_COUNT; which++)
        if (engine->capabilities & CAN(which)) json_array_append_new(capabilities, json_string(capability_name(which)));
    return json_pack("{s:s, s:s, s:i, s:o}", "engine", engine->name, "version", engine->version(), "max_threads",
                     (int)engine->max_threads, "capabilities", capabilities);
}

static void print_json(void) {
    json_t *results = json_array();
    for (size_t i = 0; backend_at(i); i++) json_array_append_new(results, json_from_engine(backend_at(i)));
    json_print(stdout, json_wrap_results(results));
}

static void print_table(void) {
    printf("%-*s", NAME_WIDTH, "");
    for (size_t i = 0; backend_at(i); i++) printf("%*s", ENGINE_WIDTH, backend_at(i)->name);
    printf("\n%-*s", NAME_WIDTH, "version");
    for (size_t i = 0; backend_at(i); i++) printf("%*s", ENGINE_WIDTH, backend_at(i)->version());
    printf("\n%-*s", NAME_WIDTH, "most threads");
    for (size_t i = 0; backend_at(i); i++) printf("%*u", ENGINE_WIDTH, backend_at(i)->max_threads);
    for (capability which = 0; which < CAPABILITY_COUNT; which++) {
        printf("\n%-*s", NAME_WIDTH, capability_name(which));
        for (size_t i = 0; backend_at(i); i++)
            printf("%*s", ENGINE_WIDTH, backend_at(i)->capabilities & CAN(which) ? "yes" : "-");
    }
    printf("\n\nTopple's instruction sets on this machine:");
    for (tp_simd simd = TP_SIMD_SCALAR; tp_simd_name(simd); simd++)
        if (tp_simd_is_available(simd)) printf(" %s", tp_simd_name(simd));
    putchar('\n');
}

static exit_status execute(const command_line *line, const void *options) {
    (void)options;
    if (line->json)
        print_json();
    else if (line->quiet)
        for (size_t i = 0; backend_at(i); i++) puts(backend_at(i)->name);
    else
        print_table();
    return EXIT_OK;
}

const command engines_command = {
    .name = "engines",
    .operands = "",
    .summary = "List the engines that are built in, with their capabilities",
    .details = "Box2D and Chipmunk2D are built in if they were installed when topple was built. A scenario that needs\n"
               "a capability which an engine lacks is never approximated: `run` refuses it, and the rest skip it.\n",
    .examples = "topple engines\n"
                "topple engines --quiet\n",
    .shared = TAKES_JSON | TAKES_QUIET,
    .run = execute,
};
