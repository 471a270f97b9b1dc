#include "state/viewer.h"

#include "base/clock.h"
#include "file/path.h"

#include <string.h>

// Enough to simulate a small scene to its end, so that the first framing covers the whole run.
static const double first_lookahead_seconds = 0.15;

static void watch_includes(file_watch *watch, const viewed_run *source) {
    for (size_t i = 0; source->file.setup && i < source->file.setup->files.count; i++)
        watch_add(watch, source->file.setup->files.items[i]);
}

// A scenario that did not load has no list of its files, but each problem begins with the name of one.
static void watch_files_named_in(file_watch *watch, const char *problems) {
    for (const char *line = problems; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        char *path = string_printf("%.*s", (int)strcspn(line, ":\n"), line);
        if (path_is_file(path)) watch_add(watch, path);
        free(path);
    }
}

// The indices of the old recording mean nothing in the new one.
static void replace_recording(viewer *self, recording *opened) {
    recording_close(self->recording);
    self->recording = opened;
    self->selected.which.index = self->followed.which.index = UNRESOLVED;
    if (self->pointer.doing == GESTURE_DRAG || self->pointer.doing == GESTURE_CLICK) self->pointer.doing = GESTURE_NONE;
    lookahead_continue(&opened->ahead, clock_seconds() + first_lookahead_seconds);
    viewer_seek(self, viewer_step(self));
    viewer_show(self);
}

exit_status viewer_load(viewer *self) {
    watch_add(&self->watch, self->path); // before reading, so that a save in between is not missed
    if (self->ghost_path) watch_add(&self->watch, self->ghost_path);
    text_truncate(&self->problems, 0);
    self->scroll[PANEL_PROBLEMS] = 0;
    self->hides_problems = false;
    recording *opened;
    exit_status status = recording_open(self->path, self->ghost_path, &self->options, &opened, &self->problems);
    watch_files_named_in(&self->watch, text_string(&self->problems));
    if (status != EXIT_OK) return status;
    watch_includes(&self->watch, &opened->source);
    watch_includes(&self->watch, &opened->ghost_source);
    replace_recording(self, opened);
    return EXIT_OK;
}

static void start_afresh(viewer *self) {
    viewer_select(self, (subject){0});
    viewer_seek(self, 0);
    viewer_set_playing(self, true);
    viewer_frame_as_asked(self);
}

void viewer_reload(viewer *self) {
    bool is_new = strcmp(self->path, self->recording->source.path) != 0;
    if (viewer_load(self) != EXIT_OK) return;
    if (is_new) start_afresh(self);
    viewer_notify(self, "%s %s", is_new ? "Opened" : "Reloaded", path_name(self->path));
}

// The ghost and the overrides were meant for the old file.
void viewer_open(viewer *self, const char *path) {
    char *copy = string_copy(path);
    free(self->path);
    free(self->ghost_path);
    self->path = copy;
    self->ghost_path = NULL;
    self->options.viewed.override_count = 0;
    self->options.viewed.running.steps = SCENARIO_STEPS;
    watch_free(&self->watch);
    viewer_reload(self);
}
