// Each body's error against the golden is held to the errors of the twins in its own group: the dynamic bodies that
// contacts and joints have so far connected it with. So chaos excuses nothing that it cannot have reached.
#include "compare/rounding.h"

#include "compare/sample.h"
#include "compare/twin.h"

#include <math.h>

enum { TWINS = 3 };
enum { POSE, VELOCITY, DISCRETE, MEASURES }; // DISCRETE is 1 where an event or a flag differs

// Twins differ among themselves, so an error fits if it is within a factor of theirs, or is within a larger one and
// soon will be. Delays are in the time that the error has had to grow.
static const double fitting_factor = 4, lagging_factor = 30, fitting_delay = 0.5, doubtful_delay = 1;

// In metres or radians: an error of pose that has left the range in which its growth can be watched.
static const double large_error = 0.01;

// A sum of many steps' roundings, in last places, that is too small to hold against any run.
static const double unresolved_places = 10;

typedef struct body_record {
    body_index parent;       // in a disjoint-set forest of the groups
    double spread[MEASURES]; // of a group's root: the most that any twin has differed so far
    double earlier_spread;   // of a root: its spread of pose at the last sample that had no error
    bool has_differed;       // of a root: from the golden, by anything that can be resolved
    bool is_suspect[MEASURES];
} body_record;

// An error that the twins have yet to reach.
typedef struct suspect {
    body_index body;
    int measure;
    int32_t step;
    double error, spread;
} suspect;

typedef struct trial {
    const scenario *setup;
    int32_t first_step;
    comparison walk; // of the golden and the run
    twin twins[TWINS];
    body_record *bodies;
    ARRAY(suspect) suspects;
    rounding_evidence found;
} trial;

static body_record *group_of(trial *self, body_index body) {
    body_record *bodies = self->bodies;
    while (bodies[body].parent != body) body = bodies[body].parent = bodies[bodies[body].parent].parent;
    return &bodies[body];
}

// Static and kinematic bodies pass no error on.
static bool is_dynamic(const trial *self, body_index body) {
    if (body == NO_BODY) return false;
    const scene_body *shown = &self->walk.actual->scene.bodies.items[body];
    return (shown->form ? shown->type : self->setup->bodies.items[body].def.type) == TP_DYNAMIC;
}

static void connect_bodies(trial *self, body_index a, body_index b) {
    if (!is_dynamic(self, a) || !is_dynamic(self, b)) return;
    body_record *root = group_of(self, a), *other = group_of(self, b);
    for (int i = 0; i < MEASURES; i++) root->spread[i] = fmax(root->spread[i], other->spread[i]);
    root->earlier_spread = fmax(root->earlier_spread, other->earlier_spread);
    root->has_differed |= other->has_differed;
    other->parent = root->parent;
}

static body_index body_named(trial *self, const char *name) {
    return name ? find_body_index(&self->walk.in_actual, &self->walk.actual->scene, name, NO_BODY) : NO_BODY;
}

static void connect_contacts(trial *self, const trace_scene *shown) {
    for (size_t i = 0; i < shown->events.count; i++) {
        const scene_event *event = &shown->events.items[i];
        if (event->kind == EVENT_CONTACT_BEGIN)
            connect_bodies(self, body_named(self, event->a), body_named(self, event->b));
    }
}

static void widen(trial *self, body_index body, int measure, double error) {
    double *spread = &group_of(self, body)->spread[measure];
    *spread = fmax(*spread, error);
}

static bool is_out_of_tolerance(trial *self, body_index body) {
    float tolerance = self->setup->golden.tolerance.position / self->setup->world.settings.units_per_meter;
    return group_of(self, body)->spread[POSE] > tolerance;
}

// Once a twin is out of tolerance, its events may come at any step.
static bool is_reached(trial *self, body_index body, int measure, double error) {
    if (measure == DISCRETE && is_out_of_tolerance(self, body)) return true;
    return error <= fitting_factor * group_of(self, body)->spread[measure];
}

static void test_error(trial *self, body_index body, int measure, double error) {
    if (self->bodies[body].is_suspect[measure] || is_reached(self, body, measure, error)) return;
    self->bodies[body].is_suspect[measure] = true;
    double spread = group_of(self, body)->spread[measure];
    ARRAY_PUSH(&self->suspects, (suspect){body, measure, self->walk.actual->scene.step, error, spread});
}

