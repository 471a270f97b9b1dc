#include "base/maths.h"

#include "base/lanes_maths.h"

static const double EXACT_TAU = 6.283185307179586476925;

static double nearest_whole(double value) {
    return floor(value + 0.5);
}

/* Taylor series in double precision, which for |angle| <= pi / 4 are exact to a float's last bit. */
static tp_rotation small_rotation(double angle) {
    double a2 = angle * angle;
    double cosine = 1 + a2 * (-0.5 + a2 * (1.0 / 24 + a2 * (-1.0 / 720 + a2 * (1.0 / 40320 - a2 * (1.0 / 3628800)))));
    double sine = angle * (1 + a2 * (-1.0 / 6 + a2 * (1.0 / 120 + a2 * (-1.0 / 5040 + a2 * (1.0 / 362880)))));
    return (tp_rotation){(float)cosine, (float)sine};
}

tp_rotation tpi_rotation_of(float angle) {
    if (angle == 0 || !isfinite(angle)) {
        return NO_ROTATION;
    }
    if (fabsf(angle) <= PI / 4) {
        return small_rotation(angle);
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

float tpi_angle_of(tp_rotation rotation) {
    return wide_angle_of((wide2){rotation.cos, rotation.sin});
}

float tpi_unwind(float angle, float near) {
    return wide_unwind(angle, near);
}
