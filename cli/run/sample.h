// Reads a probe at the present step, for an expectation, a condition or a measure.
#ifndef TOPPLE_RUN_SAMPLE_H
#define TOPPLE_RUN_SAMPLE_H

#include "run/events.h"
#include "run/run.h"

// What can be wrong with a sample, beside a quantity.
enum { NO_FAULT = 0, UNWANTED_HIT = QUANTITY_COUNT, MISSING_HIT, BROKEN_JOINT };

// The quantities of one subject, event or hit.
typedef struct sample {
    uint32_t subject; // a body or a joint, or NO_BODY
    quantity_set available;
    int fault;
    double values[QUANTITY_COUNT];
} sample;

// A value that was read, and what it was to be.
typedef struct finding {
    double value;
    range wanted; // absent until something is found
    int32_t step;
    uint32_t subject;
    int about; // a quantity or a fault
} finding;

typedef struct sampler {
    run *owner;
    uint32_t number; // of the probe
    event_sides sides;
    void (*take)(struct sampler *from, const sample *found);
    const probe *probe;
    probe_values wanted;
} sampler;

// Fills in `probe` and `wanted`. sample_probe does that itself.
exit_status start_sampler(sampler *from);

// Gives `take` a sample for each subject or hit. Events give one each, and then one with their `count` in this step.
exit_status sample_probe(sampler *from);

finding finding_of(const sampler *from, const sample *found, int about);

// Whether the probe's bounds or hits have anything to say of the sample.
bool sample_is_tested(const sampler *from, const sample *found);

// The sample's fault, or else its first quantity that is out of bounds. False if it has neither.
bool find_miss(const sampler *from, const sample *found, finding *out);

// Whether one of the probe's events is within its bounds.
bool event_holds(const sampler *from, const event_match *match);

static inline bool is_within(double value, range wanted) {
    return value >= wanted.low && value <= wanted.high;
}

#endif
