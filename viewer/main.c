// topple-view: the program behind `topple view`, with the same arguments.
#include "base/terminal.h"
#include "command/commands.h"
#include "command/view.h"
#include "file/output.h"
#include "file/path.h"
#include "text/number.h"
#include "window/window.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static float scale_of(const view_options *options) {
    const char *desktop = getenv("GDK_SCALE");
    float scale = options->scale;
    if (scale == 0 && !(desktop && parse_float(desktop, &scale) && scale >= 1 && scale <= 4)) scale = 1;
    return scale;
}

static exit_status show(viewer *state, const view_options *options) {
    state->overlays |= options->overlays;
    if (options->at == NO_STEP)
        viewer_set_playing(state, true);
    else
        viewer_seek(state, options->at);
    if (viewer_step(state) < options->at) viewer_notify(state, "It ends at step %d", viewer_step(state));
    window shown_in;
    exit_status status = window_open(&shown_in, scale_of(options));
    if (status == EXIT_OK) status = window_run(&shown_in, state);
    window_close(&shown_in);
    return status;
}

// `copy` stands for standard input, in either place.
static exit_status view(const char *copy, const command_line *line, const view_options *options) {
    const char *path = line->operands.items[0], *ghost = options->against;
    if (ghost && path_is_folder(path)) return complain(EXIT_INVALID, "--against goes with one file, not a folder");
    if (strcmp(path, "-") == 0) path = copy;
    if (ghost && strcmp(ghost, "-") == 0) ghost = copy;
    playback_options opening = {{line->sets.items, line->sets.count, line->run}, options->history_bytes};
    viewer state;
    exit_status status = viewer_init(&state, path, ghost, &opening);
    state.passing_copy = copy;
    terminal_write(stderr, text_string(&state.problems));
    if (status == EXIT_OK) status = playable_check_options(&state.recording->source.file, line);
    if (status == EXIT_OK) status = show(&state, options);
    viewer_free(&state);
    return status;
}

// The viewer reads a file more than once, and a pipe gives it only once. `*copy` is to be removed and freed.
static exit_status keep_standard_input(char **copy) {
    const char *folder = getenv("TMPDIR");
    *copy = path_join(folder && *folder ? folder : "/tmp", "stdin.XXXXXX");
    text_buffer bytes = {0};
    int cause = path_read("-", SIZE_MAX / 2, &bytes), file = cause ? -1 : mkstemp(*copy);
    exit_status status =
        file >= 0 ? output_write_whole(*copy, text_string(&bytes), bytes.length)
                  : complain(EXIT_MACHINE, "cannot keep a copy of standard input: %s", strerror(cause ? cause : errno));
    if (file >= 0) close(file);
    text_free(&bytes);
    return status;
}

static exit_status execute(const command_line *line, const void *own) {
    const view_options *options = own;
    const char *path = line->operands.items[0], *ghost = options->against;
    bool pipes_path = strcmp(path, "-") == 0, pipes_ghost = ghost && strcmp(ghost, "-") == 0;
    if (!pipes_path && !pipes_ghost) return view(NULL, line, options);
    char *copy;
    exit_status status = keep_standard_input(&copy);
    if (status == EXIT_OK) status = view(copy, line, options);
    remove(copy);
    free(copy);
    return status;
}

int main(int argc, char **argv) {
    (void)argc;
    signal(SIGINT, SIG_DFL); // SDL turns it into SDL_QUIT, but leaves it alone if a shell had it ignored
    command in_window = view_command;
    in_window.run = execute;
    return (int)command_execute(&in_window, argv[0], argv + 1);
}
