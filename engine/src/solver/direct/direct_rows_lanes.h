/* Reads the iterative solver's rows into the direct solve's nodes, and writes their impulses back. */
#ifndef TOPPLE_SOLVER_DIRECT_DIRECT_ROWS_LANES_H
#define TOPPLE_SOLVER_DIRECT_DIRECT_ROWS_LANES_H

#include "solver/direct/direct_loads_lanes.h"

INLINE void set_jacobian(direct_row *row, wide2 axis, wide arm_a, wide arm_b) {
    row->axis = axis;
    row->arm_a = arm_a;
    row->arm_b = arm_b;
}

static void read_jacobians(direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        const joint_row *joint = &system->joints[i];
        direct_row *rows = system->nodes[i].rows;
        set_jacobian(&rows[AXIS_ALONG], joint->axis, joint->arms_a[0], joint->arms_b[0]);
        set_jacobian(&rows[AXIS_ACROSS], wide_left_of(joint->axis), joint->arms_a[1], joint->arms_b[1]);
        set_jacobian(&rows[AXIS_TURN], (wide2){ZERO, ZERO}, splat(1), splat(1));
    }
    for (uint32_t i = system->joint_count; i < system->count; i++) {
        const contact_row *met = &system->contacts[i - system->joint_count];
        direct_row *rows = system->nodes[i].rows;
        set_jacobian(&rows[0], met->normal, met->arms_a[0], met->arms_b[0]);
        set_jacobian(&rows[1], met->normal, met->arms_a[1], met->arms_b[1]);
        set_jacobian(&rows[FRICTION_ROW], wide_left_of(met->normal), met->slide_a, met->slide_b);
    }
    system->factored = false;
}

typedef struct row_choice {
    int32_t purpose;
    wide impulse, bias, compliance;
    wide least, most;
    wide_mask springy, placed;
} row_choice;

/* Leaves the row out, and returns its entry on K's diagonal. */
INLINE wide clear_row(direct_row *row, const row_ends *ends) {
    row->purpose = row->active = row->springy = row->placed = splat_int(0);
    row->impulse = row->bias = row->compliance = row->least = row->most = ZERO;
    return (ends->inverse_mass_a + ends->inverse_mass_b) * wide_dot(row->axis, row->axis) +
           turn_coupling(ends, row->arm_a, row->arm_b, row->arm_a, row->arm_b);
}

/* Of several choices for a row, the first that is wanted wins. */
INLINE void choose(direct_row *row, wide_mask wanted, row_choice choice) {
    wanted &= wide_not(row->active);
    if (any_lane(wanted)) {
        row->purpose = pick_int(wanted, splat_int(choice.purpose), row->purpose);
        row->active |= wanted;
        row->springy |= wanted & choice.springy;
        row->placed |= wanted & choice.placed;
        row->impulse = pick(wanted, choice.impulse, row->impulse);
        row->bias = pick(wanted, choice.bias, row->bias);
        row->compliance = pick(wanted, choice.compliance, row->compliance);
        row->least = pick(wanted, choice.least, row->least);
        row->most = pick(wanted, choice.most, row->most);
    }
}

/* Of a free axis's drives, the firmest that is not at a bound takes part. The others keep their iterated impulses. */
static void choose_drive(direct_row *row, const joint_row *joint, int axis, wide_mask usable, wide firm,
                         const tuning *tuned, float rate) {
    wide_mask travels = usable & (axis == AXIS_TURN ? joint->travel.turns : wide_not(joint->travel.turns));
    wide_mask driven = usable & (axis == AXIS_TURN ? joint->driven.turns : wide_not(joint->driven.turns));
    wide position = joint->position.on[axis];
    wide slip = rate > 0 ? firm * joint->motor_impulse : ZERO; /* which a motor must not have */
    choose(row, travels & (joint->lower_impulse > 0),
           (row_choice){FOR_LOWER, joint->lower_impulse, limit_bias(position - joint->lower, tuned, rate), firm, ZERO,
                        splat(FAR), .placed = ALL_LANES});
    choose(row, travels & (joint->upper_impulse < 0),
           (row_choice){FOR_UPPER, joint->upper_impulse, -limit_bias(joint->upper - position, tuned, rate), firm,
                        splat(-FAR), ZERO, .placed = ALL_LANES});
    choose(row, driven & (wide_abs(joint->motor_impulse) < joint->motor_cap),
           (row_choice){FOR_MOTOR, joint->motor_impulse, -motor_goal(joint, tuned) - slip, firm, -joint->motor_cap,
                        .most = joint->motor_cap});
    choose(row, travels & joint->sprung & (joint->spring_impulse < joint->spring_cap),
           (row_choice){FOR_SPRING, joint->spring_impulse, joint->spring.bias_rate * (position - joint->spring_target),
                        joint->spring.compliance + firm, splat(-FAR), joint->spring_cap, .springy = ALL_LANES});
}

