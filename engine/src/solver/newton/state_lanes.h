/* What a Newton solve holds while it steps one system. docs/solver.md derives it.
 *
 * The unknowns are the bodies' mean velocities V over a substep h, by the implicit midpoint rule:
 *
 *     2 M (V - v0) = h F + J^T p        x1 = x0 + h V        v1 = 2 V - v0
 *
 * Every joint, limit, motor, contact and friction is a row with one law:
 *
 *     p = clamp(load - weight (J V - target), least, most) */
#ifndef TOPPLE_SOLVER_NEWTON_STATE_LANES_H
#define TOPPLE_SOLVER_NEWTON_STATE_LANES_H

#include "solver/groups.h"
#include "solver/newton/factor.h"

/* A row's rate is axis . (vb - va) + wb arm_b - wa arm_a. */
typedef struct jacobian {
    wide2 axis;
    wide arm_a, arm_b;
} jacobian;

/* A lane that has no such row has no `firmness`, and adds exact zeros to every sum. */
typedef struct newton_row {
    jacobian j;

    /* Its law in this solve, and where the iteration stands. */
    wide weight, target, load, least, most;
    wide kept, push, slope; /* of a sweep: the impulse becomes kept * impulse + push - slope * J V */
    wide trial;             /* the law at the iterate, before the clamp */
    wide change;            /* of its rate, by the Newton step */
    wide impulse;           /* always within its bounds */
    wide_mask held;         /* the Newton step is to find its impulse; otherwise that is taken as it is */
    wide factored_weight;
    wide best_impulse; /* at the best iterate so far */

    /* What it is. */
    wide mobility;                    /* J M^-1 J^T */
    wide arm;                         /* turns its units into lengths: 1, or the system's radius for an angle */
    wide firmness;                    /* the weight that makes it as good as rigid */
    wide stiffness, damping, inerter; /* of an elastic row */
    wide speed;                       /* that a driven row seeks, or at which a damper is idle */
    wide least_force, most_force;
    wide_mask rigid; /* an elastic row that stands for a rigid one */

    /* What it carries from one substep to the next. */
    wide gap, force;
    wide offset;     /* what its true gap has beyond `gap`: an error of position, which makes no force */
    wide start_rate; /* J v0 */
} newton_row;

/* Rows by kind: an elastic row keeps a gap near zero, a one-sided row keeps it from closing, and a driven row keeps a
 * speed. Each is a bit for each of a batch's rows. */
typedef struct newton_batch {
    lane_indices a, b, blocks;
    wide stiffening_a, stiffening_b; /* geometric stiffness, times h / 2 */
    wide per_length;                 /* of a rod, by which the change in its row ROW_ACROSS is a turn */
    newton_row *rows;
    uint32_t elastic, one_sided, driven;
    uint32_t bounded; /* those whose impulse may meet a bound; the rest are always held */
    uint32_t engaged; /* those that are held in some lane, as of the last residual */
    uint32_t count;
    bool has_rods;
    const uint32_t *items;
} newton_batch;

enum { ROW_ALONG, ROW_ACROSS, ROW_TURN, ROW_SPRING, ROW_MOTOR, ROW_LOWER, ROW_UPPER, JOINT_ROW_COUNT };
enum { LOCKS = 1 << ROW_ALONG | 1 << ROW_ACROSS | 1 << ROW_TURN };
enum { ROW_FRICTION = 2, ROW_ROLLING, CONTACT_ROW_COUNT }; /* after the two points */

