#include "backend/peer/parts.h"

// A joint's two bodies as they are now. The world is a body at the origin that nothing moves.
typedef struct joint_ends {
    tp_body_state a, b;
} joint_ends;

static joint_ends ends_of(const backend_world *world, const peer_joint *joint) {
    joint_ends ends = {.a = {.pose.rotation = {1, 0}, .mass = INFINITY, .inertia = INFINITY}};
    if (joint->a != NO_BODY) peer_body_state(world, joint->a, &ends.a);
    peer_body_state(world, joint->b, &ends.b);
    return ends;
}

static float translation_of(const peer_joint *joint, const joint_ends *ends) {
    tp_vec2 anchor = tp_to_local(ends->a.pose, tp_to_world(ends->b.pose, joint->def.anchor_b));
    return tp_dot(tp_sub(anchor, joint->origin), joint->axis);
}

// The joint's angle through whole turns: of the values 2 pi apart, the nearest to the last.
static double angle_of(const peer_joint *joint, const joint_ends *ends) {
    return joint->angle + plane_wrap_angle((double)ends->b.angle - ends->a.angle - joint->rest_angle - joint->angle);
}

static float inverse_effective_mass(const tp_body_state *body, tp_vec2 point, tp_vec2 direction) {
    float lever = tp_cross(tp_sub(point, body->center), direction);
    return 1 / body->mass + lever * lever / body->inertia;
}

static peer_spring convert_spring(const tp_spring *spring, float inverse_mass) {
    if (!spring->enabled || inverse_mass == 0) return (peer_spring){0};
    float mass = 1 / inverse_mass, turn = 2 * (float)M_PI;
    if (spring->hertz > 0) {
        float omega = turn * spring->hertz;
        return (peer_spring){spring->hertz, spring->damping_ratio, mass * omega * omega,
                             2 * mass * omega * spring->damping_ratio};
    }
    float omega = sqrtf(spring->stiffness / mass);
    return (peer_spring){omega / turn, omega > 0 ? spring->damping / (2 * mass * omega) : 0, spring->stiffness,
                         spring->damping};
}

static bool runs_along_axis(tp_joint_type type) {
    return type == TP_JOINT_SLIDER || type == TP_JOINT_WHEEL;
}

static void resolve_axis(peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    tp_vec2 groove = tp_sub(def->groove[1], def->groove[0]);
    bool grooved = def->type == TP_JOINT_GROOVE;
    joint->axis = grooved ? plane_unit(groove) : runs_along_axis(def->type) ? plane_unit(def->axis) : (tp_vec2){1, 0};
    joint->limits = grooved ? (tp_limits){.upper = tp_length(groove), .enabled = true} : def->limits;
    joint->origin = grooved ? def->groove[0] : plane_along(def->anchor_a, joint->axis, joint->rest_translation);
    if (def->type == TP_JOINT_TARGET) joint->origin = def->target;
}

// Fills in all that follows from the def and from where the bodies are.
static void resolve(peer_joint *joint, const tp_joint_def *given, const joint_ends *ends) {
    tp_joint_def *def = &joint->def;
    *def = *given;
    if (def->use_anchor) {
        def->anchor_a = tp_to_local(ends->a.pose, def->anchor);
        def->anchor_b = tp_to_local(ends->b.pose, def->anchor);
        def->use_anchor = false;
    }
    if (def->use_reference_angle) joint->rest_angle = def->reference_angle;
    if (def->use_reference_translation) joint->rest_translation = def->reference_translation;
    tp_vec2 at_a = tp_to_world(ends->a.pose, def->anchor_a), at_b = tp_to_world(ends->b.pose, def->anchor_b);
    if (def->length < 0) def->length = tp_length(tp_sub(at_b, at_a));
    resolve_axis(joint);
    bool axial = runs_along_axis(def->type);
    tp_vec2 pull = axial ? tp_rotate(ends->a.pose.rotation, joint->axis) : plane_unit(tp_sub(at_b, at_a));
    joint->linear = convert_spring(&def->spring, inverse_effective_mass(&ends->a, at_a, pull) +
                                                     inverse_effective_mass(&ends->b, at_b, pull));
    tp_spring turning = {def->spring.angular_hertz, def->spring.angular_damping_ratio, .enabled = def->spring.enabled};
    if (turning.hertz == 0 && !def->spring.rigid_angle) turning = def->spring;
    joint->angular = convert_spring(&turning, 1 / ends->a.inertia + 1 / ends->b.inertia);
}