// The body whose motion brings the event about, or NO_BODY.
static body_index mover_of(trial *self, const scene_event *event) {
    if (parties_of_event(event->kind) == ONE_JOINT) {
        joint_index joint = name_set_entry(&self->walk.in_actual.names, event->a)->joint;
        if (joint == NAME_UNUSED) return NO_BODY;
        const scenario_joint *given = &self->setup->joints.items[joint];
        return is_dynamic(self, given->a) ? given->a : given->b;
    }
    body_index a = body_named(self, event->a), b = body_named(self, event->b);
    return b == NO_BODY || (is_dynamic(self, a) && !is_dynamic(self, b)) ? a : b;
}

static void note_twin_event(void *context, const scene_event *event, bool only_expected) {
    (void)only_expected;
    body_index body = mover_of(context, event);
    if (body != NO_BODY) widen(context, body, DISCRETE, 1);
}

static void test_event(void *context, const scene_event *event, bool only_expected) {
    (void)only_expected;
    body_index body = mover_of(context, event);
    if (body != NO_BODY) test_error(context, body, DISCRETE, 1);
}

// Lengths are in metres, so that they can stand beside radians. What `decimals` or a float cannot resolve is no error.
static void measure_errors(const trial *self, const scene_body *a, const scene_body *b, int32_t decimals,
                           double errors[MEASURES]) {
    errors[POSE] = errors[VELOCITY] = 0;
    errors[DISCRETE] = !b->form || a->motion.asleep != b->motion.asleep || a->motion.disabled != b->motion.disabled;
    double resolution = trace_resolution(decimals);
    for (int i = 0; i < BODY_QUANTITIES && b->form; i++) {
        float unit = i == BODY_ANGLE || i == BODY_SPIN ? 1 : self->setup->world.settings.units_per_meter;
        double apart = quantity_distance(i, a->motion.quantities[i], b->motion.quantities[i]);
        double unresolved = resolution + unresolved_places * last_place(a->motion.quantities[i], unit);
        int measure = i < POSE_QUANTITIES ? POSE : VELOCITY;
        if (apart > unresolved || decimals == TRACE_EXACT) errors[measure] = fmax(errors[measure], apart / unit);
    }
}

static void sample_twin(trial *self, trace *other) {
    const trace_scene *shown = &self->walk.actual->scene;
    trace_sample(other);
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        body_index body = shown->live_bodies.items[i];
        double errors[MEASURES];
        measure_errors(self, &shown->bodies.items[body], &other->scene.bodies.items[body], TRACE_EXACT, errors);
        for (int measure = 0; measure < MEASURES; measure++) widen(self, body, measure, errors[measure]);
    }
}

// A detour counts only once it is out of tolerance, since the twins are not watched between samples.
static double detour_error(const trial *self, const scene_body *old, const scene_body *new) {
    double worst = 0;
    for (int i = 0; i < 2 * POSE_QUANTITIES; i++) {
        double apart = detour_distance(&self->walk, old, new, i / 2, i % 2);
        double unit = i / 2 == BODY_ANGLE ? 1 : self->setup->world.settings.units_per_meter;
        if (apart > quantity_tolerance(self->setup->golden.tolerance, i / 2)) worst = fmax(worst, apart / unit);
    }
    return worst;
}

static void keep_worst(trial *self, rounding_evidence found) {
    if (found.fit > self->found.fit) self->found = found;
}

// Two errors that are both large are alike whatever caused them, so a fit counts only if the error was seen to start
// small, and while the twins were close too.
static void test_onset(trial *self, body_index body, const double errors[MEASURES]) {
    body_record *group = group_of(self, body);
    if (group->has_differed || errors[POSE] + errors[VELOCITY] == 0) return;
    group->has_differed = true;
    if (group->earlier_spread <= large_error && errors[POSE] <= large_error) return;
    const char *name = self->setup->bodies.items[body].name;
    keep_worst(self,
               (rounding_evidence){.fit = ROUNDING_ONSET_UNSEEN, .body = name, .step = self->walk.actual->scene.step});
}

static void test_body(trial *self, body_index body) {
    const scene_body *new = &self->walk.actual->scene.bodies.items[body];
    const scene_body *old = comparison_counterpart(&self->walk, body);
    if (!old && !self->walk.expected->header.partial) test_error(self, body, DISCRETE, 1);
    if (!old) return;
    int32_t decimals = self->walk.expected->header.decimals;
    double errors[MEASURES];
    measure_errors(self, new, old, decimals == TRACE_EXACT ? TRACE_MOST_DECIMALS : decimals, errors);
    errors[POSE] = fmax(errors[POSE], detour_error(self, old, new));
    test_onset(self, body, errors);
    for (int measure = 0; measure < MEASURES; measure++) test_error(self, body, measure, errors[measure]);
}

