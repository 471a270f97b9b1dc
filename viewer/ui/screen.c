#include "ui/screen.h"

#include "file/path.h"
#include "text/escape.h"
#include "ui/parts.h"

static tp_debug_geometry ask_engine(const viewer *state) {
    uint32_t needs = overlay_debug_needs(state->overlays);
    if (state->selected.which.kind == SUBJECT_BODY) needs |= TP_DEBUG_CONTACTS | TP_DEBUG_BODIES;
    tp_debug_geometry debug = {0};
    if (!needs || !recording_has_debug_geometry(state->recording)) return debug;
    backend_world *world = run_world(cursor_run(&state->recording->main));
    return backend_debug_geometry(world, needs, &debug) == TP_OK ? debug : (tp_debug_geometry){0};
}

void screen_draw(canvas *out, const viewer *state) {
    window_layout layout = viewer_layout(state);
    tp_debug_geometry debug = ask_engine(state);
    canvas_begin(out, &state->view.eye, state->pointer.at);
    draw_stage(out, state, &debug);

    out->drawing = LAYER_PANELS;
    if (state->shows_profiler) draw_profiler(out, layout.profiler, state);
    if (state->shows_sliders) draw_sliders(out, layout.sliders, state);
    draw_scenario_keys(out, viewer_clear_stage(state), state);
    if (state->shows_curves && !state->shows_menu)
        draw_curve_choices(out, layout.inspector, state);
    else if (state->selected.name && !state->shows_menu)
        draw_inspector(out, layout.inspector, state, &debug);
    if (state->folder.is_open) draw_browser(out, layout.browser, state);
    draw_curves(out, layout.plots, state);
    draw_header(out, layout.header, state);
    draw_transport(out, layout.transport, state);

    out->drawing = LAYER_POPUPS;
    if (state->shows_help)
        draw_help(out, state);
    else if (state->shows_menu)
        draw_overlay_menu(out, layout.inspector, state);
    else if (viewer_problems(state))
        draw_problems(out, layout.stage, state);
    if (!state->shows_help) draw_messages(out, viewer_clear_stage(state), state);
}

char *screen_title(const viewer *state) {
    text_buffer title = {0};
    text_append_plain(&title, path_name(state->recording->source.path));
    if (viewer_is_edited(state)) text_append(&title, " (edited)");
    if (state->problems.length) text_append(&title, " (has problems)");
    if (state->selected.name) {
        text_append(&title, " - ");
        text_append_plain(&title, state->selected.name);
    }
    if (!state->head.playing && !state->head.seeking) text_printf(&title, " - step %d", viewer_step(state));
    text_append(&title, " - Topple");
    return text_release(&title);
}
