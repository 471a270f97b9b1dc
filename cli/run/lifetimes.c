// Creates and destroys bodies and joints as `from` and `until` say, and keeps the lists of those that exist.
#include "run/state.h"

#include <math.h>

static void plan_life(agenda *plan, uint32_t index, lifetime life) {
    if (life.until <= life.from) return;
    agenda_add(plan, index, (step_span){life.from, life.from, 1});
    if (life.until != FOREVER) agenda_add(plan, index, (step_span){life.until, life.until, 1});
}

void plan_lifetimes(run *self) {
    const scenario *scene = self->scene;
    for (body_index i = 0; i < scene->bodies.count; i++) {
        plan_life(&self->body_changes, i, scene->bodies.items[i].life);
        ARRAY_PUSH(&self->progress.bodies, (body_status){.color = scene->bodies.items[i].color});
    }
    for (joint_index i = 0; i < scene->joints.count; i++) {
        plan_life(&self->joint_changes, i, scene->joints.items[i].life);
        ARRAY_PUSH(&self->progress.joints, (joint_status){0});
    }
}

static void add_live(live_list *live, uint32_t number) {
    live->is_stale |= live->numbers.count && ARRAY_LAST(&live->numbers) > number;
    ARRAY_PUSH(&live->numbers, number);
}

static bool has_both_bodies(const run *self, const scenario_joint *joint) {
    return backend_has_body(self->world, joint->b) && (joint->a == NO_BODY || backend_has_body(self->world, joint->a));
}

static bool is_alive_now(const run *self, lifetime life) {
    return life.from <= self->script_now.step && self->script_now.step < life.until;
}

// It is gone, and nothing in the scenario removed it.
bool joint_has_broken(const run *self, joint_index joint) {
    const scenario_joint *declared = &self->scene->joints.items[joint];
    return !backend_has_joint(self->world, joint) && !self->progress.joints.items[joint].destroyed &&
           is_alive_now(self, declared->life) && has_both_bodies(self, declared);
}

static bool body_is_live(const run *self, body_index body) {
    return backend_has_body(self->world, body);
}

static bool joint_is_live(const run *self, joint_index joint) {
    return backend_has_joint(self->world, joint) || joint_has_broken(self, joint);
}

static void tidy(const run *self, live_list *live, bool (*is_live)(const run *, uint32_t)) {
    if (!live->is_stale) return;
    size_t kept = 0;
    for (size_t i = 0; i < live->numbers.count; i++)
        if (is_live(self, live->numbers.items[i])) live->numbers.items[kept++] = live->numbers.items[i];
    live->numbers.count = sort_indices(live->numbers.items, kept);
    live->is_stale = false;
}

void tidy_live_lists(run *self) {
    tidy(self, &self->progress.live_bodies, body_is_live);
    tidy(self, &self->progress.live_joints, joint_is_live);
}

static void list_all(live_list *live, size_t count) {
    live->numbers.count = 0;
    for (uint32_t i = 0; i < count; i++) add_live(live, i);
    live->is_stale = true;
}

void list_loaded_world(run *self) {
    list_all(&self->progress.live_bodies, self->scene->bodies.count);
    list_all(&self->progress.live_joints, self->scene->joints.count);
    tidy_live_lists(self);
    for (size_t i = 0; i < self->progress.live_bodies.numbers.count; i++)
        self->progress.bodies.items[self->progress.live_bodies.numbers.items[i]].was_created = true;
}

void list_new_in_world(run *self, body_index first_body, joint_index first_joint) {
    run_progress *progress = &self->progress;
    for (body_index i = first_body; i < backend_body_limit(self->world); i++) {
        add_live(&progress->live_bodies, i);
        progress->bodies.items[i].was_created = true;
    }
    for (joint_index i = first_joint; i < backend_joint_limit(self->world); i++) add_live(&progress->live_joints, i);
    tp_world_info info;
    tp_world_get_info(backend_topple_world(self->world), &info);
    progress->live_bodies.is_stale |= progress->live_bodies.numbers.count != info.bodies;
    progress->live_joints.is_stale |= progress->live_joints.numbers.count != info.joints;
    tidy_live_lists(self);
}

index_list run_bodies(const run *self) {
    return (index_list){self->progress.live_bodies.numbers.items, (uint32_t)self->progress.live_bodies.numbers.count};
}

index_list run_joints(const run *self) {
    return (index_list){self->progress.live_joints.numbers.items, (uint32_t)self->progress.live_joints.numbers.count};
}

