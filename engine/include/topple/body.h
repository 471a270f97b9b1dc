/* Bodies: creating, reading, editing and pushing them. An edit that changes nothing wakes nothing. */
#ifndef TOPPLE_BODY_H
#define TOPPLE_BODY_H

#include "base.h"

TP_BEGIN_C

typedef int32_t tp_body_type;
enum { TP_STATIC = 0, TP_KINEMATIC = 1, TP_DYNAMIC = 2 };

/* How tp_body_move treats a body. */
typedef struct tp_character {
    float max_slope;   /* rad, 0 to pi / 2; pi / 4; steeper ground is a wall */
    float step_height; /* m; the tallest ledge that it walks onto */
    float snap;        /* m; the deepest drop that it follows without leaving the ground */
    bool pushes;       /* it pushes movable bodies aside; what cannot move still blocks it */
    bool floating;     /* for a game seen from above: it has no ground or ceiling, and slides alike on all sides */
    uint8_t reserved[6];
    float push_force; /* N; the most with which it pushes; 0 for no bound */
    float weight;     /* N; it presses this, against the world's `up`, on the body that it stands on */
    float mass;       /* kg; it shares a blow from a dynamic body; 0 takes one as a wall does */
} tp_character;

typedef struct tp_body_def {
    uint64_t tag;        /* the caller's own; it comes back in events and hits */
    tp_body_type type;   /* TP_DYNAMIC */
    tp_vec2 position;    /* m; of the body's origin */
    float angle;         /* rad */
    tp_vec2 velocity;    /* m/s, of the centre of mass; a static body stays put, and carries what touches it */
    float spin;          /* rad/s */
    tp_vec2 scale;       /* (1, 1); a negative component mirrors the shapes */
    float mass;          /* kg; 0 takes it from the shapes' densities */
    float inertia;       /* kg m^2, about the centre of mass; 0 takes it from the shapes, scaled to `mass` */
    float gravity_scale; /* 1 */
    float linear_damping, angular_damping; /* 1/s; a step multiplies by max(0, 1 - damping * dt) */
    tp_character character;
    bool fixed_rotation;
    bool bullet;    /* each impact with what moves is taken at its exact time; it is not needed to stop tunnelling */
    bool can_sleep; /* true */
    bool asleep;
    bool enabled;        /* true */
    bool lock_x, lock_y; /* a dynamic body has infinite mass, and no velocity, along that axis of the world */
    bool use_center_of_mass;
    tp_vec2 center_of_mass; /* m; in the body's frame, before its scale. It leaves the inertia as it was */
    uint8_t reserved[32];
} tp_body_def;

TP_API tp_body_def tp_body_def_default(void);

/* The body has no shapes yet. INVALID: a 0 in `scale`; a negative mass, inertia, damping or `character` field; a
 * `max_slope` above pi / 2. MEMORY. */
TP_API tp_status tp_body_create(tp_world *world, const tp_body_def *def, tp_body *out);
/* Destroys its shapes and joints too, and wakes what it touched. The next step reports the ends of its contacts. */
TP_API tp_status tp_body_destroy(tp_world *world, tp_body body);
/* False for a null world, too. */
TP_API bool tp_body_is_alive(const tp_world *world, tp_body body);

typedef struct tp_body_state {
    uint64_t tag;
    tp_pose pose;     /* of the origin, in m */
    float angle;      /* rad, from -pi to pi */
    tp_vec2 velocity; /* m/s, of the centre of mass */
    float spin;       /* rad/s */
    tp_vec2 center;   /* m; of mass, in the world */
    float mass;       /* kg; infinite unless the body is dynamic */
    float inertia;    /* kg m^2; infinite too when the body cannot turn */
    tp_body_type type;
    bool asleep, enabled;
    bool grounded; /* after its last tp_body_move */
    bool crushed;  /* a character that something has pressed against what will not give way */
    /* m/s and rad/s: how fast the last step moved it. For a kinematic body that counts tp_body_move_to, and a
     * character's moves and rides, none of which change `velocity` or `spin`. */
    tp_vec2 step_velocity;
    float step_spin;
    uint8_t reserved[20];
} tp_body_state;

/* The first read after a shape was edited or destroyed adds up the body's shapes again, so edit all and then read. */
TP_API tp_status tp_body_get_state(const tp_world *world, tp_body body, tp_body_state *out);
/* A def that would create the body as it is now. */
TP_API tp_status tp_body_get_def(const tp_world *world, tp_body body, tp_body_def *out);

/* These read less than tp_body_get_state, and cost less. */
TP_API tp_status tp_body_get_pose(const tp_world *world, tp_body body, tp_pose *out);
TP_API tp_status tp_body_get_velocity(const tp_world *world, tp_body body, tp_vec2 *out);
TP_API tp_status tp_body_get_spin(const tp_world *world, tp_body body, float *out);
TP_API tp_status tp_body_get_damping(const tp_world *world, tp_body body, float *linear, float *angular);
TP_API tp_status tp_body_get_gravity_scale(const tp_world *world, tp_body body, float *out);

