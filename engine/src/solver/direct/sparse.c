#include "solver/direct/sparse.h"

#include "base/base.h"

size_t tpi_sparse_bytes(uint32_t count) {
    return sizeof(uint64_t) + count * (4 * sizeof(uint64_t) + sizeof(sparse_node) + sizeof(uint32_t));
}

sparse tpi_sparse_in(void *space, uint32_t count) {
    sparse made = {.ends = (void *)((char *)space + -(uintptr_t)space % sizeof(uint64_t)), .count = count};
    made.nodes = (void *)(made.ends + 4 * (size_t)count);
    made.order = (void *)(made.nodes + count);
    return made;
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
    tpi_sort_keys(matrix->ends, matrix->ends + matrix->end_count, matrix->end_count, HIGH_BITS);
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

bool tpi_sparse_analyse(sparse *matrix, uint32_t most_blocks) {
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
        if (blocks > most_blocks || blocks > MOST_BLOCKS_PER_NODE * matrix->count || !eliminate(matrix, index)) {
            return false;
        }
    }
    return true;
}
