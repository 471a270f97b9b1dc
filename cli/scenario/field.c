#include "scenario/field.h"

#include "geometry/plane.h"

// A gravity of zero is not the same as none, so `false` takes it away.
static bool read_gravity(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_field *of = field;
    bool is_on = true;
    of->gravity = (tp_vec2){0};
    of->use_gravity = !match_flag(value, &is_on) || is_on;
    return !of->use_gravity || read_vector(in, value, &vector_type, &of->gravity);
}

static json_t *write_gravity(const value_type *type, const void *field) {
    (void)type;
    const tp_field *of = field;
    return of->use_gravity ? write_vector(&vector_type, &of->gravity) : NULL;
}

static const value_type gravity_type = {"field_gravity", read_gravity, write_gravity,
                                        .schema = SCHEMA_EITHER("{\"const\": false}", SCHEMA_VECTOR)};

#define AT(member) offsetof(tp_field, member)
static const key field_keys[] = {
    {"gravity", &gravity_type, 0, "Takes the place of the world's, for a body whose centre of mass is inside"},
    {"attraction", &any_real, AT(attraction), "Likewise, an acceleration of this over r^2 towards the sensor's centre"},
    {"density", &non_negative_real, AT(density), "Of a fluid, which buoys up the part of a body that is inside"},
    {"drag", &non_negative_real, AT(drag), "The rate at which a body that is wholly inside nears `flow`, in 1/s"},
    {"flow", &vector_type, AT(flow), "The velocity of the water or the wind"},
    {0}};

static json_t *write_field(const value_type *type, const void *field) {
    return field_acts(field) ? write_changed_keys(type, field, &(tp_field){0}) : NULL;
}

const value_type field_type = {"field", read_keys, write_field, true, .keys = field_keys};

bool check_field(const reader *in, const node *mapping, const tp_shape_def *shape) {
    if (field_acts(&shape->field) && shape->sensor == TP_SENSOR_OFF)
        return refuse(in, node_place(mapping, "field"), "only a sensor can have a 'field'; add 'sensor: true'");
    return shape->field.drag > 0 || plane_equal(shape->field.flow, (tp_vec2){0}) ||
           refuse(in, node_place(mapping, "field"), "'flow' does nothing without 'drag'");
}
