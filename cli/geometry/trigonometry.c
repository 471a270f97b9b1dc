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
