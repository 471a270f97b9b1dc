#include "trace/interval.h"

#include "geometry/plane.h"

// One coordinate since the last sample. An angle counts through whole turns.
typedef struct coordinate_range {
    double start, latest, low, high;
} coordinate_range;

typedef struct body_path {
    coordinate_range coordinates[POSE_QUANTITIES];
    float angle;     // as the engine last gave it
    body_form *form; // kept only if a script could change it
    uint32_t revision;
    bool present;
} body_path;

static coordinate_range range_at(double value) {
    return (coordinate_range){value, value, value, value};
}

static void extend(coordinate_range *range, double value) {
    *range = (coordinate_range){range->start, value, fmin(range->low, value), fmax(range->high, value)};
}

static void follow_pose(body_path *path, const tp_body_state *state) {
    double turn = plane_wrap_angle((double)state->angle - path->angle);
    double pose[] = {state->pose.position.x, state->pose.position.y, path->coordinates[BODY_ANGLE].latest + turn};
    for (int i = 0; i < POSE_QUANTITIES; i++) {
        if (!path->present) path->coordinates[i] = range_at(pose[i]);
        extend(&path->coordinates[i], pose[i]);
    }
    path->angle = state->angle;
}

// Whether the script has just changed the body's geometry.
static bool follow_form(body_path *path, const run *watched, body_index body) {
    uint32_t revision = run_shape_revision(watched, body);
    bool may_change = run_scenario(watched)->script.count || run_scenario(watched)->recording;
    if (!may_change || (path->form && revision == path->revision)) return false;
    body_form *form = form_of_body(run_world(watched), body, backend_get_body(run_world(watched), body).scale);
    bool changed = path->form && !forms_match(path->form, form, 0, 0);
    form_release(path->form);
    path->form = form;
    path->revision = revision;
    return changed;
}

static void add_change(trace_scene *shown, int kind, body_index body) {
    ARRAY_PUSH(&shown->changes, (scene_event){(event_kind)kind, shown->bodies.items[body].name, NULL});
}

static void leave(body_path *path, trace_scene *shown, body_index body) {
    add_change(shown, CHANGE_LEAVE, body);
    form_release(path->form);
    *path = (body_path){0};
}

static void follow_body(interval_watch *watch, const run *watched, trace_scene *shown, body_index body) {
    body_path *path = &watch->paths.items[body];
    tp_body_state state;
    backend_body_state(run_world(watched), body, &state);
    if (!state.enabled && path->present) leave(path, shown, body);
    if (!state.enabled) return;
    if (!path->present) add_change(shown, CHANGE_ENTER, body);
    if (follow_form(path, watched, body)) add_change(shown, CHANGE_RESHAPE, body);
    follow_pose(path, &state);
    path->present = true;
    ARRAY_PUSH(&watch->present, body);
}

void interval_step(interval_watch *watch, const run *watched, trace_scene *shown) {
    bool is_first = !watch->paths.count;
    while (watch->paths.count < shown->bodies.count) ARRAY_PUSH(&watch->paths, (body_path){0});
    shown->changes.count = 0;
    for (size_t i = 0; i < watch->present.count; i++) {
        body_index body = watch->present.items[i];
        if (!backend_has_body(run_world(watched), body)) leave(&watch->paths.items[body], shown, body);
    }
    watch->present.count = 0;
    index_list bodies = run_bodies(watched);
    for (uint32_t i = 0; i < bodies.count; i++)
        if (!shown->bodies.items[bodies.items[i]].untracked) follow_body(watch, watched, shown, bodies.items[i]);
    if (is_first) shown->changes.count = 0; // the first sample tells what there is
    scene_sort_events(shown);
}

static float overshoot(double distance, float tolerance, int32_t decimals) {
    return distance > tolerance ? trace_round_value((float)distance, decimals) : 0;
}

void interval_close(interval_watch *watch, const trace_header *header, trace_scene *shown) {
    scene_clear_detours(shown);
    for (size_t i = 0; i < watch->present.count; i++) {
        body_index body = watch->present.items[i];
        for (int quantity = 0; quantity < POSE_QUANTITIES; quantity++) {
            coordinate_range *range = &watch->paths.items[body].coordinates[quantity];
            float *detour = shown->bodies.items[body].detour.beyond[quantity];
            float tolerance = quantity_tolerance(header->tolerance, quantity);
            detour[0] = overshoot(fmin(range->start, range->latest) - range->low, tolerance, header->decimals);
            detour[1] = overshoot(range->high - fmax(range->start, range->latest), tolerance, header->decimals);
            *range = range_at(range->latest);
        }
    }
}

void interval_free(interval_watch *watch) {
    for (size_t i = 0; i < watch->paths.count; i++) form_release(watch->paths.items[i].form);
    ARRAY_FREE(&watch->paths);
    ARRAY_FREE(&watch->present);
}
