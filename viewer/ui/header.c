// The bar at the top: the file, its engine, whether it is edited, and how its expectations did.
#include "ui/parts.h"

#include "file/path.h"

static const float least_name_width = 150;

static void draw_chip_of(canvas *out, area *row, char *text, rgba color, command_id does) {
    draw_chip(out, row, text, color, does);
    free(text);
}

static void draw_outcome(canvas *out, area *row, const recording *open) {
    run_outcome outcome = open->ahead.outcome;
    size_t total = outcome.passed + outcome.failed + outcome.not_reached;
    rgba color = outcome.not_reached ? THEME_DIM : THEME_GOOD;
    if (outcome.failed)
        draw_chip_of(out, row, string_printf("%zu of %zu failed", outcome.failed, total), THEME_BAD, DO_FAILURE);
    else if (total)
        draw_chip_of(out, row, string_printf("%zu of %zu met", outcome.passed, total), color, COMMAND_COUNT);
}

static void draw_verdict(canvas *out, area *row, const recording *open) {
    const trace_difference *found = &open->ahead.walk.found;
    if (difference_step(found) != NO_STEP)
        draw_chip_of(out, row, string_printf("ghost parts at %d", difference_step(found)), COLOR_GHOST, DO_DIVERGENCE);
    else if (!open->ahead.done)
        draw_chip(out, row, "comparing with the ghost", THEME_DIM, COMMAND_COUNT);
    else
        draw_chip(out, row, found->first_hash == NO_STEP ? "ghost is identical" : "ghost is within tolerance",
                  THEME_GOOD, COMMAND_COUNT);
}

static void draw_chips(canvas *out, area *row, const viewer *state) {
    const recording *open = state->recording;
    const char *engine = open->main.pass->header.engine;
    if (state->problems.length) draw_chip(out, row, "out of date", THEME_BAD, DO_RELOAD);
    if (viewer_is_edited(state)) draw_chip(out, row, "edited: click to save", THEME_WARNING, DO_SAVE);
    if (recording_has_ghost(open)) draw_verdict(out, row, open);
    draw_outcome(out, row, open);
    const char *kind = open->source.file.setup ? "live on" : "trace of";
    draw_chip_of(out, row, engine ? string_printf("%s %s", kind, engine) : string_copy("trace"), THEME_DIM,
                 COMMAND_COUNT);
}

static void draw_name(canvas *out, area row, const recording *open) {
    text_look bold = {FACE_BOLD, THEME_TEXT, ALIGN_LEFT}, dim = {FACE_BODY, THEME_DIM, ALIGN_LEFT};
    area_cut_left(&row, canvas_text(out, row, bold, path_name(open->source.path)) + 14);
    const char *about =
        open->source.file.setup ? open->source.file.setup->description : open->main.pass->header.scenario;
    if (open->ghost_is_inherited)
        canvas_text(out, row, dim, "against the last run");
    else if (recording_has_ghost(open))
        canvas_printf(out, row, dim, "against %s", open->ghost_source.path);
    else if (about)
        canvas_text(out, row, dim, about);
}

void draw_header(canvas *out, area bar, const viewer *state) {
    canvas_add_spot(out, (hot_spot){.kind = SPOT_INERT, .bounds = bar});
    canvas_fill(out, bar, THEME_BAR);
    canvas_fill(out, area_cut_bottom(&bar, 1), THEME_LINE);
    area name = area_inset(bar, 16, 0), row = area_inset(bar, 8, 0);
    area_cut_left(&row, least_name_width);
    draw_text_button(out, &row, "Help", DO_HELP, state->shows_help);
    draw_text_button(out, &row, "Profiler", DO_PROFILER, state->shows_profiler);
    draw_text_button(out, &row, "Overlays", DO_MENU, state->shows_menu);
    draw_text_button(out, &row, "Plots", DO_CURVES, state->shows_curves);
    if (state->sliders.count) draw_text_button(out, &row, "Sliders", DO_SLIDERS, state->shows_sliders);
    if (state->folder.all.count) draw_text_button(out, &row, "Scenarios", DO_BROWSE, state->folder.is_open);
    area_cut_right(&row, 10);
    draw_chips(out, &row, state);
    name.width = area_right(row) - name.x - 8;
    draw_name(out, name, state->recording);
}
