#include "command/commands.h"
#include "command/outputs.h"
#include "command/picture_options.h"
#include "command/playable.h"

#include "base/terminal.h"
#include "file/path.h"
#include "geometry/plane.h"
#include "picture/animation.h"
#include "picture/raster.h"
#include "scenario/world.h"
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
    char *path;            // of the one file
    body_trails trails;
    trace_view view;
    animation film;
    size_t frame_count;
} rendering;

// Takes a picture of the step that `source` is at.
typedef exit_status frame_sink(rendering *self, const image *frame);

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

static exit_status paint(rendering *self, tp_bounds focus, frame_sink *take) {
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
    exit_status status = take(self, &painted);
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

static exit_status check_followed(const rendering *self) {
    const char *follow = self->options->view.follow;
    if (!follow || scene_find_body(&self->source->scene, follow) != NO_BODY) return EXIT_OK;
    return complain(EXIT_INVALID, "there is no body %s to follow", follow);
}

static void start_pass(rendering *self, int32_t every) {
    trace_close(self->source);
    trace_close(self->ghost);
    trails_free(&self->trails);
    self->source = playable_start(&self->input, every);
    self->ghost = self->options->against ? trace_open(self->options->against) : NULL;
    self->view = view_for(&self->options->view, self->source->header.view);
    self->frame_count = 0;
}

static double seconds_shown(const rendering *self) {
    float dt = self->source->header.dt;
    return self->source->scene.step * (dt > 0 ? (double)dt : DEFAULT_DT);
}

// Leaves out a frame that would come under `least_gap` seconds after the last.
static exit_status paint_run(rendering *self, tp_bounds focus, double least_gap, frame_sink *take) {
    start_pass(self, 1);
    exit_status status = EXIT_OK;
    for (double due = 0; status == EXIT_OK && advance(self);) {
        const trace_scene *shown = &self->source->scene;
        if (shown->step % self->options->every || !shown->sampled || (self->ghost && !ghost_is_here(self))) continue;
        if (seconds_shown(self) < due) continue;
        due = seconds_shown(self) + 0.999 * least_gap; // dt is a float
        status = paint(self, focus, take);
        self->frame_count++;
    }
    return worse_status(status, worse_status(problem_of(self->source), problem_of(self->ghost)));
}

static exit_status save_frame(rendering *self, const image *frame) {
    char *path = string_printf("%s/%06d.png", self->options->frames, self->source->scene.step);
    exit_status status = output_claim(path, &rendered_output);
    if (status == EXIT_OK) status = image_save(frame, path);
    free(path);
    return status;
}

static exit_status note_colors(rendering *self, const image *frame) {
    palette_take_note(&self->film.colors, frame);
    return EXIT_OK;
}

static exit_status add_to_film(rendering *self, const image *frame) {
    animation_add(&self->film, frame, seconds_shown(self));
    return EXIT_OK;
}

// The run is painted twice, the first time for its colours, so that no frame has to be kept.
static exit_status render_gif(rendering *self) {
    const double least_gap = (double)FEWEST_TICKS / TICKS_A_SECOND;
    tp_bounds focus = focus_of_whole_run(&self->input);
    exit_status status = paint_run(self, focus, least_gap, note_colors);
    if (status == EXIT_OK) status = check_followed(self);
    if (status == EXIT_OK && !self->frame_count)
        status = complain(EXIT_INVALID, "%s has no sampled step that --every and --against leave", self->input.path);
    palette_choose(&self->film.colors);
    if (status == EXIT_OK) status = animation_open(&self->film, self->path);
    if (status == EXIT_OK) status = paint_run(self, focus, least_gap, add_to_film);
    return animation_close(&self->film, status);
}

static exit_status save_still(rendering *self, const image *frame) {
    return image_save(frame, self->path);
}

static exit_status refuse_step(const char *path, const trace *source, int32_t step) {
    if (source->scene.step != step)
        return complain(EXIT_INVALID, "%s has no step %d; it %s at step %d", path, step,
                        source->scene.step < step ? "ends" : "starts", source->scene.step);
    return complain(EXIT_INVALID, "%s has no sample of step %d; it has one every %d steps", path, step,
                    source->header.every);
}

static exit_status render_still(rendering *self) {
    start_pass(self, self->options->overlays & OVERLAY_TRAILS ? 1 : MOST_STEPS);
    int32_t at = self->options->at;
    const trace_scene *shown = &self->source->scene;
    while (advance(self) && (at == NO_STEP || shown->step < at)) continue;
    exit_status status = worse_status(problem_of(self->source), problem_of(self->ghost));
    if (status != EXIT_OK) return status;
    trace_sample(self->source);
    if (at != NO_STEP && (shown->step != at || !shown->sampled)) return refuse_step(self->input.path, self->source, at);
    if (self->ghost && !ghost_is_here(self)) return refuse_step(self->options->against, self->ghost, shown->step);
    if (check_followed(self) != EXIT_OK) return EXIT_INVALID;
    tp_bounds focus = scene_has_image(shown) ? shown->focus : camera_focus(shown);
    return paint(self, self->ghost ? plane_join(focus, camera_focus(&self->ghost->scene)) : focus, save_still);
}

static char *output_path(const render_options *options, const char *input) {
    if (options->output) return string_copy(options->output);
    const char *name = strcmp(input, "-") == 0 ? "render" : path_name(input);
    int length = (int)(path_extension(name) - name) - (string_ends_with(name, ".trace.gz") ? (int)strlen(".trace") : 0);
    return string_printf("%.*s.png", length, name);
}

static bool is_gif(const char *path) {
    return path && path_has_extension(path, ".gif");
}

static exit_status render(rendering *self, bool quiet) {
    const render_options *options = self->options;
    if (options->frames) {
        exit_status status = paint_run(self, focus_of_whole_run(&self->input), 0, save_frame);
        if (status == EXIT_OK && !quiet)
            terminal_printf(stdout, "%zu frames in %s\n", self->frame_count, options->frames);
        return status;
    }
    self->path = output_path(options, self->input.path);
    exit_status status = options->output ? EXIT_OK : output_claim(self->path, &rendered_output);
    if (status == EXIT_OK) status = is_gif(self->path) ? render_gif(self) : render_still(self);
    if (status == EXIT_OK && !quiet && strcmp(self->path, "-") != 0) terminal_printf(stdout, "%s\n", self->path);
    return status;
}

// A stream has no extension to go by, and gets a PNG image.
static exit_status check_output(const render_options *options) {
    const char *path = options->output;
    if (is_gif(path) && options->at != NO_STEP)
        return complain(EXIT_INVALID, "a GIF is of the whole run, and does not go with --at; --steps shortens it");
    if (is_gif(path) && options->against && strcmp(options->against, "-") == 0)
        return complain(EXIT_INVALID, "for a GIF, --against needs a file and not standard input");
    if (!path || is_gif(path) || path_has_extension(path, ".png")) return EXIT_OK;
    bool is_stream = strcmp(path, "-") == 0 || output_inherited_descriptor(path) >= 0 ||
                     (path_exists(path) && !path_is_file(path) && !path_is_folder(path));
    if (is_stream && !*path_extension(path)) return EXIT_OK;
    return complain(EXIT_INVALID, "cannot tell what to write to %s; end it in .png, or in .gif for an animation", path);
}

static exit_status execute(const command_line *line, const void *own) {
    const render_options *options = own;
    const char *path = line->operands.items[0];
    if (options->frames && (options->output || options->at != NO_STEP))
        return complain(EXIT_INVALID, "--frames draws the whole run, and goes with neither --at nor --output");
    if (options->frames && !*options->frames) return complain(EXIT_INVALID, "--frames needs the name of a folder");
    if (options->against && strcmp(options->against, "-") == 0 && strcmp(path, "-") == 0)
        return complain(EXIT_INVALID, "only one of the two can be standard input");
    if (check_output(options) != EXIT_OK) return EXIT_INVALID;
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
    free(self.path);
    return status;
}

static bool is_picture(const char *path) {
    return is_gif(path) || png_output.may_replace(path);
}

static const output_kind picture_output = {"a PNG or GIF image outside the goldens", is_picture};

#define FIELD(name) offsetof(render_options, name)
static const option options[] = {
    {"at", "N", option_step, FIELD(at), "The step to draw (the last)"},
    {"output", "FILE", option_text, FIELD(output), "A .png, or a .gif of the whole run (FILE's name, as a PNG here)",
     'o', .writes = &picture_output},
    {"frames", "DIR", option_text, FIELD(frames), "Draw the whole run, as DIR/000000.png and so on, by step"},
    {"every", "N", option_count, FIELD(every), "With --frames or a GIF, draw every Nth step"},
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
    .summary = "Draw a scenario, a trace, a save or a recording as PNG images or an animated GIF, with no display",
    .details =
        "The file's `view` sets the camera, unless options do. The overlays are all, or any of\n" OVERLAY_NAMES_TEXT
        ".\n"
        "A GIF loops in real time, at up to 50 frames a second. --every and --size make it smaller.\n",
    .examples = "topple render scenarios/stacks/arch.yaml --at 120 -o arch.png\n"
                "topple render scenarios/stacks/arch.yaml --overlay contacts,names --size 1280x800\n"
                "topple render scenarios/play/buggy_driven.yaml --every 4 -o buggy.gif\n"
                "topple render golden/stacks/arch.trace --frames frames\n",
    .shared = TAKES_SET | TAKES_STEPS | TAKES_ENGINE | TAKES_THREADS | TAKES_LIMITS | TAKES_QUIET,
    .options = options,
    .defaults = &(const render_options){.at = NO_STEP, .every = 1, .view.center = {NAN, NAN}},
    .options_size = sizeof(render_options),
    .run = execute,
};
