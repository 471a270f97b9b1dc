/* Geometries, the shapes that place them on bodies, and the convex pieces into which shapes are cut. */
#ifndef TOPPLE_WORLD_SHAPES_H
#define TOPPLE_WORLD_SHAPES_H

#include "base/base.h"
#include "geometry/geometry.h"

/* A geometry lives while it is named or used. */
typedef struct geometry_record {
    uint64_t digest; /* of a grid's arrays. It is a sum over their words, so that a dug cell costs the hash one word */
    tp_geometry_kind kind;
    float radius;
    vec2 size;
    float weld; /* the slop when it was made; see blueprint */
    uint32_t padding;
    uint32_t data; /* the run that holds its arrays, packed */
    uint32_t point_count, columns, rows, hole_count, kind_count;
    uint32_t parts, part_count; /* a run with an outline's convex parts */
    uint32_t users;
    uint32_t hull, hull_corners; /* a run with the first hull that was cut from it, which equal ones share */
    bool loop, one_sided;
    bool named;      /* its handle is alive */
    bool was_inline; /* it never had one */
} geometry_record;

typedef struct geometry_table {
    table table;
    geometry_record *records;
} geometry_table;

/* Of its arrays. */
size_t tpi_geometry_bytes(const geometry_record *of);

/* Finishes the check of a def. An outline's parts last until this is next called. */
tp_status tpi_geometry_draft(tp_world *world, const tp_geometry_def *def, blueprint *out);
/* Makes room for the geometry and for `more_quads`. It may point into the world, and is kept valid. */
tp_status tpi_geometries_reserve(tp_world *world, blueprint *of, size_t more_quads);
/* An inline one may be shared with an equal one. */
uint32_t tpi_geometries_insert(tp_world *world, const blueprint *of, bool is_inline);
/* Gives a row its runs, which were reserved. */
void tpi_geometry_store(tp_world *world, uint32_t index, const blueprint *of);
/* An inline copy that nothing shares, after tpi_geometries_reserve. */
uint32_t tpi_geometries_copy(tp_world *world, uint32_t index);
/* For a grid that has no handle and one user. */
void tpi_geometry_set_cell(tp_world *world, uint32_t index, uint32_t place, uint8_t cell);
/* With no arrays. */
tp_geometry_def tpi_geometry_fields_of(const geometry_record *of);
/* Their pointers last until the heap next grows. */
tp_geometry_def tpi_geometry_def_of(const tp_world *world, uint32_t index);
blueprint tpi_geometry_blueprint(const tp_world *world, uint32_t index);
bool tpi_geometry_equals(const tp_world *world, uint32_t index, const tp_geometry_def *def);
/* The run of its shared hull if that is, or can become, this one; otherwise NONE. */
uint32_t tpi_geometry_share_hull(tp_world *world, uint32_t index, hull part);
void tpi_geometry_use(tp_world *world, uint32_t index);
void tpi_geometry_leave(tp_world *world, uint32_t index);
void tpi_geometry_unname(tp_world *world, uint32_t index);

typedef struct shape_record {
    uint64_t tag, layer, mask;
    uint32_t group;
    uint32_t body, geometry;
    uint32_t first_piece, last_piece, piece_count; /* a run of its body's list */
    vec2 offset;
    float rotation, density;
    float friction, restitution, surface_speed;
    vec2 one_way_normal; /* as given */
    uint8_t friction_combine, restitution_combine, sensor;
    bool one_way, sensor_events, stay_events;
    bool dug; /* its cells were edited, so its pieces are not those that a fresh cut would give */
    bool hit_events;
    uint32_t extra;
} shape_record;

/* What few shapes need. Row 0 is all zeros. */
typedef struct shape_extra {
    float rolling_resistance, break_impulse;
    tp_field field;
} shape_extra;

typedef struct shape_extra_table {
    table table;
    shape_extra *records;
} shape_extra_table;

/* How many live shapes have each of these, so that a world with none does none of their work. */
typedef struct feature_counts {
    uint32_t fields, hit_events, rolling_resistances, break_impulses;
} feature_counts;

typedef struct shape_table {
    table table;
    shape_record *records;
    list_node *nodes; /* in its body's list */
} shape_table;

