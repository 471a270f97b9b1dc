// Cuts a shape into the convex pieces that other engines, measurements and pictures work with.
#ifndef TOPPLE_GEOMETRY_PIECE_H
#define TOPPLE_GEOMETRY_PIECE_H

#include <topple/geometry.h>

// One point, two, or a counter-clockwise polygon, grown by `radius`.
typedef struct convex_piece {
    tp_vec2 points[TP_MAX_POLYGON_POINTS];
    uint32_t count;
    float radius;
    tp_vec2 before, after; // of a chain's edge: the points either side, or the edge continued where the chain ends
    bool chained;
    bool one_sided;      // solid only from the left of its two points
    bool one_way_cell;   // the top edge of a grid's one-way cell, or a cell of a one-way kind
    uint8_t cell;        // TP_CELL_*, of a grid's cell or an edge
    uint8_t inner_faces; // of an outline's piece: bit i is set if the face from point i is inside the outline
} convex_piece;

typedef struct piece_cutter {
    tp_vec2 offset;
    float rotation;
    tp_vec2 scale;    // applied after the other two
    bool merge_tiles; // join like cells into rectangles, in place of a piece for each
    void (*take)(const convex_piece *piece, void *context);
    void *context;
} piece_cutter;

void cut_into_pieces(const tp_geometry_def *geometry, const piece_cutter *cutter);

// For a geometry that is convex: its only piece, turned by `angle` about the origin.
convex_piece only_piece(const tp_geometry_def *geometry, float angle);

#endif
