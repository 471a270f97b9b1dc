/* Points go in by Lawson's flips (1977), and constraints by flipping away what they cross (Sloan, 1993). */
#include "geometry/triangulation.h"

static uint32_t add_edge(mesh *of, uint32_t from, uint32_t to) {
    array_push(&of->edges, (half_edge){.origin = from});
    array_push(&of->edges, (half_edge){.origin = to});
    return of->edges.count - 2;
}

static void make_triangle(mesh *of, uint32_t a, uint32_t b, uint32_t c) {
    of->edges.items[a].next = b;
    of->edges.items[b].next = c;
    of->edges.items[c].next = a;
}

tp_status tpi_mesh_begin(memory *from, mesh *of, uint32_t points) {
    size_t half_edges = FRAME_EDGES + 6 * (size_t)points;
    *of = (mesh){0};
    TP_TRY(array_reserve(from, &of->vertices, FRAME_VERTICES + points + 1));
    TP_TRY(array_reserve(from, &of->edges, half_edges));
    TP_TRY(array_reserve(from, &of->queue, half_edges));
    TP_TRY(array_reserve(from, &of->crossed, half_edges / 2));
    for (uint32_t i = 0; i < FRAME_VERTICES; i++) {
        int32_t x = i == 1 ? 4 * MESH_SPAN : -MESH_SPAN;
        int32_t y = i == 2 ? 4 * MESH_SPAN : -MESH_SPAN;
        array_push(&of->vertices, (mesh_vertex){x, y, add_edge(of, i, (i + 1) % FRAME_VERTICES)});
    }
    make_triangle(of, 0, 2, 4);
    make_triangle(of, 1, 5, 3);
    return TP_OK;
}

void tpi_mesh_end(memory *from, mesh *of) {
    array_release(from, &of->vertices);
    array_release(from, &of->edges);
    array_release(from, &of->queue);
    array_release(from, &of->crossed);
}

/* The third corner of the edge's triangle. */
static uint32_t apex(const mesh *of, uint32_t edge) {
    return edge_end(of, edge_after(of, edge));
}

static void suspect(mesh *of, uint32_t edge) {
    half_edge *first = &of->edges.items[edge & ~1u];
    if (edge >= FRAME_EDGES && !first->queued) {
        first->queued = true;
        array_push(&of->queue, edge & ~1u);
    }
}

/* Makes the edge the other diagonal of its two triangles. */
static void flip(mesh *of, uint32_t edge) {
    uint32_t left = edge_after(of, edge);
    uint32_t right = edge_after(of, edge ^ 1);
    const uint32_t sides[] = {left, edge_after(of, left), right, edge_after(of, right)};
    of->vertices.items[edge_start(of, edge)].edge = right;
    of->vertices.items[edge_end(of, edge)].edge = left;
    of->edges.items[edge].origin = edge_end(of, right);
    of->edges.items[edge ^ 1].origin = edge_end(of, left);
    make_triangle(of, edge, sides[1], sides[2]);
    make_triangle(of, edge ^ 1, sides[3], sides[0]);
    for (int i = 0; i < 4; i++) {
        suspect(of, sides[i]);
    }
}

/* Whether the far corner is inside the circle of the edge's own triangle. It says yes only beyond its rounding, so
 * flipping comes to an end. */
static bool wants_flip(const mesh *of, uint32_t edge) {
    const mesh_vertex *far = &of->vertices.items[apex(of, edge ^ 1)];
    const uint32_t corners[] = {edge_start(of, edge), edge_end(of, edge), apex(of, edge)};
    int64_t x[3];
    int64_t y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = of->vertices.items[corners[i]].x - far->x;
        y[i] = of->vertices.items[corners[i]].y - far->y;
    }
    double a = (double)(x[0] * x[0] + y[0] * y[0]) * (double)(x[1] * y[2] - x[2] * y[1]);
    double b = (double)(x[1] * x[1] + y[1] * y[1]) * (double)(x[2] * y[0] - x[0] * y[2]);
    double c = (double)(x[2] * x[2] + y[2] * y[2]) * (double)(x[0] * y[1] - x[1] * y[0]);
    return a + b + c > 8 * DBL_EPSILON * (fabs(a) + fabs(b) + fabs(c));
}

static void restore_delaunay(mesh *of) {
    while (of->queue.count > 0) {
        uint32_t edge = of->queue.items[--of->queue.count];
        of->edges.items[edge].queued = false;
        if (of->edges.items[edge].wall == NONE && wants_flip(of, edge)) {
            flip(of, edge);
        }
    }
}

static int64_t edge_side(const mesh *of, uint32_t edge, uint32_t vertex) {
    return vertex_side(of, edge_start(of, edge), edge_end(of, edge), vertex);
}

