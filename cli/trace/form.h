// A form is the geometry of all of a body's shapes. It is immutable, and shared by every scene that shows it.
#ifndef TOPPLE_TRACE_FORM_H
#define TOPPLE_TRACE_FORM_H

#include "backend/backend.h"
#include "base/memory.h"

// What a sensor's field does, as far as pictures show it.
typedef struct form_field {
    tp_vec2 gravity, flow;
    float attraction, density;
} form_field;

typedef struct form_shape {
    tp_geometry_def geometry;
    tp_vec2 offset;
    float rotation;
    tp_vec2 normal; // a one-way shape's solid side, in the world; zero means up
    form_field field;
    bool sensor, one_way;
} form_shape;

// A convex part of a shape, in the body's frame and at the body's scale: one point, two, or a counter-clockwise
// polygon, grown by `radius`. Level geometry has one for each edge or cell.
typedef struct form_piece {
    uint32_t first_point, point_count;
    uint32_t shape; // the one that it was cut from
    float radius;
    tp_vec2 center;        // of a disc that holds the piece
    float bounding_radius; // that disc's radius
    tp_vec2 normal;        // as in form_shape
    bool sensor, one_way;
    bool one_sided;      // solid only from the left of its two points
    uint8_t inner_faces; // as in convex_piece
} form_piece;

typedef struct body_form {
    form_shape *shapes; // as given
    size_t shape_count;
    tp_vec2 scale;
    void *outlines; // what the shapes point to
    ARRAY(form_piece) pieces;
    ARRAY(tp_vec2) points;
    float bounding_radius; // no piece is further than this from the body's origin
    size_t holders;        // not atomic: a form stays with one thread
} body_form;

// Copies the shapes and what they point to. The caller holds the result.
body_form *form_create(const form_shape *shapes, size_t count, tp_vec2 scale);
body_form *form_of_body(const backend_world *world, body_index body, tp_vec2 scale);

// Both accept NULL.
body_form *form_hold(body_form *form);
void form_release(body_form *form);

// Whether the shapes are the same, to within a distance and an angle.
bool form_shapes_match(const form_shape *a, const form_shape *b, float distance, float angle);
bool forms_match(const body_form *a, const body_form *b, float distance, float angle);

tp_bounds form_piece_bounds(const body_form *form, const form_piece *piece, tp_pose pose);
tp_bounds form_bounds(const body_form *form, tp_pose pose);

#endif
