#include "recording/step_times.h"

static const float smoothing = 0.1f;

void step_times_add(step_times *times, backend_world *world, double seconds) {
    tp_profile profile = backend_profile(world);
    for (uint32_t i = 0; i < profile.phase_count && i < MOST_TIMED_PHASES; i++) {
        float change = 1e-9f * (float)profile.phases[i].nanoseconds - times->phase_seconds[i];
        times->phase_seconds[i] += times->added ? smoothing * change : change;
    }
    times->seconds[times->added++ % TIMED_STEPS] = (float)seconds;
}

float step_times_at(const step_times *times, size_t age) {
    return times->seconds[(times->added - 1 - age) % TIMED_STEPS];
}

size_t step_times_count(const step_times *times) {
    return times->added < TIMED_STEPS ? times->added : TIMED_STEPS;
}