placement tpi_shape_placement(const shape_record *of, vec2 scale);
/* Room for one more shape, and for pieces of this size. */
tp_status tpi_shapes_reserve(tp_world *world, outline_size size);
/* Appends a blank shape to the body. It has no pieces until tpi_shape_recut. */
uint32_t tpi_shapes_insert(tp_world *world, uint32_t body_index, uint32_t geometry_index);
/* Adds the shape to the world's counts, or with a `sign` of -1 takes it out of them. */
void tpi_shape_count(tp_world *world, uint32_t index, int32_t sign);
/* Its row, and those of its pieces, stay readable until the next step has reported its ends. */
void tpi_shapes_retire(tp_world *world, uint32_t index);
/* Unless the shape `keeps_pieces`, it must be cut anew before its hulls are read. The heap has room for them. */
void tpi_shape_set_geometry_row(tp_world *world, uint32_t index, uint32_t geometry_index, bool keeps_pieces);
/* Cuts the pieces anew. They keep their rows where they can, so that their pairs go on. */
void tpi_shape_recut(tp_world *world, uint32_t index);
/* Its area and centroid, in its body's frame. */
patch tpi_shape_patch(const tp_world *world, uint32_t index);
/* Has the next step look again at every pair of the shape. */
void tpi_shape_refresh(tp_world *world, uint32_t index);

/* cells.c. Room for `count` edits that put cells of `corners` corners in all, and for a copy of the grid. */
tp_status tpi_cells_reserve(tp_world *world, uint32_t index, uint32_t count, size_t corners);
/* Changes one cell of the shape's grid, and only the pieces round it. False if it was that already. */
bool tpi_cells_put(tp_world *world, uint32_t index, uint32_t place, uint8_t cell, bool wakes);

/* A quad, though not all of floats. */
typedef struct piece_hull {
    uint32_t corners; /* a run of the heap, in the body's frame */
    uint32_t count;
    float radius;
    float max_margin; /* an eighth of its size, which bounds its box's spare room and its contacts' budgets */
} piece_hull;

typedef struct piece {
    uint32_t shape, body;
    uint32_t place;   /* in the list of movers */
    uint8_t sides;    /* a sidedness */
    bool level;       /* its shape is, or has been, of several pieces: level geometry or an outline */
    bool shares_hull; /* with its geometry */
    bool has_flat_corners;
} piece;

/* A live pair exists for each two pieces whose old boxes overlap, that want each other, and of which one is active.
 * An empty old box marks a piece as refreshed: the next step finds all of its pairs anew, keeps those that it had if
 * they still hold, and ends the rest. That one rule serves every kind of edit. */
typedef struct piece_table {
    table table;
    piece *records;
    piece_hull *hulls;
    hull_source *sources;
    list_node *nodes;     /* in its body's list */
    tp_bounds *boxes;     /* they hold the piece and its forecast, with room to spare; empty when it takes no part */
    tp_bounds *old_boxes; /* as the broad phase last saw them */
    uint32_t *serials;    /* they rise in the order of creation, which unlike rows no other body can change */
    bool *listed;         /* in the list of refreshed pieces */
} piece_table;

tp_status tpi_shapes_init(tp_world *world);
tp_status tpi_pieces_reserve(tp_world *world, outline_size size);
/* Joins the body's list after piece `after`, or if that is NONE as its shape's first: pieces are in the order of
 * their shapes. It has no hull yet. */
uint32_t tpi_pieces_insert(tp_world *world, uint32_t shape_index, uint32_t after);
void tpi_pieces_retire(tp_world *world, uint32_t index);
/* Only stores it; tpi_piece_set_hull refits the piece too. */
void tpi_piece_store_hull(tp_world *world, uint32_t index, const fragment *cut);
void tpi_piece_set_hull(tp_world *world, uint32_t index, const fragment *cut);
/* The piece as it is, which lasts until its hull is next stored. */
fragment tpi_piece_fragment(const tp_world *world, uint32_t index);
/* Its shape's, but for what its kind of cell or edge overrides. */
tp_material tpi_piece_material(const tp_world *world, uint32_t index);
/* The same with no copy, which the processor would have to wait for. */
void tpi_read_piece_material(const tp_world *world, uint32_t index, tp_material *out);
/* The `part` of a hit or a contact at this point in the world. */
uint32_t tpi_piece_part(const tp_world *world, uint32_t index, vec2 point);
void tpi_piece_refresh(tp_world *world, uint32_t index);
/* Fits the box to the piece where it is now, and refreshes it. */
void tpi_piece_refit(tp_world *world, uint32_t index);

#endif
