#include "scenario/quantity.h"

#include "text/number.h"

static bool read_ordered_range(reader *in, const node *value, range *out) {
    if (value->kind == NODE_LIST) return refuse_type(in, value, "a range such as 1..2 or 5 +- 0.1");
    return read_range(in, value, out) &&
           (out->low <= out->high || refuse(in, value, "the range ends before it starts"));
}

static bool read_real_range(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    range *out = field;
    if (!read_ordered_range(in, value, out)) return false;
    return out->form != RANGE_SINGLE ||
           refuse(in, value, "a real quantity is never exact, so give a range, such as %s +- 0.01",
                  format_rounded(out->low, 9).chars);
}

static bool read_count_range(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    range *out = field;
    if (!read_ordered_range(in, value, out)) return false;
    if (out->high < 0) return refuse(in, value, "a count cannot be negative; a range is written with dots, as in 1..3");
    return out->form != RANGE_SINGLE || (make_whole(in, value, &out->low) && make_whole(in, value, &out->high));
}

static bool read_flag_range(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    bool flag = false;
    if (!flag_type.read(in, value, &flag_type, &flag)) return false;
    *(range *)field = (range){flag, flag, RANGE_SINGLE};
    return true;
}

static const value_type real_range = {"range", read_real_range, .schema = "{\"type\": \"string\"}"};
static const value_type count_range = {"count", read_count_range, .schema = SCHEMA_NUMBER};
static const value_type step_range = {"count", read_count_range, .schema = SCHEMA_NUMBER, .time_unit = IN_STEPS};
static const value_type time_range = {"range", read_real_range, .schema = "{\"type\": \"string\"}",
                                      .time_unit = IN_SECONDS};
static const value_type flag_range = {"flag", read_flag_range, .schema = SCHEMA_FLAG};

#define QUANTITY(which, name, type, subjects, help) [which] = {name, &(type), (which) * sizeof(range), help, subjects}
static const key quantity_keys[QUANTITY_COUNT + 1] = {
    QUANTITY(Q_EXISTS, "exists", flag_range, OF_BODY | OF_JOINT, "It is in the world"),
    QUANTITY(Q_X, "x", real_range, OF_BODY | OF_HIT, "Of a body's origin, or of the point that is hit"),
    QUANTITY(Q_Y, "y", real_range, OF_BODY | OF_HIT, "Of a body's origin, or of the point that is hit"),
    QUANTITY(Q_VX, "vx", real_range, OF_BODY, "Of its centre of mass"),
    QUANTITY(Q_VY, "vy", real_range, OF_BODY, "Of its centre of mass"),
    QUANTITY(Q_SPIN, "spin", real_range, OF_BODY | OF_JOINT, "In radians a second"),
    QUANTITY(Q_SPEED, "speed", real_range, OF_BODY | OF_JOINT,
             "Of a body's centre of mass; a joint's rate of translation or length"),
    QUANTITY(Q_MASS, "mass", real_range, OF_BODY, "Infinite unless it is dynamic"),
    QUANTITY(Q_INERTIA, "inertia", real_range, OF_BODY, "About its centre of mass"),
    QUANTITY(Q_ANGLE, "angle", real_range, OF_BODY | OF_JOINT, "A body's is from -pi to pi; a joint's counts turns"),
    QUANTITY(Q_MOVED, "moved", real_range, OF_BODY, "How far its origin is from where it was created"),
    QUANTITY(Q_ASLEEP, "asleep", flag_range, OF_BODY, "It is asleep"),
    QUANTITY(Q_GROUNDED, "grounded", flag_range, OF_BODY, "Its last `move` left it on the ground"),
    QUANTITY(Q_CRUSHED, "crushed", flag_range, OF_BODY, "A character that is pressed against what will not give way"),
    QUANTITY(Q_STEP_VX, "step_vx", real_range, OF_BODY, "How fast the last step moved it, by any move or ride too"),
    QUANTITY(Q_STEP_VY, "step_vy", real_range, OF_BODY, "How fast the last step moved it, by any move or ride too"),
    QUANTITY(Q_DISTANCE, "distance", real_range, OF_BODY | OF_HIT, "From `relative_to`, or travelled to the hit"),
    QUANTITY(Q_ERROR, "error", real_range, OF_JOINT, "How far its anchors are from where it allows them"),
    QUANTITY(Q_TRANSLATION, "translation", real_range, OF_JOINT, "Along its axis or groove"),
    QUANTITY(Q_LENGTH, "length", real_range, OF_JOINT, "Between its anchors"),
    QUANTITY(Q_FORCE, "force", real_range, OF_JOINT, "The magnitude, with its motor, limit and spring"),
    QUANTITY(Q_TORQUE, "torque", real_range, OF_JOINT, "The magnitude, with its motor, limit and spring"),
    QUANTITY(Q_MOTOR_FORCE, "motor_force", real_range, OF_JOINT, "Its motor's own force or torque, with its sign"),
    QUANTITY(Q_ENERGY, "energy", real_range, OF_WORLD, "Kinetic, plus gravity's potential from the origin"),
    QUANTITY(Q_KINETIC_ENERGY, "kinetic_energy", real_range, OF_WORLD, "Of the dynamic bodies"),
    QUANTITY(Q_MOMENTUM_X, "momentum_x", real_range, OF_WORLD, "Of the dynamic bodies"),
    QUANTITY(Q_MOMENTUM_Y, "momentum_y", real_range, OF_WORLD, "Of the dynamic bodies"),
    QUANTITY(Q_ANGULAR_MOMENTUM, "angular_momentum", real_range, OF_WORLD | OF_BODY,
             "About the world's origin, or about `relative_to`"),
    QUANTITY(Q_PENETRATION, "penetration", real_range, OF_WORLD, "The deepest overlap of shapes that collide"),
    QUANTITY(Q_AWAKE, "awake", count_range, OF_WORLD, "How many dynamic bodies are awake"),
    QUANTITY(Q_BODIES, "bodies", count_range, OF_WORLD, "How many bodies there are, of any kind"),
    QUANTITY(Q_COUNT, "count", count_range, OF_EVENT | OF_COUNTER | OF_OVERLAP,
             "Of events or work over `at`, or of bodies overlapped"),
    QUANTITY(Q_IMPULSE, "impulse", real_range, OF_EVENT, "Of each contact_begin"),
    QUANTITY(Q_NORMAL_X, "normal_x", real_range, OF_HIT, "Out of what is hit"),
    QUANTITY(Q_NORMAL_Y, "normal_y", real_range, OF_HIT, "Out of what is hit"),
    QUANTITY(Q_STEP, "step", step_range, OF_EVENT, "In which each event happens"),
    QUANTITY(Q_TIME, "time", time_range, OF_EVENT, "At the end of that step, in seconds"),
};
const value_type quantities_type = MAPPING_TYPE("quantities", quantity_keys);

