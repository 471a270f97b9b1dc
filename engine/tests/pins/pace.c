// Usage: pace SAVE [SIMD]. Prints the milliseconds that a step takes from that save on, wherever the engine runs.
#include "forgery.h"
#include "playground.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 40, REPEATS = 5 };

static uint64_t last_step_nanoseconds(const tp_world *world) {
    tp_profile profile;
    must(tp_world_get_profile(world, &profile));
    uint64_t sum = 0;
    for (uint32_t i = 0; i < profile.phase_count; i++)
        if (profile.phases[i].parent < 0) sum += profile.phases[i].nanoseconds;
    return sum;
}

// Every repeat does the same work, so a step's least time leaves out both noise and a just-in-time compiler's warm-up.
int main(int argc, char **argv) {
    if (argc < 2) return 2;
    saved save = read_whole(argv[1]);
    tp_world *world;
    tp_world_def def = tp_world_def_default();
    for (tp_simd simd = 0; argc > 2 && simd < TP_SIMD_COUNT; simd++)
        if (strcmp(argv[2], tp_simd_name(simd)) == 0 && tp_simd_is_available(simd)) def.simd = simd;
    must(tp_world_create(&def, &world));
    uint64_t least[STEPS], sum = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        must(tp_world_load(world, save.bytes, save.size));
        must(tp_world_step(world, 1.0f / 60)); // which rebuilds what a save leaves out
        for (int i = 0; i < STEPS; i++) {
            must(tp_world_step(world, 1.0f / 60));
            uint64_t taken = last_step_nanoseconds(world);
            if (repeat == 0 || taken < least[i]) least[i] = taken;
        }
    }
    for (int i = 0; i < STEPS; i++) sum += least[i];
    printf("%.4f\n", (double)sum / STEPS / 1e6);
    tp_world_destroy(world);
    free(save.bytes);
    return 0;
}