/* A point of the body's frame in the world, and the reverse. Scale plays no part, as for a joint's anchor. */
TP_API tp_status tp_body_get_world_point(const tp_world *world, tp_body body, tp_vec2 local, tp_vec2 *out);
TP_API tp_status tp_body_get_local_point(const tp_world *world, tp_body body, tp_vec2 point, tp_vec2 *out);
/* In m/s, of the body's point that is at this point of the world. */
TP_API tp_status tp_body_get_point_velocity(const tp_world *world, tp_body body, tp_vec2 point, tp_vec2 *out);
/* The least box that holds all of its shapes, sensors too; with none, its position. */
TP_API tp_status tp_body_get_bounds(const tp_world *world, tp_body body, tp_bounds *out);

/* Edits any fields in place, apart from position, angle, velocity, spin and asleep, which it ignores. INVALID: what
 * tp_body_create refuses; TP_DYNAMIC for a body with level geometry; a scale of unequal magnitudes for a body with a
 * rounded shape, or one that leaves a shape with no size or too large. MEMORY. */
TP_API tp_status tp_body_redeclare(tp_world *world, tp_body body, const tp_body_def *def, tp_edit_flags flags);
/* Keeps the mass for when the body is next dynamic. INVALID: TP_DYNAMIC for a body with level geometry. MEMORY. */
TP_API tp_status tp_body_set_type(tp_world *world, tp_body body, tp_body_type type, tp_edit_flags flags);
/* In kg. The body keeps its velocity. INVALID: a mass that is not above 0. MEMORY. */
TP_API tp_status tp_body_set_mass(tp_world *world, tp_body body, float mass, tp_edit_flags flags);
/* A factor for each axis. INVALID: a 0, or a scale that a shape cannot take, as for tp_body_redeclare. MEMORY. */
TP_API tp_status tp_body_set_scale(tp_world *world, tp_body body, tp_vec2 scale, tp_edit_flags flags);
/* In 1/s. A change wakes the body. INVALID: a negative damping. */
TP_API tp_status tp_body_set_damping(tp_world *world, tp_body body, float linear, float angular);
/* A change wakes the body. */
TP_API tp_status tp_body_set_gravity_scale(tp_world *world, tp_body body, float scale);
/* A disabled body keeps its handle and its joints, and takes no part in steps or queries. MEMORY. */
TP_API tp_status tp_body_set_enabled(tp_world *world, tp_body body, bool enabled);

/* Teleports the origin to a position in m and an angle in rad. It keeps the velocity and sweeps nothing. MEMORY. */
TP_API tp_status tp_body_set_pose(tp_world *world, tp_body body, tp_vec2 position, float angle, tp_edit_flags flags);
/* In m/s, of the centre of mass. */
TP_API tp_status tp_body_set_velocity(tp_world *world, tp_body body, tp_vec2 velocity);
/* In rad/s. A dynamic body with `fixed_rotation` keeps a spin of 0. */
TP_API tp_status tp_body_set_spin(tp_world *world, tp_body body, float spin);
/* The body reaches this position in m and angle in rad at the end of the next step, and then has its earlier
 * velocity again. INVALID: a body that is not kinematic. MEMORY. */
TP_API tp_status tp_body_move_to(tp_world *world, tp_body body, tp_vec2 position, float angle);

/* Waking and sleeping act on the named body alone; the next step applies the ordinary rules to its neighbours. */
TP_API tp_status tp_body_wake(tp_world *world, tp_body body);
/* Wakes its whole island, and all that touches it, is joined to it or is in its fields. The body may be static. */
TP_API tp_status tp_body_wake_around(tp_world *world, tp_body body);
/* Stops the body, too. It does nothing to a body that is not dynamic or may not sleep. */
TP_API tp_status tp_body_sleep(tp_world *world, tp_body body);
/* The same for the body and every dynamic body that it is joined to or touches, and so on. It does nothing if one of
 * them may not sleep. MEMORY. */
TP_API tp_status tp_body_sleep_island(tp_world *world, tp_body body);

/* In N s, at the centre of mass. Impulses act at once. No impulse, force or torque does anything to a body that is
 * disabled or not dynamic. */
TP_API tp_status tp_body_apply_impulse(tp_world *world, tp_body body, tp_vec2 impulse);
/* In N s, at a point of the world in m. */
TP_API tp_status tp_body_apply_impulse_at(tp_world *world, tp_body body, tp_vec2 impulse, tp_vec2 point);
/* In N m s. */
TP_API tp_status tp_body_apply_angular_impulse(tp_world *world, tp_body body, float impulse);
/* In N, at the centre of mass. Forces and torques add up, act through the next step, and are then cleared. */
TP_API tp_status tp_body_apply_force(tp_world *world, tp_body body, tp_vec2 force);
/* In N, at a point of the world in m. */
TP_API tp_status tp_body_apply_force_at(tp_world *world, tp_body body, tp_vec2 force, tp_vec2 point);
/* In N m. */
TP_API tp_status tp_body_apply_torque(tp_world *world, tp_body body, float torque);
/* Takes back the forces and torques that were applied since the last step. */
TP_API tp_status tp_body_clear_forces(tp_world *world, tp_body body);

/* Lets the body fall through the one-way shapes that it stands on now, and no others. MEMORY. */
TP_API tp_status tp_body_drop_through(tp_world *world, tp_body body);

TP_END_C

#endif
