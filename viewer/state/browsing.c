// Working the list of a folder's scenarios.
#include "state/viewer.h"

#include <math.h>

static bool has_folder(viewer *self) {
    if (!self->folder.all.count) viewer_notify(self, "There is no list: give `topple view` a folder, or drop one here");
    return self->folder.all.count > 0;
}

static void scroll_to_current(viewer *self) {
    size_t place = browser_place_of(&self->folder, self->path);
    float top = place < self->folder.found.count ? (float)place * LISTING_HEIGHT : 0;
    float rows = fmaxf(1, floorf((viewer_layout(self).browser.height - SEARCH_HEIGHT) / LISTING_HEIGHT));
    float *scroll = &self->scroll[PANEL_BROWSER];
    *scroll = fmaxf(0, fmaxf(fminf(*scroll, top), top - (rows - 1) * LISTING_HEIGHT));
}

void viewer_toggle_browser(viewer *self) {
    if (!has_folder(self)) return;
    self->folder.is_open = !self->folder.is_open;
    scroll_to_current(self);
    view_camera_refit(&self->view, viewer_clear_stage(self));
}

void viewer_open_found(viewer *self, size_t place) {
    if (place >= self->folder.found.count) return;
    viewer_choose_listing(self, &self->folder.all.items[self->folder.found.items[place]]);
    viewer_reload(self);
    scroll_to_current(self);
}

void viewer_step_through(viewer *self, int direction) {
    size_t count = self->folder.found.count, place = browser_place_of(&self->folder, self->path);
    if (!has_folder(self) || !count) return;
    if (place == count) place = direction > 0 ? count - 1 : 0;
    viewer_open_found(self, (direction > 0 ? place + 1 : place + count - 1) % count);
}

static void cut_search(viewer *self, size_t length) {
    text_truncate(&self->folder.search, length);
    browser_search(&self->folder);
    self->scroll[PANEL_BROWSER] = 0;
    scroll_to_current(self);
}

bool viewer_type(viewer *self, const char *text) {
    if (!self->folder.is_open || self->shows_help) return false;
    text_buffer *search = &self->folder.search;
    if (!search->length && (*text == ' ' || *text == '?')) return false;
    text_append(search, text);
    cut_search(self, search->length);
    return true;
}

static void erase_character(viewer *self) {
    size_t length = self->folder.search.length;
    while (length > 0 && (self->folder.search.chars[--length] & 0xc0) == 0x80) continue;
    cut_search(self, length);
}

static void accept_search(viewer *self) {
    if (!self->folder.found.count) return;
    if (browser_place_of(&self->folder, self->path) == self->folder.found.count) viewer_open_found(self, 0);
    viewer_toggle_browser(self);
}

bool viewer_browse_key(viewer *self, const char *name) {
    if (!self->folder.is_open || self->shows_help) return false;
    bool is_searching = self->folder.search.length > 0;
    if (strcmp(name, "Up") == 0 || strcmp(name, "Down") == 0)
        viewer_step_through(self, *name == 'U' ? -1 : 1);
    else if (strcmp(name, "Backspace") == 0)
        erase_character(self);
    else if (strcmp(name, "Enter") == 0)
        accept_search(self);
    else if (strcmp(name, "Esc") == 0 && is_searching)
        cut_search(self, 0);
    else
        return strcmp(name, "Space") == 0 && is_searching; // it comes as text too
    return true;
}
