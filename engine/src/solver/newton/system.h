/* The constraints that one Newton solve takes, and the pattern of its matrix. The matrix has a 3 by 3 block on the
 * diagonal for each body, and one off it for each two bodies that a constraint joins or that elimination links. */
#ifndef TOPPLE_SOLVER_NEWTON_SYSTEM_H
#define TOPPLE_SOLVER_NEWTON_SYSTEM_H

#include "world/world.h"

/* Where a constraint adds to the matrix. */
typedef struct newton_link {
    uint32_t a, b;  /* nodes */
    uint32_t block; /* `block_count` if one end cannot move */
} newton_link;

/* A coupling's link joins the static node to a *gauge*: a node that is no body, and reads the coupling's coordinate. */
typedef struct newton_coupling {
    uint32_t link;
    uint32_t nodes[COUPLING_ENDS];
    uint32_t blocks[COUPLING_ENDS][COUPLING_ENDS]; /* from an earlier node to a later; otherwise `block_count` */
} newton_coupling;

/* A node is a body. Those that move come first, in the order of their elimination. One node for all static bodies
 * follows, and then one for each end on a kinematic body, and last the gauges. */
typedef struct newton_system {
    const uint32_t *joints, *contacts; /* each in the order of creation, which makes the result the island's own */
    uint32_t joint_count, contact_count;
    uint32_t first_slot, slot_count; /* of its island */
    bool is_whole;                   /* it has all of the island's constraints */
    uint8_t busy_solves;             /* in every substep, they make it a heap; 0 if nothing does */
    bool has_locks;                  /* some body of it is locked along an axis */
    uint32_t most_blocks, most_couplings;

    /* Filled by tpi_newton_analyse. */
    uint32_t body_count, node_count, block_count;
    uint32_t work;          /* products of blocks in one factorisation */
    uint32_t *bodies;       /* by node */
    uint32_t *first_blocks; /* by body, and one more */
    uint32_t *later_nodes;  /* by block, rising within each body's run */
    newton_link *links;     /* the joints', then the contacts' */
    newton_coupling *couplings;
    uint32_t coupling_count, first_gauge;
    const struct newton_kernels *kernels;
} newton_system;

/* The room that a pattern needs, in words, and the scratch that finding it needs, in bytes. */
size_t tpi_newton_pattern_words(const newton_system *system);
size_t tpi_newton_analysis_bytes(const newton_system *system);

/* Orders the bodies by least degree. Returns false if the factor would pass `most_blocks` or `most_work`. */
bool tpi_newton_analyse(const tp_world *world, newton_system *system, uint32_t most_work, uint32_t *words,
                        void *scratch);

#endif
