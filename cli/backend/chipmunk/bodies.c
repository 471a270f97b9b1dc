#include "backend/chipmunk/adapter.h"

static const cpBodyType body_types[] = {
    [TP_STATIC] = CP_BODY_TYPE_STATIC, [TP_KINEMATIC] = CP_BODY_TYPE_KINEMATIC, [TP_DYNAMIC] = CP_BODY_TYPE_DYNAMIC};

static body_index number_of(const peer_world *world, const peer_body *body) {
    return (body_index)(body - world->ledger.bodies.items);
}

// For what Chipmunk sets only for a whole space.
static void update_own_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    const peer_world *world = cpSpaceGetUserData(cpBodyGetSpace(body));
    const tp_body_def *def = &world->ledger.bodies.items[(uintptr_t)cpBodyGetUserData(body)].def;
    body->v = cpvmult(body->v, cpfmax(0, 1 - def->linear_damping * dt));
    body->w *= cpfmax(0, 1 - def->angular_damping * dt);
    cpBodyUpdateVelocity(body, cpvmult(gravity, def->gravity_scale), damping, dt);
    if (!def->can_sleep) cpBodyActivate(body);
}

static void choose_integrator(const peer_body *body) {
    const tp_body_def *def = &body->def;
    bool plain = def->type != TP_DYNAMIC ||
                 (def->gravity_scale == 1 && def->linear_damping == 0 && def->angular_damping == 0 && def->can_sleep);
    cpBodySetVelocityUpdateFunc(body->handle.pointer, plain ? cpBodyUpdateVelocity : update_own_velocity);
}

void chipmunk_create_body(peer_world *world, peer_body *body) {
    cpBody *own = body->handle.pointer = cpBodyNew(1, INFINITY);
    cpBodySetType(own, body_types[body->def.type]);
    cpBodySetAngle(own, body->def.angle);
    cpBodySetPosition(own, to_chipmunk(body->def.position));
    cpBodySetUserData(own, (void *)(uintptr_t)number_of(world, body));
    choose_integrator(body);
    if (body->def.enabled) cpSpaceAddBody(CHIPMUNK(world)->space, own);
}

void chipmunk_destroy_body(peer_world *world, peer_body *body) {
    cpBody *own = body->handle.pointer;
    while (own->constraintList) chipmunk_drop_constraint(own->constraintList);
    FOR_EACH_PIECE (world, body, piece) chipmunk_destroy_piece(world, piece);
    if (body->def.enabled) cpSpaceRemoveBody(CHIPMUNK(world)->space, own);
    cpBodyFree(own);
    body->handle.pointer = NULL;
}

// A disabled body is one that is out of the space.
static void set_enabled(peer_world *world, const peer_body *body) {
    cpSpace *space = CHIPMUNK(world)->space;
    const peer_piece *pieces = world->ledger.pieces.items;
    if (body->def.enabled) {
        cpSpaceAddBody(space, body->handle.pointer);
        FOR_EACH_PIECE (world, body, piece) cpSpaceAddShape(space, pieces[piece].handle.pointer);
    } else {
        FOR_EACH_PIECE (world, body, piece) cpSpaceRemoveShape(space, pieces[piece].handle.pointer);
        cpSpaceRemoveBody(space, body->handle.pointer);
    }
}

static void wake_around(const peer_body *body) {
    cpBody *own = body->handle.pointer;
    if (cpBodyGetType(own) == CP_BODY_TYPE_STATIC)
        cpBodyActivateStatic(own, NULL);
    else
        cpBodyActivate(own);
}

void chipmunk_tune_body(peer_world *world, peer_body *body, const tp_body_def *old) {
    const tp_body_def *def = &body->def;
    if (def->type != old->type) wake_around(body);
    cpBodySetType(body->handle.pointer, body_types[def->type]);
    if (def->enabled != old->enabled) {
        set_enabled(world, body);
        chipmunk_refit_joints(world, body);
    }
    if (old->can_sleep && !def->can_sleep) cpBodyActivate(body->handle.pointer);
    choose_integrator(body);
}

// About the centre that it writes to `center`.
static peer_mass mass_of_shapes(const peer_world *world, const peer_body *body, cpVect *center) {
    cpFloat mass = 0, about_origin = 0;
    cpVect moment = cpvzero;
    FOR_EACH_PIECE (world, body, piece) {
        const tp_shape_def *def = &peer_shape_of(world, piece)->def;
        const struct cpShapeMassInfo *unit = &((cpShape *)world->ledger.pieces.items[piece].handle.pointer)->massInfo;
        cpFloat share = def->sensor ? 0 : def->density * unit->area;
        mass += share;
        moment = cpvadd(moment, cpvmult(unit->cog, share));
        about_origin += share * (unit->i + cpvlengthsq(unit->cog));
    }
    *center = mass > 0 ? cpvmult(moment, 1 / mass) : cpvzero;
    return (peer_mass){(float)mass, (float)(about_origin - mass * cpvlengthsq(*center))};
}

