#include "state/browser.h"

#include "text/spelling.h"

static void fold(char *text) {
    for (; *text; text++) *text = fold_character(*text);
}

// One that cannot be read is listed all the same, and opening it shows why.
static listing listing_of(const selected *file, const char *folder) {
    const char *title =
        file->path + (string_starts_with(file->path, folder) && strcmp(folder, ".") != 0 ? strlen(folder) : 0);
    title += strspn(title, "/");
    text_buffer ignored = {0}, words = {0};
    scenario *header = NULL;
    scenario_load(file->path, &(load_options){.header_only = true, .messages = &ignored}, &header);
    char *about = string_copy(header ? header->description : "It has problems");
    text_printf(&words, "%s\n%s", title, about);
    for (size_t i = 0; header && i < header->tags.count; i++) text_printf(&words, "\n%s", header->tags.items[i]);
    fold(words.chars);
    scenario_free(header);
    text_free(&ignored);
    return (listing){file->path, title, &file->overrides, about, text_release(&words)};
}

exit_status browser_fill(browser *self, const char *folder, const viewed_run_options *options) {
    command_line line = {0};
    for (size_t i = 0; i < options->override_count; i++) ARRAY_PUSH(&line.sets, options->overrides[i]);
    *self = (browser){.steps = options->running.steps, .is_open = true};
    exit_status status = select_scenarios(&line, folder, &self->files);
    ARRAY_FREE(&line.sets);
    for (size_t i = 0; status == EXIT_OK && i < self->files.count; i++) {
        self->files.items[i].measures = NULL; // it pointed into `line`
        ARRAY_PUSH(&self->all, listing_of(&self->files.items[i], folder));
    }
    browser_search(self);
    return status;
}

void browser_free(browser *self) {
    for (size_t i = 0; i < self->all.count; i++) {
        free(self->all.items[i].about);
        free(self->all.items[i].words);
    }
    ARRAY_FREE(&self->all);
    ARRAY_FREE(&self->found);
    text_free(&self->search);
    selection_free(&self->files);
    *self = (browser){0};
}

static bool holds_every_word(const char *words, const char *search) {
    bool holds = true;
    for (size_t length; holds && *search; search += length + (search[length] == ' ')) {
        length = strcspn(search, " ");
        char *wanted = string_printf("%.*s", (int)length, search);
        fold(wanted);
        holds = strstr(words, wanted) != NULL;
        free(wanted);
    }
    return holds;
}

void browser_search(browser *self) {
    self->found.count = 0;
    for (size_t i = 0; i < self->all.count; i++)
        if (holds_every_word(self->all.items[i].words, text_string(&self->search))) ARRAY_PUSH(&self->found, i);
}

size_t browser_place_of(const browser *self, const char *path) {
    size_t place = 0;
    while (place < self->found.count && strcmp(self->all.items[self->found.items[place]].path, path) != 0) place++;
    return place;
}
