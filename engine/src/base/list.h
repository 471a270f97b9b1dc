/* Ordered lists threaded through a table's rows, such as the shapes of a body.
 *
 * A row that joins two bodies is in a list of each. It has two nodes, and node 2 * row + side belongs to that side. */
#ifndef TOPPLE_BASE_LIST_H
#define TOPPLE_BASE_LIST_H

#include "base/table.h"

/* The first node's `previous` is the last node, whose `next` is NONE. */
typedef struct list_node {
    uint32_t previous, next;
} list_node;

typedef struct list {
    table *rows;
    list_node *nodes;
    uint32_t nodes_per_row;
    uint32_t *first; /* the caller touches the row that holds this */
} list;

#define FOR_EACH_NODE(node, nodes, first) for (uint32_t node = (first); (node) != NONE; (node) = (nodes)[node].next)

static inline list_node *list_edit(list of, uint32_t node) {
    table_touch(of.rows, node / of.nodes_per_row);
    return &of.nodes[node];
}

static inline void list_append(list to, uint32_t node) {
    if (*to.first == NONE) {
        *list_edit(to, node) = (list_node){node, NONE};
        *to.first = node;
        return;
    }
    uint32_t last = to.nodes[*to.first].previous;
    *list_edit(to, node) = (list_node){last, NONE};
    list_edit(to, last)->next = node;
    list_edit(to, *to.first)->previous = node;
}

/* An `after` of NONE appends. */
static inline void list_insert_after(list to, uint32_t after, uint32_t node) {
    if (after == NONE || to.nodes[after].next == NONE) {
        list_append(to, node);
        return;
    }
    *list_edit(to, node) = (list_node){after, to.nodes[after].next};
    list_edit(to, to.nodes[after].next)->previous = node;
    list_edit(to, after)->next = node;
}

/* A `before` of NONE appends. */
static inline void list_insert_before(list to, uint32_t before, uint32_t node) {
    if (before == NONE || before != *to.first) {
        list_insert_after(to, before == NONE ? NONE : to.nodes[before].previous, node);
        return;
    }
    *list_edit(to, node) = (list_node){to.nodes[before].previous, before};
    list_edit(to, before)->previous = node;
    *to.first = node;
}

static inline void list_remove(list from, uint32_t node) {
    list_node gone = from.nodes[node];
    list_edit(from, gone.next != NONE ? gone.next : *from.first)->previous = gone.previous;
    *(*from.first == node ? from.first : &list_edit(from, gone.previous)->next) = gone.next;
    *list_edit(from, node) = (list_node){NONE, NONE};
}

#endif
