#include "scenario/reach.h"

#include "scenario/layers.h"
#include "scenario/values.h"

static bool read_explosion(reader *in, const node *value, const value_type *type, void *field) {
    *(tp_explosion *)field = tp_explosion_default();
    return read_keys(in, value, type, field) && require_key(in, value, "position", "an explosion") &&
           require_key(in, value, "radius", "an explosion") && require_key(in, value, "impulse", "an explosion");
}

static const key explosion_keys[] = {
    {"position", &vector_type, offsetof(tp_explosion, position), "Its centre"},
    {"radius", &non_negative_real, offsetof(tp_explosion, radius), "Within this distance the impulse is whole"},
    {"impulse", &any_real, offsetof(tp_explosion, impulse), "For each unit of a shape's width; a negative one pulls"},
    {"falloff", &non_negative_real, offsetof(tp_explosion, falloff), "A further distance, over which it fades; 0"},
    {"mask", &layers_type, offsetof(tp_explosion, mask), "The layers that it pushes; all"},
    {0}};
const value_type explosion_type = {"explosion", read_explosion, .keys = explosion_keys};

static bool read_contact(reader *in, const node *value, const value_type *type, void *field) {
    contact_change *change = field;
    *change = (contact_change){.enabled = true};
    if (!read_keys(in, value, type, field) || !require_key(in, value, "with", "a contact")) return false;
    for (const key *row = surface_type.keys; row->type; row++)
        if (node_get(value, row->name)) change->fields |= 1u << (row - surface_type.keys);
    return change->enabled || !change->fields ||
           refuse(in, node_get(value, "enabled"), "a contact that is switched off has no material");
}

#define AT(field) offsetof(contact_change, material.field)
static const key contact_keys[] = {
    {"with", &patterns_type, 0, "The other bodies"},
    {"enabled", &flag_type, offsetof(contact_change, enabled), "False lets them pass through each other"},
    {"friction", &non_negative_real, AT(friction), "In place of what their materials mix to"},
    {"restitution", &non_negative_real, AT(restitution), "Likewise"},
    {"surface_speed", &any_real, AT(surface_speed), "Likewise"},
    {"rolling_resistance", &non_negative_real, AT(rolling_resistance), "Likewise"},
    {0}};
const value_type contact_type = {"contact", read_contact, .keys = contact_keys};
