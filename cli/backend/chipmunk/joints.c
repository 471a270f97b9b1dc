// Chipmunk's constraints each do one thing, so a joint is a set of several.
#include "backend/chipmunk/adapter.h"

#include "geometry/plane.h"

typedef enum part {
    PIVOT,
    GROOVE,
    ROD,
    ROPE,
    SPRING,
    GEAR, // this and those after it act on the angle
    ROTARY_LIMIT,
    MOTOR,
    ROTARY_SPRING,
    PART_COUNT
} part;

// A constraint's user data is its place in `parts`.
typedef struct constraint_set {
    cpConstraint *parts[PART_COUNT];
    cpFloat rest_angle; // Chipmunk counts angles through whole turns
} constraint_set;

// Metres: half of a groove that has no limits, and how far back along it a spring is anchored so as never to fold.
static const cpFloat ENDLESS = 1e6, SPRING_SETBACK = 1e3;

// Chipmunk's springs are explicit, so one that is too stiff diverges; it must not reach NaN, which would abort.
static const cpFloat LARGEST_FORCE = 1e20;

static cpFloat spring_force(cpConstraint *spring, cpFloat length) {
    cpFloat force = (cpDampedSpringGetRestLength(spring) - length) * cpDampedSpringGetStiffness(spring);
    return cpfclamp(force, -LARGEST_FORCE, LARGEST_FORCE);
}

static cpFloat spring_torque(cpConstraint *spring, cpFloat angle) {
    cpFloat torque = (angle - cpDampedRotarySpringGetRestAngle(spring)) * cpDampedRotarySpringGetStiffness(spring);
    return cpfclamp(torque, -LARGEST_FORCE, LARGEST_FORCE);
}

static bool has_part(const tp_joint_def *def, part which) {
    tp_joint_type type = def->type;
    bool hinge = type == TP_JOINT_HINGE, wheel = type == TP_JOINT_WHEEL, slider = type == TP_JOINT_SLIDER;
    bool link = type == TP_JOINT_DISTANCE || type == TP_JOINT_SPRING;
    switch (which) {
    case PIVOT: return hinge || type == TP_JOINT_WELD || type == TP_JOINT_MOTOR || type == TP_JOINT_FILTER;
    case GROOVE: return wheel || slider || type == TP_JOINT_GROOVE;
    case ROD: return link && !def->spring.enabled && !def->limits.enabled;
    case ROPE: return type == TP_JOINT_ROPE || (link && def->limits.enabled);
    case SPRING: return (link || wheel || slider) && def->spring.enabled;
    case GEAR: return slider || type == TP_JOINT_WELD || type == TP_JOINT_GEAR;
    case ROTARY_LIMIT: return hinge && def->limits.enabled;
    case MOTOR: return ((hinge || wheel) && def->motor.enabled) || type == TP_JOINT_MOTOR;
    default: return hinge && def->spring.enabled;
    }
}

static cpConstraint *new_spring(const peer_joint *joint, cpBody *a, cpBody *b, cpFloat units) {
    const tp_joint_def *def = &joint->def;
    bool axial = has_part(def, GROOVE);
    cpFloat setback = axial ? SPRING_SETBACK * units : 0;
    cpVect anchor = cpvsub(to_chipmunk(joint->origin), cpvmult(to_chipmunk(joint->axis), setback));
    cpConstraint *spring =
        cpDampedSpringNew(a, b, anchor, to_chipmunk(def->anchor_b), axial ? setback + def->spring.target : def->length,
                          joint->linear.stiffness, joint->linear.damping);
    cpDampedSpringSetSpringForceFunc(spring, spring_force);
    return spring;
}

static cpConstraint *new_groove(const peer_joint *joint, cpBody *a, cpBody *b, cpFloat units) {
    cpVect origin = to_chipmunk(joint->origin), axis = to_chipmunk(joint->axis);
    cpFloat lower = joint->limits.enabled ? joint->limits.lower : -ENDLESS * units;
    cpFloat upper = joint->limits.enabled ? joint->limits.upper : ENDLESS * units;
    return cpGrooveJointNew(a, b, cpvadd(origin, cpvmult(axis, lower)), cpvadd(origin, cpvmult(axis, upper)),
                            to_chipmunk(joint->def.anchor_b));
}

