#include "law/observer.h"

#include "run/measure.h"

#include <float.h>

enum { STEPS_BETWEEN_SURVEYS = 4 }; // of overlap, which is dear to measure and counts only if it lasts

static void note_edit(void *context, body_index body) {
    observer *self = context;
    self->edited = true;
    if (body < self->body_count) self->bodies[body].stale = true;
}

static void note_walk(observer *self, body_index body, tp_vec2 wanted) {
    seen_walk *walk = &self->bodies[body].walk;
    if (!self->bodies[body].walked && self->world) {
        tp_body_state state;
        backend_body_state(self->world, body, &state);
        *walk = (seen_walk){state.pose.position, wanted};
    }
    walk->count++;
}

static void note_action(void *context, body_index body, const body_action *action) {
    observer *self = context;
    if (body >= self->body_count) return;
    ARRAY_PUSH(&self->actions, (seen_action){body, *action});
    if (action->kind == ACTION_MOVE) note_walk(self, body, action->vector);
    self->bodies[body].walked |= action->kind == ACTION_MOVE;
    self->bodies[body].is_character |= action->kind == ACTION_MOVE;
    self->bodies[body].dropped |= action->kind == ACTION_DROP_THROUGH;
}

static void note_override(void *context, body_index a, body_index b) {
    observer *self = context;
    if (!is_overridden(self, a, b)) ARRAY_PUSH(&self->overridden, (body_pair){a, b});
}

// ---- Joints

static float smaller_reach(const observer *self, const seen_joint *joint) {
    float reach = self->bodies[joint->b].outline.reach;
    return joint->a == NO_BODY ? reach : fminf(reach, self->bodies[joint->a].outline.reach);
}

static float angle_error(const tp_joint_def *def, float angle) {
    if (def->type == TP_JOINT_SLIDER || def->type == TP_JOINT_WELD) return fabsf((float)plane_wrap_angle(angle));
    if (def->type != TP_JOINT_HINGE || !def->limits.enabled) return 0;
    return fmaxf(0, fmaxf(def->limits.lower - angle, angle - def->limits.upper));
}

// How far its anchors are from where it allows them, or how far a forbidden turn moves the rim of its smaller body.
static float joint_error(const observer *self, joint_index index, const tp_joint_state *state) {
    const seen_joint *joint = &self->joints[index];
    const tp_joint_def *def = &joint->def;
    if (def->type == TP_JOINT_TARGET || (def->type == TP_JOINT_WELD && def->spring.enabled)) return 0;
    float apart = (float)measure_joint_error(self->watched, index);
    if (def->type == TP_JOINT_GEAR && state->translation == 0) return apart * smaller_reach(self, joint);
    return fmaxf(apart, angle_error(def, state->angle) * smaller_reach(self, joint));
}

static bool can_act(const observer *self, const seen_joint *joint) {
    const seen_body *a = joint->a == NO_BODY ? NULL : &self->bodies[joint->a], *b = &self->bodies[joint->b];
    return b->present && (!a || a->present) && (is_dynamic(b) || (a && is_dynamic(a)));
}

static void link_joint(observer *self, joint_index index, body_index body, joint_index *next) {
    if (body == NO_BODY) return;
    *next = self->bodies[body].first_joint;
    self->bodies[body].first_joint = index;
}

static bool same_geometry(const tp_joint_def *a, const tp_joint_def *b) {
    return plane_equal(a->anchor_a, b->anchor_a) && plane_equal(a->anchor_b, b->anchor_b) && a->length == b->length &&
           plane_equal(a->axis, b->axis) && memory_matches(a->groove, b->groove, sizeof a->groove) &&
           memory_matches(&a->limits, &b->limits, sizeof a->limits) && a->spring.enabled == b->spring.enabled;
}

// Returns whether a joint is new, or asks for something new.
static bool read_joints_again(observer *self) {
    bool changed = false;
    for (body_index i = 0; i < self->body_count; i++) self->bodies[i].first_joint = NO_JOINT;
    for (joint_index i = 0; i < self->joint_count; i++) {
        seen_joint *joint = &self->joints[i], old = *joint;
        joint->present = backend_has_joint(self->world, i);
        if (joint->present) backend_joint_bodies(self->world, i, &joint->a, &joint->b);
        if (!joint->present || !(joint->present = can_act(self, joint))) continue;
        joint->def = backend_get_joint(self->world, i);
        changed |= !old.present || !same_geometry(&old.def, &joint->def);
        if (joint->def.type == TP_JOINT_GEAR) continue; // its bodies still collide
        link_joint(self, i, joint->a, &joint->next_of_a);
        link_joint(self, i, joint->b, &joint->next_of_b);
    }
    return changed;
}

// Returns the widest gap.
static float read_joint_states(observer *self) {
    float widest = 0;
    for (joint_index i = 0; i < self->joint_count; i++) {
        seen_joint *joint = &self->joints[i];
        joint->broke = joint->present && !backend_has_joint(self->world, i);
        joint->error = 0;
        if (!joint->present || joint->broke) continue;
        backend_joint_state(self->world, i, &joint->after);
        joint->error = joint_error(self, i, &joint->after);
        widest = fmaxf(widest, joint->error);
    }
    return widest;
}

