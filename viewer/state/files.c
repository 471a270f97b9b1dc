#include "state/viewer.h"

#include "base/clock.h"
#include "file/output.h"
#include "file/path.h"
#include "recording/replay.h"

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
static void replace_recording(viewer *self, recording *opened, keeping kept) {
    recording_close(self->recording);
    self->recording = opened;
    self->selected.which.index = self->followed.which.index = UNRESOLVED;
    if (self->pointer.doing == GESTURE_DRAG || self->pointer.doing == GESTURE_CLICK) self->pointer.doing = GESTURE_NONE;
    if (kept == KEEP_NOTHING) {
        sliders_free(&self->sliders);
        recording_look_ahead(opened, clock_seconds() + first_lookahead_seconds);
    }
    sliders_follow(&self->sliders, opened->source.file.setup, opened->ghost_source.file.setup);
    viewer_seek(self, viewer_step(self));
    viewer_show(self);
}

static inheritance inheritance_of(recording *old, keeping kept) {
    if (kept == KEEP_NOTHING) return (inheritance){0};
    viewed_run *same_ghost = old->ghost_is_inherited ? &old->ghost_source : NULL;
    return (inheritance){&old->source, kept == KEEP_AS_GHOST ? &old->source : same_ghost};
}

static bool is_another_file(const viewer *self) {
    return !self->recording || strcmp(self->path, self->recording->source.path) != 0;
}

exit_status viewer_load(viewer *self, keeping kept, text_buffer *problems) {
    if (kept != KEEP_NOTHING && is_another_file(self)) {
        text_printf(problems, "%s did not open\n", path_name(self->path));
        return EXIT_INVALID;
    }
    playback_options options = self->options;
    string_list overrides = {0};
    for (size_t i = 0; i < options.viewed.override_count; i++)
        ARRAY_PUSH(&overrides, string_copy(options.viewed.overrides[i]));
    if (kept != KEEP_NOTHING) sliders_add_overrides(&self->sliders, &overrides);
    options.viewed.overrides = (const char *const *)overrides.items;
    options.viewed.override_count = overrides.count;
    options.curves = &self->curves;
    recording *opened;
    exit_status status = recording_open(self->path, self->ghost_path, &options, inheritance_of(self->recording, kept),
                                        &opened, problems);
    string_list_free(&overrides);
    if (status != EXIT_OK) return status;
    if (kept == KEEP_NOTHING && is_another_file(self)) viewer_forget_curves(self);
    replace_recording(self, opened, kept);
    return EXIT_OK;
}

static exit_status load_and_watch(viewer *self, keeping kept) {
    watch_add(&self->watch, self->path); // before reading, so that a save in between is not missed
    if (self->ghost_path) watch_add(&self->watch, self->ghost_path);
    text_truncate(&self->problems, 0);
    self->scroll[PANEL_PROBLEMS] = 0;
    self->hides_problems = false;
    if (self->pointer.doing == GESTURE_SLIDE) self->pointer.doing = GESTURE_NONE;
    exit_status status = viewer_load(self, kept, &self->problems);
    watch_files_named_in(&self->watch, text_string(&self->problems));
    if (status != EXIT_OK) return status;
    watch_includes(&self->watch, &self->recording->source);
    watch_includes(&self->watch, &self->recording->ghost_source);
    return EXIT_OK;
}

static void start_afresh(viewer *self) {
    viewer_select(self, (subject){0});
    viewer_seek(self, 0);
    viewer_set_playing(self, true);
    viewer_frame_as_asked(self);
}

static void reload(viewer *self, keeping kept) {
    bool is_new = is_another_file(self);
    if (load_and_watch(self, is_new ? KEEP_NOTHING : kept) != EXIT_OK) return;
    if (is_new) start_afresh(self);
    viewer_notify(self, "%s %s", is_new ? "Opened" : "Reloaded", path_name(self->path));
}

void viewer_reload(viewer *self) {
    reload(self, KEEP_NOTHING);
}