const char *quantity_name(quantity which) {
    return quantity_keys[which].name;
}

bool quantity_is_flag(quantity which) {
    return quantity_keys[which].type == &flag_range;
}

bool quantity_applies(quantity which, probe_subject subject) {
    return quantity_keys[which].variants & 1u << subject;
}

const char *quantity_unit(quantity which, bool in_meters) {
    switch (which) {
    case Q_X:
    case Q_Y:
    case Q_MOVED:
    case Q_DISTANCE:
    case Q_ERROR:
    case Q_TRANSLATION:
    case Q_LENGTH:
    case Q_PENETRATION: return in_meters ? "m" : "u";
    case Q_VX:
    case Q_VY:
    case Q_STEP_VX:
    case Q_STEP_VY:
    case Q_SPEED: return in_meters ? "m/s" : "u/s";
    case Q_ANGLE: return "rad";
    case Q_SPIN: return "rad/s";
    case Q_MASS: return "kg";
    case Q_INERTIA: return in_meters ? "kg m^2" : "kg u^2";
    case Q_MOTOR_FORCE: return in_meters ? "N or N m" : "kg u/s^2 or kg u^2/s^2";
    case Q_FORCE: return in_meters ? "N" : "kg u/s^2";
    case Q_TORQUE: return in_meters ? "N m" : "kg u^2/s^2";
    case Q_ENERGY:
    case Q_KINETIC_ENERGY: return in_meters ? "J" : "kg u^2/s^2";
    case Q_MOMENTUM_X:
    case Q_MOMENTUM_Y:
    case Q_IMPULSE: return in_meters ? "kg m/s" : "kg u/s";
    case Q_ANGULAR_MOMENTUM: return in_meters ? "kg m^2/s" : "kg u^2/s";
    case Q_TIME: return "s";
    default: return "";
    }
}
