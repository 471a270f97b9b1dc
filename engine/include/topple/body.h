/* Bodies: creating, reading, editing and pushing them. An edit that changes nothing wakes nothing. */
#ifndef TOPPLE_BODY_H
#define TOPPLE_BODY_H

#include "base.h"

TP_BEGIN_C

typedef int32_t tp_body_type;
enum { TP_STATIC = 0, TP_KINEMATIC = 1, TP_DYNAMIC = 2 };

/* How tp_body_move treats a body. */
typedef struct tp_character {
    float max_slope;   /* pi / 4; steeper ground is a wall */
    float step_height; /* the tallest ledge that it walks onto */
    float snap;        /* the deepest drop that it follows without leaving the ground */
    bool pushes;       /* shoves dynamic bodies aside, and is blocked only by static shapes */
    uint8_t reserved[19];
} tp_character;

typedef struct tp_body_def {
    uint64_t tag;
    tp_body_type type; /* TP_DYNAMIC */
    tp_vec2 position;  /* of the body's origin */
    float angle;
    tp_vec2 velocity; /* of the centre of mass; a static body stays put, and carries what touches it */
    float spin;
    tp_vec2 scale;                         /* (1, 1); a negative component mirrors; a radius needs equal magnitudes */
    float mass;                            /* 0: from the shapes' densities */
    float inertia;                         /* about the centre of mass; 0: from the shapes, in proportion to `mass` */
    float gravity_scale;                   /* 1 */
    float linear_damping, angular_damping; /* a step multiplies by max(0, 1 - damping * dt) */
    tp_character character;
    bool fixed_rotation;
    bool bullet;    /* swept against moving bodies too, not only against static ones */
    bool can_sleep; /* true */
    bool asleep;
    bool enabled; /* true */
    uint8_t reserved[43];
} tp_body_def;

TP_API tp_body_def tp_body_def_default(void);

TP_API tp_status tp_body_create(tp_world *world, const tp_body_def *def, tp_body *out);
/* Destroys its shapes and joints too. */
TP_API tp_status tp_body_destroy(tp_world *world, tp_body body);
TP_API bool tp_body_is_alive(const tp_world *world, tp_body body);

typedef struct tp_body_state {
    uint64_t tag;
    tp_pose pose;
    float angle; /* -pi to pi */
    tp_vec2 velocity;
    float spin;
    tp_vec2 center; /* of mass, in the world */
    float mass;     /* infinite unless the body is dynamic */
    float inertia;  /* infinite too when the body cannot turn */
    tp_body_type type;
    bool asleep, enabled;
    bool grounded; /* after its last tp_body_move */
    uint8_t reserved[33];
} tp_body_state;

TP_API tp_status tp_body_get_state(const tp_world *world, tp_body body, tp_body_state *out);
/* A def that would create the body as it is now. */
TP_API tp_status tp_body_get_def(const tp_world *world, tp_body body, tp_body_def *out);

/* Edits any fields in place, apart from position, angle, velocity, spin and asleep, which it ignores. */
TP_API tp_status tp_body_redeclare(tp_world *world, tp_body body, const tp_body_def *def, tp_edit_flags flags);
TP_API tp_status tp_body_set_type(tp_world *world, tp_body body, tp_body_type type, tp_edit_flags flags);
TP_API tp_status tp_body_set_mass(tp_world *world, tp_body body, float mass, tp_edit_flags flags); /* above 0 */
TP_API tp_status tp_body_set_scale(tp_world *world, tp_body body, tp_vec2 scale, tp_edit_flags flags);
TP_API tp_status tp_body_set_enabled(tp_world *world, tp_body body, bool enabled);

/* A teleport: it keeps the velocity and sweeps nothing. */
TP_API tp_status tp_body_set_pose(tp_world *world, tp_body body, tp_vec2 position, float angle, tp_edit_flags flags);
TP_API tp_status tp_body_set_velocity(tp_world *world, tp_body body, tp_vec2 velocity);
TP_API tp_status tp_body_set_spin(tp_world *world, tp_body body, float spin);
/* A kinematic body reaches this pose at the end of the next step, and then has its earlier velocity again. */
TP_API tp_status tp_body_move_to(tp_world *world, tp_body body, tp_vec2 position, float angle);

/* These act on the named body alone; the next step applies the ordinary rules to its neighbours. */
TP_API tp_status tp_body_wake(tp_world *world, tp_body body);
TP_API tp_status tp_body_sleep(tp_world *world, tp_body body);

/* Impulses act at once. Forces and torques add up and last through the next step. Points are in the world. None of
 * them does anything to a body that is disabled or not dynamic. */
TP_API tp_status tp_body_apply_impulse(tp_world *world, tp_body body, tp_vec2 impulse);
TP_API tp_status tp_body_apply_impulse_at(tp_world *world, tp_body body, tp_vec2 impulse, tp_vec2 point);
TP_API tp_status tp_body_apply_angular_impulse(tp_world *world, tp_body body, float impulse);
TP_API tp_status tp_body_apply_force(tp_world *world, tp_body body, tp_vec2 force);
TP_API tp_status tp_body_apply_force_at(tp_world *world, tp_body body, tp_vec2 force, tp_vec2 point);
TP_API tp_status tp_body_apply_torque(tp_world *world, tp_body body, float torque);

/* Lets the body fall through the one-way shapes that it stands on now, and no others. */
TP_API tp_status tp_body_drop_through(tp_world *world, tp_body body);

TP_END_C

#endif
