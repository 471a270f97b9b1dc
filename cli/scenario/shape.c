#include "scenario/shape.h"

#include "scenario/field.h"
#include "text/spelling.h"

#include <string.h>

static const word combine_words[] = {{"default", TP_COMBINE_DEFAULT},
                                     {"average", TP_COMBINE_AVERAGE},
                                     {"geometric", TP_COMBINE_GEOMETRIC},
                                     {"min", TP_COMBINE_MIN},
                                     {"multiply", TP_COMBINE_MULTIPLY},
                                     {"max", TP_COMBINE_MAX},
                                     {0}};
static const value_type combine_type = {"combine", read_word, write_word, .words = combine_words};

static bool read_sensor(reader *in, const node *value, const value_type *type, void *field) {
    bool senses;
    if (!match_flag(value, &senses)) return read_word(in, value, type, field);
    *(tp_sensor_mode *)field = senses ? TP_SENSOR_ON : TP_SENSOR_OFF;
    return true;
}

static const word sensor_words[] = {{"false", TP_SENSOR_OFF}, {"true", TP_SENSOR_ON}, {"all", TP_SENSOR_ALL}, {0}};
static const value_type sensor_type = {"sensor", read_sensor, write_word,
                                       .schema = "{\"enum\": [false, true, \"all\"]}", .words = sensor_words};

static bool read_one_way(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_shape_def *shape = field;
    shape->one_way = true;
    shape->one_way_normal = (tp_vec2){0};
    if (value->kind == NODE_LIST) return read_vector(in, value, &vector_type, &shape->one_way_normal);
    return match_flag(value, &shape->one_way) || refuse_type(in, value, "true, false or a normal such as [0, 1]");
}

static json_t *write_one_way(const value_type *type, const void *field) {
    (void)type;
    const tp_shape_def *shape = field;
    json_t *normal = write_vector(&direction_type, &shape->one_way_normal);
    return normal ? normal : json_boolean(shape->one_way);
}

static const value_type one_way_type = {"one_way", read_one_way, write_one_way,
                                        .schema = SCHEMA_EITHER(SCHEMA_FLAG, SCHEMA_VECTOR)};

static bool read_filter_group(reader *in, const node *value, const value_type *type, void *field) {
    int32_t number = 0;
    if (!read_integer(in, value, type, &number)) return false;
    *(uint32_t *)field = number ? NUMBERED_GROUP + (uint32_t)number : 0;
    return true;
}

static json_t *write_filter_group(const value_type *type, const void *field) {
    (void)type;
    uint32_t group = *(const uint32_t *)field;
    return group > NUMBERED_GROUP ? json_integer(group - NUMBERED_GROUP) : NULL;
}

static const value_type filter_group_type = {"filter_group", read_filter_group, write_filter_group,
                                             .schema = SCHEMA_NUMBER, .most = NUMBERED_GROUP - 1};

// In the order of the bits of tp_material_fields.
static const key surface_keys[] = {
    {"friction", &non_negative_real, offsetof(tp_material, friction), "The Coulomb coefficient; 0.6"},
    {"restitution", &non_negative_real, offsetof(tp_material, restitution),
     "The share of speed that a bounce keeps; 0"},
    {"friction_combine", &combine_type, offsetof(tp_material, friction_combine), "How two frictions mix; geometric"},
    {"restitution_combine", &combine_type, offsetof(tp_material, restitution_combine), "How two restitutions mix; max"},
    {"surface_speed", &any_real, offsetof(tp_material, surface_speed), "A belt's speed, clockwise round the shape"},
    {"rolling_resistance", &non_negative_real, offsetof(tp_material, rolling_resistance),
     "The most torque against rolling, over the radius and the normal force; 0"},
    {0}};
const value_type surface_type = MAPPING_TYPE("surface", surface_keys);

