/* Cholesky for a batch of sparse matrices of 3 by 3 blocks, all of one pattern. */
#ifndef TOPPLE_SOLVER_DIRECT_CHOLESKY_LANES_H
#define TOPPLE_SOLVER_DIRECT_CHOLESKY_LANES_H

#include "base/base.h"
#include "solver/direct/sparse.h"

#define FOR_EACH_OF_THREE(i)                                                                                           \
    UNROLLED                                                                                                           \
    for (int i = 0; (i) < 3; (i)++)

typedef struct block {
    wide at[3][3]; /* by row, then column; only the lower triangle of a diagonal block is kept */
} block;

typedef struct block_row {
    block diagonal;
    wide x[3];
} block_row;

typedef struct block_matrix {
    sparse pattern;
    block_row *rows;
    block *blocks;
} block_matrix;

/* Leaves L in the lower triangle, with the reciprocals of its pivots on the diagonal. An explicit inverse would not be
 * stable in single precision. */
INLINE void factor_block(block *of, const wide least[3]) {
    wide(*l)[3] = of->at;
    l[0][0] = 1 / wide_sqrt(wide_max(l[0][0], least[0]));
    l[1][0] *= l[0][0];
    l[2][0] *= l[0][0];
    l[1][1] = 1 / wide_sqrt(wide_max(l[1][1] - l[1][0] * l[1][0], least[1]));
    l[2][1] = (l[2][1] - l[2][0] * l[1][0]) * l[1][1];
    l[2][2] = 1 / wide_sqrt(wide_max(l[2][2] - l[2][0] * l[2][0] - l[2][1] * l[2][1], least[2]));
}

/* x becomes L^-1 x. */
INLINE void forward(const block *factor, wide x[3]) {
    const wide(*l)[3] = factor->at;
    x[0] *= l[0][0];
    x[1] = (x[1] - l[1][0] * x[0]) * l[1][1];
    x[2] = (x[2] - l[2][0] * x[0] - l[2][1] * x[1]) * l[2][2];
}

/* x becomes L^-T x. */
INLINE void backward(const block *factor, wide x[3]) {
    const wide(*l)[3] = factor->at;
    x[2] *= l[2][2];
    x[1] = (x[1] - l[2][1] * x[2]) * l[1][1];
    x[0] = (x[0] - l[2][0] * x[2] - l[1][0] * x[1]) * l[0][0];
}

INLINE wide dot_of_three(const wide a[3], const wide b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* C loses A B^T. */
INLINE void subtract_product(block *restrict from, const block *a, const block *b, bool is_diagonal) {
    FOR_EACH_OF_THREE (row) {
        FOR_EACH_OF_THREE (column) {
            if (!is_diagonal || column <= row) {
                from->at[row][column] -= dot_of_three(a->at[row], b->at[column]);
            }
        }
    }
}

INLINE void update_later_nodes(const block_matrix *matrix, const sparse_node *node) {
    const block *blocks = &matrix->blocks[node->first_block];
    for (uint32_t i = 0; i < node->link_count; i++) {
        const sparse_node *later = &matrix->pattern.nodes[node->links[i]];
        subtract_product(&matrix->rows[node->links[i]].diagonal, &blocks[i], &blocks[i], true);
        for (uint32_t j = 0; j < node->link_count; j++) {
            uint32_t place = j == i ? later->link_count : find_link(later, node->links[j]);
            if (place < later->link_count) {
                subtract_product(&matrix->blocks[later->first_block + place], &blocks[j], &blocks[i], false);
            }
        }
    }
}

/* In place. Each row's `x` holds the least that its pivots can be, but for rounding. */
static void cholesky_factor(const block_matrix *matrix) {
    for (uint32_t done = 0; done < matrix->pattern.count; done++) {
        const sparse_node *node = &matrix->pattern.nodes[matrix->pattern.order[done]];
        block_row *own = &matrix->rows[matrix->pattern.order[done]];
        factor_block(&own->diagonal, own->x);
        for (uint32_t i = 0; i < node->link_count; i++) {
            FOR_EACH_OF_THREE (row) {
                forward(&own->diagonal, matrix->blocks[node->first_block + i].at[row]);
            }
        }
        update_later_nodes(matrix, node);
    }
}

/* Replaces each row's `x`. */
static void cholesky_solve(const block_matrix *matrix) {
    const sparse *pattern = &matrix->pattern;
    for (uint32_t done = 0; done < pattern->count; done++) {
        const sparse_node *node = &pattern->nodes[pattern->order[done]];
        block_row *own = &matrix->rows[pattern->order[done]];
        forward(&own->diagonal, own->x);
        for (uint32_t i = 0; i < node->link_count; i++) {
            FOR_EACH_OF_THREE (row) {
                matrix->rows[node->links[i]].x[row] -=
                    dot_of_three(matrix->blocks[node->first_block + i].at[row], own->x);
            }
        }
    }
    for (uint32_t left = pattern->count; left-- > 0;) {
        const sparse_node *node = &pattern->nodes[pattern->order[left]];
        block_row *own = &matrix->rows[pattern->order[left]];
        for (uint32_t i = 0; i < node->link_count; i++) {
            const block *link = &matrix->blocks[node->first_block + i];
            const wide *later = matrix->rows[node->links[i]].x;
            FOR_EACH_OF_THREE (column) {
                own->x[column] -=
                    dot_of_three((wide[]){link->at[0][column], link->at[1][column], link->at[2][column]}, later);
            }
        }
        backward(&own->diagonal, own->x);
    }
}

#endif
