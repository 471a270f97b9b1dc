#include "constraint/coupling.h"

/* (e^(i angle) - 1) / (i angle): it takes an arm r to the f for which the tip moves by i angle f. */
static tp_rotation chord_of(float angle) {
    tp_rotation half = tpi_rotation_of(angle / 2);
    float sinc = fabsf(angle) > 1e-3f ? 2 * half.sin / angle : 1;
    return (tp_rotation){sinc * half.cos, sinc * half.sin};
}

/* Turns a vector, and returns it as it was at the middle of its chord. */
static vec2 swing(vec2 *vector, float angle) {
    vec2 middle = rotate(chord_of(angle), *vector);
    *vector = add_scaled(*vector, left_of(middle), angle);
    return middle;
}

/* The Jacobian is that of the leg's own coordinate. An axis that turns with a meets a at b's anchor. */
static void move_anchors(coupled_leg *of, const body_motion moves[2], body_motion jacobian[2]) {
    coupled_leg before = *of;
    vec2 arm_a = swing(&of->arm_a, moves[0].turn), arm_b = swing(&of->arm_b, moves[1].turn);
    vec2 turning_axis = swing(&of->axis, moves[0].turn);
    vec2 swung = sub(mul(left_of(arm_b), moves[1].turn), mul(left_of(arm_a), moves[0].turn));
    of->apart = add(before.apart, add(swung, sub(moves[1].linear, moves[0].linear)));
    vec2 twice_apart = add(before.apart, of->apart);
    vec2 axis = of->kind == LEG_SLIDES ? mul(add(before.axis, of->axis), 0.5f)
                                       : mul(twice_apart, 1 / maxf(length(before.apart) + length(of->apart), FLT_MIN));
    jacobian[0] = (body_motion){negate(axis), -cross(arm_a, axis) - cross(twice_apart, turning_axis) / 2};
    jacobian[1] = (body_motion){axis, cross(arm_b, axis)};
}

void tpi_move_coupling(coupling *of, const body_motion moves[COUPLING_ENDS], body_motion jacobian[COUPLING_ENDS]) {
    for (size_t a = 0, b = 1; a < COUPLING_ENDS; a += 2, b += 2) {
        coupled_leg *each = &of->legs[a / 2];
        if (each->kind == LEG_TURNS) {
            jacobian[a] = (body_motion){.turn = -1}, jacobian[b] = (body_motion){.turn = 1};
        } else {
            move_anchors(each, &moves[a], &jacobian[a]);
        }
        float change = motion_dot(jacobian[a], moves[a]) + motion_dot(jacobian[b], moves[b]);
        each->travel += change;
        of->value += each->factor * change;
        for (size_t end = a; end <= b; end++) {
            jacobian[end] = (body_motion){mul(jacobian[end].linear, each->factor), jacobian[end].turn * each->factor};
        }
    }
}
