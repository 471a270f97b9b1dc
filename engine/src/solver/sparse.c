#include "solver/sparse.h"

#include "base/lanes.h"
#include "base/sort.h"

static size_t block_capacity(uint32_t count) {
    return (size_t)count * MOST_BLOCKS_PER_NODE;
}

size_t sparse_bytes(uint32_t count) {
    return count * (sizeof(sparse_node) + 4 * sizeof(uint64_t) + sizeof(uint32_t)) +
           block_capacity(count) * sizeof(block);
}

sparse sparse_in(void *space, uint32_t count) {
    sparse made = {.nodes = space, .count = count};
    made.blocks = (void *)(made.nodes + count);
    made.ends = (void *)(made.blocks + block_capacity(count));
    made.order = (void *)(made.ends + 4 * (size_t)count);
    return made;
}

static uint32_t find_link(const sparse_node *from, uint32_t to) {
    uint32_t i = 0;
    while (i < from->link_count && from->links[i] != to) {
        i++;
    }
    return i;
}

static bool add_link(sparse_node *from, uint32_t to) {
    uint32_t place = find_link(from, to);
    if (place == from->link_count && place < MOST_LINKS) {
        from->links[from->link_count++] = to;
    }
    return place < MOST_LINKS;
}

static bool link_both_ways(const sparse *matrix, uint32_t a, uint32_t b) {
    return add_link(&matrix->nodes[a], b) && add_link(&matrix->nodes[b], a);
}

static bool link_neighbours(const sparse *matrix) {
    const uint64_t *ends = matrix->ends;
    for (uint32_t i = 0; i < matrix->count; i++) {
        matrix->nodes[i].link_count = 0;
        matrix->nodes[i].eliminated = false;
    }
    sort_keys(matrix->ends, matrix->ends + matrix->end_count, matrix->end_count, HIGH_BITS);
    for (uint32_t i = 0; i < matrix->end_count; i++) {
        for (uint32_t j = i + 1; j < matrix->end_count && key_high(ends[j]) == key_high(ends[i]); j++) {
            if (!link_both_ways(matrix, key_low(ends[i]), key_low(ends[j]))) {
                return false;
            }
        }
    }
    return true;
}

/* The node's neighbours lose it, and gain each other. */
static bool eliminate(const sparse *matrix, uint32_t index) {
    const sparse_node *gone = &matrix->nodes[index];
    for (uint32_t i = 0; i < gone->link_count; i++) {
        sparse_node *neighbour = &matrix->nodes[gone->links[i]];
        uint32_t place = find_link(neighbour, index);
        neighbour->links[place] = neighbour->links[--neighbour->link_count];
        for (uint32_t j = 0; j < i; j++) {
            if (!link_both_ways(matrix, gone->links[i], gone->links[j])) {
                return false;
            }
        }
    }
    return true;
}

/* A neighbour of the node just eliminated if one has few enough links, or else the next such node from `*cursor` on.
 * The bar rises only when a whole round finds none. */
static uint32_t choose_next(const sparse *matrix, const sparse_node *last, uint32_t *cursor, uint32_t *bar) {
    for (uint32_t i = 0; last != NULL && i < last->link_count; i++) {
        if (matrix->nodes[last->links[i]].link_count <= *bar) {
            return last->links[i];
        }
    }
    for (uint32_t looked = 1;; looked++) {
        const sparse_node *node = &matrix->nodes[*cursor];
        if (!node->eliminated && node->link_count <= *bar) {
            return *cursor;
        }
        *cursor = *cursor + 1 < matrix->count ? *cursor + 1 : 0;
        *bar += looked % matrix->count == 0;
    }
}

bool sparse_analyse(sparse *matrix, uint32_t most_blocks) {
    if (!link_neighbours(matrix)) {
        return false;
    }
    sparse_node *last = NULL;
    for (uint32_t done = 0, cursor = 0, bar = 1, blocks = 0; done < matrix->count; done++) {
        uint32_t index = matrix->order[done] = choose_next(matrix, last, &cursor, &bar);
        last = &matrix->nodes[index];
        last->eliminated = true;
        last->first_block = blocks;
        blocks += last->link_count;
        if (blocks > most_blocks || blocks > block_capacity(matrix->count) || !eliminate(matrix, index)) {
            return false;
        }
    }
    return true;
}

