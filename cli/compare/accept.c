#include "compare/accept.h"

#include "compare/golden.h"
#include "file/output.h"
#include "file/path.h"
#include "picture/camera.h"
#include "trace/writer.h"

#include <errno.h>
#include <string.h>

typedef struct pending_image {
    char *path;
    output_file file; // sealed
} pending_image;

typedef ARRAY(pending_image) pending_images;

static const output_kind golden_output = {"a golden", path_is_file};

static exit_status add_image(trace *live, const golden_place *place, pending_images *images) {
    live->scene.focus = camera_focus(&live->scene);
    image painted = golden_paint(&live->scene, &live->header.view, live->scene.focus);
    text_buffer png = {0};
    image_encode(&painted, &png);
    image_free(&painted);
    ARRAY_PUSH(images, (pending_image){.path = golden_image_path(place, live->scene.step)});
    pending_image *added = &ARRAY_LAST(images);
    exit_status status = output_claim(added->path, &golden_output);
    if (status == EXIT_OK) status = output_open(&added->file, added->path);
    if (status == EXIT_OK) fwrite(png.chars, 1, png.length, added->file.stream);
    text_free(&png);
    return status == EXIT_OK ? output_seal(&added->file) : status;
}

static exit_status remove_file(const char *path) {
    if (remove(path) == 0 || errno == ENOENT) return EXIT_OK;
    return complain(EXIT_MACHINE, "cannot remove %s: %s", path, strerror(errno));
}

static exit_status remove_other_images(const golden_place *place, const pending_images *kept) {
    string_list present = golden_list_images(place);
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < present.count; i++) {
        bool stale = true;
        for (size_t k = 0; k < kept->count && stale; k++) stale = strcmp(kept->items[k].path, present.items[i]) != 0;
        if (stale) status = worse_status(status, remove_file(present.items[i]));
    }
    string_list_free(&present);
    return status;
}

// Takes the writer. Once the trace is on the disk only renames remain, and they need no room.
static exit_status commit(trace_writer *writer, const trace_summary *summary, const golden_place *place,
                          pending_images *images) {
    exit_status status = trace_writer_commit(writer, summary);
    for (size_t i = 0; i < images->count && status == EXIT_OK; i++) status = output_commit(&images->items[i].file);
    return status == EXIT_OK ? remove_other_images(place, images) : status;
}

static exit_status record(trace *live, const golden_place *place, pending_images *images) {
    char *path = golden_trace_path(place);
    exit_status status = output_claim(path, &golden_output);
    trace_writer *writer = status == EXIT_OK ? trace_writer_open(path, &live->header) : NULL;
    free(path);
    if (!writer) return status == EXIT_OK ? EXIT_MACHINE : status;
    while (status == EXIT_OK && trace_next(live)) {
        if (golden_wants_image(run_scenario(trace_run(live)), live->scene.step))
            status = add_image(live, place, images);
        trace_writer_add(writer, &live->scene);
    }
    status = worse_status(status, live->status);
    if (status == EXIT_OK) return commit(writer, &live->summary, place, images);
    trace_writer_discard(writer);
    return status;
}

exit_status golden_write(const scenario *setup, const run_options *running, const golden_place *place,
                         int32_t *horizon) {
    *horizon = golden_find_horizon(setup, running);
    trace *live = golden_simulate(setup, running, true);
    live->header.scenario = place->name;
    live->summary.horizon = *horizon;
    pending_images images = {0};
    exit_status status = live->status == EXIT_OK ? record(live, place, &images) : live->status;
    for (size_t i = 0; i < images.count; i++) {
        free(images.items[i].path);
        output_discard(&images.items[i].file);
    }
    ARRAY_FREE(&images);
    trace_close(live);
    return status;
}

exit_status golden_remove(const golden_place *place) {
    char *path = golden_trace_path(place);
    exit_status status = remove_other_images(place, &(pending_images){0});
    if (status == EXIT_OK) status = remove_file(path);
    free(path);
    return status;
}

static bool is_extension(const char *rest) {
    return !strchr(rest, '.') && strcmp(rest, "trace") != 0;
}

static bool has_scenario(const golden_place *place, const char *name) {
    char *stem = path_join(place->scenarios, name);
    string_list files = list_files_with_stem(stem, is_extension);
    bool found = files.count || path_is_file(stem);
    string_list_free(&files);
    free(stem);
    return found;
}

// The name of the golden that this file is the trace of, to be freed; or NULL.
static char *golden_name_of(const golden_place *place, const char *path) {
    const char *suffix = string_ends_with(path, ".gz") ? ".trace.gz" : ".trace";
    if (!string_ends_with(path, suffix) || !trace_is_in_file(path)) return NULL;
    char *prefix = path_join(place->goldens, "");
    char *name = string_printf("%.*s", (int)(strlen(path) - strlen(prefix) - strlen(suffix)), path + strlen(prefix));
    free(prefix);
    return name;
}

string_list golden_list_orphans(const golden_place *place) {
    string_list files = {0}, orphans = {0};
    path_list_files(place->goldens, ".", &files);
    for (size_t i = 0; i < files.count; i++) {
        char *name = golden_name_of(place, files.items[i]);
        if (name && !has_scenario(place, name))
            ARRAY_PUSH(&orphans, name);
        else
            free(name);
    }
    string_list_free(&files);
    return orphans;
}
