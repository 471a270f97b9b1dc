// A joint's limits, motor and spring. Giving one switches it on, and `false` switches it off.
#ifndef TOPPLE_SCENARIO_DRIVE_H
#define TOPPLE_SCENARIO_DRIVE_H

#include "scenario/values.h"

// Sets of joint types, as a key's variants.
enum {
    WELD = 1 << TP_JOINT_WELD,
    HINGE = 1 << TP_JOINT_HINGE,
    SLIDING = 1 << TP_JOINT_SLIDER | 1 << TP_JOINT_WHEEL,
    GROOVE = 1 << TP_JOINT_GROOVE,
    WOUND = 1 << TP_JOINT_DISTANCE | 1 << TP_JOINT_ROPE,
    LENGTH = WOUND | 1 << TP_JOINT_SPRING,
    TARGET = 1 << TP_JOINT_TARGET,
    MOTOR = 1 << TP_JOINT_MOTOR,
    GEAR = 1 << TP_JOINT_GEAR,
    PULLEY = 1 << TP_JOINT_PULLEY,
    FILTER = 1 << TP_JOINT_FILTER,
    PINNED = WELD | HINGE | SLIDING,
    ANCHORED = PINNED | GROOVE | LENGTH | TARGET | MOTOR | PULLEY,
};

extern const value_type limits_type, motor_type, spring_type; // tp_limits, tp_motor and tp_spring

#endif