/* An edge of a triangle that holds the vertex. A walk that always tried the same side first could go round for ever. */
static uint32_t locate(mesh *of, uint32_t vertex) {
    uint32_t edge = of->last;
    for (int tried = 0; tried < 3;) {
        if (edge_side(of, edge, vertex) >= 0) {
            edge = edge_after(of, edge);
            tried++;
        } else {
            of->dice = of->dice * 1664525u + 1013904223u;
            edge = edge_after(of, edge ^ 1);
            edge = of->dice >> 31 ? edge_after(of, edge) : edge;
            tried = 0;
        }
    }
    return edge;
}

static void split_triangle(mesh *of, const uint32_t sides[3], uint32_t vertex) {
    uint32_t spokes[3];
    for (int i = 0; i < 3; i++) {
        spokes[i] = add_edge(of, vertex, edge_start(of, sides[i]));
    }
    for (int i = 0; i < 3; i++) {
        make_triangle(of, spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
        suspect(of, sides[i]);
    }
    of->vertices.items[vertex].edge = of->last = spokes[0];
    for (int i = 0; i < 3; i++) {
        if (edge_side(of, sides[i], vertex) == 0) { /* which has left a triangle with no area */
            flip(of, sides[i]);
            break;
        }
    }
}

uint32_t tpi_mesh_add_point(mesh *of, int32_t x, int32_t y, uint32_t label) {
    uint32_t vertex = of->vertices.count;
    of->vertices.items[vertex] = (mesh_vertex){x, y, .label = label};
    uint32_t edge = locate(of, vertex);
    const uint32_t sides[] = {edge, edge_after(of, edge), edge_after(of, edge_after(of, edge))};
    for (int i = 0; i < 3; i++) {
        const mesh_vertex *near = &of->vertices.items[edge_start(of, sides[i])];
        if (near->x == x && near->y == y) {
            return edge_start(of, sides[i]);
        }
    }
    of->vertices.count++;
    split_triangle(of, sides, vertex);
    restore_delaunay(of);
    return vertex;
}

/* The edge out of `from` that points at `to`, or else the one whose triangle the line to `to` enters. */
static uint32_t edge_towards(const mesh *of, uint32_t from, uint32_t to) {
    uint32_t edge = of->vertices.items[from].edge;
    while (edge_side(of, edge, to) < 0 || vertex_side(of, from, apex(of, edge), to) >= 0) {
        edge = edge_after(of, edge ^ 1);
    }
    return edge;
}

/* Lists the edges that the line crosses, from `edge` until it meets a vertex, which it returns; or else a wall. */
static uint32_t list_crossed(mesh *of, uint32_t edge, uint32_t from, uint32_t to) {
    for (of->crossed.count = 0;;) {
        array_push(&of->crossed, edge);
        uint32_t ahead = apex(of, edge ^ 1);
        int64_t side = vertex_side(of, from, to, ahead);
        if (side == 0 || of->edges.items[edge].wall != NONE) {
            return ahead;
        }
        edge = edge_after(of, edge ^ 1);
        edge = side > 0 ? edge : edge_after(of, edge);
    }
}

static bool straddles(const mesh *of, uint32_t edge, uint32_t from, uint32_t to) {
    int64_t start = vertex_side(of, from, to, edge_start(of, edge));
    int64_t end = vertex_side(of, from, to, edge_end(of, edge));
    return (start < 0 && end > 0) || (start > 0 && end < 0);
}

static void flip_crossed_away(mesh *of, uint32_t from, uint32_t to) {
    while (of->crossed.count > 0) {
        uint32_t count = of->crossed.count;
        of->crossed.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t edge = of->crossed.items[i];
            if (straddles(of, edge, apex(of, edge), apex(of, edge ^ 1))) { /* its two triangles make a convex whole */
                flip(of, edge);
                suspect(of, edge);
            }
            if (straddles(of, edge, from, to)) {
                array_push(&of->crossed, edge);
            }
        }
    }
}

static void make_wall(mesh *of, uint32_t edge, uint32_t label) {
    of->edges.items[edge].wall = of->edges.items[edge ^ 1].wall = 1 + label;
    of->edges.items[edge].winding++;
    of->edges.items[edge ^ 1].winding--;
}

uint32_t tpi_mesh_constrain(mesh *of, uint32_t from, uint32_t to, uint32_t label) {
    while (from != to) {
        uint32_t edge = edge_towards(of, from, to);
        if (edge_side(of, edge, to) == 0) {
            make_wall(of, edge, label);
            from = edge_end(of, edge);
            continue;
        }
        uint32_t reached = list_crossed(of, edge_after(of, edge), from, to);
        uint32_t wall = of->edges.items[of->crossed.items[of->crossed.count - 1]].wall;
        if (wall != NONE) {
            return wall;
        }
        flip_crossed_away(of, from, reached);
    }
    restore_delaunay(of);
    return NONE;
}
