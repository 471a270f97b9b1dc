#include "timing/tally.h"

step_tally tally_start(const backend_world *world) {
    return (step_tally){.load_seconds = backend_seconds(world), .clock = backend_seconds(world)};
}

static void add_phases(step_tally *tally, tp_profile profile) {
    tally->phase_steps++;
    for (uint32_t i = 0; i < profile.phase_count; i++) {
        const tp_phase_time *phase = &profile.phases[i];
        if (i == tally->phases.count)
            ARRAY_PUSH(&tally->phases, (tp_phase_time){.name = phase->name, .parent = phase->parent});
        tally->phases.items[i].nanoseconds += phase->nanoseconds;
        tally->phases.items[i].parallel_nanoseconds += phase->parallel_nanoseconds;
    }
}

void tally_step(step_tally *tally, backend_world *world) {
    ARRAY_PUSH(&tally->seconds, backend_seconds(world) - tally->clock);
    tally->clock = backend_seconds(world);
    add_phases(tally, backend_profile(world));
    work_counter counters[MAX_WORK_COUNTERS];
    tally->counter_count = backend_counters(world, counters);
    for (size_t i = 0; i < tally->counter_count; i++) {
        tally->totals[i] = (work_counter){counters[i].name, tally->totals[i].value + counters[i].value};
        if (counters[i].value > tally->peaks[i]) tally->peaks[i] = counters[i].value;
    }
}

void tally_restart_phases(step_tally *tally) {
    tally->phases.count = tally->phase_steps = 0;
}

void tally_free(step_tally *tally) {
    ARRAY_FREE(&tally->seconds);
    ARRAY_FREE(&tally->phases);
}

double tally_total_seconds(const step_tally *tally) {
    return tally->clock - tally->load_seconds;
}

double tally_mean_ms(const step_tally *tally, double total_seconds) {
    return tally->seconds.count ? 1e3 * total_seconds / (double)tally->seconds.count : 0;
}

json_t *tally_phases_json(const step_tally *tally) {
    json_t *phases = json_object();
    for (size_t i = 0; i < tally->phases.count; i++) {
        const tp_phase_time *phase = &tally->phases.items[i];
        if (phase->parent < 0)
            json_object_set_new(phases, phase->name,
                                json_real(1e-6 * (double)phase->nanoseconds / (double)tally->phase_steps));
    }
    return phases;
}

json_t *tally_counters_json(const step_tally *tally) {
    json_t *counters = json_object();
    for (size_t i = 0; i < tally->counter_count; i++)
        json_object_set_new(counters, tally->totals[i].name, json_integer((json_int_t)tally->totals[i].value));
    return counters;
}
