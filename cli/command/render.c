#include "command/commands.h"
#include "command/outputs.h"
#include "command/picture_options.h"
#include "command/playable.h"

#include "base/terminal.h"
#include "file/path.h"
#include "geometry/plane.h"
#include "picture/raster.h"
#include "trace/live.h"

#include <stdio.h>
#include <string.h>

typedef struct render_options {
    const char *output, *frames, *against;
    int32_t at, every; // `at` is NO_STEP for the last
    overlay_set overlays;
    bool no_grid;
    trace_view view; // a field left at its default comes from the file's `view`
} render_options;

typedef struct rendering {
    const render_options *options;
    playable input;
    trace *source, *ghost; // `ghost` may be NULL
    body_trails trails;
    trace_view view;
} rendering;

static trace_view view_for(const trace_view *asked, trace_view view) {
    if (asked->size[0]) memcpy(view.size, asked->size, sizeof view.size);
    if (asked->height > 0) view.height = asked->height;
    if (!isnan(asked->center.x)) view.center = asked->center;
    if (!isnan(asked->center.x) || asked->follow) view.follow = asked->follow;
    return view;
}

static exit_status problem_of(const trace *source) {
    return !source || source->status == EXIT_OK ? EXIT_OK : complain(source->status, "%s", source->problem);
}

static bool advance(rendering *self) {
    if (!trace_next(self->source)) return false;
    if (self->options->overlays & OVERLAY_TRAILS) trails_add(&self->trails, &self->source->scene);
    trace *ghost = self->ghost;
    while (ghost && (!ghost->scene.bodies.count || ghost->scene.step < self->source->scene.step) && trace_next(ghost))
        continue;
    return !ghost || ghost->status == EXIT_OK;
}

static bool ghost_is_here(const rendering *self) {
    return self->ghost && self->ghost->scene.sampled && self->ghost->scene.step == self->source->scene.step;
}

static exit_status save_picture(rendering *self, tp_bounds focus, const char *path) {
    const trace_scene *shown = &self->source->scene;
    tp_debug_geometry debug = {0};
    picture_options look = {.overlays = self->options->overlays | (self->options->no_grid ? 0 : OVERLAY_GRID),
                            .debug = &debug,
                            .trails = &self->trails,
                            .ghost = self->ghost ? &self->ghost->scene : NULL};
    run *live = trace_run(self->source);
    uint32_t needs = overlay_debug_needs(look.overlays);
    if (live && needs && backend_debug_geometry(run_world(live), needs, &debug) != TP_OK)
        return complain(EXIT_MACHINE, "%s", backend_error());
    camera eye = camera_for_view(&self->view, shown, focus);
    image painted = raster_scene(shown, &eye, &look);
    exit_status status = image_save(&painted, path);
    image_free(&painted);
    return status;
}

// All that the run ever shows, so that the camera can stand still.
static tp_bounds focus_of_whole_run(const playable *input) {
    trace *source = playable_start(input, 1);
    tp_bounds focus = NO_BOUNDS;
    while (trace_next(source))
        if (source->scene.sampled) focus = plane_join(focus, camera_focus(&source->scene));
    trace_close(source);
    return focus;
}

static exit_status render_frames(rendering *self, tp_bounds focus, size_t *count) {
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && advance(self)) {
        const trace_scene *shown = &self->source->scene;
        if (shown->step % self->options->every || !shown->sampled || (self->ghost && !ghost_is_here(self))) continue;
        char *path = string_printf("%s/%06d.png", self->options->frames, shown->step);
        status = output_claim(path, &rendered_output);
        if (status == EXIT_OK) status = save_picture(self, focus, path);
        free(path);
        ++*count;
    }
    return worse_status(status, worse_status(problem_of(self->source), problem_of(self->ghost)));
}

static exit_status refuse_step(const char *path, const trace *source, int32_t step) {
    if (source->scene.step != step)
        return complain(EXIT_INVALID, "%s has no step %d; it %s at step %d", path, step,
                        source->scene.step < step ? "ends" : "starts", source->scene.step);
    return complain(EXIT_INVALID, "%s has no sample of step %d; it has one every %d steps", path, step,
                    source->header.every);
}

static exit_status render_still(rendering *self, const char *path) {
    int32_t at = self->options->at;
    const trace_scene *shown = &self->source->scene;
    while (advance(self) && (at == NO_STEP || shown->step < at)) continue;
    exit_status status = worse_status(problem_of(self->source), problem_of(self->ghost));
    if (status != EXIT_OK) return status;
    trace_sample(self->source);
    if (at != NO_STEP && (shown->step != at || !shown->sampled)) return refuse_step(self->input.path, self->source, at);
    if (self->ghost && !ghost_is_here(self)) return refuse_step(self->options->against, self->ghost, shown->step);
    const char *follow = self->options->view.follow;
    if (follow && scene_find_body(shown, follow) == NO_BODY)
        return complain(EXIT_INVALID, "there is no body %s to follow", follow);
    tp_bounds focus = scene_has_image(shown) ? shown->focus : camera_focus(shown);
    return save_picture(self, self->ghost ? plane_join(focus, camera_focus(&self->ghost->scene)) : focus, path);
}