void viewer_reload_saved(viewer *self) {
    const viewed_run_options *given = &self->options.viewed;
    text_buffer ignored = {0};
    load_options loading = {given->overrides, given->override_count, .header_only = true, .messages = &ignored};
    scenario *written = NULL;
    if (sliders_are_moved(&self->sliders) && !is_another_file(self)) scenario_load(self->path, &loading, &written);
    if (written) sliders_yield(&self->sliders, written);
    scenario_free(written);
    text_free(&ignored);
    reload(self, KEEP_EDITS);
}

// The ghost and the overrides were meant for the old file.
static void choose_file(viewer *self, const char *path) {
    char *copy = string_copy(path);
    free(self->path);
    free(self->ghost_path);
    self->path = copy;
    self->ghost_path = NULL;
    self->options.viewed.override_count = 0;
    self->options.viewed.running.steps = SCENARIO_STEPS;
    watch_free(&self->watch);
}

void viewer_choose_listing(viewer *self, const listing *chosen) {
    choose_file(self, chosen->path);
    self->options.viewed.overrides = (const char *const *)chosen->overrides->items;
    self->options.viewed.override_count = chosen->overrides->count;
    self->options.viewed.running.steps = self->folder.steps;
}

exit_status viewer_open_first(viewer *self, const char *path) {
    if (!path_is_folder(path)) return load_and_watch(self, KEEP_NOTHING);
    exit_status status = browser_fill(&self->folder, path, &self->options.viewed);
    for (size_t i = 0; i < self->folder.all.count && !self->recording; i++) {
        viewer_choose_listing(self, &self->folder.all.items[i]);
        status = load_and_watch(self, KEEP_NOTHING);
    }
    return status;
}

static void open_folder(viewer *self, const char *path) {
    browser found;
    if (browser_fill(&found, path, &(viewed_run_options){.running = run_options_default()}) != EXIT_OK) {
        viewer_notify(self, "Found no scenario in %s", path_name(path));
        browser_free(&found);
        return;
    }
    browser_free(&self->folder);
    self->folder = found;
    viewer_open_found(self, 0);
}

void viewer_open(viewer *self, const char *path) {
    if (path_is_folder(path)) {
        open_folder(self, path);
        return;
    }
    choose_file(self, path);
    viewer_reload(self);
}

bool viewer_is_edited(const viewer *self) {
    return recording_is_edited(self->recording) || sliders_are_moved(&self->sliders);
}

char *viewer_free_path(const viewer *self, const char *label, const char *extension) {
    const char *name = path_name(self->recording->source.path);
    int length = (int)strcspn(name, ".");
    char *path = string_printf("%.*s-%s%s", length, name, label, extension);
    for (int copy = 2; path_exists(path); copy++) {
        free(path);
        path = string_printf("%.*s-%s-%d%s", length, name, label, copy, extension);
    }
    return path;
}

static const char *obstacle_to_replay(const viewer *self) {
    const viewed_run *source = &self->recording->source;
    if (!source->file.setup || source->file.setup->save.length)
        return "Only a scenario can be saved; `topple import` makes one of a save or a recording";
    if (self->passing_copy && strcmp(self->passing_copy, source->path) == 0)
        return "A replay includes its scenario, so that must be a file, not standard input";
    return viewer_is_edited(self) ? NULL : "Nothing has been done by hand yet";
}

char *viewer_save_replay(viewer *self) {
    if (obstacle_to_replay(self)) {
        viewer_notify(self, "%s", obstacle_to_replay(self));
        return NULL;
    }
    char *path = viewer_free_path(self, "replay", ".yaml");
    text_buffer text = {0};
    replay_write(&self->recording->source, &text);
    bool saved = output_write_whole(path, text.chars, text.length) == EXIT_OK;
    text_free(&text);
    viewer_notify(self, "%s %s", saved ? "Saved" : "Could not save", path);
    if (!saved) free(path);
    return saved ? path : NULL;
}
