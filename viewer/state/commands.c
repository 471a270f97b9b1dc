#include "state/commands.h"

#include "state/landmarks.h"

#include <math.h>
#include <strings.h>

static const float key_zoom = 1.25f;

static void toggle_play(viewer *self) {
    if (!self->head.playing && viewer_step(self) >= recording_last_step(self->recording)) viewer_seek(self, 0);
    viewer_set_playing(self, !self->head.playing);
}

static void stop_at(viewer *self, int32_t step) {
    viewer_seek(self, step);
    viewer_set_playing(self, false);
}

static void step_by(viewer *self, int steps) {
    stop_at(self, viewer_step(self) + steps);
}

static void leap_by(viewer *self, int seconds) {
    double steps = fmin(fmax(round(1 / recording_step_seconds(self->recording)), 1), MOST_STEPS);
    viewer_seek(self, viewer_step(self) + seconds * (int32_t)steps);
}

static void change_speed(viewer *self, int by) {
    int speed = self->head.speed + by;
    if (speed >= SLOWEST_SPEED && speed <= FASTEST_SPEED) self->head.speed = speed;
}

static void stop_if_found(viewer *self, int32_t step, const char *otherwise) {
    if (step != NO_STEP)
        stop_at(self, step);
    else
        viewer_notify(self, "%s%s", otherwise, self->recording->ahead.done ? "" : " so far");
}

static void go_to_mark(viewer *self, int direction) {
    stop_if_found(self, landmark_next(&self->recording->ahead, viewer_step(self), direction),
                  direction > 0 ? "No later mark" : "No earlier mark");
}

static void go_to_failure(viewer *self) {
    stop_if_found(self, landmark_next_failure(&self->recording->ahead, viewer_step(self)), "No expectation has failed");
}

// Selects the body at fault, too. It is found by name once the cursor is there.
static void go_to_divergence(viewer *self) {
    const trace_difference *found = &self->recording->ahead.walk.found;
    if (!recording_has_ghost(self->recording)) {
        viewer_notify(self, "There is no ghost: open one with --against");
        return;
    }
    stop_if_found(self, difference_step(found), "The ghost matches");
    if (found->first.step == NO_STEP) return;
    choice_of_body_named(&self->selected, found->first.body);
    self->reveals_selection = true;
}

static void toggle_follow(viewer *self) {
    subject wanted = self->selected.which;
    const scene_joint *joint = subject_joint(self->shown, wanted);
    if (joint) wanted = (subject){SUBJECT_BODY, joint->b};
    if (!self->followed.name && wanted.kind != SUBJECT_BODY) viewer_notify(self, "Click a body to follow first");
    bool stops = wanted.kind != SUBJECT_BODY || (self->followed.name && self->followed.which.index == wanted.index);
    viewer_choose(self, &self->followed, stops ? (subject){0} : wanted);
}

static void zoom_by(viewer *self, int notches) {
    viewer_zoom(self, area_center(viewer_layout(self).stage), powf(key_zoom, (float)notches));
}

static void toggle_flag(viewer *self, int offset) {
    bool *flag = (bool *)self + offset;
    *flag = !*flag;
}

static void toggle_panel(viewer *self, int offset) {
    toggle_flag(self, offset);
    view_camera_refit(&self->view, viewer_clear_stage(self));
}

static void toggle_overlay(viewer *self, int overlay) {
    self->overlays ^= (overlay_set)overlay;
    if ((self->overlays & (overlay_set)overlay & OVERLAYS_OF_ENGINE) && !recording_has_debug_geometry(self->recording))
        viewer_notify(self, "That overlay needs a scenario running on Topple");
}

// The topmost thing first.
static void dismiss(viewer *self) {
    if (self->shows_help || self->shows_menu)
        self->shows_help = self->shows_menu = false;
    else if (viewer_problems(self))
        self->hides_problems = true;
    else if (self->folder.is_open)
        viewer_toggle_browser(self);
    else if (self->head.playing && viewer_scenario_keys(self))
        viewer_set_playing(self, false); // the scenario may have Space
    else if (self->shows_curves)
        viewer_do(self, DO_CURVES);
    else
        viewer_select(self, (subject){0});
}

#define TOGGLE(flag) .act_by = toggle_flag, .amount = offsetof(viewer, flag)
#define PANEL(flag) .act_by = toggle_panel, .amount = offsetof(viewer, flag)