void chipmunk_update_mass(peer_world *world, peer_body *body) {
    cpBody *own = body->handle.pointer;
    cpVect position = cpBodyGetPosition(own), center = cpvzero;
    if (body->def.type == TP_DYNAMIC) {
        peer_mass wanted = peer_final_mass(&body->def, mass_of_shapes(world, body, &center));
        if (body->def.use_center_of_mass) center = to_chipmunk(peer_final_center(&body->def, (tp_vec2){0}));
        cpBodySetMass(own, wanted.mass);
        cpBodySetMoment(own, wanted.inertia > 0 ? wanted.inertia : INFINITY);
        if (body->def.fixed_rotation) cpBodySetAngularVelocity(own, 0);
    }
    cpBodySetCenterOfGravity(own, center);
    cpBodySetPosition(own, position);
    chipmunk_refit_joints(world, body);
}

void chipmunk_set_pose(peer_world *world, peer_body *body, tp_vec2 position, float angle) {
    cpBody *own = body->handle.pointer;
    wake_around(body);
    cpBodySetAngle(own, cpBodyGetAngle(own) + remainder(angle - cpBodyGetAngle(own), 2 * M_PI));
    cpBodySetPosition(own, to_chipmunk(position));
    if (body->def.enabled) cpSpaceReindexShapesForBody(CHIPMUNK(world)->space, own);
}

// Chipmunk never moves a static body, and its contacts read the velocity as a conveyor's.
void chipmunk_set_velocity(peer_world *world, peer_body *body, tp_vec2 velocity, float spin) {
    (void)world;
    wake_around(body);
    cpBodySetVelocity(body->handle.pointer, to_chipmunk(velocity));
    cpBodySetAngularVelocity(body->handle.pointer, spin);
}

static void hold_force(peer_world *world, const peer_body *body, cpVect force, cpFloat torque) {
    ARRAY_PUSH(&CHIPMUNK(world)->forces, (held_force){number_of(world, body), force, torque});
}

void chipmunk_act(peer_world *world, peer_body *body, const body_action *action) {
    if (body->def.type != TP_DYNAMIC || !body->def.enabled) return;
    cpBody *own = body->handle.pointer;
    cpVect vector = to_chipmunk(action->vector), point = to_chipmunk(action->point);
    if (action->kind != ACTION_SLEEP) cpBodyActivate(own);
    switch (action->kind) {
    case ACTION_IMPULSE: cpBodyApplyImpulseAtWorldPoint(own, vector, own->p); break;
    case ACTION_IMPULSE_AT: cpBodyApplyImpulseAtWorldPoint(own, vector, point); break;
    case ACTION_FORCE: hold_force(world, body, vector, 0); break;
    case ACTION_FORCE_AT: hold_force(world, body, vector, cpvcross(cpvsub(point, own->p), vector)); break;
    case ACTION_ANGULAR_IMPULSE: cpBodySetAngularVelocity(own, own->w + action->scalar * own->i_inv); break;
    case ACTION_TORQUE: hold_force(world, body, cpvzero, action->scalar); break;
    case ACTION_DROP_THROUGH: cpBodyEachArbiter(own, chipmunk_let_through, world); break;
    case ACTION_SLEEP:
        if (body->def.can_sleep && world->ledger.settings.sleep && !cpBodyIsSleeping(own)) cpBodySleep(own);
        break;
    default: break;
    }
}

void chipmunk_read_body(const peer_body *body, tp_body_state *out) {
    const cpBody *own = body->handle.pointer;
    tp_vec2 turn = from_chipmunk(cpBodyGetRotation(own));
    out->pose = (tp_pose){from_chipmunk(cpBodyGetPosition(own)), {turn.x, turn.y}};
    out->angle = (float)remainder(cpBodyGetAngle(own), 2 * M_PI);
    out->velocity = from_chipmunk(cpBodyGetVelocity(own));
    out->spin = (float)cpBodyGetAngularVelocity(own);
    out->center = from_chipmunk(own->p);
    out->mass = (float)cpBodyGetMass(own);
    out->inertia = (float)cpBodyGetMoment(own);
    out->asleep = cpBodyIsSleeping(own);
}
