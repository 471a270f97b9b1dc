#include "collide/surfaces.h"

bool tpi_is_one_way(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].sides != SOLID_ALL_ROUND || shape_of_piece(world, piece_index)->one_way;
}

bool tpi_is_platform(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].sides == SOLID_FROM_UP || shape_of_piece(world, piece_index)->one_way;
}

bool tpi_blocks_from(const tp_world *world, uint32_t piece_index, tp_rotation rotation, vec2 outward) {
    const float steepest = 0.35f; /* the cosine of about 70 degrees; anything steeper is met from the side */
    const shape_record *owner = shape_of_piece(world, piece_index);
    sidedness sides = world->pieces.records[piece_index].sides;
    if (sides == SOLID_FROM_FIRST_FACE &&
        dot(outward, rotate(rotation, hull_of_piece(world, piece_index).corners[0].normal)) < -0.01f) {
        return false;
    }
    vec2 up = world->measures.up;
    return owner->one_way ? dot(outward, unit_or(owner->one_way_normal, up)) > steepest
                          : sides != SOLID_FROM_UP || dot(outward, up) > steepest;
}
