#include "world/limits.h"

static void limit_by_materials(const tp_world *world, uint32_t piece_a, uint32_t piece_b, contact_limits *limits) {
    tp_material materials[2];
    tpi_pair_materials(world, piece_a, piece_b, materials);
    tp_material a = materials[0], b = materials[1];
    limits->impulse = minf(a.break_impulse > 0 ? a.break_impulse : FAR, b.break_impulse > 0 ? b.break_impulse : FAR);
    limits->rolling_arm = maxf(a.rolling_resistance, b.rolling_resistance) *
                          maxf(world->pieces.hulls[piece_a].radius, world->pieces.hulls[piece_b].radius);
}

contact_limits tpi_contact_limits(const step_context *step, uint32_t piece_a, uint32_t piece_b) {
    contact_limits limits = NO_LIMITS;
    limit_by_materials(step->world, piece_a, piece_b, &limits);
    return limits;
}
