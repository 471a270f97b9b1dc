/* A coupling, which is a gear or a pulley, constrains one coordinate that is a weighted sum of two legs. Each leg is a
 * coordinate of one body against another, so a coupling has up to four bodies. */
#ifndef TOPPLE_CONSTRAINT_COUPLING_H
#define TOPPLE_CONSTRAINT_COUPLING_H

#include "base/base.h"

enum { LEG_COUNT = 2, COUPLING_ENDS = 2 * LEG_COUNT };

/* b's angle against a's; b's anchor along an axis of a; or the distance between the anchors. */
typedef enum leg_kind { LEG_TURNS, LEG_SLIDES, LEG_REACHES } leg_kind;

/* In world axes. */
typedef struct coupled_leg {
    leg_kind kind;
    float factor;      /* its weight in the sum */
    float travel;      /* its coordinate */
    vec2 arm_a, arm_b; /* from each centre of mass */
    vec2 apart, axis;  /* from a's anchor to b's; and for LEG_SLIDES, the unit axis */
} coupled_leg;

typedef struct coupling {
    uint32_t bodies[COUPLING_ENDS]; /* a and b of each coupled_leg; they may repeat */
    coupled_leg legs[LEG_COUNT];
    float value; /* of its coordinate */
} coupling;

/* A move, a velocity or an impulse of one body. */
typedef struct body_motion {
    vec2 linear;
    float turn;
} body_motion;

static inline float motion_dot(body_motion a, body_motion b) {
    return dot(a.linear, b.linear) + a.turn * b.turn;
}

/* Takes the coupling through a move of each end. Its Jacobian is taken at the middle, so that its product with the
 * moves is exactly the change in `value`. */
void tpi_move_coupling(coupling *of, const body_motion moves[COUPLING_ENDS], body_motion jacobian[COUPLING_ENDS]);

#endif
