// A joint is created at Box2D's defaults and then tuned, so that creating and editing share one description.
#include "backend/box2d/adapter.h"

#include "geometry/plane.h"

#include <float.h>

static void tune_weld(b2JointId id, const peer_joint *joint) {
    b2WeldJoint_SetLinearHertz(id, joint->linear.hertz);
    b2WeldJoint_SetLinearDampingRatio(id, joint->linear.damping_ratio);
    b2WeldJoint_SetAngularHertz(id, joint->angular.hertz);
    b2WeldJoint_SetAngularDampingRatio(id, joint->angular.damping_ratio);
}

static void tune_hinge(b2JointId id, const peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    b2RevoluteJoint_EnableLimit(id, joint->limits.enabled);
    if (joint->limits.enabled) b2RevoluteJoint_SetLimits(id, joint->limits.lower, joint->limits.upper);
    b2RevoluteJoint_EnableSpring(id, def->spring.enabled);
    b2RevoluteJoint_SetSpringHertz(id, joint->angular.hertz);
    b2RevoluteJoint_SetSpringDampingRatio(id, joint->angular.damping_ratio);
    b2RevoluteJoint_SetTargetAngle(id, def->spring.target);
}

static void tune_slider(b2JointId id, const peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    b2PrismaticJoint_EnableLimit(id, joint->limits.enabled);
    if (joint->limits.enabled) b2PrismaticJoint_SetLimits(id, joint->limits.lower, joint->limits.upper);
    b2PrismaticJoint_EnableSpring(id, def->spring.enabled);
    b2PrismaticJoint_SetSpringHertz(id, joint->linear.hertz);
    b2PrismaticJoint_SetSpringDampingRatio(id, joint->linear.damping_ratio);
    b2PrismaticJoint_SetTargetTranslation(id, def->spring.target);
}

// A wheel's spring has no target in Box2D, so its frame is moved there.
static float frame_shift(const peer_joint *joint) {
    return joint->def.type == TP_JOINT_WHEEL ? joint->def.spring.target : 0;
}

// A groove is a wheel with limits alone.
static void tune_wheel(b2JointId id, const peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    bool wheel = def->type == TP_JOINT_WHEEL;
    float shift = frame_shift(joint);
    b2WheelJoint_EnableLimit(id, joint->limits.enabled);
    if (joint->limits.enabled) b2WheelJoint_SetLimits(id, joint->limits.lower - shift, joint->limits.upper - shift);
    b2WheelJoint_EnableSpring(id, wheel && def->spring.enabled);
    b2WheelJoint_SetSpringHertz(id, joint->linear.hertz);
    b2WheelJoint_SetSpringDampingRatio(id, joint->linear.damping_ratio);
}

// A firm rope is a limit on a spring of no stiffness, and an elastic one a spring that cannot push. Box2D's motor
// pushes too, so its winch is a ram.
static void tune_distance(b2JointId id, const peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    bool rope = def->type == TP_JOINT_ROPE, is_firm_rope = rope && !def->spring.enabled && !def->motor.enabled;
    tp_limits range = def->limits.enabled ? def->limits : (tp_limits){.upper = FLT_MAX};
    b2DistanceJoint_SetLength(id, def->length);
    b2DistanceJoint_EnableSpring(id, rope || def->spring.enabled || def->motor.enabled || def->limits.enabled);
    b2DistanceJoint_SetSpringHertz(id, joint->linear.hertz);
    b2DistanceJoint_SetSpringDampingRatio(id, joint->linear.damping_ratio);
    if (rope) b2DistanceJoint_SetSpringForceRange(id, -FLT_MAX, 0);
    b2DistanceJoint_EnableLimit(id, is_firm_rope || def->limits.enabled);
    b2DistanceJoint_SetLengthRange(id, range.lower,
                                   is_firm_rope ? fmaxf(range.lower, fminf(def->length, range.upper)) : range.upper);
}

