/* L D L^T of a system's matrix, in blocks of 3 by 3. A block's rows are quads, which is the same arithmetic at any
 * width of lanes. */
#ifndef TOPPLE_SOLVER_NEWTON_FACTOR_H
#define TOPPLE_SOLVER_NEWTON_FACTOR_H

#include "solver/newton/system.h"

/* Of one body: x, y, the angular part, and a spare that is 0 unless something says otherwise. */
typedef float twist VECTOR_OF(sizeof(quad)) MAY_ALIAS;

typedef struct block {
    twist rows[3];
} block;

/* A body's block on the diagonal, and then its factor. An explicit inverse would not be stable in single precision. */
typedef union pivot {
    block whole;
    struct {
        float inverses[3];      /* D^-1 */
        float l_10, l_20, l_21; /* L, below its unit diagonal */
    } factor;
} pivot;

typedef struct block_matrix {
    uint32_t node_count;
    const uint32_t *first_blocks, *later_nodes; /* as in its system */
    pivot *pivots;                              /* by node */
    block *blocks;                              /* with the rows of the earlier node, and the columns of the later */
} block_matrix;

/* C loses A^T B. */
INLINE void subtract_product(block *restrict from, const block *a, const block *b) {
    UNROLLED
    for (int i = 0; i < 3; i++) {
        from->rows[i] -= a->rows[0][i] * b->rows[0] + a->rows[1][i] * b->rows[1] + a->rows[2][i] * b->rows[2];
    }
}

/* No true pivot is under the body's own mass, so that is a floor against rounding. No inertia means no turning. */
INLINE void factor_pivot(pivot *of, twist mass) {
    const block d = of->whole;
    float first = 1 / maxf(d.rows[0][0], mass[0]);
    float l_10 = d.rows[0][1] * first;
    float l_20 = d.rows[0][2] * first;
    float second = 1 / maxf(d.rows[1][1] - l_10 * d.rows[0][1], mass[1]);
    float off = d.rows[1][2] - l_10 * d.rows[0][2];
    float l_21 = off * second;
    float third = mass[2] > 0 ? 1 / maxf(d.rows[2][2] - l_20 * d.rows[0][2] - l_21 * off, mass[2]) : 0;
    of->factor.inverses[0] = first, of->factor.inverses[1] = second, of->factor.inverses[2] = third;
    of->factor.l_10 = l_10, of->factor.l_20 = l_20, of->factor.l_21 = l_21;
}

/* A later node's run holds every node of this one's that comes after it, so one walk finds them all. */
INLINE void eliminate_node(const block_matrix *matrix, uint32_t node) {
    const uint32_t *later = matrix->later_nodes;
    const uint32_t *firsts = matrix->first_blocks;
    const pivot own = matrix->pivots[node];
    block *blocks = matrix->blocks;
    for (uint32_t i = firsts[node + 1], end = i; i-- > firsts[node];) {
        block plain = blocks[i];
        plain.rows[1] -= own.factor.l_10 * plain.rows[0];
        plain.rows[2] = plain.rows[2] - own.factor.l_20 * plain.rows[0] - own.factor.l_21 * plain.rows[1];
        block scaled = {{own.factor.inverses[0] * plain.rows[0], own.factor.inverses[1] * plain.rows[1],
                         own.factor.inverses[2] * plain.rows[2]}};
        blocks[i] = scaled;
        subtract_product(&matrix->pivots[later[i]].whole, &plain, &scaled);
        for (uint32_t j = i + 1, target = firsts[later[i]]; j < end; j++, target++) {
            while (later[target] != later[j]) {
                target++;
            }
            subtract_product(&blocks[target], &plain, &blocks[j]);
        }
    }
}

INLINE void substitute_forward(const block_matrix *matrix, twist *x, uint32_t node) {
    const pivot *own = &matrix->pivots[node];
    float first = x[node][0];
    float second = x[node][1] - own->factor.l_10 * first;
    float third = x[node][2] - own->factor.l_20 * first - own->factor.l_21 * second;
    x[node] =
        (twist){first * own->factor.inverses[0], second * own->factor.inverses[1], third * own->factor.inverses[2], 0};
    for (uint32_t i = matrix->first_blocks[node], end = matrix->first_blocks[node + 1]; i < end; i++) {
        const twist *rows = matrix->blocks[i].rows;
        x[matrix->later_nodes[i]] -= first * rows[0] + second * rows[1] + third * rows[2];
    }
}

INLINE float twist_dot(twist a, twist b) {
    twist products = a * b;
    return products[0] + products[1] + products[2];
}

typedef int32_t twist_bits VECTOR_OF(sizeof(quad));

/* Part by part, the greater of a size and another's magnitude. */
INLINE twist larger_sizes(twist size, twist other) {
    twist_bits magnitude = (twist_bits)other & INT32_MAX;
    twist_bits is_larger = magnitude > (twist_bits)size;
    return (twist)((magnitude & is_larger) | ((twist_bits)size & ~is_larger));
}

/* Each node waits for the one before it, so all that needs no later node's answer is done apart from that. */
INLINE void substitute_back(const block_matrix *matrix, twist *x, uint32_t node) {
    const pivot own = matrix->pivots[node];
    float third = x[node][2], second = x[node][1] - own.factor.l_21 * third;
    twist answer = {x[node][0] - own.factor.l_20 * third - own.factor.l_10 * second, second, third, 0};
    for (uint32_t i = matrix->first_blocks[node + 1], first = matrix->first_blocks[node]; i-- > first;) {
        const twist *rows = matrix->blocks[i].rows;
        twist middle = rows[1] - own.factor.l_21 * rows[2];
        twist top = rows[0] - own.factor.l_20 * rows[2] - own.factor.l_10 * middle;
        twist known = x[matrix->later_nodes[i]];
        answer = answer - known[0] * (twist){top[0], middle[0], rows[2][0], 0} -
                 (known[1] * (twist){top[1], middle[1], rows[2][1], 0} +
                  known[2] * (twist){top[2], middle[2], rows[2][2], 0});
    }
    x[node] = answer;
}

/* `x` becomes A^-1 x. With `masses`, A is first factored in place, and its blocks off the diagonal become D^-1 L^-1
 * times what they were. The two are done in one pass, since each spends most of its time waiting for its last node. */
static void solve_blocks(block_matrix matrix, const twist *masses, twist *x) {
    for (uint32_t node = 0; node < matrix.node_count; node++) {
        if (masses != NULL) {
            factor_pivot(&matrix.pivots[node], masses[node]);
            eliminate_node(&matrix, node);
        }
        substitute_forward(&matrix, x, node);
    }
    for (uint32_t node = matrix.node_count; node-- > 0;) {
        substitute_back(&matrix, x, node);
    }
}

#endif
