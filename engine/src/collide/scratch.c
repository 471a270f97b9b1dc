#include "collide/scratch.h"

tp_status tpi_collide_create(step_context *step) {
    TP_TRY(tpi_memory_zeroed(&step->world->memory, &step->collide, sizeof *step->collide));
    return tpi_keys_init(&step->world->memory, &step->collide->keys, step->world->workers);
}

void tpi_mark_solved_pairs(const tp_world *world, mark_array *marks, task part) {
    sift_kernels_for(world->simd)->solved(world, marks, part);
}

void tpi_mark_pairs_with_events(const tp_world *world, mark_array *marks, task part) {
    sift_kernels_for(world->simd)->with_events(world, marks, part);
}

const strips *tpi_last_strips(const step_context *step) {
    return &step->collide->strips;
}
