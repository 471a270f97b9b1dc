#include "timing/profile.h"

#include "geometry/plane.h"
#include "timing/tally.h"

enum { MOST_LISTED = 5, LOOKS = 64 };

// The most that a body had in any step that was looked at.
typedef struct body_load {
    uint32_t pairs, sweeps;
} body_load;

struct profiler {
    run *running;
    backend_world *world;
    step_tally tally;
    int32_t first_step;
    ARRAY(const char *) longest_phases; // of each step
    body_load *loads;
    size_t body_count;
    uint64_t most_sweeps;
};

profiler *profiler_open(run *running) {
    profiler *self = memory_zeroed(1, sizeof *self);
    backend_world *world = run_world(running);
    *self = (profiler){
        .running = running, .world = world, .tally = tally_start(world), .first_step = run_step_number(running) + 1};
    self->body_count = run_scenario(running)->bodies.count;
    self->loads = memory_zeroed(self->body_count, sizeof *self->loads);
    return self;
}

void profiler_close(profiler *self) {
    if (!self) return;
    tally_free(&self->tally);
    ARRAY_FREE(&self->longest_phases);
    free(self->loads);
    free(self);
}

// The name of whatever no phase covers: the script's creations and edits, and the engine's work between phases.
static const char OUTSIDE[] = "edits and other";

static const char *longest_phase(tp_profile profile, double seconds) {
    const char *name = NULL;
    double longest = 0, outside = 1e9 * seconds;
    for (uint32_t i = 0; i < profile.phase_count; i++) {
        double nanoseconds = profile.phases[i].parent < 0 ? (double)profile.phases[i].nanoseconds : 0;
        outside -= nanoseconds;
        if (nanoseconds > longest) longest = nanoseconds, name = profile.phases[i].name;
    }
    return name && outside > longest ? OUTSIDE : name;
}

static void look_at_bodies(profiler *self) {
    tp_debug_geometry seen;
    if (backend_debug_geometry(self->world, TP_DEBUG_BODIES, &seen) != TP_OK) return;
    for (const tp_debug_body *body = seen.bodies; body < seen.bodies + seen.body_count; body++) {
        body_index number = body->pairs || body->sweeps ? backend_body_of(self->world, body->body) : NO_BODY;
        if (number >= self->body_count) continue;
        body_load *load = &self->loads[number];
        if (body->pairs > load->pairs) load->pairs = body->pairs;
        if (body->sweeps > load->sweeps) load->sweeps = body->sweeps;
    }
}

// A look costs as much as the world is large, so it is taken now and then, and when sweeps reach a new height.
void profiler_step(profiler *self) {
    if (!self) return;
    tally_step(&self->tally, self->world);
    ARRAY_PUSH(&self->longest_phases, longest_phase(backend_profile(self->world), ARRAY_LAST(&self->tally.seconds)));
    tp_world *own = backend_topple_world(self->world);
    if (!own) return;
    uint64_t sweeps = tp_world_counter(own, TP_COUNTER_SWEEPS);
    int32_t interval = run_last_step(self->running) / LOOKS + 1;
    if (sweeps > self->most_sweeps || run_step_number(self->running) % interval == 0) look_at_bodies(self);
    if (sweeps > self->most_sweeps) self->most_sweeps = sweeps;
}

// The indices of the largest scores above zero, the largest first.
typedef struct ranking {
    size_t indices[MOST_LISTED], count;
    double scores[MOST_LISTED];
} ranking;

