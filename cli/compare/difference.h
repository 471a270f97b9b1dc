// How two traces differ, and that in words.
#ifndef TOPPLE_COMPARE_DIFFERENCE_H
#define TOPPLE_COMPARE_DIFFERENCE_H

#include "trace/trace.h"

// After the body_quantity values come the flags, whose values are 0 and 1.
enum { BODY_EXISTS = BODY_QUANTITIES, BODY_ASLEEP, BODY_ENABLED };

typedef struct body_mismatch {
    int32_t step; // NO_STEP if there is none
    char *body;
    int quantity;
    double expected, actual;
    double error; // in tolerances, so above 1 fails; infinite for NaN and for a flag
} body_mismatch;

typedef struct step_range {
    int32_t first, last;
} step_range;

typedef struct trace_difference {
    trace_tolerance tolerance;
    int32_t first_hash;  // the first step whose hashes differ, or NO_STEP
    body_mismatch first; // the worst of the first sample that is out of tolerance
    body_mismatch worst; // the worst number of any sample, even if it is within tolerance
    struct {
        int32_t step; // NO_STEP if there is none
        double error;
    } before_first; // the last sample before `first`
    struct {
        int32_t step; // NO_STEP if no body is out of place at all
        char *body;
        double distance;
    } furthest;
    struct {
        int32_t step; // NO_STEP if they all agree
        char *text;   // "contact_begin ball floor"
        bool missing; // only the expected trace has it; otherwise only the actual one
    } first_event;
    step_range expected_steps, actual_steps;
    bool lengths_differ;
} trace_difference;

// The first step at which anything but a hash differs beyond tolerance, or NO_STEP if the traces match.
int32_t difference_step(const trace_difference *found);

static inline bool difference_passes(const trace_difference *found, bool exact) {
    return difference_step(found) == NO_STEP && !(exact && found->first_hash != NO_STEP);
}

// Whether `first` came out of nowhere, rather than from an error that had been growing.
bool difference_jumped(const trace_difference *found);

const char *mismatch_quantity_word(int quantity);
double quantity_tolerance(trace_tolerance tolerance, int quantity);

// Appends one line for each thing that is known of the difference; nothing if the traces are the same to the bit.
void difference_describe(const trace_difference *found, text_buffer *out);

// Appends a phrase about the most telling failure, or else about the hashes.
void difference_headline(const trace_difference *found, text_buffer *out);

// Appends the lines that set two runs' physical figures side by side.
void summaries_describe(const trace_summary *old, const trace_summary *new, text_buffer *out);

void difference_free(trace_difference *found);

#endif
