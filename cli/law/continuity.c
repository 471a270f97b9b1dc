// Continuity: adding feathers, or moving an anchor by 0.1 mm, moves a scene at rest by next to nothing.
#include "law/check.h"

#include "law/settle.h"

enum { LAID_FEATHERS = 4, HUNG_FEATHERS = 12, CONTROL_RUNS = 3 };
static const float FEATHER_SHARE = 1e-4f; // of the mass of the body that bears it
static const float SHIFT_METERS = 1e-4f;
static const double FEATHER_SECONDS = 0.75, SHIFT_SECONDS = 0.5;

static body_index add_feather(hearing *self, tp_vec2 position, float host_mass, bool is_solid) {
    backend_world *world = self->seen.world;
    tp_geometry_def square = tp_box(2 * self->seen.visible, 2 * self->seen.visible);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &square;
    if (!is_solid) shape.filter.mask = 0;
    tp_body_def def = tp_body_def_default();
    def.position = position;
    def.mass = FEATHER_SHARE * host_mass;
    body_index feather =
        backend_body_limit(world) > self->seen.body_count ? backend_body_limit(world) : self->seen.body_count;
    hearing_require(self, backend_add_body(world, feather, &def, &shape, 1));
    return feather;
}

// Where a ray from above finds the host's top, if there is room there. `offset` is a share of its reach.
static void lay_feather(hearing *self, body_index host, float offset) {
    observer *seen = &self->seen;
    const seen_body *body = &seen->bodies[host];
    tp_vec2 down = plane_unit(seen->settings.gravity);
    tp_vec2 middle = plane_along(body->after.center, tp_left_of(down), offset * body->outline.reach);
    query_filter solids = {UINT64_MAX, false};
    query_hit hit;
    hearing_require(
        self, backend_ray(seen->world, plane_along(middle, down, -1.1f * body->outline.reach), middle, solids, &hit));
    if (hit.body != host) return;
    tp_vec2 position = plane_along(hit.point, hit.normal, 1.6f * seen->visible);
    tp_geometry_def room = tp_circle(1.5f * seen->visible);
    const body_index *found;
    size_t count;
    hearing_require(self, backend_overlap(seen->world, &room, position, 0, solids, &found, &count));
    if (!count) add_feather(self, position, body->after.mass, true);
}

// At the centre of mass, where it has no lever.
static void hang_feather(hearing *self, body_index host) {
    backend_world *world = self->seen.world;
    const tp_body_state *state = &self->seen.bodies[host].after;
    body_index feather = add_feather(self, state->center, state->mass, false);
    tp_joint_def hinge = tp_joint_def_default(TP_JOINT_HINGE);
    hinge.use_anchor = true;
    hinge.anchor = state->center;
    joint_index joint =
        backend_joint_limit(world) > self->seen.joint_count ? backend_joint_limit(world) : self->seen.joint_count;
    if (self->status == EXIT_OK) hearing_require(self, backend_add_joint(world, joint, &hinge, host, feather));
}

static body_index heaviest_body(const observer *seen) {
    body_index found = NO_BODY;
    for (body_index i = 0; i < seen->body_count; i++)
        if (is_dynamic(&seen->bodies[i]) &&
            (found == NO_BODY || seen->bodies[i].after.mass > seen->bodies[found].after.mass))
            found = i;
    return found;
}

// A body that is held at its centre of mass is free to turn. Once the anchor is off the centre by any amount, the pull
// turns the body until the two line up.
static bool holds_centre(const observer *seen, const seen_joint *joint) {
    return joint->a != NO_BODY && is_dynamic(&seen->bodies[joint->a]) &&
           tp_length(tp_sub(joint->after.anchor_a, seen->bodies[joint->a].after.center)) < seen->visible;
}

static bool is_pin(const observer *seen, joint_index index) {
    const seen_joint *joint = &seen->joints[index];
    return joint->present && backend_has_joint(seen->world, index) && is_dynamic(&seen->bodies[joint->b]) &&
           joint->def.type != TP_JOINT_TARGET && joint->def.type != TP_JOINT_GEAR && joint->def.type != TP_JOINT_FILTER;
}

static joint_index first_pin(const observer *seen) {
    for (joint_index i = 0; i < seen->joint_count; i++)
        if (is_pin(seen, i) && !holds_centre(seen, &seen->joints[i])) return i;
    return NO_JOINT;
}

