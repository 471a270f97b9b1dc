/* Shapes: a geometry placed on a body, with a material and a filter. */
#ifndef TOPPLE_SHAPE_H
#define TOPPLE_SHAPE_H

#include "geometry.h"

TP_BEGIN_C

/* Two shapes collide when each one's mask holds a layer of the other, the world's layer matrix allows a pair of their
 * layers, and they do not share a non-zero group. */
typedef struct tp_filter {
    uint64_t layer; /* 1 */
    uint64_t mask;  /* all */
    uint32_t group;
    uint8_t reserved[4];
} tp_filter;

typedef int32_t tp_sensor_mode;
enum {
    TP_SENSOR_OFF = 0,
    TP_SENSOR_ON = 1,  /* sees the solid shapes of kinematic and dynamic bodies that it would collide with */
    TP_SENSOR_ALL = 2, /* sees every other body's shapes whose layer is in its own mask */
};

/* What a sensor does, in every substep, to the dynamic bodies that it sees. Zeros do nothing, and so does the field of
 * a solid shape. Vectors are in the world's axes.
 *
 * A body whose centre of mass is inside feels `gravity` and `attraction` in place of the world's gravity, times its
 * `gravity_scale`. Where sensors overlap, the newest `gravity` counts and all the rest add up. */
typedef struct tp_field {
    tp_vec2 gravity;  /* m/s^2; with `use_gravity` */
    float attraction; /* m^3/s^2; over the square of the distance, it is an acceleration towards the shape's centroid */
    float density;    /* kg/m^2; the part of a body that is inside is buoyed up against the gravity that it feels */
    float drag;       /* 1/s; times the share of a body's area that is inside, it nears `flow` and no spin */
    tp_vec2 flow;     /* m/s */
    bool use_gravity;
    uint8_t reserved[3];
} tp_field;

typedef struct tp_shape_def {
    tp_geometry geometry;
    const tp_geometry_def *inline_geometry; /* used in place of `geometry` unless null */
    uint64_t tag;                           /* the caller's own; it comes back in events and hits */
    tp_filter filter;
    tp_material material;
    tp_vec2 offset; /* m; in the body's frame, before its scale */
    float rotation; /* rad */
    float density;  /* kg/m^2; 1 */
    tp_sensor_mode sensor;
    tp_vec2 one_way_normal; /* the solid side, in world space; zero means the world's `up` */
    bool one_way;
    bool sensor_events; /* true; false hides it from every sensor */
    bool stay_events;   /* reports its contacts in every step that solves them */
    bool hit_events;    /* reports each blow that is faster than the world's `hit_speed` */
    tp_field field;
} tp_shape_def;

TP_API tp_shape_def tp_shape_def_default(void);

/* Adds the shape's mass to the body's. `out` may be null. INVALID: a negative density or `drag`, or a negative
 * number in `material` other than its `surface_speed`; an inline geometry that tp_geometry_validate refuses; level
 * geometry on a dynamic body; a geometry that cannot take the body's scale, as for tp_body_redeclare. STALE: no
 * geometry. MEMORY. */
TP_API tp_status tp_shape_create(tp_world *world, tp_body body, const tp_shape_def *def, tp_shape *out);
/* Takes its mass from the body's, and wakes what it touched. The next step reports the ends of its contacts. */
TP_API tp_status tp_shape_destroy(tp_world *world, tp_shape shape);
/* False for a null world, too. */
TP_API bool tp_shape_is_alive(const tp_world *world, tp_shape shape);

/* The body that it was created on. */
TP_API tp_status tp_shape_get_body(const tp_world *world, tp_shape shape, tp_body *out);
/* `geometry` is the handle that the shape was given, which is null if that was inline, and may be stale by now. */
TP_API tp_status tp_shape_get_def(const tp_world *world, tp_shape shape, tp_shape_def *out);
/* The pointers in `out` last until the world is next changed. */
TP_API tp_status tp_shape_get_geometry(const tp_world *world, tp_shape shape, tp_geometry_def *out);

/* In m^2, at its body's scale. */
TP_API tp_status tp_shape_get_area(const tp_world *world, tp_shape shape, float *out);
/* The least box that holds it, in the world; for a grid with no cells, its body's position. */
TP_API tp_status tp_shape_get_bounds(const tp_world *world, tp_shape shape, tp_bounds *out);

/* Edits any fields in place. The geometry is kept when `def` gives none, or the handle that tp_shape_get_def gave.
 * INVALID: what tp_shape_create refuses. MEMORY. */
TP_API tp_status tp_shape_replace(tp_world *world, tp_shape shape, const tp_shape_def *def, tp_edit_flags flags);
/* INVALID: level geometry on a dynamic body, or a geometry that cannot take the body's scale. MEMORY. */
TP_API tp_status tp_shape_set_geometry(tp_world *world, tp_shape shape, tp_geometry geometry, tp_edit_flags flags);
/* The next step ends the contacts that the new filter forbids. */
TP_API tp_status tp_shape_set_filter(tp_world *world, tp_shape shape, const tp_filter *filter, tp_edit_flags flags);
/* INVALID: a negative number other than `surface_speed`. MEMORY. */
TP_API tp_status tp_shape_set_material(tp_world *world, tp_shape shape, const tp_material *material);
/* A change wakes what is in the sensor. INVALID: a negative density or drag; a shape that is no sensor. MEMORY. */
TP_API tp_status tp_shape_set_field(tp_world *world, tp_shape sensor, const tp_field *def, tp_edit_flags flags);

typedef struct tp_cell_edit {
    uint32_t column, row; /* from 0; rows count from the +Y side */
    uint32_t cell;        /* as in the def's `cells` */
} tp_cell_edit;

/* Digs or fills cells of a shape's tiles, in order. The cost is in proportion to `count`, and only what touches a cell
 * that changes is woken. A geometry with a handle, or with other shapes, stays as it is: the shape first takes an
 * inline copy of it, once. INVALID: a shape that is not tiles; a column, row or cell out of range. MEMORY. */
TP_API tp_status tp_shape_set_cells(tp_world *world, tp_shape shape, const tp_cell_edit *edits, uint32_t count,
                                    tp_edit_flags flags);

/* In creation order. */
TP_API tp_status tp_body_list_shapes(const tp_world *world, tp_body body, tp_shape *shapes, uint32_t capacity,
                                     uint32_t *count);
/* Sets `one_way` and `one_way_normal` on each shape that the body has now. `normal` may be of any length. */
TP_API tp_status tp_body_set_one_way(tp_world *world, tp_body body, bool one_way, tp_vec2 normal);

TP_END_C

#endif