static void tune_motor_joint(b2JointId id, const peer_joint *joint) {
    const tp_joint_def *def = &joint->def;
    float force = fminf(def->max_force, sqrtf(FLT_MAX)); // Box2D squares it
    b2MotorJoint_SetLinearVelocity(id, to_box2d(def->velocity));
    b2MotorJoint_SetAngularVelocity(id, def->spin);
    b2MotorJoint_SetMaxVelocityForce(id, def->spring.enabled ? 0 : force);
    b2MotorJoint_SetMaxVelocityTorque(id, def->spring.enabled ? 0 : def->max_torque);
    b2MotorJoint_SetLinearHertz(id, joint->linear.hertz);
    b2MotorJoint_SetLinearDampingRatio(id, joint->linear.damping_ratio);
    b2MotorJoint_SetAngularHertz(id, joint->angular.hertz);
    b2MotorJoint_SetAngularDampingRatio(id, joint->angular.damping_ratio);
    b2MotorJoint_SetMaxSpringForce(id, def->spring.enabled ? force : 0);
    b2MotorJoint_SetMaxSpringTorque(id, def->spring.enabled ? def->max_torque : 0);
}

static void tune_nothing(b2JointId id, const peer_joint *joint) {
    (void)id, (void)joint;
}

static void tune_target(b2JointId id, const peer_joint *joint) {
    b2MotorJoint_SetLinearHertz(id, joint->linear.hertz);
    b2MotorJoint_SetLinearDampingRatio(id, joint->linear.damping_ratio);
    b2MotorJoint_SetMaxSpringForce(id, fminf(joint->def.max_force, sqrtf(FLT_MAX))); // Box2D squares it
}

static void (*const tuners[TP_JOINT_TYPE_COUNT])(b2JointId id, const peer_joint *joint) = {
    [TP_JOINT_WELD] = tune_weld,         [TP_JOINT_HINGE] = tune_hinge,       [TP_JOINT_SLIDER] = tune_slider,
    [TP_JOINT_GROOVE] = tune_wheel,      [TP_JOINT_DISTANCE] = tune_distance, [TP_JOINT_ROPE] = tune_distance,
    [TP_JOINT_SPRING] = tune_distance,   [TP_JOINT_WHEEL] = tune_wheel,       [TP_JOINT_TARGET] = tune_target,
    [TP_JOINT_MOTOR] = tune_motor_joint, [TP_JOINT_FILTER] = tune_nothing,
};

static const struct motor_calls {
    void (*enable)(b2JointId id, bool enabled);
    void (*set_speed)(b2JointId id, float speed);
    void (*set_max_force)(b2JointId id, float force);
    float (*get_force)(b2JointId id);
} motors[TP_JOINT_TYPE_COUNT] = {
    [TP_JOINT_HINGE] = {b2RevoluteJoint_EnableMotor, b2RevoluteJoint_SetMotorSpeed, b2RevoluteJoint_SetMaxMotorTorque,
                        b2RevoluteJoint_GetMotorTorque},
    [TP_JOINT_SLIDER] = {b2PrismaticJoint_EnableMotor, b2PrismaticJoint_SetMotorSpeed,
                         b2PrismaticJoint_SetMaxMotorForce, b2PrismaticJoint_GetMotorForce},
    [TP_JOINT_WHEEL] = {b2WheelJoint_EnableMotor, b2WheelJoint_SetMotorSpeed, b2WheelJoint_SetMaxMotorTorque,
                        b2WheelJoint_GetMotorTorque},
    [TP_JOINT_DISTANCE] = {b2DistanceJoint_EnableMotor, b2DistanceJoint_SetMotorSpeed, b2DistanceJoint_SetMaxMotorForce,
                           b2DistanceJoint_GetMotorForce},
    [TP_JOINT_ROPE] = {b2DistanceJoint_EnableMotor, b2DistanceJoint_SetMotorSpeed, b2DistanceJoint_SetMaxMotorForce,
                       b2DistanceJoint_GetMotorForce},
};

// `old` is NULL for a new joint.
static void tune_motor(b2JointId id, const tp_joint_def *def, const tp_motor *old) {
    const struct motor_calls *calls = &motors[def->type];
    if (!calls->enable) return;
    if (!old || old->enabled != def->motor.enabled) calls->enable(id, def->motor.enabled);
    if (!old || old->speed != def->motor.speed) calls->set_speed(id, def->motor.speed);
    if (!old || old->max_force != def->motor.max_force) calls->set_max_force(id, def->motor.max_force);
}

