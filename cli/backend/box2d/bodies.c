#include "backend/box2d/adapter.h"

static const b2BodyType body_types[] = {
    [TP_STATIC] = b2_staticBody, [TP_KINEMATIC] = b2_kinematicBody, [TP_DYNAMIC] = b2_dynamicBody};

static b2BodyId id_of(const peer_body *body) {
    return b2LoadBodyId(body->handle.bits);
}

void box2d_create_body(peer_world *world, peer_body *body) {
    const tp_body_def *given = &body->def;
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body_types[given->type];
    def.position = to_box2d(given->position);
    def.rotation = box2d_rotation(given->angle);
    def.linearDamping = given->linear_damping;
    def.angularDamping = given->angular_damping;
    def.gravityScale = given->gravity_scale;
    def.sleepThreshold = world->ledger.settings.sleep_speed;
    def.motionLocks = (b2MotionLocks){given->lock_x, given->lock_y, given->fixed_rotation};
    def.enableSleep = given->can_sleep;
    def.isAwake = !given->asleep || !world->ledger.settings.sleep;
    def.isBullet = given->bullet;
    def.isEnabled = given->enabled;
    body->handle.bits = b2StoreBodyId(b2CreateBody(BOX2D(world)->id, &def));
}

void box2d_destroy_body(peer_world *world, peer_body *body) {
    (void)world;
    b2DestroyBody(id_of(body));
}

void box2d_tune_body(peer_world *world, peer_body *body, const tp_body_def *old) {
    (void)world;
    const tp_body_def *def = &body->def;
    b2BodyId id = id_of(body);
    if (def->type != old->type) b2Body_SetType(id, body_types[def->type]);
    if (def->enabled != old->enabled) (def->enabled ? b2Body_Enable : b2Body_Disable)(id);
    if (def->fixed_rotation != old->fixed_rotation || def->lock_x != old->lock_x || def->lock_y != old->lock_y)
        b2Body_SetMotionLocks(id, (b2MotionLocks){def->lock_x, def->lock_y, def->fixed_rotation});
    if (def->can_sleep != old->can_sleep) b2Body_EnableSleep(id, def->can_sleep);
    if (def->linear_damping != old->linear_damping) b2Body_SetLinearDamping(id, def->linear_damping);
    if (def->angular_damping != old->angular_damping) b2Body_SetAngularDamping(id, def->angular_damping);
    if (def->gravity_scale != old->gravity_scale) b2Body_SetGravityScale(id, def->gravity_scale);
    if (def->bullet != old->bullet) b2Body_SetBullet(id, def->bullet);
}

void box2d_update_mass(peer_world *world, peer_body *body) {
    b2BodyId id = id_of(body);
    b2Body_ApplyMassFromShapes(id);
    if (body->def.type != TP_DYNAMIC) return;
    if (world->ledger.has_stepped && !body->def.asleep) b2Body_SetAwake(id, true);
    b2MassData data = b2Body_GetMassData(id);
    peer_mass wanted = peer_final_mass(&body->def, (peer_mass){data.mass, data.rotationalInertia});
    b2Vec2 center = to_box2d(peer_final_center(&body->def, from_box2d(data.center)));
    if (wanted.mass != data.mass || wanted.inertia != data.rotationalInertia || body->def.use_center_of_mass)
        b2Body_SetMassData(id, (b2MassData){wanted.mass, center, wanted.inertia});
}

// Box2D leaves it to the game to wake what a teleport disturbs.
void box2d_set_pose(peer_world *world, peer_body *body, tp_vec2 position, float angle) {
    (void)world;
    b2BodyId id = id_of(body);
    b2Body_WakeTouching(id);
    b2Body_SetTransform(id, to_box2d(position), box2d_rotation(angle));
    b2Body_SetAwake(id, true);
}

void box2d_set_velocity(peer_world *world, peer_body *body, tp_vec2 velocity, float spin) {
    (void)world;
    b2Body_SetLinearVelocity(id_of(body), to_box2d(velocity));
    b2Body_SetAngularVelocity(id_of(body), spin);
}

void box2d_act(peer_world *world, peer_body *body, const body_action *action) {
    b2BodyId id = id_of(body);
    b2Vec2 vector = to_box2d(action->vector), point = to_box2d(action->point);
    switch (action->kind) {
    case ACTION_IMPULSE: b2Body_ApplyLinearImpulseToCenter(id, vector, true); break;
    case ACTION_IMPULSE_AT: b2Body_ApplyLinearImpulse(id, vector, point, true); break;
    case ACTION_FORCE: b2Body_ApplyForceToCenter(id, vector, true); break;
    case ACTION_FORCE_AT: b2Body_ApplyForce(id, vector, point, true); break;
    case ACTION_ANGULAR_IMPULSE: b2Body_ApplyAngularImpulse(id, action->scalar, true); break;
    case ACTION_TORQUE: b2Body_ApplyTorque(id, action->scalar, true); break;
    case ACTION_WAKE: b2Body_SetAwake(id, true); break;
    case ACTION_SLEEP:
        if (body->def.can_sleep && world->ledger.settings.sleep) b2Body_SetAwake(id, false);
        break;
    default: break;
    }
}

void box2d_read_body(const peer_body *body, tp_body_state *out) {
    b2BodyId id = id_of(body);
    b2Transform transform = b2Body_GetTransform(id);
    out->pose = (tp_pose){from_box2d(transform.p), {transform.q.c, transform.q.s}};
    out->angle = tp_rotation_angle(out->pose.rotation);
    out->velocity = from_box2d(b2Body_GetLinearVelocity(id));
    out->spin = b2Body_GetAngularVelocity(id);
    out->center = from_box2d(b2Body_GetWorldCenter(id));
    out->mass = b2Body_GetMass(id);
    out->inertia = b2Body_GetRotationalInertia(id);
    out->asleep = !b2Body_IsAwake(id);
}
