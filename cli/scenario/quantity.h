// The quantities that expectations, conditions and measures read.
#ifndef TOPPLE_SCENARIO_QUANTITY_H
#define TOPPLE_SCENARIO_QUANTITY_H

#include "scenario/values.h"

typedef enum probe_subject {
    PROBE_WORLD,
    PROBE_BODY,
    PROBE_JOINT,
    PROBE_EVENT,
    PROBE_RAY,
    PROBE_CAST,
    PROBE_OVERLAP,
    PROBE_COUNTER,
    PROBE_SUBJECT_COUNT
} probe_subject;

// The same, as key.variants.
enum {
    OF_WORLD = 1 << PROBE_WORLD,
    OF_BODY = 1 << PROBE_BODY,
    OF_JOINT = 1 << PROBE_JOINT,
    OF_EVENT = 1 << PROBE_EVENT,
    OF_HIT = 1 << PROBE_RAY | 1 << PROBE_CAST,
    OF_OVERLAP = 1 << PROBE_OVERLAP,
    OF_COUNTER = 1 << PROBE_COUNTER,
};

// clang-format off
typedef enum quantity {
    Q_EXISTS, Q_X, Q_Y, Q_VX, Q_VY, Q_SPIN, Q_SPEED, Q_MASS, Q_INERTIA, Q_ANGLE, Q_MOVED, Q_ASLEEP, Q_GROUNDED,
    Q_CRUSHED, Q_STEP_VX, Q_STEP_VY,
    Q_DISTANCE, Q_ERROR, Q_TRANSLATION, Q_LENGTH, Q_FORCE, Q_TORQUE, Q_MOTOR_FORCE,
    Q_ENERGY, Q_KINETIC_ENERGY, Q_MOMENTUM_X, Q_MOMENTUM_Y, Q_ANGULAR_MOMENTUM, Q_PENETRATION, Q_AWAKE, Q_BODIES,
    Q_COUNT, Q_IMPULSE, Q_NORMAL_X, Q_NORMAL_Y, Q_STEP, Q_TIME,
    QUANTITY_COUNT
} quantity;
// clang-format on

typedef uint64_t quantity_set;
#define QUANTITY_BIT(which) ((quantity_set)1 << (which))

// An array of a range for each quantity. A flag's is 0 to 0 or 1 to 1.
extern const value_type quantities_type;

const char *quantity_name(quantity which);
bool quantity_is_flag(quantity which);
bool quantity_applies(quantity which, probe_subject subject);

// "m/s", or with `u` for the length in a world whose unit is not the metre. Empty for a count or a flag.
const char *quantity_unit(quantity which, bool in_meters);

#endif
