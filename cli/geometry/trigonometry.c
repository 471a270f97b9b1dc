#include "geometry/trigonometry.h"

#include <math.h>

// Pi / 2 as a sum. The first two terms have 33 significant bits, so their products with a count below 2^20 are exact.
static const double quarter_turn[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};

// The Taylor series of cos x (`parity` 0) or of sin x / x (`parity` 1), good to the last place for |x| up to pi / 4.
static double series(double x, int parity) {
    double sum = 1;
    for (int n = 18 + parity; n > 1; n -= 2) sum = 1 - x * x / (n * (n - 1)) * sum;
    return sum;
}

static double shifted_sin(double angle, unsigned quarter_turns) {
    if (!isfinite(angle)) return NAN;
    if (fabs(angle) > 1e6) angle = fmod(angle, 2 * PI);
    double count = floor(angle * (2 / PI) + 0.5);
    double rest = angle - count * quarter_turn[0] - count * quarter_turn[1] - count * quarter_turn[2];
    unsigned quadrant = (unsigned)(int)count + quarter_turns;
    double size = quadrant & 1 ? series(rest, 0) : rest * series(rest, 1);
    return quadrant & 2 ? -size : size;
}

double portable_sin(double angle) {
    return shifted_sin(angle, 0);
}

double portable_cos(double angle) {
    return shifted_sin(angle, 1);
}

double portable_tan(double angle) {
    return portable_sin(angle) / portable_cos(angle);
}

// The Taylor series of atan x, good to the last place for |x| up to tan(pi / 8).
static double atan_series(double x) {
    double sum = 0;
    for (int n = 45; n > 0; n -= 2) sum = 1.0 / n - x * x * sum;
    return x * sum;
}

// For x from 0 to 1, by atan x = pi / 4 + atan((x - 1) / (x + 1)).
static double first_octant_atan(double x) {
    return x <= 0.4142 ? atan_series(x) : PI / 4 + atan_series((x - 1) / (x + 1));
}

double portable_atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    double angle = fabs(y) <= fabs(x) ? first_octant_atan(fabs(y / x)) : PI / 2 - first_octant_atan(fabs(x / y));
    if (x < 0) angle = PI - angle;
    return y < 0 ? -angle : angle;
}

double portable_asin(double sine) {
    return portable_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double portable_acos(double cosine) {
    return portable_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}
