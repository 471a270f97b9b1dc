// Hands over to `topple-view`, so that `topple` itself needs no SDL.
#include "command/view.h"

#include "command/commands.h"
#include "command/picture_options.h"
#include "file/path.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define VIEWER "topple-view"

// Beside this program, wherever a link to it was started from; failing that, on the PATH.
static char *find_viewer(const char *program) {
    char *real = realpath("/proc/self/exe", NULL);
    if (!real && strchr(program, '/')) real = realpath(program, NULL);
    char *folder = real ? path_folder(real) : NULL, *beside = folder ? path_join(folder, VIEWER) : NULL;
    free(real);
    free(folder);
    if (beside && path_is_file(beside)) return beside;
    free(beside);
    return string_copy(VIEWER);
}

static exit_status execute(const command_line *line, const void *options) {
    (void)options;
    ARRAY(char *) arguments = {0};
    ARRAY_PUSH(&arguments, find_viewer(line->program));
    for (char **next = line->arguments; *next; next++) ARRAY_PUSH(&arguments, *next);
    ARRAY_PUSH(&arguments, NULL);
    execvp(arguments.items[0], arguments.items);
    const char *cause = errno == ENOENT ? "it is built only where SDL2 and SDL2_ttf are installed" : strerror(errno);
    complain(EXIT_MACHINE, "cannot start %s: %s; `topple render` draws pictures without it", arguments.items[0], cause);
    free(arguments.items[0]);
    ARRAY_FREE(&arguments);
    return EXIT_MACHINE;
}

static const char *option_scale(const char *text, void *field) {
    const float *scale = field;
    return !option_length(text, field) && *scale >= 0.5f && *scale <= 4 ? NULL : "a number from 0.5 to 4";
}

#define FIELD(name) offsetof(view_options, name)
static const option options[] = {
    {"against", "FILE", option_text, FIELD(against), "Draw this trace, golden or scenario as a ghost", 0},
    {"at", "N", option_step, FIELD(at), "Open paused at this step", 0},
    {"overlay", "LIST", option_overlays, FIELD(overlays), "The overlays to begin with; see above", 0},
    {"history", "SIZE", option_bytes, FIELD(history_bytes), "The memory to spend on going back; 256MiB", 0},
    {"scale", "FACTOR", option_scale, FIELD(scale), "Enlarge the interface; GDK_SCALE, or 1", 0},
    {0},
};

const command view_command = {
    .name = "view",
    .operands = "PATH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a scenario, a trace, a save or a recording in a window, or browse a folder of scenarios",
    .details = "Press ? in the window for the keys. Saving the file reloads it. The overlays are all, or any of\n" //
    OVERLAY_NAMES_TEXT ".\n",
    .examples = "topple view scenarios\n"
                "topple view scenarios/stacks/arch.yaml\n"
                "topple view scenarios/stacks/arch.yaml --against golden/stacks/arch.trace --at 120\n"
                "topple view scenarios/joints/car.yaml --overlay contacts,trails --set world.substeps=8\n",
    .shared = TAKES_SET | TAKES_STEPS | TAKES_ENGINE | TAKES_THREADS,
    .options = options,
    .defaults = &(const view_options){.at = NO_STEP, .history_bytes = (uint64_t)256 << 20},
    .options_size = sizeof(view_options),
    .run = execute,
};
