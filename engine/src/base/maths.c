#include "base/maths.h"

#include "base/lanes_maths.h"

static const double EXACT_TAU = 6.283185307179586476925;

static double nearest_whole(double value) {
    return floor(value + 0.5);
}

/* Taylor series in double precision, which for |angle| <= pi / 4 are exact to a float's last bit. */
static tp_rotation small_rotation(double angle) {
    double a2 = angle * angle;
    double cosine = 1 - a2 / 2 * (1 - a2 / 12 * (1 - a2 / 30 * (1 - a2 / 56 * (1 - a2 / 90))));
    double sine = angle * (1 - a2 / 6 * (1 - a2 / 20 * (1 - a2 / 42 * (1 - a2 / 72))));
    return (tp_rotation){(float)cosine, (float)sine};
}

tp_rotation rotation_of(float angle) {
    if (angle == 0 || !isfinite(angle)) {
        return NO_ROTATION;
    }
    double turns = angle / EXACT_TAU;
    double quarters = 4 * (turns - nearest_whole(turns));
    double whole = nearest_whole(quarters);
    tp_rotation rest = small_rotation((quarters - whole) * (EXACT_TAU / 4));
    switch ((int)whole) {
    case 0: return rest;
    case 1: return (tp_rotation){-rest.sin, rest.cos};
    case -1: return (tp_rotation){rest.sin, -rest.cos};
    default: return (tp_rotation){-rest.cos, -rest.sin};
    }
}

float angle_of(tp_rotation rotation) {
    return wide_angle_of((wide2){rotation.cos, rotation.sin});
}

float unwind(float angle, float near) {
    return wide_unwind(angle, near);
}
