/* What the solver is given about each contact and joint, and keeps between steps. Loads are kept as
 * forces rather than impulses, so that they stay right when the time step changes. */
#ifndef TOPPLE_CONSTRAINT_RECORDS_H
#define TOPPLE_CONSTRAINT_RECORDS_H

#include "base/base.h"

#include <topple/joint.h>

/* Constraints of one colour share no dynamic body. Those of the last colour may, and are solved one at a time. */
enum { COLOUR_COUNT = 24, SPILL_COLOUR = COLOUR_COUNT - 1, LOW_COLOURS = 0xff };

enum {
    PAIR_COLOUR = 31, /* while PAIR_SOLVED */
    /* What the filters ask for. */
    PAIR_SOLID = 1 << 5,
    PAIR_A_SENSES = 1 << 6,
    PAIR_B_SENSES = 1 << 7,
    /* What has been reported as begun, and not yet as ended. */
    PAIR_TOUCHING = 1 << 8,
    PAIR_A_HOLDS = 1 << 9,
    PAIR_B_HOLDS = 1 << 10,
    PAIR_NEAR = 1 << 11,      /* its contact holds points; otherwise only a normal and the gap along it */
    PAIR_SOLVED = 1 << 12,    /* near, with no sleeper in it, and coloured */
    PAIR_COLOURS_A = 1 << 13, /* its colour is marked on that body */
    PAIR_COLOURS_B = 1 << 14,
    PAIR_STALE = 1 << 15, /* new or edited, so its contact must be computed */
    PAIR_BOUNCY = 1 << 16,
    PAIR_SUNK = 1 << 17,       /* it overlaps visibly, or would if it were soft */
    PAIR_MODIFIABLE = 1 << 18, /* seams, one-way shapes or belts may modify its contact */
    PAIR_PASSING = 1 << 19,    /* inside a one-way shape, until it is clear */
    PAIR_DROPPING = 1 << 20,   /* likewise, after a drop_through */
    PAIR_HELD = 1 << 21,       /* deeply overlapped, and kept to the normal that it had */
    PAIR_STATIC = 1 << 22,     /* one of its bodies is */
    PAIR_LEVEL = 1 << 23,      /* other pairs may share its two shapes */
    PAIR_STAYS = 1 << 24,      /* wants stay events */
    PAIR_LIMITED = 1 << 25,    /* it may have contact_limits */
    PAIR_SLEEPER = 1 << 26,    /* one of its bodies is asleep */
    /* What has happened, and is not yet reported. */
    PAIR_MET = 1 << 27,    /* it touched, or was sensed, at some time in the step */
    PAIR_PARTED = 1 << 28, /* and it no longer does */
    PAIR_SPENT = 1 << 29,  /* it is kept only until that is reported */
    PAIR_STRUCK = 1 << 30, /* its contact describes a swept impact, and must be computed anew */

    /* PAIR_PRESSES is the last bit. */

    PAIR_SENSES = PAIR_A_SENSES | PAIR_B_SENSES,
    PAIR_WANTS = PAIR_SOLID | PAIR_SENSES,
    PAIR_BEGUN = PAIR_TOUCHING | PAIR_A_HOLDS | PAIR_B_HOLDS,
    PAIR_SIDES = PAIR_PASSING | PAIR_DROPPING | PAIR_HELD,
    PAIR_DUE = PAIR_STALE | PAIR_STRUCK,
    PAIR_NEWS = PAIR_MET | PAIR_PARTED,
};

/* One body bears on the other: a much heavier one on a lighter, or any body on a floor that cannot move. */
#define PAIR_PRESSES (1u << 31)

typedef struct pair_link {
    uint32_t body_a, body_b;
    uint32_t flags;
    float budget; /* how much further the bodies may move against each other before the contact is computed anew */
} pair_link;

typedef struct pair_source {
    uint32_t piece_a, piece_b; /* a is the older */
    float restitution;
    float approach_speed; /* when it last met */
} pair_source;

/* In world axes, and frozen until its budget runs out, which is cheap and also steadies stacks. Only the gaps follow
 * the bodies. An arm is the cross product of a point's offset from a centre of mass with the normal; a slide is their
 * dot product, which is the arm for friction. */
typedef struct contact {
    vec2 normal; /* from a to b */
    float gaps[2];
    float arms_a[2], arms_b[2];
    float slide_a, slide_b, friction, surface_speed;
    float forces[2], friction_force;
    float impulse; /* along the normal, over the last step */
} contact;

/* What few contacts have. A contact passes at most `impulse`, and `force` for as long as it acts on top of that. */
typedef struct contact_limits {
    float force, impulse; /* 0 and FAR for no bound */
    float rolling_arm;    /* the torque against rolling is at most this times the normal force */
} contact_limits;

#define NO_LIMITS ((contact_limits){0, FAR, 0})

/* All that a plain hinge needs. */
typedef struct joint_core {
    vec2 anchor_a, anchor_b; /* from each body's origin */
    tp_rotation reference;   /* of b against a, at creation */
    uint32_t body_a, body_b;
    float forces[3]; /* on each locked axis */
    float angle;     /* as of the last step; it serves only to count whole turns */
} joint_core;

/* The Newton solve's locks are stiff springs, and this is what they are stretched to. */
typedef struct joint_spring {
    float forces[3];
    uint32_t step; /* the low bits of the count of steps when it was written; an older one means nothing */
    float misfit;  /* by which it has lately failed to close */
} joint_spring;

/* What any other joint keeps as well. */
typedef struct joint_loads {
    float spring, motor, lower, upper;
    vec2 force; /* the whole reaction on b, over the last step */
    float torque;
    float driving; /* the motor's part of that */
} joint_loads;

/* A joint has three coordinates: b's anchor from a's along an axis and across it, and b's angle against a's. */
typedef enum joint_axis { AXIS_ALONG, AXIS_ACROSS, AXIS_TURN, AXIS_COUNT } joint_axis;

typedef enum joint_frame { FRAME_OF_WORLD, FRAME_OF_A, FRAME_BETWEEN_ANCHORS } joint_frame;

/* A joint type describes its rows by filling this in. Zero is a joint that does nothing. */
typedef struct joint_plan {
    joint_frame frame;
    vec2 axis;  /* for FRAME_OF_A: unit length, in a's frame */
    float rest; /* where AXIS_ALONG reads zero */
    bool locked[AXIS_COUNT];
    tp_spring softening; /* of the locked axes */
    bool capped;         /* the locked axes pull with at most max_force */
    float max_force;
    joint_axis travel; /* the free axis, along or turn, on which these two act: */
    tp_limits limits;
    tp_spring spring;
    bool only_pulls;  /* of that spring */
    bool caps_spring; /* it gives at most max_spring_force */
    float max_spring_force;
    joint_axis driven; /* the free axis, along or turn, on which the motor acts */
    tp_motor motor;
    bool reels;  /* the motor only pulls, and it is `rest` that moves at its speed */
    bool winds;  /* each step ends with tpi_wind_rod */
    bool glides; /* the locks, which are softened to nothing and capped, keep this velocity instead of a place: */
    vec2 velocity;

    float break_force, break_torque; /* 0 for none */
} joint_plan;

#endif
