#include "scenario/world.h"

enum { MOST_PASSES = 64 };

static const value_type passes_type = {"passes",   read_integer,       write_integer, .schema = SCHEMA_NUMBER,
                                       .least = 1, .most = MOST_PASSES};

// The engine takes a float, but `t` is reckoned in double precision.
static bool read_dt(reader *in, const node *value, const value_type *type, void *field) {
    reader again = *in;
    return read_real(&again, value, type, &(float){0}) && read_number(in, value, field);
}

static json_t *write_dt(const value_type *type, const void *field) {
    (void)type;
    return json_from_number(*(const double *)field);
}

static const value_type dt_type = {"dt", read_dt, write_dt, .schema = SCHEMA_NUMBER, .time_unit = IN_SECONDS};

#define AT(field) offsetof(world_settings, settings.field)
static const key world_keys[] = {
    {"gravity", &vector_type, AT(gravity), "An acceleration; [0, -9.81]"},
    {"up", &direction_type, AT(up), "For one-way shapes and characters; against gravity, or else +Y"},
    {"dt", &dt_type, offsetof(world_settings, dt), "The seconds in a step; 1/60"},
    {"substeps", &passes_type, AT(substeps), "The solver's passes in a step; 4"},
    {"iterations", &passes_type, AT(iterations), "In each substep; 1"},
    {"relax_iterations", &passes_type, AT(relax_iterations), "In each substep, after bodies have moved; 1"},
    {"restitution_threshold", &non_negative_real, AT(restitution_threshold), "Slower impacts do not rebound; 1"},
    {"hit_speed", &non_negative_real, AT(hit_speed), "Slower blows make no contact_hit event; 1"},
    {"push_speed", &non_negative_real, AT(push_speed), "The fastest that overlap is pushed out; 3"},
    {"max_speed", &positive_real, AT(max_speed), "The cap on speed; 10000"},
    {"max_spin", &positive_real, AT(max_spin), "The cap on spin; 100000"},
    {"continuous", &flag_type, AT(continuous), "Fast bodies are swept; true"},
    {"sleep", &flag_type, AT(sleep), "Islands at rest fall asleep; true"},
    {"sleep_speed", &non_negative_real, AT(sleep_speed), "A slower body is at rest; 0.05"},
    {"sleep_spin", &non_negative_real, AT(sleep_spin), "A body that spins slower is at rest; 0.05"},
    {"sleep_time", &seconds_type, AT(sleep_time), "The seconds at rest before sleep; 0.5"},
    {"units_per_meter", &positive_real, AT(units_per_meter), "Multiplies every default that holds a length; 1"},
    {"contact_hertz", &positive_real, AT(contact_hertz), "The stiffness of contacts"},
    {"contact_damping", &non_negative_real, AT(contact_damping), "The damping ratio of contacts"},
    {"slop", &non_negative_real, AT(slop), "A contact ends once its gap passes this"},
    {"skin", &non_negative_real, AT(skin), "Sweeps and characters stop this short of a surface"},
    {0}};
const value_type world_type = {"world", read_keys, write_keys, true, .keys = world_keys};

world_settings default_world(const reader *in, const node *const *roots, size_t root_count) {
    float units = 1;
    for (size_t i = 0; i < root_count; i++)
        read_key_early(in, node_get(roots[i], "world"), "units_per_meter", &positive_real, &units);
    return (world_settings){tp_settings_default(units), DEFAULT_DT};
}
