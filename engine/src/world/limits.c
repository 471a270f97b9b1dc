#include "world/world.h"

character_bound *tpi_character_bound(const step_context *step, uint64_t key) {
    const key_array *keys = &step->bounds.keys;
    uint32_t place = lower_bound(keys->items, keys->count, key);
    return place < keys->count && keys->items[place] == key ? &step->bounds.records.items[place] : NULL;
}

/* For a body that has come from too far off to have a pair: a blow between two free masses. */
static float swept_blow(const step_context *step, uint32_t own_piece, uint32_t other_piece) {
    const tp_world *world = step->world;
    const body_extra *extra = extra_of(world, world->pieces.records[own_piece].body);
    uint32_t other = world->pieces.records[other_piece].body;
    if (!step->moved || !extra->motion.is_led || extra->character.mass == 0) {
        return FAR;
    }
    const tp_material materials[] = {tpi_piece_material(world, own_piece), tpi_piece_material(world, other_piece)};
    return (1 + tpi_mix_restitution(&materials[0], &materials[1])) * length(velocity_of(world, other)) /
           (1 / extra->character.mass + world->bodies.inertias[other].inverse_mass);
}

/* Whichever gives way first, the character or a shape that breaks, sets the bound. */
static void limit_by_character(const step_context *step, uint32_t piece_a, uint32_t piece_b, contact_limits *limits) {
    const character_bound *listed = tpi_character_bound(step, pair_key(piece_a, piece_b));
    character_bound bound =
        listed != NULL
            ? *listed
            : (character_bound){0, minf(swept_blow(step, piece_a, piece_b), swept_blow(step, piece_b, piece_a))};
    if (bound.impulse + bound.force * step->dt * (float)step->slice_count < limits->impulse) {
        limits->force = bound.force;
        limits->impulse = bound.impulse;
    }
}

static void limit_by_materials(const tp_world *world, uint32_t piece_a, uint32_t piece_b, contact_limits *limits) {
    tp_material materials[2];
    tpi_pair_materials(world, piece_a, piece_b, materials);
    const tp_material *a = &materials[0], *b = &materials[1];
    limits->impulse =
        minf(a->break_impulse > 0 ? a->break_impulse : FAR, b->break_impulse > 0 ? b->break_impulse : FAR);
    limits->rolling_arm = maxf(a->rolling_resistance, b->rolling_resistance) *
                          maxf(world->pieces.hulls[piece_a].radius, world->pieces.hulls[piece_b].radius);
}

contact_limits tpi_contact_limits(const step_context *step, uint32_t piece_a, uint32_t piece_b) {
    contact_limits limits = NO_LIMITS;
    limit_by_materials(step->world, piece_a, piece_b, &limits);
    limit_by_character(step, piece_a, piece_b, &limits);
    return limits;
}