static bool can_break(const tp_joint_def *def) {
    return def->break_force > 0 || def->break_torque > 0;
}

static void link_to_bodies(peer_ledger *ledger, joint_index number) {
    peer_joint *joint = &ledger->joints.items[number];
    const body_index ends[] = {joint->a, joint->b};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        if (ends[end] == NO_BODY) continue;
        joint->next[end] = ledger->bodies.items[ends[end]].joints;
        ledger->bodies.items[ends[end]].joints = number + 1;
    }
}

// It unlinks the joints that are gone.
void peer_visit_joints(peer_world *world, const peer_body *body, void (*visit)(peer_world *, const peer_joint *)) {
    body_index number = (body_index)(body - world->ledger.bodies.items);
    for (uint32_t *link = &world->ledger.bodies.items[number].joints; *link;) {
        peer_joint *joint = &world->ledger.joints.items[*link - 1];
        uint32_t *next = &joint->next[joint->b == number];
        if (peer_joint_exists(world, joint)) {
            visit(world, joint);
            link = next;
        } else {
            *link = *next;
        }
    }
}

bool peer_only_motor_differs(const peer_joint *joint, const peer_joint *old) {
    tp_joint_def same_motor = joint->def;
    same_motor.motor = old->def.motor;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): bits that differ needlessly only cost a full edit
    return memcmp(&same_motor, &old->def, sizeof same_motor) == 0;
}

tp_status peer_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a, body_index b) {
    peer_world *self = peer_enter(world);
    ARRAY_REACH(&self->ledger.joints, joint);
    peer_joint *added = &self->ledger.joints.items[joint];
    *added = (peer_joint){.a = def->type == TP_JOINT_TARGET ? NO_BODY : a, .b = b, .alive = true};
    joint_ends ends = ends_of(world, added);
    resolve(added, def, &ends);
    if (!def->use_reference_angle) added->rest_angle = ends.b.angle - ends.a.angle;
    if (runs_along_axis(def->type) && !def->use_reference_translation)
        added->rest_translation = translation_of(added, &ends);
    resolve_axis(added);
    link_to_bodies(&self->ledger, joint);
    ARRAY_PUSH(&self->ledger.live_joints, joint);
    if (can_break(def)) ARRAY_PUSH(&self->ledger.breakable, joint);
    TIMED(self, create_joint, added);
    return peer_leave(self, TP_OK);
}

tp_status peer_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags) {
    (void)flags;
    peer_world *self = peer_enter(world);
    peer_joint *edited = &self->ledger.joints.items[joint], old = *edited;
    joint_ends ends = ends_of(world, edited);
    resolve(edited, def, &ends);
    bool stops_winding = old.def.motor.enabled && !def->motor.enabled && def->length == old.def.length;
    if (stops_winding && (def->type == TP_JOINT_ROPE || (def->type == TP_JOINT_DISTANCE && !def->spring.enabled)))
        edited->def.length =
            tp_length(tp_sub(tp_to_world(ends.b.pose, def->anchor_b), tp_to_world(ends.a.pose, def->anchor_a)));
    if (can_break(def) && !can_break(&old.def)) ARRAY_PUSH(&self->ledger.breakable, joint);
    TIMED(self, tune_joint, edited, &old);
    return peer_leave(self, TP_OK);
}

static void destroy(peer_world *self, peer_joint *joint) {
    TIMED(self, destroy_joint, joint);
    joint->alive = false;
    uint64_t number = (uint64_t)(joint - self->ledger.joints.items);
    for (uint32_t link = self->ledger.bodies.items[joint->b].joints; link;) {
        peer_joint *other = &self->ledger.joints.items[link - 1];
        link = other->next[other->b == joint->b];
        if (other->def.type == TP_JOINT_GEAR && peer_joint_exists(self, other) &&
            (other->def.couples[0].bits == number || other->def.couples[1].bits == number))
            destroy(self, other);
    }
}