// ---- Before a step

static void read_body_again(observer *self, body_index index) {
    seen_body *body = &self->bodies[index];
    tp_body_state old = body->after;
    bool was_present = body->present;
    float old_reach = body->outline.reach;
    body->present = backend_has_body(self->world, index);
    if (!body->present) return;
    backend_body_state(self->world, index, &body->after);
    body->present = body->after.enabled;
    if (!body->stale) return;
    body->stale = false;
    body->def = backend_get_body(self->world, index);
    outline_read(&body->outline, self->world, index);
    outline_read_sensors(&body->sensors, self->world, index);
    body->placed = !was_present || distance_between(&old, &body->after, 1) > 0 ||
                   fabsf(old_reach - body->outline.reach) > self->settings.slop;
}

static void grant(const observer *self, excuse *granted, float error) {
    granted->allowed = fmaxf(granted->allowed, error);
    granted->until = fmax(granted->until, self->time + error / self->settings.push_speed + MENDING_SECONDS);
}

static void grant_if_grown(const observer *self, excuse *granted, float old, float now) {
    if (now <= old + self->settings.slop / 10) return;
    granted->made = now;
    grant(self, granted, now);
}

// Whether all that the script placed can be pulled back into its joints.
static bool placed_only_dynamic_bodies(const observer *self) {
    for (body_index i = 0; i < self->body_count; i++)
        if (self->bodies[i].placed && !is_dynamic(&self->bodies[i])) return false;
    return true;
}

static void read_edits(observer *self) {
    float old_depth = find_deepest_overlap(self).depth, old_gap = self->widest_gap, old_excuse = self->gap.allowed;
    self->settings = backend_get_settings(self->world);
    self->visible = (float)VISIBLE_METERS * self->settings.units_per_meter;
    for (body_index i = 0; i < self->body_count; i++) read_body_again(self, i);
    for (body_index i = 0; i < self->body_count; i++) self->bodies[i].before = self->bodies[i].after;
    bool joints_changed = read_joints_again(self);
    self->widest_gap = read_joint_states(self);
    grant_if_grown(self, &self->overlap, old_depth, find_deepest_overlap(self).depth);
    grant_if_grown(self, &self->gap, old_gap, self->widest_gap);
    if (self->gap.made > 0)
        self->gap_must_close =
            !joints_changed && placed_only_dynamic_bodies(self) && (self->gap_must_close || old_excuse < self->visible);
}

static void begin_step(void *context, backend_world *inner, float dt) {
    (void)inner;
    observer *self = context;
    self->dt = dt;
    if (self->edited) read_edits(self);
    for (size_t i = 0; i < self->actions.count; i++) read_body_again(self, self->actions.items[i].body);
    for (body_index i = 0; i < self->body_count; i++) self->bodies[i].before = self->bodies[i].after;
    for (joint_index i = 0; i < self->joint_count; i++) self->joints[i].before = self->joints[i].after;
}

// ---- After a step

static void end_touch(observer *self, const backend_event *event) {
    for (size_t i = 0; i < self->touches.count; i++) {
        body_pair pair = self->touches.items[i];
        if ((pair.a != event->a || pair.b != event->b) && (pair.a != event->b || pair.b != event->a)) continue;
        self->touches.items[i] = self->touches.items[--self->touches.count];
        return;
    }
}

static bool is_belt(const seen_body *body) {
    return body->outline.has_belt || body->outline.is_explosive ||
           (body->after.type == TP_STATIC && point_speed(&body->after, 1) > 0);
}

static void follow_touches(observer *self) {
    size_t count;
    const backend_event *events = backend_events(self->world, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_CONTACT_BEGIN) ARRAY_PUSH(&self->touches, (body_pair){events[i].a, events[i].b});
    self->touching = self->touches.count > 0;
    for (size_t i = 0; i < self->touches.count; i++) {
        const seen_body *a = &self->bodies[self->touches.items[i].a], *b = &self->bodies[self->touches.items[i].b];
        self->grounded |= !is_dynamic(a) || !is_dynamic(b);
        self->driven |=
            is_belt(a) || is_belt(b) || is_overridden(self, self->touches.items[i].a, self->touches.items[i].b);
    }
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_CONTACT_END) end_touch(self, &events[i]);
}

// A shape that breaks takes its mass and its momentum with it.
static void follow_breaks_and_fields(observer *self) {
    size_t count;
    const backend_event *events = backend_events(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind != EVENT_SHAPE_BREAK) continue;
        outline_read(&self->bodies[events[i].a].outline, self->world, events[i].a);
        self->driven = true;
    }
    for (body_index i = 0; i < self->body_count; i++)
        self->driven |= self->bodies[i].present && self->bodies[i].outline.has_field;
}