static void drive(cpConstraint *motor, const tp_joint_def *def) {
    bool is_own = def->type == TP_JOINT_MOTOR;
    cpSimpleMotorSetRate(motor, is_own ? -def->spin : -def->motor.speed);
    cpConstraintSetMaxForce(motor, is_own ? def->max_torque : def->motor.max_force);
}

// A pivot that corrects no error is friction, and one with no force only stops its bodies from colliding.
static cpConstraint *new_pivot(const tp_joint_def *def, cpBody *a, cpBody *b) {
    cpConstraint *pivot = cpPivotJointNew2(a, b, to_chipmunk(def->anchor_a), to_chipmunk(def->anchor_b));
    if (def->type == TP_JOINT_MOTOR || def->type == TP_JOINT_FILTER) {
        cpConstraintSetMaxBias(pivot, 0);
        cpConstraintSetMaxForce(pivot, def->type == TP_JOINT_MOTOR ? def->max_force : 0);
    }
    return pivot;
}

static cpConstraint *new_rope(const tp_joint_def *def, cpBody *a, cpBody *b) {
    cpFloat least = def->limits.enabled ? def->limits.lower : 0,
            most = def->limits.enabled ? def->limits.upper : INFINITY;
    return cpSlideJointNew(a, b, to_chipmunk(def->anchor_a), to_chipmunk(def->anchor_b), least,
                           def->type == TP_JOINT_ROPE ? cpfclamp(def->length, least, most) : most);
}

// Chipmunk's keeps b's angle times its ratio, less a's, at its phase.
static cpConstraint *new_gear(const tp_joint_def *def, cpBody *a, cpBody *b) {
    return cpGearJointNew(a, b, cpBodyGetAngle(b) / def->ratio - cpBodyGetAngle(a), 1 / (cpFloat)def->ratio);
}

static cpConstraint *new_part(const peer_joint *joint, part which, cpBody *a, cpBody *b, cpFloat units) {
    const tp_joint_def *def = &joint->def;
    cpVect at_a = to_chipmunk(def->anchor_a), at_b = to_chipmunk(def->anchor_b);
    cpFloat rest = ((const constraint_set *)joint->handle.pointer)->rest_angle;
    cpConstraint *made = NULL;
    switch (which) {
    case PIVOT: return new_pivot(def, a, b);
    case GROOVE: return new_groove(joint, a, b, units);
    case ROD: cpPinJointSetDist(made = cpPinJointNew(a, b, at_a, at_b), def->length); return made;
    case ROPE: return new_rope(def, a, b);
    case SPRING: return new_spring(joint, a, b, units);
    case GEAR: return def->type == TP_JOINT_GEAR ? new_gear(def, a, b) : cpGearJointNew(a, b, rest, 1);
    case ROTARY_LIMIT: return cpRotaryLimitJointNew(a, b, rest + def->limits.lower, rest + def->limits.upper);
    case MOTOR: drive(made = cpSimpleMotorNew(a, b, 0), def); return made;
    default:
        made =
            cpDampedRotarySpringNew(a, b, -rest - def->spring.target, joint->angular.stiffness, joint->angular.damping);
        cpDampedRotarySpringSetSpringTorqueFunc(made, spring_torque);
        return made;
    }
}

static cpBody *body_at(peer_world *world, body_index body) {
    return body == NO_BODY ? cpSpaceGetStaticBody(CHIPMUNK(world)->space)
                           : world->ledger.bodies.items[body].handle.pointer;
}

void chipmunk_drop_constraint(cpConstraint *constraint) {
    *(cpConstraint **)cpConstraintGetUserData(constraint) = NULL;
    cpSpaceRemoveConstraint(cpConstraintGetSpace(constraint), constraint);
    cpConstraintFree(constraint);
}

// Adds and removes constraints to match the def. One between two infinite masses is left out: it would divide by zero.
static void fit(peer_world *world, const peer_joint *joint) {
    cpConstraint **parts = ((constraint_set *)joint->handle.pointer)->parts;
    cpBody *a = body_at(world, joint->a), *b = body_at(world, joint->b);
    for (part which = 0; which < PART_COUNT; which++) {
        cpFloat inverse_mass = which < GEAR ? a->m_inv + b->m_inv : a->i_inv + b->i_inv;
        bool wanted = has_part(&joint->def, which) && inverse_mass > 0 && cpBodyGetSpace(a) && cpBodyGetSpace(b);
        if (parts[which] && !wanted) chipmunk_drop_constraint(parts[which]);
        if (parts[which] || !wanted) continue;
        parts[which] = new_part(joint, which, a, b, world->ledger.settings.units_per_meter);
        cpConstraintSetUserData(parts[which], &parts[which]);
        cpConstraintSetCollideBodies(parts[which], joint->def.collide || joint->def.type == TP_JOINT_GEAR);
        cpSpaceAddConstraint(CHIPMUNK(world)->space, parts[which]);
    }
}

