// A joint's limits, motor and spring. Giving one switches it on, and `false` switches it off.
#ifndef TOPPLE_SCENARIO_DRIVE_H
#define TOPPLE_SCENARIO_DRIVE_H

#include "scenario/values.h"

extern const value_type limits_type, motor_type, spring_type; // tp_limits, tp_motor and tp_spring

#endif
