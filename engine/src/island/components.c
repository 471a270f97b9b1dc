/* Connected components, by rounds of hooking and pointer jumping (Shiloach and Vishkin, 1982). A union-find would do
 * less, but most of its branches cannot be predicted, and these loops have none. */
#include "island/schedule.h"

/* Moves each edge's ends to their roots, and keeps those that then join two. */
static uint32_t keep_joining_edges(const uint32_t *roots, body_edge *edges, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = roots[edges[i].a], b = roots[edges[i].b];
        edges[kept] = (body_edge){min_u32(a, b), max_u32(a, b)};
        kept += a != b;
    }
    return kept;
}

/* A vertex hooks only to an earlier one, so one pass in order takes each to its root. */
void tpi_find_components(uint32_t *roots, uint32_t vertex_count, body_edge *edges, uint32_t edge_count) {
    for (uint32_t i = 0; i < vertex_count; i++) {
        roots[i] = i;
    }
    while (vertex_count > 0 && (edge_count = keep_joining_edges(roots, edges, edge_count)) > 0) {
        for (uint32_t i = 0; i < edge_count; i++) {
            roots[edges[i].b] = min_u32(roots[edges[i].b], edges[i].a);
        }
        for (uint32_t i = 0; i < vertex_count; i++) {
            roots[i] = roots[roots[i]];
        }
    }
}
