/* The pattern of a sparse symmetric matrix with one block row for each constraint. Two constraints are linked when they
 * share a body. Eliminating those with the fewest links first gives a chain or a tree no fill, and so linear time. */
#ifndef TOPPLE_SOLVER_DIRECT_SPARSE_H
#define TOPPLE_SOLVER_DIRECT_SPARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_LINKS = 12, MOST_BLOCKS_PER_NODE = 4 };

typedef struct sparse_node {
    uint32_t links[MOST_LINKS]; /* once analysed, only those that are eliminated later */
    uint32_t link_count;
    uint32_t first_block; /* its block i has the rows of its link i, and its own columns */
    bool eliminated;
} sparse_node;

typedef struct sparse {
    uint64_t *ends; /* filled by the caller: a body, then a node that holds it; with room for four a node */
    sparse_node *nodes;
    uint32_t *order;
    uint32_t count, end_count;
} sparse;

size_t tpi_sparse_bytes(uint32_t count);
sparse tpi_sparse_in(void *space, uint32_t count);

/* Sorts the ends by body, and chooses the order. It fails when the factor would need more than `most_blocks` off the
 * diagonal. */
bool tpi_sparse_analyse(sparse *matrix, uint32_t most_blocks);

/* The count of links, if there is none. */
static inline uint32_t find_link(const sparse_node *from, uint32_t to) {
    uint32_t i = 0;
    while (i < from->link_count && from->links[i] != to) {
        i++;
    }
    return i;
}

#endif
