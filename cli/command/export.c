#include "command/export.h"

#include "file/output.h"
#include "run/csv.h"
#include "trace/trace.h"

#include <math.h>

static exit_status refuse_pattern(const char *pattern, const char *path) {
    return complain(EXIT_INVALID, "--body: no body that moves in %s matches '%s'%s", path, pattern,
                    strchr(pattern, '*') ? "; a * stands for whole parts, as in crate.*"
                                         : "; add '.*' for the copies of a loop or group");
}

exit_status check_body_patterns(const scenario *scene, const argument_list *patterns) {
    for (size_t i = 0; i < patterns->count; i++) {
        bool matched = false;
        for (size_t k = 0; k < scene->bodies.count && !matched; k++)
            matched = scene->bodies.items[k].can_move && name_matches(patterns->items[i], scene->bodies.items[k].name);
        if (!matched) return refuse_pattern(patterns->items[i], scene->path);
    }
    return EXIT_OK;
}

// A trace's scene ends with every body that it ever had.
static exit_status check_patterns_of_trace(const char *path, const trace_scene *last, const argument_list *patterns) {
    for (size_t i = 0; i < patterns->count; i++) {
        bool matched = false;
        for (size_t k = 0; k < last->bodies.count && !matched; k++)
            matched = name_matches(patterns->items[i], last->bodies.items[k].name);
        if (!matched) return refuse_pattern(patterns->items[i], path);
    }
    return EXIT_OK;
}

// A trace keeps dt as a float. Where that stands for 1/N, times are those of the run that made it.
static double seconds_of_step(float dt) {
    double reciprocal = 1 / round(1 / (double)dt);
    return (float)reciprocal == dt ? reciprocal : (double)dt;
}

static void write_sample(state_csv *csv, const trace *source) {
    const trace_scene *shown = &source->scene;
    csv_begin_step(csv, shown->step, shown->step * seconds_of_step(source->header.dt));
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(shown, i);
        if (body->type != TP_STATIC) csv_write_body(csv, body->name, body->motion.quantities, body->motion.asleep);
    }
}

exit_status export_trace(const char *path, const recording_options *options) {
    output_file file;
    exit_status status = output_open(&file, options->csv);
    if (status != EXIT_OK) return status;
    state_csv csv = {file.stream, options->bodies.items, options->bodies.count};
    trace *source = trace_open(path);
    if (source->status == EXIT_OK) csv_write_header(&csv);
    while (!ferror(file.stream) && trace_next(source))
        if (source->scene.sampled && source->scene.step % options->every == 0) write_sample(&csv, source);
    if (source->status != EXIT_OK)
        status = complain(source->status, "%s", source->problem);
    else if (source->ended)
        status = check_patterns_of_trace(path, &source->scene, &options->bodies);
    if (status == EXIT_OK) status = output_commit(&file);
    output_discard(&file);
    trace_close(source);
    csv_free(&csv);
    return status;
}