/* A brace resists a change of sideways speed, as mass would. Unlike a spring it is relaxed too, or it would keep the
 * speed that closed an error. */
INLINE void choose_brace(direct_row *row, const joint_row *joint, wide_mask usable, bool biased) {
    wide impulse = joint->lock_impulse.on[AXIS_ACROSS];
    wide compliance = wide_inverse_or_zero(joint->brace);
    wide bias = biased ? -joint->sway : compliance * impulse - joint->sway;
    choose(row, usable & is_rod(joint) & (joint->brace > 0),
           (row_choice){FOR_ITS_OWN, impulse, bias, compliance, splat(-FAR), .most = splat(FAR)});
}

INLINE void choose_joint_rows(const tuning *tuned, direct_node *node, const joint_row *joint, bool biased) {
    softness firm = tuned->direct_joint;
    FOR_EACH_OF_THREE (axis) {
        direct_row *row = &node->rows[axis];
        wide k = clear_row(row, node->ends);
        wide_mask usable = (k > 0) & (joint->lock_cap >= FAR); /* a capped pull is left to the iterative passes */
        choose(row, usable & joint->locked[axis],
               (row_choice){FOR_ITS_OWN, joint->lock_impulse.on[axis],
                            biased ? joint->lock.bias_rate * joint->position.on[axis] : ZERO,
                            wide_max(joint->lock_softness, splat(firm.compliance)) * k + joint->lock.compliance,
                            splat(-FAR), splat(FAR), joint->springy, wide_not(joint->springy)});
        if (axis == AXIS_ACROSS) {
            choose_brace(row, joint, usable, biased);
        } else if (any_lane(joint->has_drives)) {
            choose_drive(row, joint, axis, usable, firm.compliance * k, tuned, biased ? firm.bias_rate : 0);
        }
    }
}

/* Contact rows take part while they press, and while they stick. */
INLINE void choose_contact_rows(const direct_system *system, direct_node *node, const contact_row *met, bool biased) {
    const tuning *tuned = &system->solver->tuning;
    contact_goal goal = contact_goal_for(met, tuned, biased, true);
    wide_mask sticks = wide_abs(met->friction_impulse) < 0.999f * met->friction * (met->impulses[0] + met->impulses[1]);
    wide least_compliance = compliance_at_depth(system, met);
    node->friction = met->friction;
    FOR_EACH_OF_THREE (i) {
        direct_row *row = &node->rows[i];
        wide k = clear_row(row, node->ends);
        wide compliance = tuned->direct_contact.compliance * k + least_compliance;
        if (i == FRICTION_ROW) {
            wide creep = biased ? compliance * met->friction_impulse : ZERO;
            choose(row, sticks & (k > 0),
                   (row_choice){FOR_ITS_OWN, met->friction_impulse, met->surface_speed - creep, compliance, splat(-FAR),
                                .most = splat(FAR)});
        } else {
            choose(row, (met->impulses[i] > 0) & (k > 0),
                   (row_choice){FOR_ITS_OWN, met->impulses[i], goal.bias[i], compliance, ZERO, .most = splat(FAR)});
        }
    }
}

/* Chooses the rows that take part, and what each is asked for. */
static void choose_rows(direct_system *system, bool biased) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        choose_joint_rows(&system->solver->tuning, &system->nodes[i], &system->joints[i], biased);
    }
    for (uint32_t i = system->joint_count; i < system->count; i++) {
        choose_contact_rows(system, &system->nodes[i], &system->contacts[i - system->joint_count], biased);
    }
}

INLINE void give_back(const direct_row *row, int32_t purpose, wide *impulse) {
    *impulse = pick(row->purpose == purpose, row->impulse, *impulse);
}

static void write_impulses(const direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        joint_row *joint = &system->joints[i];
        FOR_EACH_OF_THREE (axis) {
            const direct_row *row = &system->nodes[i].rows[axis];
            give_back(row, FOR_ITS_OWN, &joint->lock_impulse.on[axis]);
            if (axis != AXIS_ACROSS && any_lane(joint->has_drives)) {
                give_back(row, FOR_LOWER, &joint->lower_impulse);
                give_back(row, FOR_UPPER, &joint->upper_impulse);
                give_back(row, FOR_MOTOR, &joint->motor_impulse);
                give_back(row, FOR_SPRING, &joint->spring_impulse);
            }
        }
    }
    for (uint32_t i = system->joint_count; i < system->count; i++) {
        contact_row *met = &system->contacts[i - system->joint_count];
        give_back(&system->nodes[i].rows[0], FOR_ITS_OWN, &met->impulses[0]);
        give_back(&system->nodes[i].rows[1], FOR_ITS_OWN, &met->impulses[1]);
        give_back(&system->nodes[i].rows[FRICTION_ROW], FOR_ITS_OWN, &met->friction_impulse);
    }
}

#endif
