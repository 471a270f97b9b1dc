#include "timing/profile.h"

#include "timing/advice.h"
#include "timing/body_loads.h"
#include "timing/fields.h"
#include "timing/islands.h"
#include "timing/slowest.h"
#include "timing/tally.h"

#include <math.h>
#include <string.h>

enum { EVEN_SAMPLES = 64 };

struct profiler {
    run *running;
    backend_world *world;
    step_tally tally;
    step_log log;
    body_loads *loads;
    uint64_t sampled_sweeps; // the most in any step that was sampled for them
};

profiler *profiler_open(run *running) {
    profiler *self = memory_zeroed(1, sizeof *self);
    *self = (profiler){.running = running,
                       .world = run_world(running),
                       .tally = tally_start(run_world(running)),
                       .log.first_step = run_step_number(running) + 1,
                       .loads = body_loads_open(running)};
    return self;
}

void profiler_close(profiler *self) {
    if (!self) return;
    tally_free(&self->tally);
    ARRAY_FREE(&self->log.steps);
    body_loads_close(self->loads);
    free(self);
}

// Sweeps come in bursts that even samples would miss, so a step with an eighth more than any before is sampled too.
void profiler_step(profiler *self) {
    if (!self) return;
    tally_step(&self->tally, self->world);
    step_log_add(&self->log, self->world, ARRAY_LAST(&self->tally.seconds));
    tp_world *own = backend_topple_world(self->world);
    if (!own) return;
    uint64_t sweeps = tp_world_counter(own, TP_COUNTER_SWEEPS);
    bool is_burst = sweeps > self->sampled_sweeps + self->sampled_sweeps / 8;
    bool is_even = run_step_number(self->running) % (run_last_step(self->running) / EVEN_SAMPLES + 1) == 0;
    if (is_burst || is_even) body_loads_sample(self->loads, is_even);
    if (is_burst) self->sampled_sweeps = sweeps;
}

static json_t *phase_node(const step_tally *tally, const char *name, double seconds, json_t *children) {
    return json_pack("{s:s, s:f, s:o, s:o}", "name", name, "ms_per_step", tally_mean_ms(tally, seconds), "share",
                     json_from_number(seconds / tally_total_seconds(tally)), "children", children);
}

// Children that ran on several threads at once can outlast their parent; then they are scaled to fit it.
static json_t *phase_tree(const step_tally *tally, int32_t parent, double seconds) {
    const tp_phase_time *phases = tally->phases.items;
    double covered = 0;
    for (size_t i = 0; i < tally->phases.count; i++)
        if (phases[i].parent == parent) covered += 1e-9 * (double)phases[i].nanoseconds;
    json_t *nodes = json_array();
    for (size_t i = 0; i < tally->phases.count && covered > 0; i++) {
        if (phases[i].parent != parent) continue;
        double own = 1e-9 * (double)phases[i].nanoseconds * (covered > seconds ? seconds / covered : 1);
        json_array_append_new(nodes, phase_node(tally, phases[i].name, own, phase_tree(tally, (int32_t)i, own)));
    }
    if (covered > 0 && covered < seconds)
        json_array_append_new(
            nodes, phase_node(tally, parent < 0 ? OUTSIDE_PHASES : "other", seconds - covered, json_array()));
    return nodes;
}

static json_t *serial_share(const profiler *self) {
    double whole = 0, parallel = 0;
    for (size_t i = 0; i < self->tally.phases.count; i++) {
        const tp_phase_time *phase = &self->tally.phases.items[i];
        if (phase->parent >= 0) continue;
        whole += (double)phase->nanoseconds;
        parallel += (double)phase->parallel_nanoseconds;
    }
    return backend_topple_world(self->world) ? json_from_number(1 - parallel / whole) : json_null();
}

static json_t *list_counters(const step_tally *tally) {
    json_t *list = json_array();
    for (size_t i = 0; i < tally->counter_count; i++)
        json_array_append_new(list, json_pack("{s:s, s:f, s:I}", "name", tally->totals[i].name, "mean",
                                              (double)tally->totals[i].value / (double)tally->seconds.count, "most",
                                              (json_int_t)tally->peaks[i]));
    return list;
}

const json_t *profile_entry(const json_t *report, const char *list, const char *name) {
    const json_t *entries = json_object_get(report, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(text_at(json_array_get(entries, i), "name"), name) == 0) return json_array_get(entries, i);
    return NULL;
}

static json_int_t count_sensors(const backend_world *world) {
    json_int_t count = 0;
    for (body_index body = 0; body < backend_body_limit(world); body++)
        for (uint32_t i = 0; backend_has_body(world, body) && i < backend_shape_count(world, body); i++)
            count += backend_get_shape(world, body, i).sensor != TP_SENSOR_OFF;
    return count;
}

// An engine with no phase for sensors tests them in `events`, and finds their pairs with the rest. So the bound is all
// of that phase, and their part of `pairs`.
static json_t *describe_sensors(const profiler *self, const json_t *report) {
    double tests = number_at(profile_entry(report, "counters", "sensor_tests"), "mean");
    double pairs = number_at(profile_entry(report, "counters", "pairs"), "mean");
    json_int_t shapes = count_sensors(self->world);
    if ((shapes == 0 && tests == 0) || json_array_size(json_object_get(report, "phases")) == 0) return json_null();
    double share = number_at(profile_entry(report, "phases", "sensors"), "share");
    if (tests > 0)
        share += number_at(profile_entry(report, "phases", "events"), "share") +
                 number_at(profile_entry(report, "phases", "pairs"), "share") * tests / fmax(pairs, tests);
    return json_pack("{s:I, s:o, s:f, s:f}", "shapes", shapes, "tests",
                     profile_entry(report, "counters", "sensor_tests") ? json_real(tests) : json_null(), "ms_per_step",
                     share * number_at(report, "ms_per_step"), "share", share);
}

json_t *profiler_report(profiler *self) {
    const step_tally *tally = &self->tally;
    advice_facts facts = {.settings = backend_get_settings(self->world),
                          .threads = run_get_options(self->running).threads,
                          .has_bullets = run_scenario(self->running)->needs & CAN(CAP_BULLETS)};
    // clang-format off
    json_t *report = json_pack("{s:f, s:o, s:o, s:o, s:o, s:o}",
        "ms_per_step", tally_mean_ms(tally, tally_total_seconds(tally)),
        "serial_share", serial_share(self),
        "phases", phase_tree(tally, -1, tally_total_seconds(tally)),
        "counters", list_counters(tally),
        "slowest_steps", step_log_slowest(&self->log, self->running),
        "islands", list_islands(self->running));
    // clang-format on
    body_loads_report(self->loads, report);
    json_object_set_new(report, "sensors", describe_sensors(self, report));
    count_resting_bodies(self->world, &facts);
    json_object_set_new(report, "advice", advise(report, &facts));
    return report;
}
