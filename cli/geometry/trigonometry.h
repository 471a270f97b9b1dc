// Trigonometry in double precision, with the same bits on every platform, which the C library's do not promise.
#ifndef TOPPLE_GEOMETRY_TRIGONOMETRY_H
#define TOPPLE_GEOMETRY_TRIGONOMETRY_H

#define PI 3.14159265358979323846

double portable_sin(double angle);
double portable_cos(double angle);
double portable_tan(double angle);

double portable_atan2(double y, double x); // from -pi to pi; 0 at the origin
double portable_asin(double sine);         // NaN outside -1 to 1
double portable_acos(double cosine);       // likewise

#endif
