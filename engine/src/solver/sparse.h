/* Cholesky for a sparse symmetric matrix of 3 by 3 blocks, one block row for each constraint. Two constraints are
 * linked when they share a body. Eliminating those with the fewest links first gives a chain or a tree no fill, and so
 * linear time. */
#ifndef TOPPLE_SOLVER_SPARSE_H
#define TOPPLE_SOLVER_SPARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_LINKS = 12, MOST_BLOCKS_PER_NODE = 4 };

/* Three values and a zero. */
typedef float triple __attribute__((vector_size(16)));

typedef struct block {
    triple columns[3];
} block;

typedef struct sparse_node {
    block diagonal;
    triple x;
    uint32_t links[MOST_LINKS]; /* once analysed, only those that are eliminated later */
    uint32_t link_count, first_block;
    bool eliminated;
} sparse_node;

typedef struct sparse {
    sparse_node *nodes;
    block *blocks; /* a node's block i has the rows of its link i, and its own columns */
    uint32_t *order;
    uint64_t *ends; /* filled by the caller: a body, then a node that holds it; with room for four a node */
    uint32_t count, end_count;
} sparse;

size_t sparse_bytes(uint32_t count);
sparse sparse_in(void *space, uint32_t count);

/* Chooses the order. It fails when the factor would need more than `most_blocks` off the diagonal. */
bool sparse_analyse(sparse *matrix, uint32_t most_blocks);
/* In place. Each node's `x` holds the least that its pivots can be, but for rounding. */
void sparse_factor(sparse *matrix);
/* Replaces each node's `x`. */
void sparse_solve(const sparse *matrix);

#endif
