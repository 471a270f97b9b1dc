// Random shapes, and slow but plain geometry in doubles to judge queries by. It shares no code with the engine.
#ifndef TOPPLE_TESTS_ORACLE_H
#define TOPPLE_TESTS_ORACLE_H

#include "scene.h"

enum { OUTLINE_POINTS = 12 };

// Convex, counter-clockwise, and grown by `radius`.
typedef struct outline {
    double x[OUTLINE_POINTS], y[OUTLINE_POINTS];
    int count;
    double radius;
} outline;

// `geometry` points into it, so it must not be copied.
typedef struct sample {
    tp_geometry_def geometry;
    tp_vec2 points[OUTLINE_POINTS];
    outline outline;
} sample;

void oracle_seed(uint64_t seed);
// TOPPLE_TEST_SCALE in the environment multiplies it, for a long run.
int oracle_rounds(int usual);
float oracle_between(float low, float high);
bool oracle_chance(float share);
tp_vec2 oracle_direction(void);
// Of any convex kind, and about `size` across.
void oracle_sample(sample *out, float size);

outline outline_of_points(const tp_vec2 *points, int count, double radius);
outline outline_of_box(tp_vec2 min, tp_vec2 max);
outline outline_placed(outline local, tp_pose pose);
outline outline_shifted(outline from, tp_vec2 direction, double distance);

// The distance between the two, or less than 0 by the depth of their overlap.
double outline_gap(const outline *a, const outline *b);
double outline_gap_to_point(const outline *a, tp_vec2 point);
double outline_reach(const outline *of, tp_vec2 direction);
// How far `moving` goes before its gap first falls to `gap`; infinite if that is not within `length`.
double outline_travel(const outline *moving, tp_vec2 direction, double length, const outline *fixed, double gap);

#endif