void peer_remove_joint(backend_world *world, joint_index joint) {
    peer_world *self = peer_enter(world);
    destroy(self, &self->ledger.joints.items[joint]);
    peer_leave(self, TP_OK);
}

bool peer_joint_exists(const peer_world *world, const peer_joint *joint) {
    const peer_body *bodies = world->ledger.bodies.items;
    return joint->alive && bodies[joint->b].alive && (joint->a == NO_BODY || bodies[joint->a].alive);
}

bool peer_has_joint(const backend_world *world, joint_index joint) {
    return peer_joint_exists((const peer_world *)world, &LEDGER(world)->joints.items[joint]);
}

static tp_vec2 velocity_at(const tp_body_state *body, tp_vec2 point) {
    return plane_along(body->velocity, tp_left_of(tp_sub(point, body->center)), body->spin);
}

void peer_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out) {
    const peer_joint *read = &LEDGER(world)->joints.items[joint];
    joint_ends ends = ends_of(world, read);
    tp_vec2 anchor_a = read->def.type == TP_JOINT_TARGET ? read->def.target : read->def.anchor_a;
    *out = (tp_joint_state){.anchor_a = tp_to_world(ends.a.pose, anchor_a),
                            .anchor_b = tp_to_world(ends.b.pose, read->def.anchor_b),
                            .angle = (float)angle_of(read, &ends),
                            .translation = translation_of(read, &ends)};
    out->length = tp_length(tp_sub(out->anchor_b, out->anchor_a));
    tp_vec2 axis = runs_along_axis(read->def.type) || read->def.type == TP_JOINT_GROOVE
                       ? tp_rotate(ends.a.pose.rotation, read->axis)
                       : plane_unit(tp_sub(out->anchor_b, out->anchor_a));
    out->spin = ends.b.spin - ends.a.spin;
    out->speed = tp_dot(axis, tp_sub(velocity_at(&ends.b, out->anchor_b), velocity_at(&ends.a, out->anchor_b)));
    if (read->def.type == TP_JOINT_GEAR)
        *out = (tp_joint_state){out->anchor_a, out->anchor_b, .spin = ends.b.spin - read->def.ratio * ends.a.spin};
    world->engine->peer->read_reaction((const peer_world *)world, read, out);
}

void peer_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b) {
    *a = LEDGER(world)->joints.items[joint].a;
    *b = LEDGER(world)->joints.items[joint].b;
}

tp_joint_def peer_get_joint(const backend_world *world, joint_index joint) {
    return LEDGER(world)->joints.items[joint].def;
}

static bool is_overloaded(const peer_world *self, const peer_joint *joint) {
    tp_joint_state load = {0};
    self->engine->read_reaction(self, joint, &load);
    return (joint->def.break_force > 0 && tp_length(load.force) > joint->def.break_force) ||
           (joint->def.break_torque > 0 && fabsf(load.torque) > joint->def.break_torque);
}

void peer_break_joints(peer_world *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->ledger.breakable.count; i++) {
        joint_index number = self->ledger.breakable.items[i];
        peer_joint *joint = &self->ledger.joints.items[number];
        if (!peer_joint_exists(self, joint) || !can_break(&joint->def)) continue;
        self->ledger.breakable.items[kept++] = number;
        if (!is_overloaded(self, joint)) continue;
        destroy(self, joint);
        ARRAY_PUSH(&self->coming,
                   (backend_event){.kind = EVENT_JOINT_BREAK, .a = joint->a, .b = joint->b, .joint = number});
    }
    self->ledger.breakable.count = kept;
}

void peer_count_turns(peer_world *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->ledger.live_joints.count; i++) {
        joint_index number = self->ledger.live_joints.items[i];
        peer_joint *joint = &self->ledger.joints.items[number];
        if (!peer_joint_exists(self, joint)) continue;
        self->ledger.live_joints.items[kept++] = number;
        joint_ends ends = ends_of(&self->base, joint);
        joint->angle = angle_of(joint, &ends);
    }
    self->ledger.live_joints.count = kept;
}
