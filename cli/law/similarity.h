// Mirrors, scales, turns and moves all that passes between a run and its engine. Masses and times are kept.
#ifndef TOPPLE_LAW_SIMILARITY_H
#define TOPPLE_LAW_SIMILARITY_H

#include "backend/backend.h"

// A point is mirrored in x, scaled, turned and shifted, in that order.
typedef struct similarity {
    float handedness; // -1 mirrors, and 1 does not
    float scale;      // a power of two, so that it rounds nothing
    float angle;
    tp_rotation turn; // by `angle`
    tp_vec2 shift;
} similarity;

similarity similarity_of(bool mirrored, float scale, float angle, tp_vec2 shift);
similarity similarity_inverse(const similarity *map);

tp_vec2 map_point(const similarity *map, tp_vec2 point);
tp_vec2 map_vector(const similarity *map, tp_vec2 vector);
tp_vec2 map_direction(const similarity *map, tp_vec2 direction);
float map_angle(const similarity *map, float angle);

// A body's own scale carries the mirror and the size, so its geometry stays as it is.
tp_settings map_settings(const similarity *map, tp_settings settings);
tp_body_def map_body(const similarity *map, tp_body_def def);
tp_material map_material(const similarity *map, tp_material material);
tp_explosion map_explosion(const similarity *map, tp_explosion blast);
void map_move_result(const similarity *map, tp_move_result *result); // its vectors, and not its hits
tp_shape_def map_shape(const similarity *map, tp_shape_def def);
tp_joint_def map_joint(const similarity *map, tp_joint_def def, bool to_world); // all but a gear's ratio
float map_gear_ratio(const similarity *map, float ratio, tp_joint_type first, tp_joint_type second);
body_action map_action(const similarity *map, body_action action);
void map_body_state(const similarity *map, tp_body_state *state);
void map_joint_state(const similarity *map, tp_joint_state *state);

// For a query. A polygon's points go to `points`.
tp_geometry_def map_geometry(const similarity *map, tp_geometry_def def, tp_vec2 points[TP_MAX_POLYGON_POINTS]);

#endif
