#include "timing/slowest.h"

#include "timing/ranking.h"

#include <string.h>

// If one step in a hundred is interrupted, one in a million is interrupted in the run and in both replays.
enum { REPLAYS = 2 };

static const char *longest_phase(tp_profile profile, double seconds) {
    const char *name = NULL;
    double longest = 0, outside = 1e9 * seconds;
    for (uint32_t i = 0; i < profile.phase_count; i++) {
        double nanoseconds = profile.phases[i].parent < 0 ? (double)profile.phases[i].nanoseconds : 0;
        outside -= nanoseconds;
        if (nanoseconds > longest) longest = nanoseconds, name = profile.phases[i].name;
    }
    return name && outside > longest ? OUTSIDE_PHASES : name;
}

static timed_step last_step(backend_world *world, double seconds) {
    return (timed_step){seconds, longest_phase(backend_profile(world), seconds)};
}

void step_log_add(step_log *log, backend_world *world, double seconds) {
    ARRAY_PUSH(&log->steps, last_step(world, seconds));
}

static exit_status replay(step_log *log, const scenario *scene, const run_options *options) {
    run *again = NULL;
    exit_status status = run_open(scene, options, &again);
    for (size_t i = 0; i < log->steps.count && status == EXIT_OK; i++) {
        double began = backend_seconds(run_world(again));
        status = run_step(again);
        timed_step timed = last_step(run_world(again), backend_seconds(run_world(again)) - began);
        if (status == EXIT_OK && timed.seconds < log->steps.items[i].seconds) log->steps.items[i] = timed;
    }
    run_close(again);
    return status;
}

json_t *step_log_slowest(step_log *log, const run *logged) {
    run_options options = run_get_options(logged);
    options.timeout = 0; // the same steps have already met it
    bool can_replay = !options.resume || strcmp(options.resume, "-") != 0;
    for (int i = 0; i < REPLAYS && can_replay; i++) can_replay = replay(log, run_scenario(logged), &options) == EXIT_OK;
    ranking top = {0};
    for (size_t i = 0; i < log->steps.count; i++) ranking_offer(&top, i, log->steps.items[i].seconds);
    json_t *list = json_array();
    for (size_t i = 0; i < top.count; i++)
        json_array_append_new(list,
                              json_pack("{s:i, s:f, s:s?}", "step", log->first_step + (int)top.indices[i], "ms",
                                        1e3 * top.scores[i], "phase", log->steps.items[top.indices[i]].longest_phase));
    return list;
}