const viewer_command viewer_commands[COMMAND_COUNT] = {
    [DO_PLAY] = {"Space", "Play or pause", .act = toggle_play},
    [DO_STEP_BACK] = {"Left", "One step back", .act_by = step_by, -1, .repeats = true},
    [DO_STEP_ON] = {"Right", "One step on", .act_by = step_by, 1, .repeats = true},
    [DO_LEAP_BACK] = {"Shift+Left", "A second back", .act_by = leap_by, -1, .repeats = true},
    [DO_LEAP_ON] = {"Shift+Right", "A second on", .act_by = leap_by, 1, .repeats = true},
    [DO_START] = {"Home", "To the start", .act_by = viewer_seek, 0},
    [DO_END] = {"End", "To the end", .act_by = viewer_seek, MOST_STEPS},
    [DO_SLOWER] = {"Down", "Slower", .act_by = change_speed, -1},
    [DO_FASTER] = {"Up", "Faster", .act_by = change_speed, 1},
    [DO_LOOP] = {"L", "Loop", TOGGLE(head.looping)},
    [DO_MARK_BACK] = {",", "Previous mark", .act_by = go_to_mark, -1, .repeats = true},
    [DO_MARK_ON] = {".", "Next mark", .act_by = go_to_mark, 1, .repeats = true},
    [DO_FAILURE] = {"X", "Next failed expectation", .act = go_to_failure},
    [DO_DIVERGENCE] = {"D", "First divergence", .act = go_to_divergence},
    [DO_FIT] = {"F", "Fit the scene", .act = viewer_fit},
    [DO_FOLLOW] = {"C", "Follow the selection", .act = toggle_follow},
    [DO_ZOOM_IN] = {"+", "Zoom in", .act_by = zoom_by, 1, .repeats = true},
    [DO_ZOOM_OUT] = {"-", "Zoom out", .act_by = zoom_by, -1, .repeats = true},
    [DO_FLIP] = {"Y", "Y up or down", TOGGLE(view.eye.y_down)},
    [DO_FULL_SCREEN] = {"F11", "Full screen", TOGGLE(wants_full_screen)},
    [DO_SLIDERS] = {"T", "Sliders", PANEL(shows_sliders)},
    [DO_CURVES] = {"V", "Choose plots", PANEL(shows_curves)},
    [DO_SAVE] = {"Ctrl+S", "Save as a scenario", TOGGLE(wants_replay)},
    [DO_BROWSE] = {"B", "List of scenarios", .act = viewer_toggle_browser},
    [DO_PREVIOUS_FILE] = {"PageUp", "Previous scenario", .act_by = viewer_step_through, -1},
    [DO_NEXT_FILE] = {"PageDown", "Next scenario", .act_by = viewer_step_through, 1},
    [DO_MENU] = {"O", "List of overlays", TOGGLE(shows_menu)},
    [DO_PROFILER] = {"P", "Profiler", PANEL(shows_profiler)},
    [DO_GHOST] = {"A", "Show or hide the ghost", TOGGLE(hides_ghost)},
    [DO_HELP] = {"?", "Help", TOGGLE(shows_help)},
    [DO_DISMISS] = {"Esc", "Close or deselect", .act = dismiss},
    [DO_RELOAD] = {"R", "Reload, undoing edits", .act = viewer_reload},
    [DO_SCREENSHOT] = {"S", "Save a screenshot", TOGGLE(wants_screenshot)},
    [DO_QUIT] = {"Q", "Quit", TOGGLE(wants_to_quit)},
    [DO_OVERLAY] = {"G", "Grid", .act_by = toggle_overlay, OVERLAY_GRID},
    {"1", "Contacts and impulses", .act_by = toggle_overlay, OVERLAY_CONTACTS},
    {"2", "Joints", .act_by = toggle_overlay, OVERLAY_JOINTS},
    {"3", "Bounds", .act_by = toggle_overlay, OVERLAY_BOUNDS},
    {"4", "Islands", .act_by = toggle_overlay, OVERLAY_ISLANDS},
    {"5", "Broad phase", .act_by = toggle_overlay, OVERLAY_BROAD_PHASE},
    {"6", "Velocities", .act_by = toggle_overlay, OVERLAY_VELOCITIES},
    {"7", "Forces", .act_by = toggle_overlay, OVERLAY_FORCES},
    {"8", "Centres of mass", .act_by = toggle_overlay, OVERLAY_CENTERS},
    {"9", "Trails", .act_by = toggle_overlay, OVERLAY_TRAILS},
    {"0", "Names", .act_by = toggle_overlay, OVERLAY_NAMES},
};

static const struct {
    const char *key;
    command_id id;
} other_keys[] = {{"=", DO_ZOOM_IN}, {"F1", DO_HELP}, {"H", DO_HELP}, {"Ctrl+C", DO_QUIT}, {"Ctrl+Q", DO_QUIT}};

void viewer_do(viewer *self, command_id id) {
    if (viewer_commands[id].act)
        viewer_commands[id].act(self);
    else
        viewer_commands[id].act_by(self, viewer_commands[id].amount);
}

static command_id command_of_key(const char *key) {
    for (size_t i = 0; i < COUNT_OF(other_keys); i++)
        if (strcasecmp(other_keys[i].key, key) == 0) return other_keys[i].id;
    command_id id = 0;
    while (id < COMMAND_COUNT && strcasecmp(viewer_commands[id].key, key) != 0) id++;
    return id;
}

bool viewer_press_key(viewer *self, const char *key, bool is_repeat) {
    if (viewer_browse_key(self, key)) return true;
    command_id id = command_of_key(key);
    if (id == COMMAND_COUNT) return false;
    if (!is_repeat || viewer_commands[id].repeats) viewer_do(self, id);
    return true;
}
