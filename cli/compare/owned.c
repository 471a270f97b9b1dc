#include "compare/owned.h"

#include "file/path.h"
#include "text/number.h"
#include "trace/trace.h"

// Only `accept` rounds. A trace whose header this release cannot read may be a golden of a later format.
static bool is_golden_trace(const char *path) {
    if (!path_is_file(path) || !trace_is_in_file(path)) return false;
    trace *source = trace_open(path);
    bool golden = source->status != EXIT_OK || source->header.decimals != TRACE_EXACT;
    trace_close(source);
    return golden;
}

static bool lists_image(const char *stem, const char *suffix, long long step) {
    char *path = string_printf("%s%s", stem, suffix);
    trace *source = is_golden_trace(path) ? trace_open(path) : NULL;
    while (source && trace_next(source) && source->scene.step < step) continue;
    bool listed =
        source && (source->status != EXIT_OK || (source->scene.step == step && scene_has_image(&source->scene)));
    trace_close(source);
    free(path);
    return listed;
}

// STEM.STEP.png
static bool is_golden_image(const char *path) {
    char *stem = string_printf("%.*s", (int)(path_extension(path) - path), path);
    char *dot = stem + (path_extension(stem) - stem);
    long long step;
    bool numbered = *dot && parse_integer(dot + 1, &step);
    *dot = '\0';
    bool listed = numbered && (lists_image(stem, ".trace", step) || lists_image(stem, ".trace.gz", step));
    free(stem);
    return listed;
}

bool golden_owns_file(const char *path) {
    return string_ends_with(path, ".png") ? is_golden_image(path) : is_golden_trace(path);
}
