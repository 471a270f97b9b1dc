// What can be plotted over a run. It goes by name, so it holds for the ghost too, and after a reload.
#ifndef TOPPLE_RECORDING_CURVE_H
#define TOPPLE_RECORDING_CURVE_H

#include "trace/trace.h"

typedef enum curve_kind { CURVE_BODY, CURVE_JOINT, CURVE_WORLD, CURVE_MEASURE } curve_kind;

typedef struct curve {
    curve_kind kind;
    const char *name; // of the body, joint or measure; "" for the world
    int of;           // a quantity, unless it is a measure
} curve;

typedef ARRAY(curve) curve_list;
enum { MOST_CURVES = 4 };

// A trace holds only the motion of bodies.
bool curve_is_recorded(curve_kind kind, int of);

// At the step of `shown`, which is a sample of `pass`, and its present step if it is simulated. NaN for no value.
// `hint` is where the subject was last found, and may be anything.
double curve_read(const curve *self, const trace *pass, const trace_scene *shown, uint32_t *hint);

// `setup` is NULL for a trace.
const char *curve_unit(const curve *self, const scenario *setup);

// Its place in the list, or the list's count.
size_t curve_find(const curve_list *list, const curve *wanted);

#endif
