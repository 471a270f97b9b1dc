// The shapes that an editor draws, and their keys in a scenario.
#ifndef TOPPLE_IMPORT_FIGURE_H
#define TOPPLE_IMPORT_FIGURE_H

#include "import/importer.h"

typedef struct spot {
    double x, y;
} spot;
typedef ARRAY(spot) spot_list;

// It takes (x, y) to origin + x * across + y * down.
typedef struct mapping {
    spot across, down, origin;
} mapping;

mapping mapping_of(double scale_x, double scale_y, double shift_x, double shift_y);
mapping mapping_turn(double degrees); // from +X towards +Y
mapping mapping_then(mapping first, mapping second);
spot mapping_apply(mapping map, spot point);

typedef enum figure_kind { FIGURE_BOX, FIGURE_ELLIPSE, FIGURE_CAPSULE, FIGURE_POLYGON, FIGURE_LINE } figure_kind;

typedef struct figure {
    figure_kind kind;
    spot size; // of the first three kinds, which reach from the origin to there
    const spot *points;
    size_t point_count;
    mapping map; // from those coordinates to the ones that are wanted
} figure;
typedef ARRAY(figure) figure_list;

// To a hundredth of a millimetre, which keeps them short.
json_t *json_length(double metres);
json_t *json_spot(spot point);

// "30deg", or NULL for no turn.
json_t *json_degrees(double degrees);

// Appends its shape, or several for a line on a dynamic body. What has no size is named as left out, under `owner`.
void figure_add_shapes(importer *self, const figure *drawn, bool is_dynamic, const char *owner, json_t *shapes);

// The corners of a box or a polygon that is convex, mapped; or NULL.
json_t *figure_convex_corners(const figure *drawn);

// Whether it is a box or a polygon that fills its bounds once it is mapped, which are then given.
bool figure_is_upright_box(const figure *drawn, spot *least, spot *most);

// Puts the shapes on the body, and the body in the scenario, unless there are none. Takes both references.
void add_body_with_shapes(importer *self, json_t *body, json_t *shapes);

#endif