/* Leaves L in the lower triangle, with the reciprocals of its pivots on the diagonal. An explicit inverse would not be
 * stable in single precision. */
static void factor_block(block *of, triple least) {
    triple *columns = of->columns;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        UNROLLED
        for (int j = 0; j < i; j++) {
            columns[i] -= columns[j] * columns[j][i];
        }
        float per_pivot = 1 / sqrtf(maxf(columns[i][i], least[i]));
        columns[i] *= per_pivot;
        columns[i][i] = per_pivot;
    }
}

/* B becomes B L^-T. */
static void divide_block(block *of, const block *factor) {
    UNROLLED
    for (int i = 0; i < 3; i++) {
        UNROLLED
        for (int j = 0; j < i; j++) {
            of->columns[i] -= of->columns[j] * factor->columns[j][i];
        }
        of->columns[i] *= factor->columns[i][i];
    }
}

static triple block_times(const block *of, triple x) {
    return of->columns[0] * x[0] + of->columns[1] * x[1] + of->columns[2] * x[2];
}

/* C loses A B^T. */
static void subtract_product(block *from, const block *a, const block *b) {
    UNROLLED
    for (int i = 0; i < 3; i++) {
        from->columns[i] -= block_times(a, (triple){b->columns[0][i], b->columns[1][i], b->columns[2][i], 0});
    }
}

void sparse_factor(sparse *matrix) {
    for (uint32_t done = 0; done < matrix->count; done++) {
        sparse_node *node = &matrix->nodes[matrix->order[done]];
        block *blocks = &matrix->blocks[node->first_block];
        factor_block(&node->diagonal, node->x);
        for (uint32_t i = 0; i < node->link_count; i++) {
            divide_block(&blocks[i], &node->diagonal);
        }
        for (uint32_t i = 0; i < node->link_count; i++) {
            sparse_node *later = &matrix->nodes[node->links[i]];
            subtract_product(&later->diagonal, &blocks[i], &blocks[i]);
            for (uint32_t j = 0; j < node->link_count; j++) {
                uint32_t place = j == i ? later->link_count : find_link(later, node->links[j]);
                if (place < later->link_count) {
                    subtract_product(&matrix->blocks[later->first_block + place], &blocks[j], &blocks[i]);
                }
            }
        }
    }
}

static triple forward(const block *factor, triple b) {
    const triple *l = factor->columns;
    float x = b[0] * l[0][0];
    float y = (b[1] - l[0][1] * x) * l[1][1];
    return (triple){x, y, (b[2] - l[0][2] * x - l[1][2] * y) * l[2][2], 0};
}

static triple backward(const block *factor, triple b) {
    const triple *l = factor->columns;
    float z = b[2] * l[2][2];
    float y = (b[1] - l[1][2] * z) * l[1][1];
    return (triple){(b[0] - l[0][2] * z - l[0][1] * y) * l[0][0], y, z, 0};
}

static float triple_dot(triple a, triple b) {
    triple product = a * b;
    return product[0] + product[1] + product[2];
}

void sparse_solve(const sparse *matrix) {
    for (uint32_t done = 0; done < matrix->count; done++) {
        sparse_node *node = &matrix->nodes[matrix->order[done]];
        node->x = forward(&node->diagonal, node->x);
        for (uint32_t i = 0; i < node->link_count; i++) {
            matrix->nodes[node->links[i]].x -= block_times(&matrix->blocks[node->first_block + i], node->x);
        }
    }
    for (uint32_t left = matrix->count; left-- > 0;) {
        sparse_node *node = &matrix->nodes[matrix->order[left]];
        triple x = node->x;
        for (uint32_t i = 0; i < node->link_count; i++) {
            const triple *columns = matrix->blocks[node->first_block + i].columns;
            triple later = matrix->nodes[node->links[i]].x;
            x -= (triple){triple_dot(columns[0], later), triple_dot(columns[1], later), triple_dot(columns[2], later),
                          0};
        }
        node->x = backward(&node->diagonal, x);
    }
}
