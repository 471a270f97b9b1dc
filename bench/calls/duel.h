// This folder owns the benchmarks of calls that a scenario cannot time. Each is a duel between two pieces of work,
// which take turns.
#ifndef TOPPLE_BENCH_DUEL_H
#define TOPPLE_BENCH_DUEL_H

#include "run/run.h"

enum { DUEL_ROUNDS = 8 };

// The seconds that each side took in each round, over however many turns.
typedef struct duel {
    double ours[DUEL_ROUNDS], theirs[DUEL_ROUNDS];
    int turns; // in a round
} duel;

void duel_print_heading(const char *title, const char *ours, const char *theirs);

// `goal` is the most that ours should take, as a multiple of theirs; 0 for none.
void duel_print(const duel *fought, const char *name, double goal);

// A benchmark that did the wrong work has no result, so these say what went wrong and exit.
void insist(bool condition, const char *claim);
void insist_ok(tp_status status);

// A scenario given as text, running with its param `size` set.
typedef struct stage {
    scenario *scene;
    run *running;
    backend_world *world;
} stage;

stage stage_open(const char *text, int size, const char *engine);
void stage_close(stage *self);
double stage_step(stage *self); // the engine's seconds

// From 0 up to 1, and the same on every machine.
float next_random(uint64_t *state);

// The benchmarks. Their sizes are divided by `shrink`.
void bench_churn(int shrink);
void bench_queries(int shrink);
void bench_characters(int shrink);
void bench_snapshots(int shrink);
void bench_bulk(int shrink);
void bench_geometry(int shrink);
void bench_recording(int shrink);
void bench_growth(int shrink);

// Runs each workload that was once quadratic, at a size at which that would take many minutes.
void check_growth(void);

#endif