static b2Transform frame_a(const peer_joint *joint) {
    return (b2Transform){to_box2d(plane_along(joint->origin, joint->axis, frame_shift(joint))),
                         {joint->axis.x, joint->axis.y}};
}

// Turned so that the two frames agreed at creation.
static b2Transform frame_b(const peer_joint *joint) {
    return (b2Transform){to_box2d(joint->def.anchor_b),
                         b2InvMulRot(box2d_rotation(joint->rest_angle), frame_a(joint).q)};
}

static b2BodyId body_id(peer_world *world, body_index body) {
    return body == NO_BODY ? BOX2D(world)->ground : b2LoadBodyId(world->ledger.bodies.items[body].handle.bits);
}

static void connect(peer_world *world, const peer_joint *joint, b2JointDef *base) {
    base->bodyIdA = body_id(world, joint->a);
    base->bodyIdB = body_id(world, joint->b);
    base->localFrameA = frame_a(joint);
    base->localFrameB = frame_b(joint);
    base->collideConnected = joint->def.collide;
}

#define RETURN_NEW(Kind)                                                                                               \
    {                                                                                                                  \
        b2##Kind##JointDef def = b2Default##Kind##JointDef();                                                          \
        connect(world, joint, &def.base);                                                                              \
        return b2Create##Kind##Joint(BOX2D(world)->id, &def);                                                          \
    }

static b2JointId create(peer_world *world, const peer_joint *joint) {
    switch (joint->def.type) {
    case TP_JOINT_WELD: RETURN_NEW(Weld)
    case TP_JOINT_HINGE: RETURN_NEW(Revolute)
    case TP_JOINT_SLIDER: RETURN_NEW(Prismatic)
    case TP_JOINT_GROOVE:
    case TP_JOINT_WHEEL: RETURN_NEW(Wheel)
    case TP_JOINT_MOTOR:
    case TP_JOINT_TARGET: RETURN_NEW(Motor)
    case TP_JOINT_FILTER: RETURN_NEW(Filter)
    default: RETURN_NEW(Distance)
    }
}

void box2d_create_joint(peer_world *world, peer_joint *joint) {
    b2JointId id = create(world, joint);
    joint->handle.bits = b2StoreJointId(id);
    tuners[joint->def.type](id, joint);
    tune_motor(id, &joint->def, NULL);
}

void box2d_destroy_joint(peer_world *world, peer_joint *joint) {
    (void)world;
    b2DestroyJoint(b2LoadJointId(joint->handle.bits));
}

static bool springs_equal(peer_spring a, peer_spring b) {
    return a.hertz == b.hertz && a.damping_ratio == b.damping_ratio;
}

void box2d_tune_joint(peer_world *world, peer_joint *joint, const peer_joint *old) {
    (void)world;
    b2JointId id = b2LoadJointId(joint->handle.bits);
    bool same_springs = springs_equal(joint->linear, old->linear) && springs_equal(joint->angular, old->angular);
    if (!same_springs || joint->def.motor.enabled != old->def.motor.enabled || !peer_only_motor_differs(joint, old)) {
        b2Joint_SetLocalFrameA(id, frame_a(joint));
        b2Joint_SetLocalFrameB(id, frame_b(joint));
        if (joint->def.collide != old->def.collide) b2Joint_SetCollideConnected(id, joint->def.collide);
        tuners[joint->def.type](id, joint);
    }
    tune_motor(id, &joint->def, &old->def.motor);
    b2Joint_WakeBodies(id);
}

void box2d_read_reaction(const peer_world *world, const peer_joint *joint, tp_joint_state *out) {
    (void)world;
    b2JointId id = b2LoadJointId(joint->handle.bits);
    out->force = from_box2d(b2Joint_GetConstraintForce(id));
    out->torque = b2Joint_GetConstraintTorque(id);
    if (joint->def.motor.enabled) out->motor_force = motors[joint->def.type].get_force(id);
}