// A taut line of length L that gains a slack s sags by less than sqrt(L s). Returns that.
static float shift_anchor(hearing *self, joint_index joint) {
    observer *seen = &self->seen;
    float shift = SHIFT_METERS * seen->settings.units_per_meter, length = 0;
    tp_joint_def def = backend_get_joint(seen->world, joint);
    def.anchor_a = plane_along(def.anchor_a, (tp_vec2){0.8f, 0.6f}, shift);
    hearing_require(self, backend_set_joint(seen->world, joint, &def, TP_EDIT_DEFAULT));
    for (joint_index i = 0; i < seen->joint_count; i++)
        if (is_pin(seen, i)) length += 2 * seen->bodies[seen->joints[i].b].outline.reach + seen->joints[i].after.length;
    return sqrtf(length * shift);
}

// Brings the scene to rest again, and jostles it by more than any feather could. One that barely stands then falls.
static float control_movement(hearing *self, double seconds, uint64_t seed) {
    hearing again;
    hearing_open(&again, self->scene, &self->options);
    while (hearing_step(&again)) continue;
    movement moved = {0};
    if (again.status == EXIT_OK) {
        settle(&again);
        random_stream luck = {seed};
        for (body_index i = 0; i < again.seen.body_count; i++) {
            const seen_body *body = &again.seen.bodies[i];
            if (is_dynamic(body))
                hearing_require(&again, jostle(again.seen.world, i, again.seen.visible, body->outline.reach, &luck));
        }
        moved = movement_over(&again, seconds);
    }
    self->status = worse_status(self->status, hearing_close(&again));
    return moved.distance;
}

static bool is_too_far(hearing *self, movement moved, float allowed, double seconds) {
    for (uint64_t seed = 0; seed < CONTROL_RUNS && moved.distance > allowed; seed++)
        if (moved.distance < 2 * control_movement(self, seconds, seed)) return false;
    return moved.distance > allowed;
}

// A feather displaces many times its own mass of water, so there it is no small thing.
static bool has_fluid(const observer *seen) {
    for (body_index i = 0; i < seen->body_count; i++)
        if (seen->bodies[i].present && seen->bodies[i].outline.has_fluid) return true;
    return false;
}

static void add_feathers(hearing *self, body_index heaviest, joint_index pin) {
    for (int i = 0; i < LAID_FEATHERS && tp_length(self->seen.settings.gravity) > 0; i++)
        lay_feather(self, heaviest, 0.3f * ((float)i - (LAID_FEATHERS - 1) / 2.0f));
    for (int i = 0; i < HUNG_FEATHERS && pin != NO_JOINT; i++) hang_feather(self, self->seen.joints[pin].b);
}

static void conclude(hearing *self, law_verdict *verdict) {
    const observer *seen = &self->seen;
    body_index heaviest = heaviest_body(seen);
    if (heaviest == NO_BODY || seen->forced || fmaxf(seen->overlap.allowed, seen->gap.allowed) > seen->visible / 2)
        return;
    const settling *end = settle(self);
    verdict->tested = (end->asleep || end->still) && end->in_all.distance < seen->visible / 4;
    if (!verdict->tested) return;
    joint_index pin = first_pin(seen);
    if (!has_fluid(seen)) add_feathers(self, heaviest, pin);
    movement moved = movement_over(self, FEATHER_SECONDS);
    if (is_too_far(self, moved, seen->visible, FEATHER_SECONDS))
        accuse(verdict, "feather", seen->step,
               "at rest, feathers of a ten-thousandth of their bearer's mass move %s by %s", name_of(seen, moved.body),
               BRIEF(moved.distance));
    if (moved.distance > seen->visible / 4 || pin == NO_JOINT || !is_pin(seen, pin)) return;
    float sag = shift_anchor(self, pin);
    moved = movement_over(self, SHIFT_SECONDS);
    if (is_too_far(self, moved, seen->visible + sag, FEATHER_SECONDS + SHIFT_SECONDS))
        accuse(verdict, "anchor", seen->step, "at rest, moving an anchor of %s by 0.1 mm moves %s by %s",
               seen->scene->joints.items[pin].name, name_of(seen, moved.body), BRIEF(moved.distance));
}

const law_check continuity_check = {LAW_CONTINUITY, .conclude = conclude};
