#include "compare/accept.h"

#include "compare/golden.h"
#include "compare/owned.h"
#include "file/output.h"
#include "file/path.h"
#include "picture/camera.h"
#include "picture/origin.h"
#include "trace/writer.h"

#include <errno.h>
#include <string.h>

typedef struct pending_image {
    char *path;
    output_file file; // sealed
} pending_image;

typedef ARRAY(pending_image) pending_images;

static bool is_replaceable_trace(const char *path) {
    trace_origin origin = trace_origin_of(path);
    return origin == ORIGIN_ACCEPT || origin == ORIGIN_DAMAGED;
}

static const output_kind trace_output = {"a golden that `accept` wrote", is_replaceable_trace};
static const output_kind listed_image_output = {"a golden image", path_is_file};
static const output_kind new_image_output = {"a golden image", image_is_ours};

static index_list as_index_list(const step_list *steps) {
    return (index_list){steps->items, (uint32_t)steps->count};
}

// An image that the old trace lists is replaced whatever has been done to it.
static exit_status claim_images(const scenario *setup, const golden_place *place, const char *trace_path) {
    step_list listed = golden_image_steps(trace_path);
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < setup->golden.images.count && status == EXIT_OK; i++) {
        uint32_t step = setup->golden.images.items[i];
        char *path = golden_image_path(place, (int32_t)step);
        bool is_listed = index_list_has(as_index_list(&listed), step);
        status = output_claim(path, is_listed ? &listed_image_output : &new_image_output);
        free(path);
    }
    ARRAY_FREE(&listed);
    return status;
}

exit_status golden_claim(const scenario *setup, const golden_place *place) {
    char *path = golden_trace_path(place);
    exit_status status =
        trace_origin_of(path) == ORIGIN_LATER_FORMAT
            ? complain(EXIT_INVALID, "will not replace %s, which is in a later format; upgrade topple, or delete it",
                       path)
            : output_claim(path, &trace_output);
    if (status == EXIT_OK) status = claim_images(setup, place, path);
    free(path);
    return status;
}

static exit_status add_image(trace *live, const golden_place *place, pending_images *images) {
    live->scene.focus = camera_focus(&live->scene);
    image painted = golden_paint(&live->scene, &live->header.view, live->scene.focus);
    text_buffer png = {0};
    image_encode(&painted, &png);
    image_free(&painted);
    ARRAY_PUSH(images, (pending_image){.path = golden_image_path(place, live->scene.step)});
    pending_image *added = &ARRAY_LAST(images);
    exit_status status = output_open(&added->file, added->path);
    if (status == EXIT_OK) fwrite(png.chars, 1, png.length, added->file.stream);
    text_free(&png);
    return status == EXIT_OK ? output_seal(&added->file) : status;
}

static exit_status remove_file(const char *path) {
    if (remove(path) == 0 || errno == ENOENT) return EXIT_OK;
    return complain(EXIT_MACHINE, "cannot remove %s: %s", path, strerror(errno));
}

static exit_status remove_images(const char *trace_path, const step_list *listed, index_list kept) {
    char *stem = golden_stem_of(trace_path);
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < listed->count; i++) {
        char *path = string_printf("%s.%u.png", stem, listed->items[i]);
        if (!index_list_has(kept, listed->items[i])) status = worse_status(status, remove_file(path));
        free(path);
    }
    free(stem);
    return status;
}

// Takes the writer. Once the trace is on the disk only renames remain, and they need no room.
static exit_status commit(trace_writer *writer, const trace *live, const char *path, pending_images *images) {
    step_list old_images = golden_image_steps(path);
    exit_status status = trace_writer_commit(writer, &live->summary);
    for (size_t i = 0; i < images->count && status == EXIT_OK; i++) status = output_commit(&images->items[i].file);
    if (status == EXIT_OK) status = remove_images(path, &old_images, run_scenario(trace_run(live))->golden.images);
    ARRAY_FREE(&old_images);
    return status;
}

static exit_status record(trace *live, const golden_place *place, const char *path, pending_images *images) {
    trace_writer *writer = trace_writer_open(path, &live->header);
    if (!writer) return EXIT_MACHINE;
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && trace_next(live)) {
        if (golden_wants_image(run_scenario(trace_run(live)), live->scene.step))
            status = add_image(live, place, images);
        trace_writer_add(writer, &live->scene);
    }
    status = worse_status(status, live->status);
    if (status == EXIT_OK) return commit(writer, live, path, images);
    trace_writer_discard(writer);
    return status;
}

exit_status golden_write(const scenario *setup, const run_options *running, const golden_place *place, horizon *found) {
    *found = twin_find_horizon(setup, running);
    scenario_inputs inputs = inputs_of_scenario(setup);
    trace *live = golden_simulate(setup, running, true);
    live->header.scenario = place->name;
    live->header.inputs = &inputs;
    live->summary.horizon = found->step;
    live->summary.horizon_body = found->body;
    pending_images images = {0};
    char *path = golden_trace_path(place);
    exit_status status = live->status == EXIT_OK ? record(live, place, path, &images) : live->status;
    for (size_t i = 0; i < images.count; i++) {
        free(images.items[i].path);
        output_discard(&images.items[i].file);
    }
    ARRAY_FREE(&images);
    free(path);
    trace_close(live);
    inputs_free(&inputs);
    return status;
}

exit_status golden_remove(const char *trace_path) {
    step_list images = golden_image_steps(trace_path);
    exit_status status = remove_images(trace_path, &images, (index_list){0});
    ARRAY_FREE(&images);
    return status == EXIT_OK ? remove_file(trace_path) : status;
}
