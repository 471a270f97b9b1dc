#include "collide/surface.h"

/* How fast the piece's surface runs clockwise, where `clockwise` is that direction. */
static float surface_speed_of(const tp_world *world, uint32_t index, float speed, vec2 point, vec2 clockwise) {
    uint32_t body = world->pieces.records[index].body;
    if (type_of(world, body) != TP_STATIC) {
        return speed;
    }
    vec2 arm = sub(point, world->bodies.poses[body].position);
    return speed +
           dot(clockwise, add_scaled(velocity_of(world, body), left_of(arm), world->bodies.velocities[body].spin));
}

float tpi_belt_speed(const tp_world *world, const piece_manifold *at) {
    vec2 tangent = left_of(at->met.normal);
    tp_material materials[2];
    tpi_pair_materials(world, at->piece_a, at->piece_b, materials);
    return surface_speed_of(world, at->piece_a, materials[0].surface_speed, at->met.points[0], negate(tangent)) +
           surface_speed_of(world, at->piece_b, materials[1].surface_speed, at->met.points[0], tangent);
}
