// The quantities that an expectation can test.
#ifndef TOPPLE_SCENARIO_QUANTITY_H
#define TOPPLE_SCENARIO_QUANTITY_H

#include "scenario/values.h"

typedef enum expect_subject {
    EXPECT_WORLD,
    EXPECT_BODY,
    EXPECT_JOINT,
    EXPECT_EVENT,
    EXPECT_RAY,
    EXPECT_CAST,
    EXPECT_OVERLAP,
    EXPECT_SUBJECT_COUNT
} expect_subject;

// The same, as key.variants.
enum {
    OF_WORLD = 1 << EXPECT_WORLD,
    OF_BODY = 1 << EXPECT_BODY,
    OF_JOINT = 1 << EXPECT_JOINT,
    OF_EVENT = 1 << EXPECT_EVENT,
    OF_HIT = 1 << EXPECT_RAY | 1 << EXPECT_CAST,
    OF_OVERLAP = 1 << EXPECT_OVERLAP,
};

// clang-format off
typedef enum quantity {
    Q_EXISTS, Q_X, Q_Y, Q_VX, Q_VY, Q_SPIN, Q_SPEED, Q_MASS, Q_INERTIA, Q_ANGLE, Q_MOVED, Q_ASLEEP, Q_GROUNDED,
    Q_DISTANCE, Q_ERROR, Q_TRANSLATION, Q_LENGTH, Q_FORCE, Q_TORQUE,
    Q_ENERGY, Q_KINETIC_ENERGY, Q_MOMENTUM_X, Q_MOMENTUM_Y, Q_PENETRATION, Q_AWAKE, Q_BODIES,
    Q_COUNT, Q_IMPULSE, Q_NORMAL_X, Q_NORMAL_Y,
    QUANTITY_COUNT
} quantity;
// clang-format on

#define QUANTITY_BIT(which) ((uint32_t)1 << (which))

// An array of a range for each quantity. A flag's is 0 to 0 or 1 to 1.
extern const value_type quantities_type;

const char *quantity_name(quantity which);
bool quantity_is_flag(quantity which);

#endif
