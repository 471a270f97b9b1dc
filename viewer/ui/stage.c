// The world, and what is drawn straight onto it.
#include "ui/parts.h"

#include "geometry/plane.h"

static draw_list *world_list(canvas *out) {
    return &out->layers[LAYER_WORLD].shapes;
}

static void highlight(canvas *out, const viewer *state, subject which, rgba color) {
    const scene_body *body = subject_body(state->shown, which);
    const scene_joint *joint = subject_joint(state->shown, which);
    if (body) picture_highlight_body(world_list(out), body, color);
    if (!joint) return;
    tp_vec2 on_a = joint_anchor(state->shown, joint, 0), on_b = joint_anchor(state->shown, joint, 1);
    draw_line(world_list(out), on_a, on_b, 5, color_with_alpha(color, 0x40));
    draw_dot(world_list(out), on_b, 9, (draw_style){color_with_alpha(color, 0x30), color, 2 * out->density});
}

static void draw_tether(canvas *out, const viewer *state) {
    const scene_body *held = subject_body(state->shown, state->pointer.held);
    if (!held) return;
    tp_vec2 grip = view_camera_to_window(&state->view, tp_to_world(scene_body_pose(held), state->pointer.grip));
    canvas_line(out, grip, state->pointer.at, 2, THEME_WARNING);
    canvas_dot(out, grip, 4, THEME_WARNING);
    canvas_dot(out, state->pointer.at, 3, THEME_WARNING);
}

// A trace does not say what its units are.
static const char *length_unit(const viewer *state) {
    const scenario *setup = state->recording->source.file.setup;
    return setup && setup->world.settings.units_per_meter == 1 ? " m" : "";
}

// As long as one square of the grid.
static void draw_scale(canvas *out, area stage, const viewer *state) {
    float spacing = picture_grid_spacing(&state->view.eye), length = spacing / view_camera_length(&state->view, 1);
    area row = area_inset(area_cut_bottom(&stage, 36), 16, 0), bar = area_cut_left(&row, length);
    float middle = area_center(bar).y;
    canvas_fill(out, (area){bar.x, middle + 3, length, 1}, THEME_DIM);
    canvas_fill(out, (area){bar.x, middle - 3, 1, 6}, THEME_DIM);
    canvas_fill(out, (area){area_right(bar) - 1, middle - 3, 1, 6}, THEME_DIM);
    area_cut_left(&row, 8);
    text_look dim = {FACE_SMALL, THEME_DIM, ALIGN_LEFT}, faint = {FACE_SMALL, THEME_FAINT, ALIGN_LEFT};
    area_cut_left(&row,
                  20 + canvas_printf(out, row, dim, "%s%s", format_rounded(spacing, 3).chars, length_unit(state)));
    if (state->view.eye.y_down) area_cut_left(&row, 20 + canvas_text(out, row, dim, "Y down"));
    tp_vec2 pointed = view_camera_to_world(&state->view, state->pointer.at);
    if (out->hovered.kind == SPOT_STAGE)
        canvas_printf(out, row, faint, "%s, %s", figure(pointed.x).chars, figure(pointed.y).chars);
}

void draw_stage(canvas *out, const viewer *state, const tp_debug_geometry *debug) {
    picture_options options = {
        .overlays = state->overlays, .debug = debug, .trails = &state->recording->main.trails, .ghost = state->ghost};
    picture_draw(world_list(out), state->shown, &options);
    if (out->hovered.kind == SPOT_STAGE && state->pointer.doing == GESTURE_NONE && !state->head.playing)
        highlight(out, state, pointer_subject(state), color_with_alpha(THEME_SELECTION, 0x60));
    if (out->hovered.kind == SPOT_LINK) highlight(out, state, out->hovered.link, THEME_ACCENT);
    highlight(out, state, state->selected.which, THEME_SELECTION);
    if (state->pointer.doing == GESTURE_DRAG) draw_tether(out, state);
    draw_labels(out);
    if (state->overlays & OVERLAY_GRID) draw_scale(out, viewer_clear_stage(state), state);
}
