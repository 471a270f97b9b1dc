#include "recording/lookahead.h"

#include "base/clock.h"
#include "file/path.h"
#include "geometry/plane.h"
#include "picture/camera.h"

static const float widest_focus_reaches = 80; // in mean body radii; any wider, and bodies are too small to see
enum { FOCUS_STEPS = 4 };

void lookahead_begin(lookahead *self, const viewed_run *source, const viewed_run *ghost, const curve_list *curves) {
    trace *actual = viewed_run_play(source), *expected = ghost ? viewed_run_play(ghost) : NULL;
    trace_tolerance tolerance = (expected ? expected : actual)->header.tolerance;
    *self = (lookahead){
        .source = source, .curves = curves, .walk = comparison_begin(expected, actual, tolerance), .focus = NO_BOUNDS};
    self->walk.any_length = source->file.running.steps != SCENARIO_STEPS;
}

static mark_kind mark_of(event_kind kind) {
    if (kind == EVENT_JOINT_BREAK || kind == EVENT_SHAPE_BREAK) return MARK_BREAK;
    return kind == EVENT_CONTACT_BEGIN || kind == EVENT_CONTACT_HIT ? MARK_CONTACT : MARK_SENSOR;
}

static void note_events(overview_column *column, const trace_scene *scene) {
    for (size_t i = 0; i < scene->events.count; i++) {
        const scene_event *event = &scene->events.items[i];
        if (event->kind == EVENT_CONTACT_END || !overview_mark(column, mark_of(event->kind), scene->step)) continue;
        column->marks[mark_of(event->kind)].text =
            string_printf("%s %s %s", scene_event_words[event->kind], event->a, event->b ? event->b : "");
    }
}

static void note_speeds(overview_column *column, const trace_scene *scene) {
    for (size_t i = 0; i < scene->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(scene, i);
        if (!body->untracked)
            overview_note(column, SERIES_SPEED, scene->live_bodies.items[i], tp_length(body->motion.velocity));
    }
}

static void note_run(overview_column *column, const trace_scene *scene, run *simulated) {
    const char *place = run_script_place(simulated);
    if (place && overview_mark(column, MARK_SCRIPT, run_step_number(simulated)))
        column->marks[MARK_SCRIPT].text = string_printf("script at %s", path_name(place));
    for (size_t live = 0; live < scene->live_joints.count; live++) {
        joint_index i = scene->live_joints.items[live];
        if (!backend_has_joint(run_world(simulated), i)) continue;
        tp_joint_state state;
        backend_joint_state(run_world(simulated), i, &state);
        overview_note(column, SERIES_FORCE, i, tp_length(state.force));
    }
}

static void note_curves(lookahead *self, overview_column *column, const trace *pass, bool of_ghost) {
    if (!self->curves || !pass || !pass->scene.sampled || pass->scene.step != lookahead_step(self)) return;
    for (size_t i = 0; i < self->curves->count; i++) {
        double value = curve_read(&self->curves->items[i], pass, &pass->scene, &self->curve_hints[i][of_ghost]);
        overview_note_curve(column, i, of_ghost, (float)value);
    }
}

static float longer_side(tp_bounds bounds) {
    return fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

static float typical_reach(const trace_scene *scene) {
    float sum = 0, count = 0;
    for (size_t i = 0; i < scene->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(scene, i);
        if (body->type == TP_STATIC) continue;
        sum += body->form->bounding_radius;
        count++;
    }
    return sum / fmaxf(count, 1);
}

static void widen_focus(lookahead *self, const trace_scene *scene) {
    tp_bounds joined = plane_join(self->focus, camera_focus(scene));
    if (!plane_bounds_are_real(self->focus)) self->widest_focus = 1.25f * longer_side(joined);
    self->widest_focus = fmaxf(self->widest_focus, widest_focus_reaches * typical_reach(scene));
    if (longer_side(joined) <= self->widest_focus) self->focus = joined;
}

static void note_step(lookahead *self) {
    const trace_scene *scene = &self->walk.actual->scene;
    overview_column *column =
        overview_column_for(&self->summary, scene->step, scene->bodies.count + scene->joints.count);
    column->error = fmaxf(column->error, (float)self->walk.latest);
    note_events(column, scene);
    note_curves(self, column, self->walk.actual, false);
    note_curves(self, column, self->walk.expected, true);
    if (self->source->file.setup) note_run(column, scene, trace_run(self->walk.actual));
    if (!scene->sampled) return;
    note_speeds(column, scene);
    if (scene->step % FOCUS_STEPS == 0 || !plane_bounds_are_real(self->focus)) widen_focus(self, scene);
}

static void finish(lookahead *self) {
    self->walk.found = comparison_end(&self->walk);
    self->done = true;
}

void lookahead_continue(lookahead *self, int32_t until, double deadline) {
    run *simulated = trace_run(self->walk.actual);
    for (bool in_time = true; in_time && !self->done && lookahead_step(self) < until;
         in_time = clock_seconds() < deadline) {
        if (comparison_next(&self->walk))
            note_step(self);
        else
            finish(self);
    }
    if (simulated) self->outcome = run_get_outcome(simulated);
}

const char *lookahead_problem(const lookahead *self) {
    const trace *actual = self->walk.actual, *expected = self->walk.expected;
    return actual->problem || !expected ? actual->problem : expected->problem;
}

void lookahead_free(lookahead *self) {
    if (!self->source) return;
    comparison_abandon(&self->walk);
    trace_close(self->walk.actual);
    trace_close(self->walk.expected);
    overview_free(&self->summary);
    *self = (lookahead){0};
}