static char *output_path(const render_options *options, const char *input) {
    if (options->output) return string_copy(options->output);
    const char *name = strcmp(input, "-") == 0 ? "render" : path_name(input);
    int length = (int)(path_extension(name) - name) - (string_ends_with(name, ".trace.gz") ? (int)strlen(".trace") : 0);
    return string_printf("%.*s.png", length, name);
}

static exit_status render(rendering *self, bool quiet) {
    const render_options *options = self->options;
    tp_bounds focus = options->frames ? focus_of_whole_run(&self->input) : NO_BOUNDS;
    bool every_step = options->frames || (options->overlays & OVERLAY_TRAILS);
    self->source = playable_start(&self->input, every_step ? 1 : MOST_STEPS);
    self->ghost = options->against ? trace_open(options->against) : NULL;
    self->view = view_for(&options->view, self->source->header.view);
    size_t count = 0;
    char *path = output_path(options, self->input.path);
    exit_status status = options->frames || options->output ? EXIT_OK : output_claim(path, &rendered_output);
    if (status == EXIT_OK) status = options->frames ? render_frames(self, focus, &count) : render_still(self, path);
    if (status == EXIT_OK && !quiet && options->frames)
        terminal_printf(stdout, "%zu frames in %s\n", count, options->frames);
    if (status == EXIT_OK && !quiet && !options->frames && strcmp(path, "-") != 0)
        terminal_printf(stdout, "%s\n", path);
    free(path);
    return status;
}

static exit_status execute(const command_line *line, const void *own) {
    const render_options *options = own;
    const char *path = line->operands.items[0];
    if (options->frames && (options->output || options->at != NO_STEP))
        return complain(EXIT_INVALID, "--frames draws the whole run, and goes with neither --at nor --output");
    if (options->frames && !*options->frames) return complain(EXIT_INVALID, "--frames needs the name of a folder");
    if (options->against && strcmp(options->against, "-") == 0 && strcmp(path, "-") == 0)
        return complain(EXIT_INVALID, "only one of the two can be standard input");
    rendering self = {.options = options};
    exit_status status = playable_open(&self.input, path, line);
    bool engine_shows = self.input.setup && (line->run.engine->capabilities & CAN(CAP_DEBUG_GEOMETRY));
    if (status == EXIT_OK && (options->overlays & OVERLAYS_OF_ENGINE) && !engine_shows)
        complain(EXIT_OK, "contacts, islands, broad_phase, forces and centers are drawn only for a scenario on Topple");
    if (status == EXIT_OK) status = render(&self, line->quiet);
    trails_free(&self.trails);
    trace_close(self.ghost);
    trace_close(self.source);
    playable_close(&self.input);
    return status;
}

#define FIELD(name) offsetof(render_options, name)
static const option options[] = {
    {"at", "N", option_step, FIELD(at), "The step to draw (the last)"},
    {"output", "FILE", option_text, FIELD(output), "The PNG file to write (FILE's name, here)", 'o',
     .writes = &png_output},
    {"frames", "DIR", option_text, FIELD(frames), "Draw the whole run, as DIR/000000.png and so on, by step"},
    {"every", "N", option_count, FIELD(every), "With --frames, draw every Nth step"},
    {"overlay", "LIST", option_overlays, FIELD(overlays), "What to draw on top; see above"},
    {"no-grid", NULL, option_flag, FIELD(no_grid), "Leave out the grid"},
    {"against", "TRACE", option_text, FIELD(against), "Draw this trace as a ghost"},
    {"size", "WxH", option_size, FIELD(view.size), "In pixels (640x400)"},
    {"center", "X,Y", option_point, FIELD(view.center), "The point in the middle"},
    {"height", "H", option_length, FIELD(view.height), "How much of the world to show, from top to bottom"},
    {"follow", "BODY", option_text, FIELD(view.follow), "Keep this body in the middle"},
    {0},
};

const command render_command = {
    .name = "render",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw a scenario, a trace or a saved world as PNG images, with no display",
    .details =
        "The file's `view` sets the camera, unless options do. The overlays are all, or any of\n" OVERLAY_NAMES_TEXT
        ".\n",
    .examples = "topple render scenarios/stacks/arch.yaml --at 120 -o arch.png\n"
                "topple render scenarios/stacks/arch.yaml --overlay contacts,names --size 1280x800\n"
                "topple render golden/stacks/arch.trace --frames frames\n",
    .shared = TAKES_SET | TAKES_STEPS | TAKES_ENGINE | TAKES_THREADS | TAKES_LIMITS | TAKES_QUIET,
    .options = options,
    .defaults = &(const render_options){.at = NO_STEP, .every = 1, .view.center = {NAN, NAN}},
    .options_size = sizeof(render_options),
    .run = execute,
};
