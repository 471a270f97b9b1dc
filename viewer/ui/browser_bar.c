// The list of a folder's scenarios, under its search box.
#include "ui/parts.h"

#include <math.h>

static void draw_search(canvas *out, area box, const browser *list) {
    canvas_box(out, box, 6, THEME_WELL, color_with_alpha(THEME_ACCENT, 0x90));
    box = area_inset(box, 10, 0);
    area_cut_right(&box, 8 + canvas_printf(out, box, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT}, "%zu of %zu",
                                           list->found.count, list->all.count));
    area_cut_left(&box,
                  canvas_text(out, box, (text_look){FACE_BODY, THEME_TEXT, ALIGN_LEFT}, text_string(&list->search)));
    canvas_fill(out, area_inset(area_cut_left(&box, 1), 0, 7), THEME_ACCENT);
    area_cut_left(&box, 3);
    if (!list->search.length)
        canvas_text(out, box, (text_look){FACE_BODY, THEME_FAINT, ALIGN_LEFT}, "Search, or Enter to close");
}

static void draw_listing(canvas *out, hot_spot spot, const viewer *state) {
    const listing *shown = &state->folder.all.items[state->folder.found.items[spot.item]];
    bool is_current = strcmp(shown->path, state->path) == 0, is_hovered = canvas_add_spot(out, spot);
    if (is_current || is_hovered)
        canvas_box(out, area_inset(spot.bounds, 6, 1), 6,
                   is_current ? color_with_alpha(THEME_ACCENT, 0x2c) : THEME_HOVER, COLOR_NONE);
    area box = area_inset(spot.bounds, 16, 4);
    canvas_text(out, area_cut_top(&box, 18), (text_look){FACE_BODY, is_current ? THEME_ACCENT : THEME_TEXT, ALIGN_LEFT},
                shown->title);
    canvas_text(out, box, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_LEFT}, shown->about);
}

// It scrolls by whole rows, so nothing needs clipping.
void draw_browser(canvas *out, area bar, const viewer *state) {
    canvas_fill(out, bar, THEME_BAR);
    canvas_fill(out, area_cut_right(&bar, 1), THEME_LINE);
    float count = (float)state->folder.found.count,
          rows = fmaxf(0, floorf((bar.height - SEARCH_HEIGHT) / LISTING_HEIGHT));
    hot_spot spot = {SPOT_PANEL, bar, PANEL_BROWSER, .overflow = fmaxf(0, count - rows) * LISTING_HEIGHT};
    canvas_add_spot(out, spot);
    draw_search(out, area_inset(area_cut_top(&bar, SEARCH_HEIGHT), 10, 9), &state->folder);
    float first = roundf(fminf(state->scroll[PANEL_BROWSER], spot.overflow) / LISTING_HEIGHT);
    if (spot.overflow > 0)
        canvas_box(out, (area){area_right(bar) - 5, bar.y + bar.height * first / count, 3, bar.height * rows / count},
                   1.5f, THEME_FAINT, COLOR_NONE);
    spot.kind = SPOT_LISTING;
    for (spot.item = (size_t)first; (float)spot.item < fminf(first + rows, count); spot.item++) {
        spot.bounds = area_cut_top(&bar, LISTING_HEIGHT);
        draw_listing(out, spot, state);
    }
}
