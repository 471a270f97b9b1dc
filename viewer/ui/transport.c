// The bar at the bottom: the timeline, and a video player's buttons.
#include "ui/parts.h"

static const float buttons_height = 44, button_width = 32;
static const double lagging_pace = 0.9;

static void draw_play_button(canvas *out, area box, bool playing) {
    draw_tipped(out, area_inset(box, 2, 4), DO_PLAY);
    canvas_dot(out, area_center(box), 14, THEME_ACCENT);
    draw_icon(out, playing ? ICON_PAUSE : ICON_PLAY, area_center(box), THEME_WELL);
}

static void draw_buttons(canvas *out, area *row, const playhead *head) {
    draw_icon_button(out, area_cut_left(row, button_width), ICON_START, DO_START, false);
    draw_icon_button(out, area_cut_left(row, button_width), ICON_STEP_BACK, DO_STEP_BACK, false);
    draw_play_button(out, area_cut_left(row, 40), head->playing);
    draw_icon_button(out, area_cut_left(row, button_width), ICON_STEP_ON, DO_STEP_ON, false);
    draw_icon_button(out, area_cut_left(row, button_width), ICON_END, DO_END, false);
    area_cut_left(row, 6);
    draw_icon_button(out, area_cut_left(row, button_width), ICON_LOOP, DO_LOOP, head->looping);
    area_cut_left(row, 14);
}

static void draw_speed(canvas *out, area *row, int speed) {
    text_look look = {FACE_BODY, speed ? THEME_ACCENT : THEME_TEXT, ALIGN_CENTER};
    draw_icon_button(out, area_cut_left(row, 26), ICON_MINUS, DO_SLOWER, false);
    canvas_printf(out, area_cut_left(row, 48), look, "%s%d×", speed < 0 ? "1/" : "", 1 << abs(speed));
    draw_icon_button(out, area_cut_left(row, 26), ICON_PLUS, DO_FASTER, false);
    area_cut_left(row, 20);
}

static void draw_clock(canvas *out, area *row, const viewer *state) {
    text_look bright = {FACE_BOLD, THEME_TEXT, ALIGN_LEFT}, dim = {FACE_BODY, THEME_DIM, ALIGN_LEFT};
    area_cut_left(row, canvas_text(out, *row, dim, "Step "));
    area_cut_left(row, canvas_printf(out, *row, bright, "%d", viewer_step(state)));
    area_cut_left(row, 24 + canvas_printf(out, *row, dim, " of %d   ·   %.2f s", recording_last_step(state->recording),
                                          state->head.position * recording_step_seconds(state->recording)));
}

// A warning for when playback lags behind real time, or the poses shown are estimates.
static void draw_caveat(canvas *out, area row, const viewer *state) {
    const cursor *main = &state->recording->main;
    text_look warning = {FACE_SMALL, THEME_WARNING, ALIGN_LEFT}, dim = {FACE_SMALL, THEME_FAINT, ALIGN_LEFT};
    if (state->head.seeking)
        canvas_printf(out, row, warning, "catching up: at step %d", main->after->step);
    else if (state->head.playing && state->head.pace < lagging_pace)
        canvas_printf(out, row, warning, "keeping up with %.0f%% of this speed", 100 * state->head.pace);
    else if (!state->head.playing && main->after->step != viewer_step(state))
        canvas_printf(out, row, dim, "blended from samples %d and %d", main->before->step, main->after->step);
    else if (state->ghost && !state->head.playing && state->recording->ghost.after->step != viewer_step(state))
        canvas_text(out, row, dim, "the ghost is between samples");
}

void draw_transport(canvas *out, area bar, const viewer *state) {
    canvas_add_spot(out, (hot_spot){.kind = SPOT_INERT, .bounds = bar});
    canvas_fill(out, bar, THEME_BAR);
    canvas_fill(out, area_cut_top(&bar, 1), THEME_LINE);
    area row = area_inset(area_cut_bottom(&bar, buttons_height), 8, 0);
    draw_timeline(out, area_inset(bar, 18, 0), state);
    draw_buttons(out, &row, &state->head);
    draw_speed(out, &row, state->head.speed);
    draw_clock(out, &row, state);
    draw_text_button(out, &row, "Fit", DO_FIT, false);
    draw_text_button(out, &row, "Follow", DO_FOLLOW, state->followed.name != NULL);
    if (recording_has_ghost(state->recording)) draw_text_button(out, &row, "Ghost", DO_GHOST, !state->hides_ghost);
    draw_caveat(out, row, state);
}
