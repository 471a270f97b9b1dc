#include "backend/peer/parts.h"

// A one-way shape stops a contact whose normal is within 45 degrees of its own.
static const float ONE_WAY_COSINE = 0.7071f;

peer_mass peer_final_mass(const tp_body_def *def, peer_mass of_shapes) {
    float mass = def->mass > 0 ? def->mass : of_shapes.mass > 0 ? of_shapes.mass : 1;
    float inertia = of_shapes.mass > 0 ? of_shapes.inertia * (mass / of_shapes.mass) : 0;
    return (peer_mass){mass, def->fixed_rotation ? 0 : def->inertia > 0 ? def->inertia : inertia};
}

tp_vec2 peer_final_center(const tp_body_def *def, tp_vec2 of_shapes) {
    tp_vec2 given = def->center_of_mass;
    return def->use_center_of_mass ? (tp_vec2){given.x * def->scale.x, given.y * def->scale.y} : of_shapes;
}

static float mix(float a, tp_combine mode_a, float b, tp_combine mode_b, tp_combine usual) {
    tp_combine named = mode_a > mode_b ? mode_a : mode_b;
    switch (named ? named : usual) {
    case TP_COMBINE_AVERAGE: return (a + b) / 2;
    case TP_COMBINE_GEOMETRIC: return sqrtf(a * b);
    case TP_COMBINE_MIN: return fminf(a, b);
    case TP_COMBINE_MULTIPLY: return a * b;
    default: return fmaxf(a, b);
    }
}

float peer_mix_friction(float a, tp_combine mode_a, float b, tp_combine mode_b) {
    return mix(a, mode_a, b, mode_b, TP_COMBINE_GEOMETRIC);
}

float peer_mix_restitution(float a, tp_combine mode_a, float b, tp_combine mode_b) {
    return mix(a, mode_a, b, mode_b, TP_COMBINE_MAX);
}

bool peer_layers_meet(const peer_world *world, piece_index a, piece_index b) {
    if (!world->layer_matrix) return true;
    uint64_t own = peer_shape_of(world, a)->def.filter.layer, other = peer_shape_of(world, b)->def.filter.layer;
    for (const uint64_t *row = world->layer_matrix; own; own >>= 1, row++)
        if ((own & 1) && (*row & other)) return true;
    return false;
}

bool peer_is_one_way(const peer_world *world, piece_index piece) {
    return world->ledger.pieces.items[piece].one_way_cell || peer_shape_of(world, piece)->def.one_way;
}

bool peer_sensors_can_see(const peer_world *world, piece_index piece) {
    const tp_shape_def *def = &peer_shape_of(world, piece)->def;
    return def->sensor_events && !def->sensor && peer_body_of(world, piece)->def.type != TP_STATIC;
}

static tp_vec2 solid_side(const peer_world *world, piece_index piece) {
    const tp_settings *settings = &world->ledger.settings;
    tp_vec2 choices[] = {peer_shape_of(world, piece)->def.one_way_normal, settings->up, tp_mul(settings->gravity, -1)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (!plane_equal(choices[i], (tp_vec2){0})) return plane_unit(choices[i]);
    return (tp_vec2){0, 1};
}

bool peer_passes(const peer_world *world, piece_index a, piece_index b, tp_vec2 normal) {
    return (peer_is_one_way(world, a) && tp_dot(normal, solid_side(world, a)) < ONE_WAY_COSINE) ||
           (peer_is_one_way(world, b) && -tp_dot(normal, solid_side(world, b)) < ONE_WAY_COSINE);
}

backend_event *peer_report(peer_world *world, event_kind kind, piece_index a, piece_index b) {
    bool sensing = kind == EVENT_SENSOR_BEGIN || kind == EVENT_SENSOR_END;
    if (sensing && world->ledger.pieces.items[b].sensor) return NULL;
    ARRAY_PUSH(&world->coming,
               (backend_event){.kind = kind, .a = peer_shape_of(world, a)->body, .b = peer_shape_of(world, b)->body});
    return &ARRAY_LAST(&world->coming);
}