void chipmunk_create_joint(peer_world *world, peer_joint *joint) {
    constraint_set *own = joint->handle.pointer = arena_allocate(&world->storage, 1, sizeof *own);
    cpFloat turned = cpBodyGetAngle(body_at(world, joint->b)) - cpBodyGetAngle(body_at(world, joint->a));
    own->rest_angle = turned - (joint->def.use_reference_angle ? plane_wrap_angle(turned - joint->rest_angle) : 0);
    fit(world, joint);
}

void chipmunk_destroy_joint(peer_world *world, peer_joint *joint) {
    (void)world;
    constraint_set *own = joint->handle.pointer;
    for (part which = 0; which < PART_COUNT; which++)
        if (own->parts[which]) chipmunk_drop_constraint(own->parts[which]);
}

// A game edits a motor often, so that edit keeps the set of constraints, and its warm start.
void chipmunk_tune_joint(peer_world *world, peer_joint *joint, const peer_joint *old) {
    constraint_set *own = joint->handle.pointer;
    own->rest_angle += joint->rest_angle - old->rest_angle;
    if (!peer_only_motor_differs(joint, old)) chipmunk_destroy_joint(world, joint);
    if (own->parts[MOTOR]) drive(own->parts[MOTOR], &joint->def);
    fit(world, joint);
}

void chipmunk_refit_joints(peer_world *world, const peer_body *body) {
    peer_visit_joints(world, body, fit);
}

void chipmunk_free_joints(peer_world *world) {
    for (size_t i = 0; i < world->ledger.joints.count; i++) {
        constraint_set *own = world->ledger.joints.items[i].handle.pointer;
        for (part which = 0; own && which < PART_COUNT; which++) cpConstraintFree(own->parts[which]);
    }
}

static cpVect linear_impulse(const void *constraint, part which) {
    const cpPinJoint *rod = constraint;
    const cpSlideJoint *rope = constraint;
    const cpDampedSpring *spring = constraint;
    switch (which) {
    case PIVOT: return ((const cpPivotJoint *)constraint)->jAcc;
    case GROOVE: return ((const cpGrooveJoint *)constraint)->jAcc;
    case ROD: return cpvmult(rod->n, rod->jnAcc);
    case ROPE: return cpvmult(rope->n, rope->jnAcc);
    case SPRING: return cpvmult(spring->n, spring->jAcc);
    default: return cpvzero;
    }
}

static cpFloat angular_impulse(const void *constraint, part which) {
    switch (which) {
    case GEAR: return ((const cpGearJoint *)constraint)->jAcc;
    case ROTARY_LIMIT: return ((const cpRotaryLimitJoint *)constraint)->jAcc;
    case MOTOR: return ((const cpSimpleMotor *)constraint)->jAcc;
    case ROTARY_SPRING: return -((const cpDampedRotarySpring *)constraint)->jAcc;
    default: return 0;
    }
}

void chipmunk_read_reaction(const peer_world *world, const peer_joint *joint, tp_joint_state *out) {
    const constraint_set *own = joint->handle.pointer;
    cpFloat dt = cpSpaceGetCurrentTimeStep(((const chipmunk_world *)world)->space), turning = 0;
    cpVect pushing = cpvzero;
    for (part which = 0; which < PART_COUNT; which++) {
        if (!own->parts[which]) continue;
        pushing = cpvadd(pushing, linear_impulse(own->parts[which], which));
        turning += angular_impulse(own->parts[which], which);
    }
    out->force = from_chipmunk(cpvmult(pushing, dt > 0 ? 1 / dt : 0));
    out->torque = dt > 0 ? (float)(turning / dt) : 0;
    if (joint->def.motor.enabled && own->parts[MOTOR] && dt > 0)
        out->motor_force = (float)(angular_impulse(own->parts[MOTOR], MOTOR) / dt);
}
