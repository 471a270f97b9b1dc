// Collision callbacks.
#include "backend/chipmunk/adapter.h"

// An arbiter's user data holds these.
enum { BEGUN = 1, DROPPING = 2 };

static bool is_marked(const cpArbiter *arbiter, uintptr_t flag) {
    return (uintptr_t)cpArbiterGetUserData(arbiter) & flag;
}

static void mark(cpArbiter *arbiter, uintptr_t flag) {
    cpArbiterSetUserData(arbiter, (void *)((uintptr_t)cpArbiterGetUserData(arbiter) | flag));
}

// An arbiter stays ignored only if a callback ignores it.
void chipmunk_let_through(cpBody *body, cpArbiter *arbiter, void *world) {
    (void)body;
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    if (peer_is_one_way(world, chipmunk_piece(other))) mark(arbiter, DROPPING);
}

bool chipmunk_needs_callbacks(const peer_world *world, piece_index piece) {
    const tp_shape_def *def = &peer_shape_of(world, piece)->def;
    tp_material material = peer_material_of(world, piece);
    return world->layer_matrix || (world->needs & (CAN(CAP_CONTACT_EVENTS) | CAN(CAP_CONTACT_OVERRIDES))) ||
           def->sensor || peer_is_one_way(world, piece) || material.restitution > 0 || material.surface_speed != 0 ||
           material.friction_combine;
}

// The two pieces, a sensor first.
typedef struct piece_pair {
    piece_index a, b;
    bool sensing;
} piece_pair;

static piece_pair pair_of(const cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    if (cpShapeGetSensor(b)) return (piece_pair){chipmunk_piece(b), chipmunk_piece(a), true};
    return (piece_pair){chipmunk_piece(a), chipmunk_piece(b), cpShapeGetSensor(a)};
}

static held_override *find_override(const peer_world *world, body_index a, body_index b) {
    const chipmunk_world *self = (const chipmunk_world *)world;
    for (size_t i = 0; i < self->overrides.count; i++) {
        held_override *each = &self->overrides.items[i];
        if ((each->a == a && each->b == b) || (each->a == b && each->b == a)) return each;
    }
    return NULL;
}

static void end_override(peer_world *world, body_index a, body_index b) {
    held_override *found = find_override(world, a, b);
    if (found) *found = CHIPMUNK(world)->overrides.items[--CHIPMUNK(world)->overrides.count];
}

void chipmunk_override_contact(peer_world *world, body_index a, body_index b, const contact_change *change) {
    end_override(world, a, b);
    ARRAY_PUSH(&CHIPMUNK(world)->overrides, (held_override){a, b, *change});
    chipmunk_act(world, &world->ledger.bodies.items[a], &(body_action){ACTION_WAKE});
    chipmunk_act(world, &world->ledger.bodies.items[b], &(body_action){ACTION_WAKE});
}

static void apply_override(const contact_change *change, tp_material *a, tp_material *b) {
    if (change->fields & TP_MATERIAL_FRICTION) {
        a->friction = b->friction = change->material.friction;
        a->friction_combine = TP_COMBINE_MAX;
    }
    if (change->fields & TP_MATERIAL_RESTITUTION) {
        a->restitution = b->restitution = change->material.restitution;
        a->restitution_combine = TP_COMBINE_MAX;
    }
    if (change->fields & TP_MATERIAL_SURFACE_SPEED)
        a->surface_speed = b->surface_speed = change->material.surface_speed / 2;
}

static cpBool begin(cpArbiter *arbiter, cpSpace *space, void *world) {
    (void)space;
    piece_pair pair = pair_of(arbiter);
    cpArbiterSetUserData(arbiter, NULL);
    if (!peer_layers_meet(world, pair.a, pair.b)) return cpFalse;
    if (pair.sensing && peer_sensors_can_see(world, pair.b) && peer_report(world, EVENT_SENSOR_BEGIN, pair.a, pair.b))
        mark(arbiter, BEGUN);
    return cpTrue;
}

static cpFloat approach_speed(const cpArbiter *arbiter, cpVect normal) {
    CP_ARBITER_GET_BODIES(arbiter, a, b);
    cpVect point = cpArbiterGetPointA(arbiter, 0);
    return cpvdot(cpvsub(cpBodyGetVelocityAtWorldPoint(a, point), cpBodyGetVelocityAtWorldPoint(b, point)), normal);
}

static cpBool pre_solve(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    const peer_world *world = context;
    piece_pair pair = pair_of(arbiter);
    if (pair.sensing) return cpTrue;
    cpVect normal = cpArbiterGetNormal(arbiter);
    if (is_marked(arbiter, DROPPING) || peer_passes(world, pair.a, pair.b, from_chipmunk(normal)))
        return cpArbiterIgnore(arbiter);
    tp_material a = peer_material_of(world, pair.a), b = peer_material_of(world, pair.b);
    const held_override *given =
        find_override(world, peer_shape_of(world, pair.a)->body, peer_shape_of(world, pair.b)->body);
    if (given && !given->change.enabled) return cpFalse;
    if (given) apply_override(&given->change, &a, &b);
    float restitution =
        peer_mix_restitution(a.restitution, a.restitution_combine, b.restitution, b.restitution_combine);
    bool bounces = restitution > 0 && approach_speed(arbiter, normal) >= world->ledger.settings.restitution_threshold;
    cpArbiterSetRestitution(arbiter, bounces ? restitution : 0);
    cpArbiterSetFriction(arbiter, peer_mix_friction(a.friction, a.friction_combine, b.friction, b.friction_combine));
    cpArbiterSetSurfaceVelocity(arbiter, cpvmult(cpvperp(normal), a.surface_speed + b.surface_speed));
    return cpTrue;
}

static void post_solve(cpArbiter *arbiter, cpSpace *space, void *world) {
    (void)space;
    if (is_marked(arbiter, BEGUN)) return;
    mark(arbiter, BEGUN);
    piece_pair pair = pair_of(arbiter);
    backend_event *event = peer_report(world, EVENT_CONTACT_BEGIN, pair.a, pair.b);
    event->normal = from_chipmunk(cpArbiterGetNormal(arbiter));
    event->point = from_chipmunk(cpArbiterGetPointA(arbiter, 0));
    event->impulse = (float)cpfabs(cpvdot(cpArbiterTotalImpulse(arbiter), cpArbiterGetNormal(arbiter)));
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *world) {
    (void)space;
    piece_pair pair = pair_of(arbiter);
    if (is_marked(arbiter, BEGUN))
        peer_report(world, pair.sensing ? EVENT_SENSOR_END : EVENT_CONTACT_END, pair.a, pair.b);
    cpArbiterSetUserData(arbiter, NULL);
    if (!pair.sensing) end_override(world, peer_shape_of(world, pair.a)->body, peer_shape_of(world, pair.b)->body);
}

void chipmunk_install_callbacks(chipmunk_world *self) {
    cpSpaceSetUserData(self->space, self);
    for (cpCollisionType other = PLAIN_SHAPE; other <= SPECIAL_SHAPE; other++) {
        cpCollisionHandler *handler = cpSpaceAddCollisionHandler(self->space, SPECIAL_SHAPE, other);
        handler->userData = self;
        handler->beginFunc = begin;
        handler->preSolveFunc = pre_solve;
        handler->separateFunc = separate;
        if (self->peer.needs & CAN(CAP_CONTACT_EVENTS)) handler->postSolveFunc = post_solve;
    }
}