#define AT(field) offsetof(shape_draft, def.field)
static const key property_keys[] = {
    {"offset", &vector_type, AT(offset), "Its place in the body's frame"},
    {"rotation", &angle_type, AT(rotation), "Its angle in the body's frame"},
    {"density", &non_negative_real, AT(density), "Mass for each unit of area; 1"},
    {NULL, &surface_type, AT(material)},
    {"break_impulse", &non_negative_real, AT(material.break_impulse), "A greater blow destroys it; 0 for never"},
    {"hit_events", &flag_type, AT(hit_events), "It reports each blow that is faster than the world's `hit_speed`"},
    {"layer", &own_layers_type, AT(filter.layer), "The layers that it is in; the first"},
    {"mask", &layers_type, AT(filter.mask), "The layers that it collides with; all"},
    {"group", &filter_group_type, AT(filter.group), "Shapes with the same number above 0 pass through each other"},
    {"sensor", &sensor_type, AT(sensor), "Reports overlaps and blocks nothing; `all` sees static shapes and sensors"},
    {"sensor_events", &flag_type, AT(sensor_events), "Sensors can see it; true"},
    {"field", &field_type, AT(field), "What a sensor does to the dynamic bodies in it"},
    {"one_way", &one_way_type, offsetof(shape_draft, def), "Solid only from above, or from this normal in the world"},
    {0}};
static const value_type properties_type = MAPPING_TYPE("properties", property_keys);

static const key material_keys[] = {
    {NULL, &properties_type, 0},
    {"radius", &non_negative_real, offsetof(shape_draft, outline.rounding), "Rounds the shapes that can be rounded"},
    {0}};
static const value_type material_type = {"material", read_keys, .is_section = true, .keys = material_keys};
const value_type materials_type = {"materials", .is_section = true, .named_item = &material_type};

static const key shape_keys[] = {{NULL, &outline_type, offsetof(shape_draft, outline)},
                                 {"material", &name_type, 0, "Properties from `materials`, which its own override"},
                                 {NULL, &properties_type, 0},
                                 {0}};
const value_type shape_type = MAPPING_TYPE("shape_keys", shape_keys);

static const key shape_entry_keys[] = {{NULL, &identity_type, 0}, {NULL, &shape_type, 0}, {0}};
const value_type shape_entry_type = MAPPING_TYPE("shape", shape_entry_keys);

static bool apply_properties(reader *in, const material *source, shape_draft *shape) {
    bool valid = !source->earlier || apply_properties(in, source->earlier, shape);
    return (source->properties->kind == NODE_EMPTY || read_keys(in, source->properties, &material_type, shape)) &&
           valid;
}

static bool refuse_unknown_material(const reader *in, const node *value) {
    if (problem_is_known(in->problems, value)) return false;
    const scenario_source *source = in->scene->source;
    suggestion guess = {.typed = value->text};
    for (size_t i = 0; i < source->material_order.count && i < MOST_SUGGESTIONS; i++)
        suggestion_offer(&guess, source->material_order.items[i]->name);
    return refuse(in, value, "%s is not in 'materials'%s", describe_node(value).chars, suggestion_phrase(&guess));
}

bool apply_named_material(const reader *in, const node *value, shape_draft *shape) {
    reader keyed = *in;
    const char *wanted = NULL;
    if (!read_text(&keyed, value, &wanted)) return false;
    const material *found = map_find(&in->scene->source->materials, wanted, strlen(wanted));
    keyed.variables = NULL;
    return found ? apply_properties(&keyed, found, shape) : refuse_unknown_material(&keyed, value);
}

bool apply_material(const reader *in, const node *mapping, shape_draft *shape) {
    reader keyed;
    const node *value = enter_key(in, mapping, "material", &keyed);
    return !value || apply_named_material(&keyed, value, shape);
}

static void define_material(reader *in, const node_pair *pair) {
    scenario_source *source = in->scene->source;
    material *defined = arena_allocate(&source->pool, 1, sizeof *defined);
    *defined = (material){.name = pair->key->text, .properties = pair->value};
    apply_properties(in, defined, &(shape_draft){0});
    defined->earlier = map_find(&source->materials, defined->name, strlen(defined->name));
    map_put(&source->materials, defined->name, defined);
    ARRAY_PUSH(&source->material_order, defined);
}

void read_materials(const reader *in, const node *root) {
    read_named_values(in, root, "materials", define_material);
}
