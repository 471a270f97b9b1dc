#include "trace/trace.h"

#include "text/text.h"

#include <math.h>

const trace_header default_trace_header = {.format = PLAIN_TRACE_FORMAT,
                                           .dt = NAN,
                                           .every = 1,
                                           .decimals = TRACE_EXACT,
                                           .tolerance = {0.001f, 0.001f, 0.001f},
                                           .view.center = {NAN, NAN}};
const trace_summary default_trace_summary = {NAN, NAN, NAN, NO_STEP, NO_STEP, NULL};

static const double units_in_one[TRACE_MOST_DECIMALS + 1] = {1e0, 1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                                             1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

bool trace_next(trace *source) {
    source->ended = source->ended || source->status != EXIT_OK || !source->advance(source);
    return !source->ended;
}

int32_t trace_simulation_version(const trace_header *header) {
    return header->simulation || header->decimals == TRACE_EXACT ? header->simulation : 1;
}

bool trace_fail(trace *source, exit_status status, const char *format, ...) {
    if (source->status != EXIT_OK) return false;
    text_buffer problem = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&problem, format, values);
    va_end(values);
    source->status = status;
    source->problem = text_release(&problem);
    return false;
}

void trace_close(trace *source) {
    if (!source) return;
    scene_free(&source->scene);
    free(source->problem);
    source->release(source);
}

float trace_round_value(float value, int32_t decimals) {
    if (decimals == TRACE_EXACT) return value;
    double units = units_in_one[decimals];
    return (float)(round(value * units) / units + 0.0); // adding zero turns -0 into 0
}

body_motion trace_round(body_motion motion, int32_t decimals) {
    for (int i = 0; i < BODY_QUANTITIES; i++) motion.quantities[i] = trace_round_value(motion.quantities[i], decimals);
    return motion;
}

float trace_resolution(int32_t decimals) {
    return decimals == TRACE_EXACT ? 0 : (float)(1 / units_in_one[decimals]);
}

float quantity_tolerance(trace_tolerance tolerance, int quantity) {
    return quantity < BODY_ANGLE ? tolerance.position : quantity == BODY_ANGLE ? tolerance.angle : tolerance.velocity;
}

int32_t trace_decimals_for(trace_tolerance tolerance) {
    float tightest = fminf(tolerance.position, fminf(tolerance.angle, tolerance.velocity));
    for (int32_t decimals = 0; decimals <= TRACE_MOST_DECIMALS; decimals++)
        if (tightest * units_in_one[decimals] > 99.9) return decimals;
    return TRACE_EXACT;
}
