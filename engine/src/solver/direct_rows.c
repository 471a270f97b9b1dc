/* Reads the iterative solver's rows into the direct solve's nodes. */
#include "solver/direct_system.h"

void read_jacobians(direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        const joint_row *row = &system->joints[i];
        direct_node *node = &system->nodes[i];
        node->axis_x = (triple){row->axis.x, -row->axis.y, 0, 0};
        node->axis_y = (triple){row->axis.y, row->axis.x, 0, 0};
        node->arm_a = (triple){row->arms_a[0], row->arms_a[1], 1, 0};
        node->arm_b = (triple){row->arms_b[0], row->arms_b[1], 1, 0};
    }
    for (uint32_t i = system->joint_count; i < system->matrix.count; i++) {
        const contact_row *row = &system->contacts[i - system->joint_count];
        direct_node *node = &system->nodes[i];
        node->axis_x = (triple){row->normal.x, row->normal.x, -row->normal.y, 0};
        node->axis_y = (triple){row->normal.y, row->normal.y, row->normal.x, 0};
        node->arm_a = (triple){row->arms_a[0], row->arms_a[1], row->slide_a, 0};
        node->arm_b = (triple){row->arms_b[0], row->arms_b[1], row->slide_b, 0};
    }
    system->factored = false;
}

typedef struct row_choice {
    float *impulse;
    float bias, compliance;
    float least, most;
    bool springy, placed;
} row_choice;

static void take_row(direct_node *node, int row, row_choice choice) {
    node->impulses[row] = choice.impulse;
    node->active[row] = 1;
    node->bias[row] = choice.bias;
    node->compliance[row] = choice.compliance;
    node->least[row] = choice.least;
    node->most[row] = choice.most;
    node->springy[row] = choice.springy;
    node->placed[row] = choice.placed;
}

/* Clears the node's rows, and returns K's diagonal. */
static triple begin_node(direct_node *node, const quad *masses) {
    quad a = masses[node->a];
    quad b = masses[node->b];
    node->active = node->bias = node->compliance = node->springy = node->placed = node->least = node->most =
        (triple){0};
    return (a.x + b.x) * (node->axis_x * node->axis_x + node->axis_y * node->axis_y) + a.y * node->arm_a * node->arm_a +
           b.y * node->arm_b * node->arm_b;
}

/* Of a free axis's drives, the firmest that is not at a bound takes part. The others keep their iterated impulses. */
static void choose_drive(direct_node *node, joint_row *row, int axis, float firm, const tuning *tuned,
                         float rate) {
    bool travels = axis == (row->travel.turns ? AXIS_TURN : AXIS_ALONG);
    bool driven = axis == (row->driven.turns ? AXIS_TURN : AXIS_ALONG);
    float position = row->position.on[axis];
    if (travels && row->lower_impulse > 0) {
        float bias = limit_bias(position - row->lower, tuned, rate);
        take_row(node, axis, (row_choice){&row->lower_impulse, bias, firm, 0, FAR, .placed = true});
    } else if (travels && row->upper_impulse < 0) {
        float bias = -limit_bias(row->upper - position, tuned, rate);
        take_row(node, axis, (row_choice){&row->upper_impulse, bias, firm, -FAR, 0, .placed = true});
    } else if (driven && fabsf(row->motor_impulse) < row->motor_cap) {
        float bias = -row->motor_speed - (rate > 0 ? firm * row->motor_impulse : 0); /* a motor does not slip */
        take_row(node, axis, (row_choice){&row->motor_impulse, bias, firm, -row->motor_cap, .most = row->motor_cap});
    } else if (travels && row->sprung && row->spring_impulse < row->spring_cap) {
        float bias = row->spring.rate * (position - row->spring_target);
        take_row(node, axis,
                 (row_choice){&row->spring_impulse, bias, row->spring.compliance + firm, -FAR, row->spring_cap,
                              .springy = true});
    }
}

static void choose_joint_rows(const solver *with, direct_node *node, joint_row *row, bool biased) {
    softness firm = with->tuning.direct_joint;
    triple k = begin_node(node, with->masses);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!(k[axis] > 0) || row->lock_cap < FAR) { /* a capped pull is left to the iterative passes */
            continue;
        }
        if (row->locked[axis]) {
            float bias = biased ? row->lock.rate * row->position.on[axis] : 0;
            float compliance = maxf(row->lock_give, firm.give) * k[axis] + row->lock.compliance;
            take_row(
                node, axis,
                (row_choice){&row->lock_impulse.on[axis], bias, compliance, -FAR, FAR, row->springy, !row->springy});
        } else if (axis != AXIS_ACROSS) {
            choose_drive(node, row, axis, firm.give * k[axis], &with->tuning, biased ? firm.rate : 0);
        } else if (is_rod(row) && row->loads[0]->brace > 0) {
            /* The brace resists a change of sideways speed, as mass would. */
            take_row(node, axis,
                     (row_choice){&row->lock_impulse.on[axis], -row->loads[0]->sway, 1 / row->loads[0]->brace, -FAR,
                                  FAR, .springy = true});
        }
    }
}

/* Contact rows take part while they press, and while they stick. */
static void choose_contact_rows(const direct_system *system, direct_node *node, contact_row *row, bool biased) {
    const solver *with = system->solver;
    triple compliance = with->tuning.direct_contact.give * begin_node(node, with->masses) + system->contact_compliance;
    contact_goal goal = contact_goal_for(row, &with->tuning, biased, true);
    for (int i = 0; i < 2; i++) {
        if (row->impulses[i] > 0) {
            take_row(node, i, (row_choice){&row->impulses[i], goal.bias[i], compliance[i], 0, .most = FAR});
        }
    }
    node->friction = row->friction;
    if (fabsf(row->friction_impulse) < 0.999f * row->friction * (row->impulses[0] + row->impulses[1])) {
        float bias =
            row->surface_speed - (biased ? compliance[FRICTION_ROW] * row->friction_impulse : 0); /* no creep */
        take_row(node, FRICTION_ROW,
                 (row_choice){&row->friction_impulse, bias, compliance[FRICTION_ROW], -FAR, .most = FAR});
    }
}

void choose_rows(direct_system *system, bool biased) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        choose_joint_rows(system->solver, &system->nodes[i], &system->joints[i], biased);
    }
    for (uint32_t i = system->joint_count; i < system->matrix.count; i++) {
        choose_contact_rows(system, &system->nodes[i], &system->contacts[i - system->joint_count], biased);
    }
}
