// Any bytes are either refused with a message, or are a trace that can be drawn, compared and written again.
#include "compare/comparison.h"
#include "picture/raster.h"
#include "trace/writer.h"

#include <stdio.h>

enum { MOST_DRAWN = 3, PICTURE_SIDE = 48 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The path of a new file that has no name, and so leaves nothing behind.
static char *nameless_file(FILE **file, const uint8_t *bytes, size_t size) {
    *file = tmpfile();
    if (!*file || (size && fwrite(bytes, size, 1, *file) != 1) || fflush(*file) != 0) abort();
    return string_printf("/dev/fd/%d", fileno(*file));
}

static void draw(const trace *source) {
    trace_view view = source->header.view;
    view.size[0] = view.size[1] = PICTURE_SIDE;
    const trace_scene *shown = &source->scene;
    camera eye = camera_for_view(&view, shown, scene_has_image(shown) ? shown->focus : camera_focus(shown));
    image painted = raster_scene(shown, &eye, &(picture_options){.overlays = UINT32_MAX, .ghost = shown});
    image_free(&painted);
}

static void exercise(trace *first, trace *second) {
    trace_writer *writer = trace_writer_open("/dev/null", &second->header);
    comparison walk = comparison_begin(first, second, first->header.tolerance);
    for (int drawn = 0; comparison_next(&walk);) {
        trace_writer_add(writer, &second->scene);
        if (second->scene.sampled && drawn++ < MOST_DRAWN) draw(second);
    }
    trace_writer_commit(writer, &second->summary);
    trace_difference found = comparison_end(&walk);
    bool same = found.first_hash == NO_STEP && found.first_event.step == NO_STEP && !found.lengths_differ;
    if (!same || (second->status == EXIT_OK) != (second->problem == NULL)) abort();
    difference_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FILE *files[2];
    trace *readers[2];
    for (int i = 0; i < 2; i++) {
        char *path = nameless_file(&files[i], bytes, size);
        rewind(files[i]);
        readers[i] = trace_open(path);
        free(path);
    }
    exercise(readers[0], readers[1]);
    for (int i = 0; i < 2; i++) {
        trace_close(readers[i]);
        fclose(files[i]);
    }
    return 0;
}