static void conclude(trial *self, const suspect *one, rounding_fit fit) {
    self->bodies[one->body].is_suspect[one->measure] = false;
    if (one->measure == DISCRETE && fit != ROUNDING_FITS) fit = ROUNDING_MISSES_EVENT;
    keep_worst(self, (rounding_evidence){fit, self->setup->bodies.items[one->body].name, one->step,
                                         one->measure == VELOCITY, one->error, one->spread});
}

// False while the twins still have time to reach the error. If the run ends first, twins that are already out of
// tolerance might have done so.
static bool decide_suspect(trial *self, const suspect *one, bool is_last_step, rounding_fit *fit) {
    double delay = (self->walk.actual->scene.step - one->step) / fmax(1, one->step - self->first_step + 1);
    bool was_near = one->measure == DISCRETE || one->error <= lagging_factor * one->spread;
    if (delay <= doubtful_delay && is_reached(self, one->body, one->measure, one->error)) {
        *fit = was_near && delay <= fitting_delay ? ROUNDING_FITS : ROUNDING_LAGS;
        return true;
    }
    bool is_cut_short = delay < doubtful_delay && is_out_of_tolerance(self, one->body);
    *fit = was_near || is_cut_short ? ROUNDING_LAGS : ROUNDING_FALLS_SHORT;
    return delay >= doubtful_delay || is_last_step;
}

static void retest_suspects(trial *self, bool is_last_step) {
    size_t kept = 0;
    for (size_t i = 0; i < self->suspects.count; i++) {
        suspect one = self->suspects.items[i];
        rounding_fit fit;
        if (decide_suspect(self, &one, is_last_step, &fit))
            conclude(self, &one, fit);
        else
            self->suspects.items[kept++] = one;
    }
    self->suspects.count = kept;
}

static void test_sample(trial *self) {
    const trace_scene *shown = &self->walk.actual->scene;
    for (size_t i = 0; i < shown->live_joints.count; i++)
        connect_bodies(self, scene_live_joint(shown, i)->a, scene_live_joint(shown, i)->b);
    for (int i = 0; i < TWINS; i++) sample_twin(self, self->twins[i].live);
    for (size_t i = 0; i < shown->live_bodies.count; i++) test_body(self, shown->live_bodies.items[i]);
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        body_record *group = group_of(self, shown->live_bodies.items[i]);
        if (!group->has_differed) group->earlier_spread = group->spread[POSE];
    }
    retest_suspects(self, run_is_finished(trace_run(self->walk.actual)));
}

// False if a run failed.
static bool test_step(trial *self) {
    connect_contacts(self, &self->walk.expected->scene);
    connect_contacts(self, &self->walk.actual->scene);
    for (int i = 0; i < TWINS; i++) {
        if (!twin_next(&self->twins[i])) return false;
        connect_contacts(self, &self->twins[i].live->scene);
        visit_unmatched_events(self->walk.actual, self->twins[i].live, note_twin_event, self);
    }
    visit_unmatched_events(self->walk.expected, self->walk.actual, test_event, self);
    if (!isnan(self->walk.latest)) test_sample(self);
    return true;
}

static void start(trial *self, const run_options *running) {
    const scenario *setup = self->setup;
    self->bodies = memory_zeroed(setup->bodies.count, sizeof *self->bodies);
    for (body_index i = 0; i < setup->bodies.count; i++) self->bodies[i].parent = i;
    for (joint_index i = 0; i < setup->joints.count; i++)
        name_set_entry(&self->walk.in_actual.names, setup->joints.items[i].name)->joint = i;
    for (int i = 0; i < TWINS; i++) self->twins[i] = twin_open(setup, running, (uint64_t)i, self->first_step);
}

rounding_evidence rounding_test(const scenario *setup, const run_options *running, const char *golden_path,
                                int32_t first_step) {
    run_options plain = *running;
    plain.skip_expectations = true;
    trace *golden = trace_open(golden_path);
    trace *live = trace_simulate(setup, &plain, (live_options){.every = MOST_STEPS, .intervals = true});
    trial self = {setup, first_step, .walk = comparison_begin(golden, live, setup->golden.tolerance)};
    start(&self, running);
    bool ran = true;
    while (ran && self.found.fit != ROUNDING_FALLS_SHORT && comparison_next(&self.walk) && !golden->ended)
        ran = test_step(&self);
    retest_suspects(&self, true);
    if (self.found.fit == ROUNDING_FITS && (!ran || worse_status(golden->status, live->status) != EXIT_OK))
        self.found.fit = ROUNDING_UNTESTED;
    for (int i = 0; i < TWINS; i++) trace_close(self.twins[i].live);
    ARRAY_FREE(&self.suspects);
    free(self.bodies);
    comparison_abandon(&self.walk);
    trace_close(live);
    trace_close(golden);
    return self.found;
}
