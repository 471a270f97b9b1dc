// Workloads whose cost should grow in proportion to their size. Each builds a scene, off the clock, and works on it.
#ifndef TOPPLE_BENCH_WORKLOAD_H
#define TOPPLE_BENCH_WORKLOAD_H

#include "duel.h"

typedef struct fixture {
    tp_world *world;
    uint32_t size;
    tp_body hub;     // the one body that the scene is about, if there is one
    tp_body *bodies; // each has room for `size`
    tp_shape *shapes;
    tp_joint *joints;
} fixture;

typedef struct workload {
    const char *name;
    void (*build)(fixture *scene); // may be null
    void (*work)(fixture *scene);
    uint32_t huge; // unless 0, a size at which check_growth runs it
} workload;

// Each list ends with one that has no name.
extern const workload edit_workloads[], read_workloads[], scenario_workloads[], command_workloads[];

// fixtures.c

fixture fixture_open(uint32_t size);
void fixture_close(fixture *scene);
void fixture_step(fixture *scene);

// Places on a grid, far enough apart for unit boxes not to touch.
tp_vec2 grid_place(uint32_t index);
tp_body fixture_add_body(fixture *scene, tp_body_type type, tp_vec2 position);
// A unit box, tagged with 1 + `index`, at that place of the grid.
tp_shape fixture_add_box(fixture *scene, tp_body body, uint32_t index, tp_shape_def def);

void build_loose_boxes(fixture *scene);   // `bodies`, each with one of `shapes`
void build_sleepers(fixture *scene);      // the same, asleep
void build_compound(fixture *scene);      // a dynamic `hub` with all of `shapes`
void build_level(fixture *scene);         // the same, static
void build_resting_boxes(fixture *scene); // each of `bodies` rests on one of the level's shapes
void build_chain_floor(fixture *scene);   // `bodies` rest in a row on a chain, which is the `hub`
void build_sensors(fixture *scene);       // each of `bodies` is in one of `shapes`, which are sensors on the `hub`
void build_pinned_boxes(fixture *scene);  // each of `bodies` has one of `joints`, to the `hub`
void put_all_to_sleep(fixture *scene);

#endif