static void rank(ranking *top, size_t index, double score) {
    if (score <= 0 || (top->count == MOST_LISTED && score <= top->scores[MOST_LISTED - 1])) return;
    size_t place = top->count < MOST_LISTED ? top->count++ : MOST_LISTED - 1;
    for (; place > 0 && top->scores[place - 1] < score; place--) {
        top->scores[place] = top->scores[place - 1];
        top->indices[place] = top->indices[place - 1];
    }
    top->scores[place] = score;
    top->indices[place] = index;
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
        json_array_append_new(nodes,
                              phase_node(tally, parent < 0 ? OUTSIDE : "other", seconds - covered, json_array()));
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

static json_t *list_slowest_steps(const profiler *self) {
    ranking top = {0};
    for (size_t i = 0; i < self->tally.seconds.count; i++) rank(&top, i, self->tally.seconds.items[i]);
    json_t *list = json_array();
    for (size_t i = 0; i < top.count; i++)
        json_array_append_new(list,
                              json_pack("{s:i, s:f, s:s?}", "step", self->first_step + (int)top.indices[i], "ms",
                                        1e3 * top.scores[i], "phase", self->longest_phases.items[top.indices[i]]));
    return list;
}

static json_t *body_name(const profiler *self, size_t body) {
    return json_from_string(body < self->body_count ? run_scenario(self->running)->bodies.items[body].name : NULL);
}

static json_t *list_busiest(const profiler *self, bool by_sweeps) {
    ranking top = {0};
    for (size_t i = 0; i < self->body_count; i++)
        rank(&top, i, by_sweeps ? self->loads[i].sweeps : self->loads[i].pairs);
    json_t *list = json_array();
    for (size_t i = 0; i < top.count; i++)
        json_array_append_new(
            list, json_pack("{s:o, s:i}", "body", body_name(self, top.indices[i]), "count", (int)top.scores[i]));
    return list;
}

static json_t *describe_waker(const profiler *self, const tp_debug_geometry *seen, tp_body restless) {
    static const char *const reasons[] = {[TP_AWAKE_NONE] = "is still",
                                          [TP_AWAKE_MOVING] = "is moving",
                                          [TP_AWAKE_SETTLING] = "is settling",
                                          [TP_AWAKE_FORBIDDEN] = "may not sleep"};
    for (const tp_debug_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++) {
        if (body->body.bits != restless.bits) continue;
        const char *reason =
            backend_get_settings(self->world).sleep ? reasons[body->awake_reason] : "is in a world with sleep off";
        return json_pack("{s:o, s:s, s:o, s:o}", "body", body_name(self, backend_body_of(self->world, restless)),
                         "reason", reason, "speed", json_from_number(plane_length(body->velocity)), "spin",
                         json_from_number(body->spin));
    }
    return json_null();
}

// Awake ones come first, since only they cost anything.
static json_t *list_islands(const profiler *self) {
    tp_debug_geometry seen;
    json_t *list = json_array();
    if (backend_debug_geometry(self->world, TP_DEBUG_BODIES | TP_DEBUG_ISLANDS, &seen) != TP_OK) return list;
    ranking top = {0};
    for (size_t i = 0; i < seen.island_count; i++)
        rank(&top, i, seen.islands[i].bodies + (seen.islands[i].asleep ? 0.0 : UINT32_MAX));
    for (size_t i = 0; i < top.count; i++) {
        const tp_debug_island *island = &seen.islands[top.indices[i]];
        json_array_append_new(list,
                              json_pack("{s:i, s:i, s:i, s:b, s:o}", "bodies", (int)island->bodies, "contacts",
                                        (int)island->contacts, "joints", (int)island->joints, "asleep", island->asleep,
                                        "kept_awake_by", describe_waker(self, &seen, island->restless)));
    }
    return list;
}

json_t *profiler_report(profiler *self) {
    const step_tally *tally = &self->tally;
    look_at_bodies(self);
    // clang-format off
    return json_pack("{s:f, s:o, s:o, s:o, s:o, s:o, s:o, s:o}",
        "ms_per_step", tally_mean_ms(tally, tally_total_seconds(tally)),
        "serial_share", serial_share(self),
        "phases", phase_tree(tally, -1, tally_total_seconds(tally)),
        "counters", list_counters(tally),
        "slowest_steps", list_slowest_steps(self),
        "islands", list_islands(self),
        "most_pairs", list_busiest(self, false),
        "most_sweeps", list_busiest(self, true));
    // clang-format on
}
