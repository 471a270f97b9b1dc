/* Which pieces meet, and with what material. */
#include "world/world.h"

bool tpi_layers_may_meet(const tp_world *world, uint64_t layer_a, uint64_t layer_b) {
    if (world->measures.all_layers_meet) {
        return true;
    }
    for (; layer_a != 0; layer_a &= layer_a - 1) {
        if (world->layer_matrix[lowest_bit64(layer_a)] & layer_b) {
            return true;
        }
    }
    return false;
}

bool tpi_filters_agree(const tp_world *world, const shape_record *a, const shape_record *b) {
    return (a->mask & b->layer) && (b->mask & a->layer) && (a->group == 0 || a->group != b->group) &&
           tpi_layers_may_meet(world, a->layer, b->layer);
}

static bool senses(const tp_world *world, const shape_record *sensor, const shape_record *visitor) {
    if (sensor->sensor == TP_SENSOR_OFF || !visitor->sensor_events) {
        return false;
    }
    if (sensor->sensor == TP_SENSOR_ALL) {
        return sensor->mask & visitor->layer;
    }
    return visitor->sensor == TP_SENSOR_OFF && type_of(world, visitor->body) != TP_STATIC &&
           tpi_filters_agree(world, sensor, visitor);
}

uint32_t tpi_pair_wants(const tp_world *world, uint32_t piece_a, uint32_t piece_b) {
    const shape_record *a = shape_of_piece(world, piece_a);
    const shape_record *b = shape_of_piece(world, piece_b);
    uint32_t body_a = world->pieces.records[piece_a].body;
    uint32_t body_b = world->pieces.records[piece_b].body;
    if (body_a == body_b) {
        return 0;
    }
    if (a->sensor != TP_SENSOR_OFF || b->sensor != TP_SENSOR_OFF) {
        return (senses(world, a, b) ? PAIR_A_SENSES : 0) | (senses(world, b, a) ? PAIR_B_SENSES : 0);
    }
    if (!tpi_filters_agree(world, a, b) ||
        (type_of(world, body_a) != TP_DYNAMIC && type_of(world, body_b) != TP_DYNAMIC) ||
        is_contact_disabled(world, piece_a, piece_b)) {
        return 0;
    }
    bool jointed = flags_of(world, body_a) & flags_of(world, body_b) & BODY_JOINTED;
    return jointed && tpi_bodies_are_exempt(world, body_a, body_b) ? 0 : PAIR_SOLID;
}

static float mix(float a, float b, tp_combine mode_a, tp_combine mode_b, tp_combine by_default) {
    tp_combine mode = mode_a > mode_b ? mode_a : mode_b;
    switch (mode != TP_COMBINE_DEFAULT ? mode : by_default) {
    case TP_COMBINE_AVERAGE: return a / 2 + b / 2;
    case TP_COMBINE_GEOMETRIC: return a == b ? a : minf(sqrtf(a * b), FAR);
    case TP_COMBINE_MIN: return minf(a, b);
    case TP_COMBINE_MULTIPLY: return minf(a * b, FAR);
    default: return maxf(a, b);
    }
}

float tpi_mix_friction(const tp_material *a, const tp_material *b) {
    return mix(a->friction, b->friction, a->friction_combine, b->friction_combine, TP_COMBINE_GEOMETRIC);
}

float tpi_mix_restitution(const tp_material *a, const tp_material *b) {
    return mix(a->restitution, b->restitution, a->restitution_combine, b->restitution_combine, TP_COMBINE_MAX);
}
