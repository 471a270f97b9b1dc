#include "compare/owned.h"

#include "file/path.h"
#include "text/number.h"
#include "trace/trace.h"

#include <math.h>

// Format 1 does not say who wrote it, but only `accept` rounded, and only it measured. It left a golden unrounded if
// the tolerance was too tight.
static bool is_from_accept(trace *source) {
    const trace_header *header = &source->header;
    if (header->inputs || header->decimals != TRACE_EXACT) return true;
    if (trace_decimals_for(header->tolerance) != TRACE_EXACT) return false;
    while (trace_next(source)) continue;
    return !isnan(source->summary.penetration);
}

trace_origin trace_origin_of(const char *path) {
    if (!path_is_file(path) || !trace_is_in_file(path)) return ORIGIN_OTHER;
    trace *source = trace_open(path);
    trace_origin origin = source->header.format > TRACE_FORMAT ? ORIGIN_LATER_FORMAT
                          : source->status != EXIT_OK          ? ORIGIN_DAMAGED
                          : is_from_accept(source)             ? ORIGIN_ACCEPT
                                                               : ORIGIN_RUN;
    trace_close(source);
    return origin;
}

// Whether all of the trace could be read.
static bool list_images(const char *path, step_list *steps) {
    trace *source = trace_open(path);
    while (trace_next(source))
        if (scene_has_image(&source->scene)) ARRAY_PUSH(steps, (uint32_t)source->scene.step);
    bool is_whole = source->status == EXIT_OK;
    trace_close(source);
    return is_whole;
}

step_list golden_image_steps(const char *path) {
    step_list steps = {0};
    list_images(path, &steps);
    return steps;
}

static bool may_be_golden(const char *path) {
    return trace_origin_of(path) >= ORIGIN_ACCEPT;
}

static bool may_list_image(const char *stem, const char *suffix, long long step) {
    char *path = string_printf("%s%s", stem, suffix);
    step_list steps = {0};
    bool listed = may_be_golden(path) && !list_images(path, &steps);
    for (size_t i = 0; i < steps.count; i++) listed |= steps.items[i] == step;
    ARRAY_FREE(&steps);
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
    bool listed = numbered && (may_list_image(stem, ".trace", step) || may_list_image(stem, ".trace.gz", step));
    free(stem);
    return listed;
}

bool golden_owns_file(const char *path) {
    return string_ends_with(path, ".png") ? is_golden_image(path) : may_be_golden(path);
}
