// This folder owns runs as sequences of scenes: taking them from an engine, writing them as text, and reading them
// back. docs/traces.md describes the text. This header is the sequence, whatever it comes from:
//
//     trace *source = trace_open("golden/stacks/arch.trace");
//     while (trace_next(source)) use(&source->scene);
//     if (source->status != EXIT_OK) complain(source->status, "%s", source->problem);
//     trace_close(source);
#ifndef TOPPLE_TRACE_TRACE_H
#define TOPPLE_TRACE_TRACE_H

#include "trace/inputs.h"
#include "trace/scene.h"

// Only a golden needs format 2. Any other trace is written in format 1, which every release reads.
enum { PLAIN_TRACE_FORMAT = 1, TRACE_FORMAT = 2 };
enum { TRACE_EXACT = -1, TRACE_MOST_DECIMALS = 12 };

// How the scenario asks to be shown.
typedef struct trace_view {
    tp_vec2 center;     // NaN: fit the scene
    float height;       // in world units; 0: fit the scene
    const char *follow; // a body's name, or NULL
    int32_t size[2];    // in pixels; 0: the default
    bool y_down;
} trace_view;

typedef struct golden_tolerance trace_tolerance; // `velocity` holds for spin too

typedef struct trace_header {
    int32_t format;
    int32_t simulation;            // the engine's simulation version; 0 when unknown
    bool has_intervals;            // its scenes have detours and changes
    const scenario_inputs *inputs; // NULL when unknown
    const char *scenario, *engine; // NULL when unknown
    uint64_t source;               // a digest of the scenario's files; 0 when unknown
    float dt;                      // seconds a step
    int32_t steps;                 // as planned; the last scene has the truth
    int32_t every;                 // steps between samples
    int32_t decimals;              // that motion is rounded to, or TRACE_EXACT
    bool partial;                  // it leaves out some bodies that can move, and their events
    trace_tolerance tolerance;
    trace_view view;
} trace_header;

// How a run went, physically. Each figure is NaN, or NO_STEP, when it was not measured or did not happen.
typedef struct trace_summary {
    float penetration, joint_error; // the worst of any sample
    float energy;                   // at the end
    int32_t asleep;                 // the step since which every dynamic body has slept
    int32_t horizon;                // the step from which the run is chaotic
    const char *horizon_body;       // the first to be so, or NULL; it lasts as the names in the scenes do
} trace_summary;

typedef struct trace {
    trace_header header;
    trace_scene scene;
    trace_summary summary; // once trace_next has returned false
    exit_status status;
    char *problem; // names the place and the cause, unless `status` is EXIT_OK
    bool ended;
    bool (*advance)(struct trace *self); // for trace_next and trace_close alone
    void (*release)(struct trace *self);
} trace;

extern const trace_header default_trace_header;
extern const trace_summary default_trace_summary;

// Reads the header of a file, plain or gzipped; "-" is standard input. A failure shows in `status`, never as NULL.
// Reading is streamed, and the names in its scenes last until it is closed.
trace *trace_open(const char *path);

// Whether the file begins as a trace does, whatever it is called. For "-" it uses up some of standard input.
bool trace_is_in_file(const char *path);

// Moves `scene` to the next step, the first time to the initial state. False at the end, and after a failure. The
// first and last scenes are always samples, and the last one stays.
bool trace_next(trace *source);

// A golden of format 1 is of simulation version 1. Otherwise 0 unless the header says.
int32_t trace_simulation_version(const trace_header *header);

// For sources: keeps the first problem, and returns false.
bool trace_fail(trace *source, exit_status status, const char *format, ...) PRINTF_LIKE(3, 4);

void trace_close(trace *source); // accepts NULL

// Rounds to `decimals` places, as a trace does. Rounding again changes nothing.
float trace_round_value(float value, int32_t decimals);
body_motion trace_round(body_motion motion, int32_t decimals);

// One unit in the last decimal place; 0 for TRACE_EXACT.
float trace_resolution(int32_t decimals);

float quantity_tolerance(trace_tolerance tolerance, int quantity);

// The decimals that resolve a hundredth of the tightest tolerance.
int32_t trace_decimals_for(trace_tolerance tolerance);

#endif
