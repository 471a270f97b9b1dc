// How two traces differ at one step that both sample. For this folder alone.
#ifndef TOPPLE_COMPARE_SAMPLE_H
#define TOPPLE_COMPARE_SAMPLE_H

#include "compare/comparison.h"

// Compares the bodies, and adds what it finds to the walk.
void compare_samples(comparison *walk);

// The distance between two values of a body_quantity; infinite if either is NaN.
double quantity_distance(int quantity, double a, double b);

// The least by which two runs of a body can have parted in one coordinate, given their detours.
double detour_distance(const comparison *walk, const scene_body *old, const scene_body *new, int quantity, int side);

typedef void event_visitor(void *context, const scene_event *event, bool only_expected);

// Visits each event and change that only one of the traces has, but not those that the other could not have recorded.
void visit_unmatched_events(const trace *expected, const trace *actual, event_visitor *visit, void *context);

// The index of a body in the finder's scene, whether it exists now or not; or NO_BODY. `likely` is tried first.
body_index find_body_index(body_finder *finder, const trace_scene *shown, const char *name, size_t likely);

#endif