#define FOR_EACH_ROW_IN(row, batch, bits)                                                                              \
    for (uint32_t row##_rest = (bits); row##_rest != 0; row##_rest &= row##_rest - 1)                                  \
        for (newton_row *row = &(batch)->rows[lowest_bit(row##_rest)], *row##_once = row; row##_once != NULL;          \
             row##_once = NULL)
#define FOR_EACH_NEWTON_ROW(row, batch)                                                                                \
    FOR_EACH_ROW_IN (row, batch, (batch)->elastic | (batch)->one_sided | (batch)->driven)

/* In world axes. */
typedef struct joint_frame_lanes {
    wide2 arm_a, arm_b, apart, axis;
} joint_frame_lanes;

typedef struct joint_batch {
    newton_batch base;
    joint_frame_lanes start; /* of the substep */
    wide angle, frequency, misfit;
    wide inverse_inertias[2]; /* of a and b */
    wide_mask spans;          /* its linkage has two anchors or more */
    wide_mask axis_turns, is_rod, travel_turns, motor_turns, locked[AXIS_COUNT];
    wide_mask mixes; /* its locks are springs in hertz, so their rows are made orthogonal: */
    wide mix[3];     /* across by along, turn by along, and turn by across */
    wide motor_speed, most_pull;
    wide pull_weights[2], pull_loads[2]; /* what they would be with no bound on the pull */
    wide_mask glides, reels;             /* as in joint_plan */
    wide2 velocity;
    wide break_force, break_torque;
    wide_mask broken;
    wide2 mean_pull; /* of its two linear locks, over the substeps so far */
    wide2 total_impulse;
    wide total_turn, total_motor;
    bool is_plain, winds, has_pull_bounds, can_break;
    joint_loads *loads[LANES];
    newton_row rows[JOINT_ROW_COUNT];
} joint_batch;

typedef struct contact_batch {
    newton_batch base;
    wide friction, restitution, total_impulse;
    wide_mask struck[2];
    bool has_limits;
    wide_limits limits;
    newton_row rows[CONTACT_ROW_COUNT];
} contact_batch;

typedef struct coupling_state {
    coupling start;                /* of the substep */
    twist jacobian[COUPLING_ENDS]; /* a body that comes twice has all of its part at the first */
    float stiffening;              /* a pulley's impulse, times h / 2 */
} coupling_state;

typedef struct newton {
    const solver *solver;
    const tuning *tuning;
    const newton_system *system;
    uint32_t worker;
    joint_batch *joints, *joints_end;
    contact_batch *contacts, *contacts_end;
    coupling_state *couplings;
    block_matrix matrix;

    /* By node. */
    twist *masses, *inverse_masses;
    twist *velocities, *means, *changes;
    twist *swept;         /* the mean velocities that the rows' impulses give, while they are being swept */
    twist *best;          /* those of the best iterate so far */
    twist *residuals;     /* the spare part sums the sizes of its impulses */
    twist *accelerations; /* by all that is not in the system */
    twist *leads;         /* (V - v0) / h in the last substep, for the first guess */
    twist *deltas;
    twist *gains; /* the velocity that the system gave it in the last substep, if there are soft rows too */

    float mass, radius; /* of the whole: its mass, and its radius of gyration */
    float grain;        /* of its positions */
    float ratio;        /* the greatest of a weight to the mass that its row moves */
    float elapsed;      /* seconds of the step */
    uint32_t solves_left;
    bool factored, bouncy, can_break, has_spans;
} newton;

#define FOR_EACH_JOINT_BATCH(batch, of) for (joint_batch *batch = (of)->joints; (batch) < (of)->joints_end; (batch)++)
#define FOR_EACH_CONTACT_BATCH(batch, of)                                                                              \
    for (contact_batch *batch = (of)->contacts; (batch) < (of)->contacts_end; (batch)++)
#define FOR_EACH_BODY(node, of)                                                                                        \
    for (uint32_t node = 0, node##_end = (of)->system->body_count; (node) < node##_end; (node)++)

/* The joints' batches and then the contacts'. Null after the last. */
INLINE newton_batch *batch_at(const newton *of, uint32_t index) {
    uint32_t joints = (uint32_t)(of->joints_end - of->joints);
    if (index < joints) {
        return &of->joints[index].base;
    }
    return of->contacts + (index - joints) < of->contacts_end ? &of->contacts[index - joints].base : NULL;
}

#define FOR_EACH_NEWTON_BATCH(batch, of)                                                                               \
    for (uint32_t batch##_index = 0; batch##_index == 0; batch##_index++)                                              \
        for (newton_batch * batch; ((batch) = batch_at(of, batch##_index)) != NULL; batch##_index++)

INLINE both ends_of(const twist *by_node, const newton_batch *batch) {
    return (both){gather(by_node, &batch->a), gather(by_node, &batch->b)};
}

INLINE wide rate_of(const jacobian *j, both velocities) {
    return rate_along(velocities, j->axis, j->arm_a, j->arm_b);
}

/* J1 M^-1 J2^T. Only a locked axis makes a mass along Y differ from that along X. */
INLINE wide coupling_of(const jacobian *one, const jacobian *other, both inverses) {
    wide along_x = inverses.a.x + inverses.b.x, along_y = inverses.a.y + inverses.b.y;
    wide linear = along_x * wide_dot(one->axis, other->axis) + (along_y - along_x) * (one->axis.y * other->axis.y);
    return linear + inverses.a.z * one->arm_a * other->arm_a + inverses.b.z * one->arm_b * other->arm_b;
}

/* Or 0, if that is greater. */
INLINE float greatest_lane(wide values) {
    if (!any_lane(values > 0)) {
        return 0;
    }
    float most = LANE(values, 0);
    UNROLLED
    for (uint32_t lane = 1; lane < LANES; lane++) {
        most = maxf(most, LANE(values, lane));
    }
    return most;
}

/* Spare lanes repeat the last constraint. */
INLINE void link_batch(newton_batch *batch, const newton_link *links, const uint32_t *items, uint32_t count) {
    batch->count = min_u32(count, LANES);
    batch->items = items;
    batch->has_rods = false;
    batch->stiffening_a = batch->stiffening_b = ZERO;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const newton_link *link = &links[min_u32(lane, count - 1)];
        batch->a.at[lane] = link->a, batch->b.at[lane] = link->b, batch->blocks.at[lane] = link->block;
    }
}

#endif