static void follow_visits(observer *self) {
    for (size_t i = 0; i < self->departures.count; i++) {
        size_t k = 0;
        while (k < self->visits.count &&
               !memory_matches(&self->visits.items[k], &self->departures.items[i], sizeof(body_pair)))
            k++;
        if (k < self->visits.count) self->visits.items[k] = self->visits.items[--self->visits.count];
    }
    self->departures.count = 0;
    size_t count;
    const backend_event *events = backend_events(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == EVENT_SENSOR_BEGIN) ARRAY_PUSH(&self->visits, (body_pair){events[i].a, events[i].b});
        if (events[i].kind == EVENT_SENSOR_END) ARRAY_PUSH(&self->departures, (body_pair){events[i].a, events[i].b});
    }
}

static bool is_mover(const seen_body *body) {
    return body->present && body->after.type == TP_KINEMATIC &&
           (body->walked || body->placed || peak_speed(body) > 0 ||
            distance_between(&body->before, &body->after, 1) > 0);
}

static void note_mover(const observer *seen, body_index a, body_index b, void *found) {
    *(bool *)found |= is_dynamic(&seen->bodies[a]) && is_mover(&seen->bodies[b]);
}

// One body that nothing can stop only carries things. To crush or tear them it needs a second, or the world.
static void find_movers(observer *self) {
    bool moving = false, acting = false, pinned = false;
    uint32_t unstoppable = 0;
    for (body_index i = 0; i < self->body_count; i++) {
        const seen_body *body = &self->bodies[i];
        unstoppable += body->present && !is_dynamic(body);
        moving |= is_mover(body);
        acting |= is_mover(body) && body->first_joint != NO_JOINT;
    }
    for (joint_index i = 0; i < self->joint_count; i++) {
        const seen_joint *joint = &self->joints[i];
        pinned |= joint->present && joint->a == NO_BODY;
        self->forced |= joint->present && joint->def.motor.enabled && joint->def.motor.max_force == FLT_MAX;
    }
    if (moving && !acting) visit_near_pairs(self, note_mover, &acting);
    self->driven |= acting;
    self->forced |= acting && unstoppable + pinned > 1;
}

static void follow_error(const observer *self, excuse *granted, float error, bool is_forgiven) {
    if (is_forgiven)
        grant(self, granted, error);
    else if (self->time > granted->until)
        granted->allowed = fminf(granted->allowed, error);
}

void observer_read_bodies(observer *self) {
    for (body_index i = 0; i < self->body_count; i++)
        if (self->bodies[i].present) backend_body_state(self->world, i, &self->bodies[i].after);
}

void observer_read_step(observer *self) {
    self->step++;
    self->time += self->dt;
    observer_read_bodies(self);
    self->widest_gap = read_joint_states(self);
    follow_touches(self);
    follow_visits(self);
    follow_breaks_and_fields(self);
    find_movers(self);
    // Bodies that a joint let overlap begin to collide when it breaks.
    bool broke = false;
    for (joint_index i = 0; i < self->joint_count; i++) broke |= self->joints[i].broke;
    self->is_deepest_fresh = broke || self->step % STEPS_BETWEEN_SURVEYS == 0;
    if (self->is_deepest_fresh) {
        self->deepest = find_deepest_overlap(self);
        follow_error(self, &self->overlap, self->deepest.depth, self->forced || broke);
    }
    bool is_upset = self->forced || fmaxf(self->overlap.allowed, self->gap.allowed) > self->visible / 2;
    if (!is_upset && self->sound_steps == self->step - 1) self->sound_steps++;
    if (self->forced) self->gap_must_close = false;
    follow_error(self, &self->gap, self->gap_must_close ? 0 : self->widest_gap, self->forced);
}

void observer_forget_step(observer *self) {
    self->edited = self->grounded = self->driven = self->forced = false;
    self->overlap.made = self->gap.made = 0;
    self->actions.count = 0;
    for (body_index i = 0; i < self->body_count; i++) self->bodies[i].placed = self->bodies[i].walked = false;
    for (joint_index i = 0; i < self->joint_count; i++) self->joints[i].present &= !self->joints[i].broke;
}

// ---- Lifetime

proxy_hooks observer_open(observer *self, const scenario *scene) {
    *self = (observer){.scene = scene,
                       .body_count = (uint32_t)scene->bodies.count,
                       .joint_count = (uint32_t)scene->joints.count,
                       .bodies = memory_zeroed(scene->bodies.count, sizeof *self->bodies),
                       .joints = memory_zeroed(scene->joints.count, sizeof *self->joints)};
    return (proxy_hooks){self, .edited = note_edit, .acted = note_action, .overrode = note_override,
                         .before_step = begin_step};
}

void observer_start(observer *self, run *watched) {
    self->watched = watched;
    self->world = run_world(watched);
    self->dt = self->scene->world.dt;
    read_edits(self);
}

void observer_close(observer *self) {
    for (body_index i = 0; i < self->body_count; i++) {
        outline_free(&self->bodies[i].outline);
        outline_free(&self->bodies[i].sensors);
    }
    ARRAY_FREE(&self->visits);
    ARRAY_FREE(&self->departures);
    free(self->bodies);
    free(self->joints);
    ARRAY_FREE(&self->actions);
    ARRAY_FREE(&self->touches);
    ARRAY_FREE(&self->overridden);
}