// A pattern may name many bodies of which few exist at a time, so the shorter list is walked.
index_list subjects_to_visit(run *self, index_list named, bool of_joints, event_sides sides, bool live_only) {
    bool has_sides = named.count && named.items[named.count - 1] >= EVENT_A;
    index_list live = of_joints ? run_joints(self) : run_bodies(self);
    if (!has_sides && (!live_only || named.count / 2 <= live.count)) return named;
    self->subjects.count = 0;
    for (uint32_t i = 0; has_sides && i < named.count; i++) {
        uint32_t subject = named.items[i] == EVENT_A ? sides.a : named.items[i] == EVENT_B ? sides.b : named.items[i];
        if (subject != NO_BODY) ARRAY_PUSH(&self->subjects, subject);
    }
    for (uint32_t i = 0; !has_sides && i < live.count; i++)
        if (index_list_has(named, live.items[i])) ARRAY_PUSH(&self->subjects, live.items[i]);
    return (index_list){self->subjects.items, sort_indices(self->subjects.items, self->subjects.count)};
}

void destroy_body(run *self, body_index body) {
    note_if_not_finite(self, body);
    backend_remove_body(self->world, body);
    self->progress.live_bodies.is_stale = self->progress.live_joints.is_stale = true;
}

void destroy_joint(run *self, joint_index joint) {
    if (backend_has_joint(self->world, joint)) backend_remove_joint(self->world, joint);
    self->progress.joints.items[joint].destroyed |= is_alive_now(self, self->scene->joints.items[joint].life);
    self->progress.live_joints.is_stale = true;
}

// Near zero a float's last place is too small to be felt, so the nudge is never less than it is at one metre.
static float nudged(float coordinate, float meter) {
    float size = fmaxf(fabsf(coordinate), meter);
    return coordinate + (nextafterf(size, INFINITY) - size);
}

// A name that begins with # is only a number.
static bool is_worth_naming(const run *self, const char *name) {
    return !self->options.nameless && name[0] != '#';
}

exit_status create_body(run *self, body_index index) {
    const scenario_body *body = &self->scene->bodies.items[index];
    tp_body_def def = body->def;
    float meter = self->scene->world.settings.units_per_meter;
    if (self->options.nudged && def.type == TP_DYNAMIC)
        def.position = (tp_vec2){nudged(def.position.x, meter), nudged(def.position.y, meter)};
    tp_status status = backend_add_body(self->world, index, &def, body->shapes, body->shape_count);
    if (status == TP_OK && is_worth_naming(self, body->name))
        status = backend_name_body(self->world, index, body->name);
    self->progress.bodies.items[index].was_created = true;
    if (self->progress.bodies.items[index].is_steered) character_of(self, index);
    if (status == TP_OK) add_live(&self->progress.live_bodies, index);
    return check_engine(self, status, "create the body '%s'", body->name);
}

// It is passed over if the script has destroyed one of its bodies, or a gear's joint.
static exit_status create_joint(run *self, joint_index index) {
    const scenario_joint *joint = &self->scene->joints.items[index];
    if (!has_both_bodies(self, joint)) return EXIT_OK;
    tp_joint_def def = joint->def;
    for (size_t i = 0; def.type == TP_JOINT_GEAR && i < COUNT_OF(def.couples); i++)
        if (!backend_has_joint(self->world, (joint_index)def.couples[i].bits)) return EXIT_OK;
    if (joint->anchored_at_b) {
        def.use_anchor = true;
        def.anchor = backend_get_body(self->world, joint->b).position;
    }
    tp_status status = backend_add_joint(self->world, index, &def, joint->a, joint->b);
    if (status == TP_OK && is_worth_naming(self, joint->name))
        status = backend_name_joint(self->world, index, joint->name);
    if (status == TP_OK) add_live(&self->progress.live_joints, index);
    return check_engine(self, status, "create the joint '%s'", joint->name);
}

exit_status apply_lifetimes(run *self, int32_t step) {
    const scenario_body *all_bodies = self->scene->bodies.items;
    const scenario_joint *all_joints = self->scene->joints.items;
    index_list bodies = agenda_due(&self->body_changes, step), joints = agenda_due(&self->joint_changes, step);
    for (uint32_t i = 0; i < joints.count; i++)
        if (all_joints[joints.items[i]].life.until == step) destroy_joint(self, joints.items[i]);
    for (uint32_t i = 0; i < bodies.count; i++)
        if (backend_has_body(self->world, bodies.items[i])) destroy_body(self, bodies.items[i]);
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < bodies.count && status == EXIT_OK; i++) {
        const scenario_body *body = &all_bodies[bodies.items[i]];
        if (body->life.from == step && !body->awaits_spawn) status = create_body(self, bodies.items[i]);
    }
    for (uint32_t i = 0; i < joints.count && status == EXIT_OK; i++)
        if (all_joints[joints.items[i]].life.from == step) status = create_joint(self, joints.items[i]);
    return status;
}
