/* The step's timers and counters. */
#include "step/workspace.h"

#include "ccd/ccd.h"
#include "collide/collide.h"
#include "island/island.h"

#include <string.h>

static const char *const TIMER_NAMES[TIMER_COUNT] = {
    "edits", "bounds", "pairs", "contacts", "schedule", "solve", "direct", "continuous", "events", "sleep",
};

static const char *const COUNTER_NAMES[COUNTER_COUNT] = {
    "moving_bodies", "bounds_moved", "pairs",       "new_pairs",   "manifolds",     "contacts",
    "joints",        "islands",      "direct_rows", "sweeps",      "impacts",       "impact_stops",
    "sensor_tests",  "speed_clamps", "spin_clamps", "allocations", "direct_solves", "direct_stops",
};

void tpi_profile_begin(workspace *ws) {
    for (int i = 0; i < TIMER_COUNT; i++) {
        ws->profile.times[i] = (tp_phase_time){.name = TIMER_NAMES[i], .parent = i == TIME_DIRECT ? TIME_SOLVE : -1};
    }
    for (uint32_t worker = 0; worker < ws->step.world->workers; worker++) {
        memset(ws->step.workers[worker].counters, 0, sizeof ws->step.workers[worker].counters);
        ws->step.workers[worker].direct_time = 0;
    }
    ws->profile.slices.count = 0;
    ws->profile.began = tpi_now_nanoseconds();
    ws->profile.elapsed = 0;
    ws->profile.open = TIME_EDITS;
    ws->profile.parallel_before = tpi_pool_parallel_time(ws->step.world->pool);
    tpi_pool_label(ws->step.world->pool, TIME_EDITS);
    tally(&ws->step, 0, TP_COUNTER_ALLOCATIONS, -ws->step.world->memory.allocations);
}

/* A slice that finds no memory is left out. */
static void add_slice(workspace *ws, tp_time_slice slice) {
    slice.begin -= ws->profile.began;
    slice.end -= ws->profile.began;
    (void)array_append(&ws->step.world->memory, &ws->profile.slices, slice);
}

/* Each timer is charged from the end of the one before, so that they add up to the step. */
static void close_timer(workspace *ws) {
    profile *kept = &ws->profile;
    uint64_t begin = kept->began + kept->elapsed, end = tpi_now_nanoseconds();
    uint64_t parallel = tpi_pool_parallel_time(ws->step.world->pool);
    kept->elapsed = end - kept->began;
    kept->times[kept->open].nanoseconds += end - begin;
    kept->times[kept->open].parallel_nanoseconds += parallel - kept->parallel_before;
    kept->parallel_before = parallel;
    if (ws->step.timed) {
        add_slice(ws, (tp_time_slice){begin, end, kept->open, 0});
    }
}

void tpi_profile_switch(workspace *ws, timer which) {
    close_timer(ws);
    ws->profile.open = which;
    tpi_pool_label(ws->step.world->pool, which);
}

void tpi_profile_end(workspace *ws) {
    const tp_world *world = ws->step.world;
    tp_phase_time *times = ws->profile.times;
    close_timer(ws);
    tally(&ws->step, 0, TP_COUNTER_ALLOCATIONS, world->memory.allocations);
    for (uint32_t worker = 0; ws->step.timed && worker < world->workers; worker++) {
        uint32_t count;
        const tp_time_slice *slices = tpi_pool_slices(world->pool, worker, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (slices[i].begin >= ws->profile.began) {
                add_slice(ws, slices[i]);
            }
        }
        if (ws->step.workers[worker].direct_time > times[TIME_DIRECT].nanoseconds) { /* the busiest worker's */
            times[TIME_DIRECT].nanoseconds = ws->step.workers[worker].direct_time;
        }
    }
}

const char *tpi_counter_name(tp_counter counter) {
    return counter >= 0 && counter < COUNTER_COUNT ? COUNTER_NAMES[counter] : NULL;
}

uint64_t tpi_step_counter(const tp_world *world, tp_counter counter) {
    uint64_t total = 0;
    for (uint32_t worker = 0; worker < world->workers; worker++) {
        total += world->workspace->step.workers[worker].counters[counter];
    }
    return total;
}

tp_profile tpi_step_profile(const tp_world *world) {
    const profile *kept = &world->workspace->profile;
    return (tp_profile){kept->times, kept->slices.items, TIMER_COUNT, .slice_count = kept->slices.count};
}

tp_status tpi_step_set_profile_detail(tp_world *world, bool detail) {
    TP_TRY(tpi_pool_record(&world->memory, world->pool, detail));
    world->workspace->step.timed = detail;
    return TP_OK;
}

uint32_t tpi_step_sweeps_of(const tp_world *world, uint32_t body_index) {
    return world->workspace->step.timed ? tpi_count_sweeps(&world->workspace->step, body_index) : 0;
}

void tpi_step_report_solve(const tp_world *world, uint32_t body_index, tp_debug_island *into) {
    tpi_report_solve(&world->workspace->step, body_index, into);
}

bool tpi_step_strip_bounds(const tp_world *world, uint32_t strip, tp_bounds *out) {
    const strips *swept = tpi_last_strips(&world->workspace->step);
    float height = inverse_or_zero(swept->grid.per_cell.y);
    *out = swept->bounds;
    out->min.y += (float)strip * height;
    out->max.y = minf(out->min.y + height, out->max.y);
    return strip < swept->grid.count && out->min.y < out->max.y;
}
