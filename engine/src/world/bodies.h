/* Bodies, and the lists that say which of them the step visits. */
#ifndef TOPPLE_WORLD_BODIES_H
#define TOPPLE_WORLD_BODIES_H

#include "base/list.h"
#include "geometry/hull.h"

/* Row 0 is the world itself: a static body at the origin, to which joints may be fixed. */
enum { WORLD_BODY = 0 };

enum {
    BODY_TYPE = 3, /* a tp_body_type */
    BODY_DISABLED = 1 << 2,
    BODY_ASLEEP = 1 << 3,
    BODY_FIXED_ROTATION = 1 << 4,
    BODY_BULLET = 1 << 5,
    BODY_SLEEPLESS = 1 << 6,
    BODY_JOINTED = 1 << 7,
    BODY_RESHAPED = 1 << 8,    /* its reach, thickness and contacts are out of date until the next step */
    BODY_FORCE_SPENT = 1 << 9, /* its force is that of the last step, and is kept only to be shown */
    BODY_TARGETED = 1 << 10,   /* by move_to */
    BODY_DROPPING = 1 << 11,   /* by drop_through, until the next step */
    BODY_FLYING = 1 << 12,     /* too fast for speculative contacts, so its impacts are found by sweeping */
    BODY_GROUNDED = 1 << 13,
    BODY_QUEUED = 1 << 14, /* only within one call */
};

/* A quad, though not of floats. */
typedef struct body_status {
    uint32_t flags;
    float slack;      /* how far its forecast may shift before a piece could leave its box */
    uint32_t colours; /* a bit for each colour among its solved contacts */
    uint32_t first_piece;
} body_status;

/* What the step seldom reads. */
typedef struct body_record {
    vec2 scale;
    float given_mass, given_inertia; /* 0 where the shapes decide */
    mass_data shaped;                /* of the solid shapes; kept only while the body is dynamic */
    uint32_t first_shape;
    uint32_t first_joint, first_dormant; /* nodes: 2 * row + side */
    uint32_t place;                      /* in the awake or the kinematic list */
    uint32_t bulk_place;                 /* 1 + its first place in the bulk order, or 0 */
    uint32_t extra;
} body_record;

typedef struct body_table {
    table table;
    body_record *records;
    body_status *statuses;
    uint64_t *tags;
    tp_pose *poses;      /* of the origin */
    tp_pose *last_poses; /* before the last step */
    quad *velocities;    /* of the centre of mass, spin, then the seconds that it has been still */
    quad *inertias;      /* 1 / mass, 1 / inertia, then the centre of mass; all 0 unless it is dynamic */
    quad *loads;         /* force, torque, gravity scale */
    quad *drags;         /* linear damping, angular damping, reach, thickness */
    quad *forecasts;     /* the shift and turn expected of one step, then reach; 0 unless it is awake or kinematic */
    quad *moves;         /* those of the last step; likewise */
    float *held_inertias;
    uint32_t *slots; /* derived: the solver's; 0 unless it is awake or kinematic */
} body_table;

/* What a character's last move leaves for the step, and for its next move. Pieces and bodies are named by handles
 * with no world id, so that they go stale by themselves. */
typedef struct footing {
    uint64_t ground;               /* the piece that it rides */
    uint64_t dropped;              /* the one-way piece that it is falling through */
    uint64_t mask, layer, ignored; /* the move's filter, which holds for the ride too; 0 before any move */
} footing;

/* What few bodies need. Row 0 holds the defaults. */
typedef struct body_extra {
    tp_character character;
    tp_pose target; /* while BODY_TARGETED */
    footing footing;
} body_extra;

typedef struct body_extra_table {
    table table;
    body_extra *records;
} body_extra_table;

/* Decides which list and which index a body and its pieces are in. */
typedef enum home { HOME_NONE, HOME_STATIC, HOME_ASLEEP, HOME_AWAKE, HOME_KINEMATIC } home;

static inline home home_of(uint32_t flags) {
    if (flags & BODY_DISABLED) {
        return HOME_NONE;
    }
    if ((flags & BODY_TYPE) == TP_DYNAMIC) {
        return flags & BODY_ASLEEP ? HOME_ASLEEP : HOME_AWAKE;
    }
    return (flags & BODY_TYPE) == TP_STATIC ? HOME_STATIC : HOME_KINEMATIC;
}

static inline bool is_active(home where) {
    return where >= HOME_AWAKE;
}

tp_status bodies_init(tp_world *world);
tp_status bodies_reserve(tp_world *world, size_t more);
/* A disabled body with no shapes, at rest at the origin. */
uint32_t bodies_insert(tp_world *world);
/* Its shapes and joints must be gone. Its row stays readable until the next step has reported its ends. */
void bodies_retire(tp_world *world, uint32_t index);

/* Changes the flags, and moves the body, its pieces and its joints to where that puts them. It wakes nothing else. */
void body_set_flags(tp_world *world, uint32_t index, uint32_t flags);
/* A teleport. It wakes nothing, and it ignores a pose that has overflowed. */
void body_place(tp_world *world, uint32_t index, tp_pose pose);

/* Gives the body an extra of its own, if it has none. */
tp_status body_reserve_extra(tp_world *world, uint32_t index);

/* body_mass.c */
/* Works the shapes' mass out anew, and then does as body_apply_mass. */
void body_weigh(tp_world *world, uint32_t index);
/* The same, in constant time, after one shape was appended. */
void body_weigh_new_shape(tp_world *world, uint32_t index, uint32_t shape_index);
/* Sets the inverses and the centre from the shapes' mass, the overrides and the flags. */
void body_apply_mass(tp_world *world, uint32_t index);
/* As it would be for a dynamic body. An inertia of 0 means that it cannot turn. */
mass_data body_mass(const tp_world *world, uint32_t index);
/* Brings a BODY_RESHAPED body's reach and thickness up to date, and refreshes its pieces. */
void body_measure(tp_world *world, uint32_t index);

#endif
