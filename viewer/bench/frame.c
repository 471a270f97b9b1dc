// Times building the viewer's frames against the engine's steps, in turns, one step to a frame:
//
//     build/bin/bench_viewer viewer/bench/resting.yaml viewer/bench/stirred.yaml
//
// A frame is all that the viewer does short of handing its triangles to SDL. The status is 1 if a frame costs more
// than a step.
#include "base/clock.h"
#include "ui/mesh.h"
#include "ui/screen.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 120 };
enum { STEP, READ, LIST, MESH, RATIO, PARTS };

static float measure_text(void *context, face used, const char *text, size_t length) {
    (void)context, (void)used, (void)text;
    return 7 * (float)length;
}

typedef struct timed_viewer {
    viewer state;
    canvas frame;
    mesh triangles;
    size_t triangle_count;
} timed_viewer;

static void time_frame(timed_viewer *self, double seconds[PARTS]) {
    const backend_world *world = run_world(cursor_run(&self->state.recording->main));
    double stepped = backend_seconds(world), began = clock_seconds();
    viewer_advance(&self->state, recording_step_seconds(self->state.recording), INFINITY);
    double advanced = clock_seconds();
    screen_draw(&self->frame, &self->state);
    double listed = clock_seconds();
    self->triangle_count = 0;
    for (layer_id layer = 0; layer < LAYER_COUNT; layer++) {
        const draw_list *list = &self->frame.layers[layer].shapes;
        for (size_t next = 0; next < list->commands.count; self->triangle_count += self->triangles.indices.count / 3)
            next = mesh_build(&self->triangles, list, next);
    }
    seconds[MESH] = clock_seconds() - listed;
    seconds[LIST] = listed - advanced;
    seconds[STEP] = backend_seconds(world) - stepped;
    seconds[READ] = advanced - began - seconds[STEP];
    seconds[RATIO] = (seconds[READ] + seconds[LIST] + seconds[MESH]) / seconds[STEP];
}

static int by_size(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(double frames[FRAMES][PARTS], int part, double share) {
    double sorted[FRAMES];
    for (int i = 0; i < FRAMES; i++) sorted[i] = frames[i][part];
    qsort(sorted, FRAMES, sizeof *sorted, by_size);
    return sorted[(int)(share * FRAMES)];
}

static size_t count_visible(const timed_viewer *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->state.shown->bodies.count; i++) {
        const scene_body *body = &self->state.shown->bodies.items[i];
        count += body->form && draw_may_show(&self->frame.layers[LAYER_WORLD].shapes, body->motion.position, 0);
    }
    return count;
}

// Over the last steps of the scenario. The playhead is kept between two steps, so that every frame blends.
static exit_status report(timed_viewer *self) {
    viewer *state = &self->state;
    viewer_resize(state, WIDTH, HEIGHT, 1);
    viewer_seek(state, recording_last_step(state->recording) - FRAMES - 1);
    viewer_advance(state, 0, INFINITY);
    viewer_fit(state);
    viewer_set_playing(state, true);
    state->head.position += 0.5;
    double frames[FRAMES][PARTS];
    for (int i = 0; i < FRAMES; i++) time_frame(self, frames[i]);
    printf("%-28s %7zu %9zu", state->path, count_visible(self), self->triangle_count);
    for (int part = STEP; part < RATIO; part++) printf(" %7.2f", 1e3 * quantile(frames, part, 0.5));
    printf("   %.2f (%.2f to %.2f)\n", quantile(frames, RATIO, 0.5), quantile(frames, RATIO, 0.25),
           quantile(frames, RATIO, 0.75));
    return quantile(frames, RATIO, 0.5) < 1 ? EXIT_OK : EXIT_FAILED;
}

static exit_status time_scenario(const char *path) {
    playback_options options = {.viewed.running = run_options_default(), .history_bytes = 256 << 20};
    timed_viewer self = {.frame.ruler.width = measure_text};
    exit_status status = viewer_init(&self.state, path, NULL, &options);
    fputs(text_string(&self.state.problems), stderr);
    if (status == EXIT_OK &&
        (!cursor_run(&self.state.recording->main) || recording_last_step(self.state.recording) <= FRAMES))
        status = complain(EXIT_INVALID, "%s is not a scenario of more than %d steps", path, FRAMES);
    if (status == EXIT_OK) status = report(&self);
    viewer_free(&self.state);
    canvas_free(&self.frame);
    mesh_free(&self.triangles);
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) return (int)complain(EXIT_INVALID, "usage: %s SCENARIO...", argv[0]);
    printf("%-28s %7s %9s %7s %7s %7s %7s   %s\n", "median milliseconds", "visible", "triangles", "step", "read",
           "list", "mesh", "frame / step (quartiles)");
    exit_status status = EXIT_OK;
    for (int i = 1; i < argc; i++) status = worse_status(status, time_scenario(argv[i]));
    return (int)status;
}
