// How two traces differ, and that in words.
#ifndef TOPPLE_COMPARE_DIFFERENCE_H
#define TOPPLE_COMPARE_DIFFERENCE_H

#include "trace/trace.h"

// After the body_quantity values comes what either matches or does not, the gravest first.
enum { BODY_EXISTS = BODY_QUANTITIES, BODY_SHAPES, BODY_TYPE, BODY_ASLEEP, BODY_ENABLED };

enum { MOST_FIRST_BODIES = 4 };

typedef struct body_mismatch {
    int32_t step; // NO_STEP if there is none
    char *body;
    int quantity;
    double expected, actual;
    double error; // in tolerances, so above 1 fails; infinite for NaN and for a flag
    float tolerance;
    bool is_detour; // the values are how far the body went beyond its samples
    char *shapes;   // for BODY_SHAPES, a phrase
} body_mismatch;

void mismatch_free(body_mismatch *mismatch);

typedef struct step_range {
    int32_t first, last;
} step_range;

typedef struct trace_difference {
    trace_tolerance tolerance;
    int32_t first_hash; // the first step whose hashes differ, or NO_STEP
    struct {
        int32_t step; // the first sample with any difference, however small; or NO_STEP
        size_t count;
        string_list names; // of those that differ most
    } first_bodies;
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

// Appends a line of an explanation. Line breaks in the values become spaces, so a name cannot forge another line.
void describe_line(text_buffer *out, const char *title, const char *format, ...) PRINTF_LIKE(3, 4);

// Appends the line that says what two simulation versions mean for a comparison.
void describe_versions(int32_t old, int32_t new, text_buffer *out);

// Appends one line for each thing that is known of the difference; nothing if the traces are the same to the bit.
void difference_describe(const trace_difference *found, text_buffer *out);

// Appends a phrase about the most telling failure, or else about the hashes.
void difference_headline(const trace_difference *found, text_buffer *out);

// Appends the lines that set two runs' physical figures side by side.
void summaries_describe(const trace_summary *old, const trace_summary *new, text_buffer *out);

void difference_free(trace_difference *found);

#endif
